"""How far one copy of the games goes, so that a person can choose between two."""

from msgspec import Struct

from oddsbox.core.text import counted
from oddsbox.history.records import Record


class Extent(Struct, frozen=True):
    rolls: int = 0  # at all its tables
    last: Record | None = None  # the last thing that was done at any of them
    table: str = ""  # the name of that one

    @property
    def in_words(self) -> str:
        if not self.last:
            return "no play"
        return f"{counted(self.rolls, 'roll')}, up to {self.last.when} at {self.table}"


class TwoCopies(Struct, frozen=True):
    box: Extent
    backup: Extent
