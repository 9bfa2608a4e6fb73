"""What a throw means: its total against a target or bands, and its faces as critical or fumble."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import ge, le
from typing import Annotated, Literal

from oddsbox.core.fields import Choice, Number, Text
from oddsbox.errors import Mistake
from oddsbox.games.tray.rules.expression import Group, LikeDice, Pool, Sum, dice_in
from oddsbox.games.tray.rules.throwing import Thrown, dealing, values_in
from oddsbox.games.tray.rules.words import LARGEST_NUMBER
from oddsbox.values import Value

Meaning = Literal["success", "failure", "critical", "fumble"]
TOTAL = Number(low=-LARGEST_NUMBER, high=LARGEST_NUMBER)


class Band(Value, frozen=True):
    name: Annotated[str, Text(longest=20)]
    up_to: Annotated[int | None, TOTAL] = None  # the last has none
    means: Annotated[Meaning | None, Choice(hint="If empty, it is neither good nor bad.")] = None

    @property
    def succeeds(self) -> bool | None:
        return self.means and self.means in ("success", "critical")


CRITICAL, FUMBLE = Band("critical", means="critical"), Band("fumble", means="fumble")


class Goal(Value, frozen=True, kw_only=True):
    target: int | None = None
    bands: tuple[Band, ...] = ()
    under: bool = False  # lower is better
    critical: tuple[int, ...] = ()
    fumble: tuple[int, ...] = ()
    """These two have a face for each of the best dice: those or better, and those or worse."""

    @property
    def by_total(self) -> tuple[Band, ...]:
        """From the lowest totals up. A target is two bands."""
        if self.bands or self.target is None:
            return self.bands
        if self.under:
            return Band("success", self.target, "success"), Band("failure", None, "failure")
        return Band("failure", self.target - 1, "failure"), Band("success", None, "success")

    @property
    def outcomes(self) -> tuple[Band, ...]:
        worst, best = [FUMBLE] if self.fumble else [], [CRITICAL] if self.critical else []
        return (*best, *self.by_total, *worst) if self.under else (*worst, *self.by_total, *best)

    @property
    def has_a_chance(self) -> bool:
        return any(band.succeeds for band in self.by_total)

    @property
    def faces_asked(self) -> int:
        return max(len(self.critical), len(self.fumble))

    def band(self, total: int) -> Band | None:
        return next((b for b in self.by_total if b.up_to is None or total <= b.up_to), None)

    def telling(self, pool: Pool) -> slice:
        """Of its values from the lowest, those kept and as many worse ones as are asked for."""
        kept = pool.kept(pool.size)
        count = max(len(kept), self.faces_asked)
        if self.under:
            return slice(kept.start, min(pool.size, kept.start + count))
        return slice(max(0, kept.stop - count), kept.stop)

    def by_faces(self, telling: Sequence[int]) -> Band | None:
        best_first, as_good = sorted(telling, reverse=not self.under), le if self.under else ge
        critical, fumble = (sorted(f, reverse=not self.under) for f in (self.critical, self.fumble))
        if 0 < len(critical) <= len(telling) and all(map(as_good, best_first, critical)):
            return CRITICAL
        return FUMBLE if fumble and all(map(as_good, fumble, best_first)) else None

    def outcome(self, expression: Sum, thrown: Thrown) -> Band | None:
        if self.faces_asked:
            pool = first_pool(expression)
            values = values_in(pool, dealing(thrown.dice))
            if special := self.by_faces(values[self.telling(pool)]):
                return special
        return self.band(thrown.total)

    @property
    def words(self) -> str:
        return "" if self.target is None else f"{self.target} or {'less' if self.under else 'more'}"

    def with_dice(self, dice: str) -> str:
        """The whole roll in words: "1d20+7, needing 15 or more"."""
        return f"{dice}, needing {self.words}" if self.words else dice

    def mistakes(self, expression: Sum) -> Iterator[Mistake]:
        if len(self.bands) == 1:
            yield Mistake(("bands",), "has one entry; a roll needs two or more bands")
        else:
            yield from self._band_mistakes()
        if self.bands and self.target is not None:
            yield Mistake(("target",), "is given, but a roll cannot have both a target and bands")
        for key, faces in (("critical", self.critical), ("fumble", self.fumble)):
            if faces and (wrong := _wrong_with_faces(faces, expression)):
                yield Mistake((key,), wrong)
        if self.critical and self.fumble and self.by_faces(self.fumble) is CRITICAL:
            yield Mistake(("fumble",), "is also critical; if lower is better, say under = true")

    def _band_mistakes(self) -> Iterator[Mistake]:
        limits = [band.up_to for band in self.bands]
        for place, (below, limit) in enumerate(pairwise((None, *limits))):
            path, is_last = ("bands", place, "up_to"), place == len(limits) - 1
            if is_last and limit is not None:
                yield Mistake(path, "is given, but the last band has no limit; take it out")
            elif limit is None and not is_last:
                yield Mistake(path, "is missing; only the last band has no limit")
            elif below is not None and limit is not None and limit <= below:
                yield Mistake(path, f"is {limit}, after {below}; list the bands from the lowest up")
        for worse, better in pairwise(self.bands[::-1] if self.under else self.bands):
            if worse.succeeds and not better.succeeds:
                yield Mistake(
                    ("bands", self.bands.index(better), "means"),
                    f'must be a success, as the worse "{worse.name}" is; or else change under',
                )


def first_pool(expression: Sum) -> Group | LikeDice:
    """The dice whose faces can be critical. Raises `ValueError` if there are none that could."""
    sign, pool = next((sign, term) for sign, term in expression.terms if not isinstance(term, int))
    if isinstance(pool, Group | LikeDice) and sign > 0 and not (pool.success or pool.grows):
        each = [member.alone for member in pool.members] if isinstance(pool, Group) else []
        if all(isinstance(die, LikeDice) and die.count == 1 and not die.success for die in each):
            return pool
    raise ValueError("the first dice must be added up plainly, as in 2d20kh1+5 or {1d8!,1d6!}kh1")


def _wrong_with_faces(faces: tuple[int, ...], expression: Sum) -> str:
    try:
        pool = first_pool(expression)
    except ValueError as error:
        return f"is given, but {error}"
    if len(faces) < (counted := len(pool.kept(pool.size))):
        return f"needs a face for each of the {counted} dice that count, as in [6, 6]"
    shown = [dice.faces for dice in dice_in(pool)]
    absent = (face for face in faces if not any(face in each for each in shown))
    return next((f"is {face}, which the first dice do not show" for face in absent), "")
