"""The record of a throw: how the dice make it, and what it says."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from oddsbox.core import events
from oddsbox.core.dice import Dice
from oddsbox.core.summary import Face, Summary
from oddsbox.core.verdict import Moment, Verdict
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules import forecast
from oddsbox.games.tray.rules.effort import MOST_STEPS
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.goal import Band, Goal
from oddsbox.games.tray.rules.handful import MOST_DICE, SIDES, Handful, Keep
from oddsbox.games.tray.rules.notation import read_back
from oddsbox.games.tray.rules.throwing import Thrown, dealing, picked_up, throw
from oddsbox.values import replace

TITLE = "Dice tray"
_MOST_STEPS_TO_VERIFY = 10 * MOST_STEPS  # other versions may draw the line elsewhere


class Roll(events.Roll, frozen=True, kw_only=True):
    """A handful's has its parts, and a named roll's has its notation."""

    action: Literal["throw"]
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
    success = band.succeeds if band else None
    return replace(declared, dice=thrown.dice, total=thrown.total, outcome=outcome, success=success)


def replay(roll: Roll, dice: Dice) -> Roll:
    chance = roll.chance and _chance(roll.expression, roll.goal)
    return judge(replace(roll, chance=chance, target=None, damage=0), dice)


@lru_cache(maxsize=1000)  # a log has few kinds of roll, and many of each
def _chance(expression: Sum, goal: Goal) -> str:
    """Raises `ValueError` for a roll that the box would have given none."""
    if not goal.has_a_chance:
        raise ValueError("it has a chance, but no goal")
    if not (odds := forecast.exact(expression, goal, _MOST_STEPS_TO_VERIFY)):
        raise ValueError("it has a chance, but is too large for exact odds")
    return str(odds.chance)


def with_meanings(roll: Roll) -> Roll:
    """Version 0.2.0 recorded no band's meaning, and took all but the worst for a success."""
    bands = roll.goal.bands
    if roll.success is None or not bands or roll.goal.faces_asked or any(b.means for b in bands):
        return roll
    worst = bands[-1 if roll.goal.under else 0]
    meant = (replace(band, means="failure" if band is worst else "success") for band in bands)
    return replace(roll, goal=replace(roll.goal, bands=tuple(meant)))


def summarise(roll: Roll) -> Summary:
    faces, handful = roll.thrown.faces, roll.handful
    if handful:  # its coins show their sides, and not which of them count
        faces = tuple(Face(face.sides, face.value, face.kept) for face in faces)
    is_named = not handful and roll.outcome != str(roll.total)
    return Summary(
        number=roll.number,
        who=roll.who or "",
        action="" if roll.who else TITLE,
        pool=roll.goal.with_dice(str(handful or roll.notation)),
        faces=faces,
        declared=() if handful else picked_up(roll.expression),
        outcome=roll.outcome,
        remarks=(f"total {roll.total}",) if is_named else (),
        score=roll.outcome if handful else str(roll.total),
        success=roll.success,
        chance=Fraction(roll.chance) if roll.chance else None,
    )


def verdict(rolls: Sequence[Roll]) -> Verdict:
    """On all that one press has thrown."""
    first, summaries = rolls[0], list(map(summarise, rolls))
    said = replace(Verdict.of(*summaries), moment=next(filter(None, map(_moment, rolls)), None))
    if handful := first.handful:
        caption = ", ".join(filter(None, (handful.dice, handful.keeping)))
        return replace(said, subject=TITLE, caption=caption)
    if len(rolls) == 1:
        return replace(said, caption=first.notation)
    headline = " ".join(roll.outcome for roll in rolls)
    caption = f"{len(rolls)} throws"
    if first.goal.has_a_chance:
        caption = f"{sum(bool(roll.success) for roll in rolls)} of {len(rolls)} succeed"
    return replace(
        said,
        headline=caption if first.goal.outcomes else headline,
        rung=first.outcome,
        favours=said.favours if len({roll.success for roll in rolls}) == 1 else "neither",
        caption=f"{caption}: {first.notation}",
        working=tuple(" ".join(dict.fromkeys((str(r.total), r.outcome))) for r in rolls),
    )


def _moment(roll: Roll) -> Moment | None:
    band, goal = roll.band, roll.goal
    if band and band.means == "critical":
        return Moment("critical", band.name, len(goal.critical) or 1)
    if band and band.means == "fumble":
        return Moment("disaster", band.name, len(goal.fumble) or 1)
    return None
