"""Reading the dice: success, flipping, levels, contests and armour."""

from collections.abc import Sequence
from typing import Annotated, Literal

from oddsbox.core.fields import Group, Many, Number, Text
from oddsbox.values import Value

CHARACTERISTICS = ("aim", "strike", "build", "guts", "intuition", "luck")
AVERAGE = 5  # for a characteristic that a sheet leaves out
SKILL = 8
MOST_TN = 10
MOST_BOXES = 30
MOST_LEVELS = 8
MOST_WEAPONS = 8
MOST_ROUNDS = 100
CATASTROPHE = 5  # a natural roll up to this always fails
NO_LEVEL = ("catastrophic", "failure", "no-effect")  # the outcomes that are not in the Result Table
_FOR_SHEETS = "For sheets that give none. Left empty, it is their Build."

Contest = Literal["won", "lost", "stand-off"]


class Packed(Value, frozen=True, kw_only=True, array_like=True):
    """Stored without its field names, as it changes with every roll."""


class Level(Value, frozen=True, kw_only=True):
    name: Annotated[str, Text(longest=14)]
    up_to: Annotated[int, Number(low=1, high=100)]
    wounds: Annotated[int | None, Number(high=MOST_BOXES)] = None  # by default, the level's number


class House(Value, frozen=True, kw_only=True):
    results: Annotated[
        tuple[Level, ...],
        Many(
            label="Result Table",
            hint="From worst to best, up to 100. With no wounds given, a level causes its number.",
            each=Group(key="level"),
            most=MOST_LEVELS,
        ),
    ] = (
        Level(name="limited", up_to=25),
        Level(name="fair", up_to=50),
        Level(name="good", up_to=75),
        Level(name="great", up_to=90),
        Level(name="fantastic", up_to=100),
    )
    sp: Annotated[int | None, Number(label="SP", hint=_FOR_SHEETS, high=MOST_BOXES)] = None
    hp: Annotated[int | None, Number(label="HP", hint=_FOR_SHEETS, low=1, high=MOST_BOXES)] = None

    @property
    def bands(self) -> dict[str, int]:
        return {level.name: level.up_to for level in self.results}

    @property
    def harm(self) -> tuple[int, ...]:
        """The wounds that each level causes."""
        rows = enumerate(self.results, 1)
        return tuple(n if row.wounds is None else row.wounds for n, row in rows)


class Terms(Packed, frozen=True, kw_only=True):
    """All that decides a test, but for the dice and the Result Table."""

    tn: int
    may_flip: bool = False
    modifier: int = 0  # to the percentile of a success
    steps: int = 0


class Reading(Value, frozen=True, kw_only=True):
    natural: int
    rolled: int  # after any flip
    success: bool
    percentile: int  # after the modifier too
    band: int = 0  # the level that the Result Table gives
    level: int = 0  # after the steps. It is not capped yet, because more steps may follow
    outcome: str

    @property
    def flipped(self) -> bool:
        return self.rolled != self.natural

    @property
    def score(self) -> int | None:
        """What counts in a contest."""
        return self.percentile if self.success else None


def clamped_tn(tn: int) -> int:
    return max(1, min(MOST_TN, tn))


def passes(number: int, tn: int) -> bool:
    return number > CATASTROPHE and (number % 10 or 10) <= tn


def best_reading(tens: int, units: int, tn: int, *, may_flip: bool) -> int:
    natural, swapped = tens * 10 + units or 100, units * 10 + tens or 100
    better = passes(swapped, tn) and (swapped > natural or not passes(natural, tn))
    return swapped if may_flip and natural > CATASTROPHE and better else natural


def read(dice: tuple[int, ...], terms: Terms, bands: dict[str, int]) -> Reading:
    tens, units = dice
    natural = tens * 10 + units or 100
    rolled = best_reading(tens, units, terms.tn, may_flip=terms.may_flip)
    if not passes(rolled, terms.tn):
        outcome = "catastrophic" if natural <= CATASTROPHE else "failure"
        return Reading(
            natural=natural, rolled=rolled, success=False, percentile=rolled, outcome=outcome
        )
    percentile = rolled + terms.modifier
    band = min(1 + sum(percentile > top for top in bands.values()), len(bands))
    return Reading(
        natural=natural,
        rolled=rolled,
        success=True,
        percentile=percentile,
        band=band,
        level=band + terms.steps,
        outcome=level_name(band + terms.steps, bands),
    )


def capped(level: int, levels: int) -> int:
    return max(0, min(level, levels))


def level_name(level: int, bands: dict[str, int]) -> str:
    return ("no-effect", *sorted(bands, key=bands.__getitem__))[capped(level, len(bands))]


def wounds(level: int, harm: Sequence[int]) -> int:
    return (0, *harm)[capped(level, len(harm))]


def contest(score: int | None, against: int | None) -> Contest:
    """A failure has no score."""
    if score == against:
        return "stand-off"
    if score is None:
        return "lost"
    return "won" if against is None or score > against else "lost"


def after_parry(blow: int, against: int | None, parry: Reading) -> int:
    """The level that is left of a blow whose percentile was `against`."""
    if contest(parry.score, against) != "lost":
        return 0
    return blow - 1 if parry.success else blow


def armour_holds(die: int, av: int) -> bool:
    return (die or 10) >= av
