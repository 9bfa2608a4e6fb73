"""Dice notation, as the tray reads it."""

from fractions import Fraction
from typing import TYPE_CHECKING

from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.notation import parse
from oddsbox.games.tray.rules.throwing import Thrown as Thrown
from oddsbox.games.tray.rules.throwing import throw
from oddsbox.pools.seeds import Seed, source

if TYPE_CHECKING:
    from oddsbox.games.tray.rules.forecast import Forecast

_QUOTED = 40


def roll(dice: str, *, seed: Seed = None) -> Thrown:
    """Throw some dice, such as "4d6kh3"."""
    return throw(_read(dice), source(seed).choice)


class Estimate(dict[int, float]):
    """The share of some trial throws that gave each total. Rare totals are missing."""

    def __init__(self, shares: dict[int, float], throws: int) -> None:
        super().__init__(shares)
        self.throws = throws

    def __repr__(self) -> str:
        return f"Estimate({super().__repr__()}, throws={self.throws})"


def odds(dice: str) -> dict[int, Fraction] | Estimate:
    """The chance of each total, lowest first. It is exact, unless that would take over a second."""
    found = forecast_of(dice)
    if not found.trials:
        return found.totals
    return Estimate({total: float(share) for total, share in found.totals.items()}, found.trials)


def forecast_of(dice: str) -> "Forecast":
    from oddsbox.games.tray.rules.forecast import forecast  # only now, to spare `roll`
    from oddsbox.games.tray.rules.goal import Goal

    return forecast(_read(dice), Goal())


def _read(dice: str) -> Sum:
    if not isinstance(dice, str):
        raise BadInput(f'the dice must be text, such as "2d6+1", and not {type(dice).__name__}')
    try:
        return parse(dice)
    except BadInput as error:
        quoted = f"{dice[:_QUOTED]}…" if len(dice) > _QUOTED else dice
        raise BadInput(f'"{printable(quoted)}" {error}') from None
