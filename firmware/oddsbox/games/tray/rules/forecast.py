"""What can be said of a throw before it is made: exactly, or else from many trial throws."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from random import Random

from msgspec import Struct

from oddsbox.core.text import percent
from oddsbox.games.tray.rules import odds
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.goal import Band, Goal
from oddsbox.games.tray.rules.throwing import throw
from oddsbox.games.tray.rules.ways import TooMuchWork, Ways, Work, every

MOST_STEPS = 4_500_000
_TRIAL_STEPS = 2_500_000
_STEPS_TO_PRINT = 100  # the chance of one total
_MOST_WAYS = 10**4000  # Python prints no number of over 4,300 digits


class Forecast(Struct, frozen=True):
    ways: Ways  # lowest total first
    out_of: int
    mean: Fraction
    bands: dict[Band, Fraction]
    chance: Fraction | None  # of a success, if there is such a thing
    is_estimate: bool  # and so its ways are trial throws

    @property
    def totals(self) -> dict[int, Fraction]:
        return {total: Fraction(count, self.out_of) for total, count in self.ways.items()}

    @property
    def exact_chance(self) -> Fraction | None:
        return None if self.is_estimate else self.chance

    def percent(self, chance: Fraction) -> str:
        return ("~" if self.is_estimate else "") + percent(chance)


def forecast(expression: Sum, goal: Goal) -> Forecast:
    """It can take most of a second."""
    with suppress(TooMuchWork):
        if (found := exact(expression, goal, MOST_STEPS)).out_of < _MOST_WAYS:
            return found
    return estimate(expression, goal)


def exact(expression: Sum, goal: Goal, steps: int = MOST_STEPS) -> Forecast:
    """Raises `TooMuchWork`."""
    found = odds.outcomes(expression, goal, work := Work(steps))
    for ways in found.values():
        work.spend(_STEPS_TO_PRINT * len(ways), every(ways), 0)
        work.spend(8 * len(ways), every(ways), every(ways))
    return _summed(found, goal, is_estimate=False)


def estimate(expression: Sum, goal: Goal) -> Forecast:
    """The same every time, and with none of the night's dice."""
    seen: odds.Outcomes = defaultdict(Counter)
    choice, left = Random(0).choice, _TRIAL_STEPS
    rules = max(len(d.rerolls) + bool(d.keeps) + bool(d.success) for d in expression.dice)
    each_face = 5 + 3 * rules + str(expression).count("}")
    each_throw = 10 + 2 * len(str(expression))
    while left > 0:
        thrown = throw(expression, choice)
        ways = seen[goal.special(expression, thrown)]
        left -= (each_face * len(thrown.faces) + each_throw) * (3 if goal.faces_asked else 1)
        left -= 0 if thrown.total in ways else _STEPS_TO_PRINT
        ways[thrown.total] += 1
    return _summed(seen, goal, is_estimate=True)


def _summed(found: odds.Outcomes, goal: Goal, *, is_estimate: bool) -> Forecast:
    totals, bands = Counter[int](), Counter[Band | None]()
    for special, ways in found.items():
        totals.update(ways)
        for total, count in ways.items():
            bands[special or goal.band(total)] += count
    out_of = totals.total()
    success = sum(count for band, count in bands.items() if band and band.succeeds)
    return Forecast(
        ways=dict(sorted(totals.items())),
        out_of=out_of,
        mean=Fraction(sum(total * count for total, count in totals.items()), out_of),
        bands={band: Fraction(bands[band], out_of) for band in goal.outcomes},
        chance=Fraction(success, out_of) if goal.has_a_chance else None,
        is_estimate=is_estimate,
    )
