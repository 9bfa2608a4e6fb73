"""A named roll: its dice, what BONUS and PENALTY do to them, and what its total means."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from oddsbox.core import table
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.errors import BadInput, Mistake, Refused
from oddsbox.games.tray.rules.expression import Keep, LikeDice, Sum
from oddsbox.games.tray.rules.notation import LARGEST_NUMBER, LONGEST, LONGEST_IN_FULL, parse
from oddsbox.values import Value, replace

Bonus = Literal["advantage", "die", "+1"]
MOST_BANDS = 5
_ROLLED_TWICE = ((1, 20), (1, 100))  # one d20 or one d100
_TOTAL = Number(low=-LARGEST_NUMBER, high=LARGEST_NUMBER)


class _Notation(Text, frozen=True, kw_only=True, tag="text"):
    def clean(self, value: object) -> str:
        text = super().clean(value)
        parse(text)
        return text


class Band(Value, frozen=True):
    name: Annotated[str, Text(longest=20)]
    up_to: Annotated[int | None, _TOTAL] = None  # the last has none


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
    dice: Annotated[
        str, _Notation(hint="As in 1d20+7, 4d6kh3 or 12d6>=5.", required=True, longest=LONGEST)
    ] = ""
    target: Annotated[
        int | None, replace(_TOTAL, hint="The total that succeeds, if there is one.")
    ] = None
    bonus: Annotated[
        Bonus | None, Choice(hint="What BONUS does. If empty, whatever suits the dice.")
    ] = None
    under: Annotated[bool, Flag(label="Lower is better")] = False
    bands: Annotated[
        tuple[Band, ...],
        Many(
            hint="In place of a target: names for the totals, lowest first. The last has no limit.",
            each=Group(key="band"),
            most=MOST_BANDS,
        ),
    ] = ()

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

    def mistakes(self) -> Iterator[Mistake]:
        if len(self.bands) == 1:
            yield Mistake(("bands",), "has one entry; a roll needs two or more bands")
        else:
            yield from _limit_mistakes([band.up_to for band in self.bands])
        if self.bands and self.target is not None:
            yield Mistake(("target",), "is given, but a roll cannot have both a target and bands")
        if self.bonus in ("advantage", "die") and not _first_dice(parse(self.dice)):
            yield Mistake(("bonus",), 'can only be "+1", as the roll has all its dice in a group')


def _limit_mistakes(limits: list[int | None]) -> Iterator[Mistake]:
    for place, (below, limit) in enumerate(pairwise((None, *limits))):
        path, is_last = ("bands", place, "up_to"), place == len(limits) - 1
        if is_last and limit is not None:
            yield Mistake(path, "is given, but the last band has no limit; take it out")
        elif limit is None and not is_last:
            yield Mistake(path, "is missing; only the last band has no limit")
        elif below is not None and limit is not None and limit <= below:
            yield Mistake(path, f"is {limit}, after {below}; list the bands from the lowest up")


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
