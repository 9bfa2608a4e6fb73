"""What can be said of a throw before it is made."""

from fractions import Fraction

from msgspec import Struct

from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.named import Band, Goal


class Prospect(Struct, frozen=True):
    lowest: int
    highest: int
    mean: Fraction
    bands: dict[Band, Fraction]
    chance: Fraction | None  # of meeting the goal, if there is one


def totals(expression: Sum) -> dict[int, Fraction]:
    """Slow, the first time above all. Raises `BadInput` where it would take too long."""
    from oddsbox.games.tray.rules import odds

    return odds.totals(expression)


def prospect(expression: Sum, goal: Goal) -> Prospect:
    every = totals(expression)
    mean = sum((total * chance for total, chance in every.items()), Fraction(0))
    bands = goal.chances(every)
    worst = goal.outcomes[-1 if goal.under else 0] if bands else None
    return Prospect(min(every), max(every), mean, bands, 1 - bands[worst] if worst else None)
