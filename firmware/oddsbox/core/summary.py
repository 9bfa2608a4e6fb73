"""How any game's rolls, sheets and odds look from outside: to logs, lists and audiences."""

from fractions import Fraction

from msgspec import Struct


class Face(Struct, frozen=True):
    sides: int
    value: int
    kept: bool = True
    """False for a die that was thrown but does not count."""
    lowest: int = 1


class Summary(Struct, frozen=True, kw_only=True):
    """One roll, in words."""

    number: int
    who: str
    """Empty where nobody in particular rolled."""
    deed: str
    """What follows the name: "attacks Ogre"."""
    pool: str
    """What was thrown: "best of 3"."""
    faces: tuple[Face, ...]
    outcome: str
    """In full: "fantastic success, double 6"."""
    score: str
    """The result in a few characters, for a list: "6"."""
    success: bool | None = None
    chance: Fraction | None = None
    """Of success, as it stood before the dice were thrown."""
    effect: str = ""
    """What came of it: "Ogre takes 4"."""

    @property
    def title(self) -> str:
        return f"{self.who} {self.deed}".strip()

    @property
    def sentence(self) -> str:
        some_dropped = not all(face.kept for face in self.faces)
        dice = " ".join(
            f"[{face.value}]" if face.kept and some_dropped else str(face.value)
            for face in self.faces
        )
        effect = f"; {self.effect}" if self.effect else ""
        result = f"{dice} = {self.outcome}" if dice else self.outcome
        return f"#{self.number} {self.title}, {self.pool}: {result}{effect}"


class Preview(Struct, frozen=True, kw_only=True):
    """The roll that is being set up."""

    title: str
    pool: str
    sides: tuple[int, ...] = ()
    """Of each die that would be thrown."""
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
