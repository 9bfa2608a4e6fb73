"""How any game's rolls, sheets and odds look from outside: to logs, lists and audiences."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

FATE_SIGNS = {-1: "-", 0: "0", 1: "+"}


class Face(Struct, frozen=True):
    sides: int
    value: int
    kept: bool = True  # False for a die that was thrown but does not count
    lowest: int = 1
    label: str = ""  # what it shows, where that is not the usual for its sides
    exploded: bool = False
    successes: int = 0  # 1 or -1, where they are counted

    @property
    def is_fate(self) -> bool:
        return self.lowest < 0

    @property
    def words(self) -> str:
        return f"{self.value}!" if self.exploded else str(self.value)


@lru_cache(maxsize=2048)
def _in_words(faces: tuple[Face, ...]) -> str:
    some_dropped = not all(face.kept for face in faces)
    return " ".join(
        f"[{face.words}]" if face.kept and some_dropped else face.words for face in faces
    )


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
    declared: tuple[Face, ...] = ()  # the dice picked up, where rerolls or explosions can add more

    @property
    def first_faces(self) -> tuple[Face, ...]:
        """The dice to show in the air, whose number gives nothing away."""
        return self.declared or self.faces

    @property
    def title(self) -> str:
        return f"{self.who} {self.action}".strip()

    @property
    def full_outcome(self) -> str:
        return ", ".join((self.outcome, *self.remarks))

    @property
    def sentence(self) -> str:
        dice = _in_words(self.faces)
        result = f"{dice} = {self.full_outcome}" if dice else self.full_outcome
        return f"{self.title}, {self.pool}: {result}" + (f"; {self.effect}" if self.effect else "")


class Preview(Struct, frozen=True, kw_only=True):
    """What play is waiting for: a roll, an action with no dice, or an answer. All views tell it."""

    title: str
    pool: str = ""
    sides: tuple[int, ...] = ()  # of each die that would be thrown
    note: str = ""  # more about it, or about its odds
    chance: Fraction | None = None
    roller: int | None = None  # the sheet that is to roll, act or answer
    actor: int | None = None  # whose turn it is, where that is not the roller's
    opponents: tuple[int, ...] = ()
    is_question: bool = False  # nothing else can be played until it is answered

    @property
    def whose_turn(self) -> int | None:
        return self.actor or self.roller


class Track(Struct, frozen=True):
    label: str
    crossed: int
    boxes: int
    fills: bool = False  # its label names what is crossed, as "Stress" does, and not what is left

    @property
    def count(self) -> int:
        """The figure that goes with its label."""
        return self.crossed if self.fills else self.boxes - self.crossed


Row = tuple[str | Fraction, ...]


class OddsTable(Struct, frozen=True):
    """A chance is a Fraction in one of the `chances` columns; other Fractions are plain numbers."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    chances: tuple[str, ...] = ()
