"""The errors that are meant for people to read."""

from collections.abc import Sequence

from msgspec import Struct

Path = tuple[str | int, ...]
"""The keys and list places that lead to one value: ("props", 0, "role")."""


class Mistake(Struct, frozen=True):
    """What is wrong with one value. The text reads on from that value's name: "is empty; …"."""

    path: Path
    text: str

    def under(self, *steps: str | int) -> "Mistake":
        return Mistake((*steps, *self.path), self.text)


class BadInput(Exception):
    """A file, setting or argument is wrong. Each line gives a place, a cause and a remedy.

    A form shows `mistakes` beside their fields instead.
    """

    def __init__(self, *lines: str, mistakes: Sequence[Mistake] = ()) -> None:
        super().__init__("\n".join(lines))
        self.lines, self.mistakes = lines or ("",), tuple(mistakes)


class Refused(Exception):
    """The rules or a limit forbid a command. The message fits one line of the panel."""

    def __init__(self, text: str, *, mistakes: Sequence[Mistake] = ()) -> None:
        super().__init__(text)
        self.mistakes = tuple(mistakes)


class WrongFace(Exception):
    """A simulator script fixed a face that the die being thrown does not have."""
