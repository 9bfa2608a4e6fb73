"""`Fix roll`: take the last action back, and resolve it again with the same dice."""

from collections.abc import Sequence

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.resolver import Resolver
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Hit, LastAction, Table, Throw
from oddsbox.games.reverse_roll.rules.throws import Armour, Test
from oddsbox.values import replace


def before_last(table: Table) -> tuple[Table, LastAction]:
    """The table with the last action's wounds, rounds and turn given back, and that action."""
    last = table.last
    if last is None:
        raise Refused("No roll to fix")
    last = replace(last, hits=tuple(_as_ruled(table, hit) for hit in last.hits))
    parrier = last.answer.who if last.answer and last.intent.action == "strike" else None
    owing = last.fight.owing if last.fight else ()
    fight = table.rewound(last.fight, (last.throw.who, parrier, *owing))
    table = without_hits(table, last.hits)
    if actor := table.sheets.get(last.throw.who):
        if weapon := actor.weapon(last.intent.weapon):
            last = replace(last, impaled=actor.is_impaled(weapon))
            rounds = actor.loaded(weapon) + weapon.rounds_for(last.intent.action)
            actor = actor.with_loaded(weapon, rounds).with_impaled(weapon, stuck=False)
        for intent in last.displaced:
            actor = replace(actor, last_intent=intent)
        table = table.put(replace(actor, aimed=last.aimed))
    if sheet := table.sheets.get(parrier or 0):
        table = table.put(replace(sheet, aimed=last.their_aim))
    return replace(table, fight=fight, task=last.task or table.task, last=None), last


def _as_ruled(table: Table, hit: Hit) -> Hit:
    """With what has since become of a character whose last box it took."""
    victim = table.sheets.get(hit.who)
    if not (hit.mortal and victim and victim.kind == "character"):
        return hit
    if ruling := next((each for each in table.rulings if each.who == hit.who), None):
        return replace(hit, luck=ruling.throw)
    return replace(hit, fate="dies" if victim.dead else "lives")


def without_hits(table: Table, hits: Sequence[Hit]) -> Table:
    for hit in hits:
        if victim := table.sheets.get(hit.who):
            healed = replace(
                victim,
                sp_lost=max(0, victim.sp_lost - hit.sp),
                hp_lost=max(0, victim.hp_lost - hit.hp),
                dead=victim.dead and not hit.mortal,
            )
            table = table.put(healed).without_ruling(hit.who)
    return table


def as_rolled_by(last: LastAction, actor: Sheet, intent: Intent) -> Throw:
    """The last dice, read as someone else or another action would have had them."""
    terms = actor.terms(intent)
    for old in reversed((last, *last.earlier)):  # a flip stays as they last had it
        if (actor.id, intent.tested) == (old.throw.who, old.intent.tested):
            terms = replace(terms, may_flip=old.throw.terms.may_flip)
    return replace(last.throw, who=actor.id, terms=terms)


def toggled(throw: Throw) -> Throw:
    return replace(throw, terms=replace(throw.terms, may_flip=not throw.terms.may_flip))


def fix(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    table, last = before_last(table)
    throw = as_rolled_by(last, table.acting(who), intent)
    return _resolve_again(table, dice, last, intent, throw, throw.number)


def change_tn(table: Table, dice: Dice, *, tn: int) -> Change:
    table, last = before_last(table)
    by = tn - table.acting(last.throw.who).effective(last.intent)
    intent = replace(last.intent, modifiers=replace(last.intent.modifiers, tn=by))
    throw = replace(last.throw, terms=replace(last.throw.terms, tn=tn))
    return _resolve_again(table, dice, last, intent, throw, throw.number)


def toggle_flip(table: Table, dice: Dice, *, number: int) -> Change:
    """Turn a flip back, or make it after all. `number` is the roll's, or its answer's."""
    table, last = before_last(table)
    if last.answer and last.answer.number == number:
        last = replace(last, answer=toggled(last.answer))
    else:
        last = replace(last, throw=toggled(last.throw))
    return _resolve_again(table, dice, last, last.intent, last.throw, number)


def _resolve_again(
    table: Table, dice: Dice, last: LastAction, intent: Intent, throw: Throw, changed: int
) -> Change:
    """The fix gives the facts of roll number `changed`, and restates all that used the old dice."""
    resolver = Resolver(table, dice, (replace(last, earlier=()), *last.earlier))
    label = resolver.resolve(table.acting(throw.who), intent, throw).label
    restated = [roll for roll in resolver.rolls if not roll.counter]
    tests = tuple(roll for roll in restated if isinstance(roll, Test))
    fix = next((test for test in tests if test.number == changed), tests[0])
    wounds = {roll.victim: roll.damage for roll in restated if roll.victim}
    fix = replace(fix, type="fix", damage=sum(wounds.values()), wounds=wounds)
    if len(restated) > 1:
        armour = tuple(roll for roll in restated if isinstance(roll, Armour))
        fix = replace(fix, restated=tests, restated_armour=armour)
    return resolver.change(label, fix)
