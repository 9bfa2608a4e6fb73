"""A test of Reverse Roll."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from oddsbox.core.fields import Flag, Number, clean
from oddsbox.errors import BadInput
from oddsbox.games.reverse_roll.rules import d100, odds
from oddsbox.games.reverse_roll.rules.d100 import Contest, House, Terms
from oddsbox.pools.calls import as_call
from oddsbox.pools.house import HouseRules, read_house
from oddsbox.pools.seeds import Seed, source

_ARGUMENTS = (
    Number(key="tn", low=1, high=d100.MOST_TN),
    Flag(key="may_flip"),
    Number(key="modifier", low=-100, high=100),
    Number(key="steps", low=-d100.MOST_LEVELS, high=d100.MOST_LEVELS),
)
_DICE = (Number(key="tens", high=9), Number(key="units", high=9))
_FACES = range(10)


class ReverseRollResult(Struct, frozen=True, kw_only=True):
    """Its fields are named as those of the box's records."""

    dice: tuple[int, int]  # 0 to 9, tens first
    percentile: int  # after the flip and the modifier
    flipped: bool
    level: int  # in the Result Table, from 1; 0 for none
    outcome: str
    success: bool
    damage: int  # of a blow that meets neither parry nor armour

    def contest(self, other: "ReverseRollResult") -> Contest:
        """How an opposed test ends for this roller."""
        if not isinstance(other, ReverseRollResult):
            raise BadInput("a result can only be opposed by another: use the pool's roll or read")
        return d100.contest(*(each.percentile if each.success else None for each in (self, other)))


class ReverseRollPool:
    """`modifier` changes the percentile of a success, and `steps` then its level."""

    def __init__(
        self,
        *,
        tn: int,
        may_flip: bool = False,
        modifier: int = 0,
        steps: int = 0,
        house: HouseRules = None,
    ) -> None:
        given = {"tn": tn, "may_flip": may_flip, "modifier": modifier, "steps": steps}
        terms: dict[str, Any] = clean(_ARGUMENTS, given)
        self._terms = Terms(**terms)
        self._house = read_house("reverse-roll", House, house)
        self._given = given | {"house": house}

    def __repr__(self) -> str:
        return as_call(self, self._given)

    @property
    def chance(self) -> Fraction:
        """Of success."""
        return odds.success(self._terms)

    def chance_against(self, other: "ReverseRollPool") -> Fraction:
        """Of winning an opposed test outright."""
        if not isinstance(other, ReverseRollPool):
            raise BadInput("a pool can only be opposed by another, such as ReverseRollPool(tn=5)")
        return odds.win(self._terms, other._terms)

    def odds(self) -> dict[str, Fraction]:
        """The chance of each outcome, worst first."""
        return odds.outcomes(self._terms, self._house)

    def roll(self, *, seed: Seed = None) -> ReverseRollResult:
        deal = source(seed).choice
        return self._result(deal(_FACES), deal(_FACES))

    def read(self, tens: int, units: int) -> ReverseRollResult:
        """What these faces come to."""
        faces: dict[str, Any] = clean(_DICE, {"tens": tens, "units": units})
        return self._result(**faces)

    def _result(self, tens: int, units: int) -> ReverseRollResult:
        bands = self._house.bands
        reading = d100.read((tens, units), self._terms, bands)
        return ReverseRollResult(
            dice=(tens, units),
            percentile=reading.percentile,
            flipped=reading.flipped,
            level=d100.capped(reading.level, len(bands)),
            outcome=reading.outcome,
            success=reading.success,
            damage=d100.wounds(reading.level, self._house.harm),
        )
