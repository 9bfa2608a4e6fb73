"""`Fix roll`: take the last deed back, and deal it again with the same dice."""

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change, Event
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.resolver import Resolver
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import LastAction, Table, Throw
from oddsbox.values import replace


def before_last(table: Table) -> tuple[Table, LastAction]:
    """The table with the last deed's wounds, rounds and turn given back, and that deed."""
    last = table.last
    if last is None:
        raise Refused("No roll to fix")
    for hit in last.hits:
        if victim := table.sheets.get(hit.who):
            healed = replace(
                victim,
                sp_lost=max(0, victim.sp_lost - hit.sp),
                hp_lost=max(0, victim.hp_lost - hit.hp),
                dead=victim.dead and not hit.mortal,
            )
            table = table.put(healed).without_fate(hit.who)
    if actor := table.sheets.get(last.throw.who):
        if weapon := actor.weapon(last.intent.weapon):
            rounds = actor.loaded(weapon) + weapon.rounds_for(last.intent.action)
            actor = actor.with_loaded(weapon, rounds)
        table = table.put(replace(actor, aimed=last.aimed))
    return replace(table, fight=last.fight, task=last.task or table.task, last=None), last


def as_rolled_by(last: LastAction, actor: Sheet, intent: Intent) -> Throw:
    """The last dice, read as someone else or another action would have had them."""
    return replace(last.throw, who=actor.id, terms=actor.terms(intent))


def toggled(throw: Throw) -> Throw:
    return replace(throw, terms=replace(throw.terms, may_flip=not throw.terms.may_flip))


def fix(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    table, last = before_last(table)
    throw = as_rolled_by(last, table.acting(who), intent)
    return _again(table, dice, last, intent, throw, throw.number)


def toggle_flip(table: Table, dice: Dice, *, number: int) -> Change:
    """Turn a flip back, or make it after all. `number` is the roll's, or its answer's."""
    table, last = before_last(table)
    if last.answer and last.answer.number == number:
        last = replace(last, answer=toggled(last.answer))
    else:
        last = replace(last, throw=toggled(last.throw))
    return _again(table, dice, last, last.intent, last.throw, number)


def _again(
    table: Table, dice: Dice, last: LastAction, intent: Intent, throw: Throw, shown: int
) -> Change:
    resolver = Resolver(table, dice, last)
    deed = resolver.deal(table.acting(throw.who), intent, throw)
    restated = resolver.restated
    facts = next((each for each in restated if each.get("roll") == shown), restated[0])
    wounds = {each["victim"]: each["damage"] for each in restated if each["damage"]}
    event: Event = {"type": "fix", "game": table.game, **facts}
    resolver.events.insert(0, event | {"damage": sum(wounds.values()), "wounds": wounds})
    return resolver.change(deed.label)
