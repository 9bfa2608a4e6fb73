"""The record of a throw, and how the dice make it."""

from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from oddsbox.core import events
from oddsbox.core.dice import Dice
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules import forecast
from oddsbox.games.tray.rules.effort import MOST_STEPS
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.goal import Band, Goal
from oddsbox.games.tray.rules.handful import MOST_DICE, SIDES, Handful, Keep
from oddsbox.games.tray.rules.notation import read_back
from oddsbox.games.tray.rules.throwing import Thrown, dealing, throw
from oddsbox.values import replace

Action = Literal["throw", "initiative", "attack", "damage"]
_MOST_STEPS_TO_VERIFY = 20 * MOST_STEPS  # other versions may draw the line elsewhere


class Roll(events.Roll, frozen=True, kw_only=True):
    """A handful's has its parts, and a named roll's has its notation."""

    action: Action
    name: str = ""  # of a person's roll. One that is anyone's has its name in `who`
    count: int | None = None
    sides: int | None = None
    modifier: int | None = None
    keep: Keep | None = None
    keep_count: int | None = None
    notation: str = ""
    goal: Goal = Goal()
    chance: Annotated[str, msgspec.Meta(pattern=r"^(\d+(/\d+)?)?$")] = ""
    """A fraction, where it was known exactly by the time of the throw."""
    total: int
    follows: int | None = None  # the number of the first roll that the same press made
    injuries: int = 0
    boxes: int = 0
    dead: bool = False  # these three are the target's, after damage
    restated: tuple["Roll", ...] = ()  # in a fix, the damage that earlier dice now give

    @property
    def handful(self) -> Handful | None:
        if self.notation:
            return None
        handful = msgspec.convert(self, Handful, from_attributes=True)
        if handful.sides not in SIDES or not 1 <= handful.count <= MOST_DICE:
            raise ValueError(f"the tray has no {handful}")
        return handful

    @property
    def expression(self) -> Sum:
        try:
            handful = self.handful
            return handful.expression if handful else read_back(self.notation)
        except BadInput as error:
            raise ValueError(f"its notation {error}") from None

    @property
    def thrown(self) -> Thrown:
        return throw(self.expression, dealing(self.dice))

    @property
    def band(self) -> Band | None:
        return self.goal.outcome(self.expression, self.thrown)


UNTHROWN = Roll(
    number=0,
    who=None,
    action="throw",
    target=None,
    dice=(),
    total=0,
    outcome="",
    success=None,
    damage=0,
)


def judge(declared: Roll, dice: Dice) -> Roll:
    expression, handful = declared.expression, declared.handful
    thrown = throw(expression, lambda faces: dice.throw(len(faces), 1, faces[0])[0])
    band = declared.goal.outcome(expression, thrown)
    outcome = band.name if band else str(thrown.total)
    if handful and handful.is_toss:
        outcome = "heads" if thrown.total else "tails"
    is_dealt = declared.action == "damage" and declared.target
    return replace(
        declared,
        dice=thrown.dice,
        total=thrown.total,
        outcome=outcome,
        success=band.succeeds if band else None,
        damage=max(0, thrown.total) if is_dealt else sum(each.damage for each in declared.restated),
    )


def replay(roll: Roll, dice: Dice) -> Roll:
    chance = roll.chance and _chance(roll.expression, roll.goal)
    target = roll.target if roll.action in ("attack", "damage") else None
    return judge(replace(roll, chance=chance, target=target), dice)


@lru_cache(maxsize=1000)  # a log has few kinds of roll, and many of each
def _chance(expression: Sum, goal: Goal) -> str:
    """Raises `ValueError` for a roll that the box would have given none."""
    if not goal.has_a_chance:
        raise ValueError("it has a chance, but no goal")
    if not (odds := forecast.exact(expression, goal, _MOST_STEPS_TO_VERIFY)):
        raise ValueError("it has a chance, but is too large for exact odds")
    return str(odds.chance)
