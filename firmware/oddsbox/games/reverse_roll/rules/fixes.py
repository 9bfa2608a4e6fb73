"""`Fix roll`: take the last action back, and resolve it again with the same dice."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from oddsbox.core.dice import Dice
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.resolver import Resolver
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Intent, Sheet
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


def flippable(table: Table, last: LastAction) -> Iterator[Throw]:
    """The roll and its answer, where they are flipped or could be."""
    intent = last.intent
    answered_with = intent.resistance.stat if intent.action == "oppose" else "strike"
    for throw, stat in ((last.throw, intent.tested), (last.answer, answered_with)):
        if throw and (sheet := table.sheets.get(throw.who)):
            could = table.read(toggled(throw)).flipped and stat in sheet.primary
            if could or table.read(throw).flipped:
                yield throw


class Fix(Command[Table], frozen=True):
    who: int
    intent: Intent

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last = before_last(table)
        if self.intent.action not in ROLLED:
            raise Refused("That needs no roll")
        throw = as_rolled_by(last, table.acting(self.who), self.intent)
        return _resolve_again(table, dice, last, self.intent, throw, throw.number)


class ChangeTn(Command[Table], frozen=True):
    tn: Annotated[int, Meta(ge=1, le=MOST_TN)]

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last = before_last(table)
        by = self.tn - table.acting(last.throw.who).effective(last.intent)
        intent = replace(last.intent, modifiers=replace(last.intent.modifiers, tn=by))
        throw = replace(last.throw, terms=replace(last.throw.terms, tn=self.tn))
        return _resolve_again(table, dice, last, intent, throw, throw.number)


class ToggleFlip(Command[Table], frozen=True):
    """Turn a flip back, or make it after all. `number` is the roll's, or its answer's."""

    number: int

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last = before_last(table)
        throws = {each.number: each for each in flippable(table, last)}
        if not (throw := throws.get(self.number)):
            raise Refused("That roll cannot flip")
        if throw is last.answer:
            last = replace(last, answer=toggled(throw))
        else:
            last = replace(last, throw=toggled(throw))
        return _resolve_again(table, dice, last, last.intent, last.throw, self.number)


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
