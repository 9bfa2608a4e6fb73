"""What a roll records: the inputs of its rule, and all that its dice make of them.

Play and `oddsbox verify` both go through `judged` and `armour`, so they cannot disagree.
"""

from typing import Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from oddsbox.core import events
from oddsbox.core.dice import Dice
from oddsbox.games.reverse_roll.rules import d100
from oddsbox.games.reverse_roll.rules.d100 import Contest, Reading, Terms
from oddsbox.games.reverse_roll.rules.sheet import Action, Intent
from oddsbox.games.reverse_roll.rules.table import Table, Throw
from oddsbox.values import replace

TestAction = Literal["act", "luck", "work", "oppose", "resist", "attack", "defend"]


class _Roll(events.Roll, frozen=True, kw_only=True):
    who: str
    success: bool
    # The wounds for each level. Only the roll that ends a blow has it, so damage is counted once.
    harm: tuple[int, ...] = ()
    # Who took the damage, and how they stood afterwards.
    victim: str | None = None
    sp: int | None = None
    hp: int | None = None
    dead: bool | None = None
    wounds: dict[str, int] | None = None  # in a fix, all that the old dice now deal


class Armour(_Roll, frozen=True, kw_only=True):
    """A blow lands: on armour, which is one die, or on none."""

    action: Literal["armour", "take"]
    av: int
    blow: int


class Test(_Roll, frozen=True, kw_only=True):
    """A throw of tens and units. docs/reverse-roll.md says which action has which fields."""

    action: TestAction
    stat: str
    tn: int
    may_flip: bool = False
    modifier: int = 0
    steps: int = 0
    results: dict[str, int]
    percentile: int
    flipped: bool
    level: int
    mode: Action | Literal["parry", "dodge"] | None = None
    weapon: str = ""
    targets: tuple[str, ...] = ()
    waiting: bool = False
    blow: int | None = None
    against: int | UnsetType | None = UNSET
    against_level: int | None = None
    contest: Contest | None = None
    won_with: str | None = None
    total: int | None = None
    accumulated: int | None = None
    # In a fix whose old dice made several rolls: each of them, as it now stands.
    restated: "tuple[Test, ...]" = ()
    restated_armour: tuple[Armour, ...] = ()

    @property
    def terms(self) -> Terms:
        return Terms(tn=self.tn, may_flip=self.may_flip, modifier=self.modifier, steps=self.steps)

    @property
    def reading(self) -> Reading:
        return d100.read(self.dice, self.terms, self.results)

    @property
    def blow_level(self) -> int:
        """As an attack: its level, and the step up for a burst."""
        level = self.reading.level
        return level + 1 if self.success and self.mode == "burst" else level


Roll = Test | Armour


def test(table: Table, throw: Throw, action: TestAction, stat: str, target: str | None) -> Test:
    """The record of a throw. Add what its action calls for, and then have it `judged`."""
    reading = table.read(throw)
    return Test(
        number=throw.number,
        who=table.sheets[throw.who].name,
        action=action,
        target=target,
        stat=stat,
        **asdict(throw.terms),
        results=table.house.bands,
        dice=throw.dice,
        percentile=reading.percentile,
        flipped=reading.flipped,
        outcome=reading.outcome,
        success=reading.success,
        level=d100.capped(reading.level, len(table.house.results)),
        damage=0,
    )


def attack(table: Table, throw: Throw, intent: Intent) -> Test:
    names = tuple(table.sheets[target].name for target in intent.targets)
    alone = len(names) == 1
    roll = test(
        table, throw, "attack", intent.tested, names[0] if alone else f"{len(names)} targets"
    )
    return replace(roll, mode=intent.action, weapon=intent.weapon, targets=() if alone else names)


def judged(roll: Test) -> Test:
    """The test with all that follows from its dice worked out afresh."""
    reading, bands = roll.reading, roll.results
    roll = replace(
        roll,
        percentile=reading.percentile,
        flipped=reading.flipped,
        outcome=reading.outcome,
        success=reading.success,
        level=d100.capped(reading.level, len(bands)),
    )
    if isinstance(roll.against, UnsetType):
        return replace(roll, damage=d100.wounds(roll.blow_level, roll.harm))
    contest = d100.contest(reading.score, roll.against)
    if roll.action == "defend":
        blow = d100.after_parry(roll.blow or 0, roll.against, reading)
        return replace(roll, contest=contest, damage=d100.wounds(blow, roll.harm))
    level = reading.level if contest == "won" else roll.against_level or 0
    if reading.success and roll.against is not None:  # the loser's success costs the winner a step
        level -= 1
    won_with = None if contest == "stand-off" else d100.level_name(level, bands)
    return replace(roll, contest=contest, won_with=won_with, damage=0)


def armour(
    number: int,
    who: str,
    attacker: str | None,
    av: int,
    blow: int,
    harm: tuple[int, ...],
    dice: tuple[int, ...],
) -> Armour:
    holds = any(d100.armour_holds(die, av) for die in dice)
    outcome = "holds" if holds else "fails"
    return Armour(
        number=number,
        who=who,
        action="armour" if dice else "take",
        target=attacker,
        av=av,
        blow=blow,
        harm=harm,
        dice=dice,
        outcome=outcome if dice else "taken",
        success=holds,
        damage=d100.wounds(blow - 1 if holds else blow, harm),
    )


def replay(roll: Roll, dice: Dice) -> Roll:
    if isinstance(roll, Test):
        again = judged(replace(roll, dice=dice.throw(10, 2, lowest=0)))
        if roll.restated:  # a fix has the damage of all its rolls
            every = (*roll.restated, *roll.restated_armour)
            return replace(again, damage=sum(each.damage for each in every))
        if roll.wounds and not roll.harm:
            return replace(again, damage=sum(roll.wounds.values()))
        return again
    faces = dice.throw(10, lowest=0) if roll.action == "armour" else ()
    return armour(roll.number, roll.who, roll.target, roll.av, roll.blow, roll.harm, faces)
