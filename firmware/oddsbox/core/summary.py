"""How any game's rolls, sheets and odds look from outside: to logs, lists and audiences."""

from fractions import Fraction

from msgspec import Struct


class Face(Struct, frozen=True):
    sides: int
    value: int
    kept: bool = True  # False for a die that was thrown but does not count
    lowest: int = 1


class Summary(Struct, frozen=True, kw_only=True):
    """One throw of the dice, in words. A `Verdict` says what one or more of them came to."""

    number: int
    who: str  # empty where nobody in particular rolled
    action: str  # what follows the name: "attacks Ogre"
    pool: str  # what was thrown: "best of 3"
    faces: tuple[Face, ...]  # in the order that they are read
    outcome: str  # "fantastic success"
    remarks: tuple[str, ...] = ()  # "double 6"
    score: str  # the result in a few characters, for a list: "6"
    success: bool | None = None
    chance: Fraction | None = None  # of that success, before the dice were thrown
    effect: str = ""  # "Ogre takes 4"

    @property
    def title(self) -> str:
        return f"{self.who} {self.action}".strip()

    @property
    def full_outcome(self) -> str:
        return ", ".join((self.outcome, *self.remarks))

    @property
    def sentence(self) -> str:
        some_dropped = not all(face.kept for face in self.faces)
        dice = " ".join(
            f"[{face.value}]" if face.kept and some_dropped else str(face.value)
            for face in self.faces
        )
        result = f"{dice} = {self.full_outcome}" if dice else self.full_outcome
        return f"{self.title}, {self.pool}: {result}" + (f"; {self.effect}" if self.effect else "")


class Preview(Struct, frozen=True, kw_only=True):
    """The roll that is being set up."""

    title: str
    pool: str
    sides: tuple[int, ...] = ()  # of each die that would be thrown
    chance: Fraction | None = None


class Track(Struct, frozen=True):
    label: str
    crossed: int
    boxes: int


Row = tuple[str | Fraction, ...]


class OddsTable(Struct, frozen=True):
    """A chance is a Fraction in one of the `chances` columns; other Fractions are plain numbers."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    chances: tuple[str, ...] = ()
