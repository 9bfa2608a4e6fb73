"""Oddsbox: a four-button dice appliance, and its dice for Python programs.

    roll("4d6kh3").total            # throw some dice notation
    odds("2d20kh1+5")[25]           # the exact chance of each total
    BeatTheOddsPool(bonus=2).roll() # a game's own dice, with no box
    with Simulator() as box: ...    # the whole box, with no hardware

A chance is a `Fraction`. The same `seed` gives the same dice. A wrong argument or file raises
`BadInput`, which says what to change. Each name is loaded when it is first used.

These names are the whole interface, and docs/python.md describes them. To work on the box itself,
start with docs/code-map.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BadInput",
    "BeatTheOddsPool",
    "BeatTheOddsResult",
    "Estimate",
    "ExpectationFailed",
    "ReverseRollPool",
    "ReverseRollResult",
    "Simulator",
    "Thrown",
    "odds",
    "roll",
]

if TYPE_CHECKING:
    from oddsbox.errors import BadInput
    from oddsbox.pools.beat_the_odds import BeatTheOddsPool, BeatTheOddsResult
    from oddsbox.pools.reverse_roll import ReverseRollPool, ReverseRollResult
    from oddsbox.pools.tray import Estimate, Thrown, odds, roll
    from oddsbox.sim.simulator import ExpectationFailed, Simulator
else:  # hidden from type checkers, for which `__getattr__` would make any misspelling valid
    _HOMES = {
        "errors": ("BadInput",),
        "pools.beat_the_odds": ("BeatTheOddsPool", "BeatTheOddsResult"),
        "pools.reverse_roll": ("ReverseRollPool", "ReverseRollResult"),
        "pools.tray": ("Estimate", "Thrown", "odds", "roll"),
        "sim.simulator": ("ExpectationFailed", "Simulator"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
