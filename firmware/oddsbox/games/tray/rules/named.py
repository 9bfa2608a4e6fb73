"""A named roll: its dice, what BONUS and PENALTY do to them, and what its total means."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from oddsbox.core import table
from oddsbox.errors import BadInput, Refused
from oddsbox.games.tray.rules.expression import Keep, LikeDice, Sum
from oddsbox.games.tray.rules.notation import LONGEST_IN_FULL, parse
from oddsbox.values import Value, replace

Bonus = Literal["advantage", "die", "+1"]
MOST_BANDS = 5
_ROLLED_TWICE = ((1, 20), (1, 100))  # one d20 or one d100


class Band(Value, frozen=True):
    name: str
    up_to: int | None = None  # the last has none


class Goal(Value, frozen=True, kw_only=True):
    """What a total is read against."""

    target: int | None = None
    bands: tuple[Band, ...] = ()
    under: bool = False  # lower is better

    @property
    def outcomes(self) -> tuple[Band, ...]:
        """From the lowest totals up. A target is two bands."""
        if self.bands or self.target is None:
            return self.bands
        if self.under:
            return Band("success", self.target), Band("failure")
        return Band("failure", self.target - 1), Band("success")

    @property
    def worst(self) -> Band:
        return self.outcomes[-1 if self.under else 0]

    def band(self, total: int) -> Band | None:
        return next((b for b in self.outcomes if b.up_to is None or total <= b.up_to), None)

    def is_met(self, total: int) -> bool | None:
        """Any band but the worst is a success."""
        band = self.band(total)
        return None if band is None else band != self.worst

    def chances(self, totals: dict[int, Fraction]) -> dict[Band, Fraction]:
        chances = dict.fromkeys(self.outcomes, Fraction(0))
        for total, chance in totals.items():
            if band := self.band(total):
                chances[band] += chance
        return chances

    @property
    def words(self) -> str:
        return "" if self.target is None else f"{self.target} or {'less' if self.under else 'more'}"

    def with_dice(self, dice: str) -> str:
        """The whole roll in words: "1d20+7, needing 15 or more"."""
        return f"{dice}, needing {self.words}" if self.words else dice


class NamedRoll(table.Sheet, frozen=True, kw_only=True):
    dice: str = ""
    target: int | None = None
    bands: tuple[Band, ...] = ()
    under: bool = False
    bonus: Bonus | None = None

    @property
    def goal(self) -> Goal:
        return Goal(target=self.target, bands=self.bands, under=self.under)

    @property
    def bonus_is(self) -> Bonus:
        """As the file says, or else as the players of such a roll would expect."""
        if self.bonus:
            return self.bonus
        if not (found := _first_dice(parse(self.dice))):
            return "+1"
        _, _, first = found
        if first.success:
            return "die"
        return "advantage" if first.keep or (first.count, first.sides) in _ROLLED_TWICE else "+1"

    def expression(self, bonuses: int) -> Sum:
        """The dice after so many taps of BONUS, or below 0 of PENALTY. Raises `Refused`."""
        plain = parse(self.dice)
        if not bonuses:
            return plain
        more = -bonuses if self.under else bonuses
        found = _first_dice(plain)
        if self.bonus_is == "+1" or not found:
            changed = plain.plus(more)
        else:
            place, sign, dice = found
            if self.bonus_is == "die":
                dice = _with_more_dice(dice, more * sign)
            else:
                dice = _with_advantage(dice, more * sign)
            changed = Sum((*plain.terms[:place], (sign, dice), *plain.terms[place + 1 :]))
        try:
            return parse(str(changed), LONGEST_IN_FULL)
        except BadInput:
            raise Refused("That is the limit") from None

    def mistakes(self) -> Iterator[str]:
        limits = [band.up_to for band in self.bands]
        steps = [limit for limit in limits[:-1] if limit is not None]
        is_rising = len(steps) == len(limits) - 1 and all(a < b for a, b in pairwise(steps))
        if self.bands and not (steps and is_rising and limits[-1] is None):
            yield (
                f"{self.name} needs two or more bands, from the lowest totals up, "
                "each with a higher up_to, and the last with none"
            )
        if self.bands and self.target is not None:
            yield f"{self.name} has both a target and bands; keep one"
        if self.bonus in ("advantage", "die") and not _first_dice(parse(self.dice)):
            yield f'{self.name} has all its dice in a group, so its bonus can only be "+1"'


def _first_dice(expression: Sum) -> tuple[int, int, LikeDice] | None:
    """The first that are not in a group, if any, with their place and their sign."""
    for place, (sign, term) in enumerate(expression.terms):
        if isinstance(term, LikeDice):
            return place, sign, term
    return None


def _with_more_dice(dice: LikeDice, more: int) -> LikeDice:
    if dice.count + more < 1:
        raise Refused("One die is the fewest")
    return replace(dice, count=dice.count + more)


def _with_advantage(dice: LikeDice, more: int) -> LikeDice:
    """Extra dice, to keep the best or the worst of. Advantage and disadvantage cancel."""
    kept = dice.keep.how_many(dice.count) if dice.keep else dice.count
    dropped = dice.count - kept
    is_disadvantage = dice.keep and not dice.keep.highest
    extra = more - dropped if is_disadvantage else more + dropped
    # Dice that explode into more dice would all be dropped, where each should be kept whole.
    compounds = dice.compounds or bool(dice.explodes and not dice.keep and not dice.success)
    keep = Keep(extra > 0, kept) if extra else None
    return replace(dice, count=kept + abs(extra), keep=keep, compounds=compounds)
