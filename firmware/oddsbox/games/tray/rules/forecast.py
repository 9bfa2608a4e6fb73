"""What can be said of a throw before it is made: exactly, or else from many trial throws."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from random import Random

from msgspec import Struct

from oddsbox.core.text import percent
from oddsbox.games.tray.rules.effort import MOST_STEPS, digits, steps
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.goal import Band, Goal
from oddsbox.games.tray.rules.throwing import throw

_TRIAL_DICE = 600_000
_MOST_DIGITS = 1500  # of an exact chance. Longer ones are slow, and at 4,300 cannot be printed


class Forecast(Struct, frozen=True):
    totals: dict[int, Fraction]  # lowest first
    mean: Fraction
    bands: dict[Band, Fraction]
    chance: Fraction | None  # of a success, if there is such a thing
    trials: int = 0  # how many throws it is estimated from, if it is not exact

    @property
    def exact_chance(self) -> Fraction | None:
        return None if self.trials else self.chance

    def percent(self, chance: Fraction, places: int = 0) -> str:
        return ("~" if self.trials else "") + percent(chance, places)


def forecast(expression: Sum, goal: Goal) -> Forecast:
    """It can take most of a second."""
    is_short = digits(expression) <= _MOST_DIGITS
    return (is_short and exact(expression, goal)) or estimate(expression, goal)


def exact(expression: Sum, goal: Goal, most_steps: int = MOST_STEPS) -> Forecast | None:
    if steps(expression, goal) > most_steps:
        return None
    from oddsbox.games.tray.rules import odds  # only now, since it is slow to load

    return _summed(odds.chances(expression, goal), goal)


def estimate(expression: Sum, goal: Goal) -> Forecast:
    """The same every time, and with none of the night's dice."""
    choice, seen, dealt = Random(0).choice, Counter[tuple[int, Band | None]](), 0
    # Each pool takes as long as a few more dice, and each new total is to be summed and shown.
    overhead, readings = 2 + 3 * len(expression.dice), 2 if goal.faces_asked else 1
    while dealt + 15 * len(seen) < _TRIAL_DICE:
        thrown = throw(expression, choice)
        seen[thrown.total, goal.outcome(expression, thrown) if goal.faces_asked else None] += 1
        dealt += (len(thrown.faces) + overhead) * readings
    trials = seen.total()
    return _summed({key: Fraction(count, trials) for key, count in seen.items()}, goal, trials)


def _summed(
    chances: Mapping[tuple[int, Band | None], Fraction], goal: Goal, trials: int = 0
) -> Forecast:
    totals, bands = dict[int, Fraction](), dict.fromkeys(goal.outcomes, Fraction(0))
    for (total, special), chance in chances.items():
        totals[total] = totals[total] + chance if total in totals else chance
        if band := special or goal.band(total):
            bands[band] += chance
    mean = sum((total * chance for total, chance in totals.items()), Fraction(0))
    success = sum((chance for band, chance in bands.items() if band.succeeds), Fraction(0))
    return Forecast(
        dict(sorted(totals.items())), mean, bands, success if goal.has_a_chance else None, trials
    )
