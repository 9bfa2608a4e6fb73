"""`Fix roll`: take the last deed back, and deal it again with the same dice."""

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change, Event
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.resolver import Dealer
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Deed, Table, Throw


def before_last(table: Table) -> tuple[Table, Deed]:
    """The table with the last deed's wounds, rounds and turn given back, and that deed."""
    last = table.last
    if last is None:
        raise Refused("No roll to fix")
    for hit in last.hits:
        if victim := table.sheets.get(hit.who):
            healed = victim.but(
                sp_lost=max(0, victim.sp_lost - hit.sp),
                hp_lost=max(0, victim.hp_lost - hit.hp),
                dead=victim.dead and not hit.mortal,
            )
            table = table.put(healed).without_fate(hit.who)
    if actor := table.sheets.get(last.throw.who):
        if weapon := actor.weapon(last.intent.weapon):
            rounds = actor.loaded(weapon) + weapon.rounds_for(last.intent.action)
            actor = actor.with_loaded(weapon, rounds)
        table = table.put(actor.but(aimed=last.aimed))
    return table.but(fight=last.fight, task=last.task or table.task, last=None), last


def refit(last: Deed, actor: Sheet, intent: Intent) -> Throw:
    """The last dice, read as someone else or another action would have had them."""
    return last.throw.but(who=actor.id, terms=actor.terms(intent))


def turned(throw: Throw) -> Throw:
    return throw.but(terms=throw.terms.but(may_flip=not throw.terms.may_flip))


def fix(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    table, last = before_last(table)
    throw = refit(last, table.acting(who), intent)
    return _again(table, dice, last, intent, throw, throw.number)


def turn_over(table: Table, dice: Dice, *, number: int) -> Change:
    """Turn a flip back, or make it after all. `number` is the roll's, or its answer's."""
    table, last = before_last(table)
    if last.answer and last.answer.number == number:
        last = last.but(answer=turned(last.answer))
    else:
        last = last.but(throw=turned(last.throw))
    return _again(table, dice, last, last.intent, last.throw, number)


def _again(
    table: Table, dice: Dice, last: Deed, intent: Intent, throw: Throw, shown: int
) -> Change:
    dealer = Dealer(table, dice, last)
    deed = dealer.deal(table.acting(throw.who), intent, throw)
    restated = dealer.restated
    facts = next((each for each in restated if each.get("roll") == shown), restated[0])
    wounds = {each["victim"]: each["damage"] for each in restated if each["damage"]}
    event: Event = {"type": "fix", "game": table.game, **facts}
    dealer.events.insert(0, event | {"damage": sum(wounds.values()), "wounds": wounds})
    return dealer.change(deed.label)
