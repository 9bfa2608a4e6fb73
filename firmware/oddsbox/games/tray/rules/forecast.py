"""What can be said of a throw before it is made."""

from fractions import Fraction

from msgspec import Struct

from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.named import Band, Goal


class Forecast(Struct, frozen=True):
    lowest: int
    highest: int
    mean: Fraction
    bands: dict[Band, Fraction]
    chance: Fraction | None  # of meeting the goal, if there is one


def totals(expression: Sum) -> dict[int, Fraction]:
    """Slow, the first time above all. Raises `BadInput` where it would take too long."""
    from oddsbox.games.tray.rules import odds

    return odds.totals(expression)


def forecast(expression: Sum, goal: Goal) -> Forecast:
    every = totals(expression)
    mean = sum((total * chance for total, chance in every.items()), Fraction(0))
    bands = goal.chances(every)
    success = 1 - bands[goal.worst] if bands else None
    return Forecast(min(every), max(every), mean, bands, success)
