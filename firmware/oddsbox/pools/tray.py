"""Dice notation, as the tray reads it."""

from fractions import Fraction

from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.notation import parse
from oddsbox.games.tray.rules.throwing import Thrown as Thrown
from oddsbox.games.tray.rules.throwing import throw
from oddsbox.pools.seeds import Seed, source

_QUOTED = 40


def roll(dice: str, *, seed: Seed = None) -> Thrown:
    """Throw some dice, such as "4d6kh3"."""
    return throw(_read(dice), source(seed).choice)


def odds(dice: str) -> dict[int, Fraction]:
    """The exact chance of each total that the dice can give, lowest first."""
    expression = _read(dice)
    from oddsbox.games.tray.rules.odds import totals  # only now, since it is slow to load

    try:
        return totals(expression)
    except BadInput as error:
        raise _naming(dice, error) from None


def _read(dice: str) -> Sum:
    if not isinstance(dice, str):
        raise BadInput(f'the dice must be text, such as "2d6+1", and not {type(dice).__name__}')
    try:
        return parse(dice)
    except BadInput as error:
        raise _naming(dice, error) from None


def _naming(dice: str, error: BadInput) -> BadInput:
    quoted = f"{dice[:_QUOTED]}…" if len(dice) > _QUOTED else dice
    return BadInput(f'"{printable(quoted)}" {error}')
