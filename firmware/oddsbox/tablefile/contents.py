"""A table file that has been read, and where it came from."""

import re
from collections.abc import Callable, Mapping

from oddsbox.core.table import Base, Kind
from oddsbox.core.text import tidy
from oddsbox.values import Value, Values


class Entry(Value, frozen=True):
    """One sheet of a file. `values` has only the fields that the file states."""

    kind: Kind
    values: Values
    uid: str = ""
    group: str = ""  # the name on its block, if that has a `count`
    number: int = 1  # within that group

    @property
    def name(self) -> str:
        return str(self.values["name"])


class Export(Value, frozen=True):
    """What a file's `export` line says."""

    campaign: str
    base: Base  # the file, as the box wrote it


class TableFile(Value, frozen=True, kw_only=True):
    id: str  # the file's name, without its ending
    name: str = ""
    game: str
    house: Values = {}
    entries: tuple[Entry, ...] = ()
    exported: Export | None = None


Samples = Mapping[str, Callable[[], TableFile]]
"""Each game's, by the id of its table. None is read until it is wanted."""


class Source(Value, frozen=True, kw_only=True):
    digest: str = ""  # of the file's bytes
    path: str = ""
    uploaded: bool = False
    neighbours: frozenset[str] = frozenset()  # the paths in its folder
    named: bool = False  # with `--table`, rather than found in the tables folder

    def has_lost(self, path: str) -> bool:
        """Whether that path is in this file's folder, and no file is there now."""
        is_beside = path.rpartition("/")[0] == self.path.rpartition("/")[0]
        return bool(self.path) and "/" in path and is_beside and path not in self.neighbours


def table_id(file_name: str) -> str:
    """A file's name without `.toml`, and without whatever an editor has put after that."""
    name = file_name.encode(errors="replace").decode()  # a name on disk need not be valid text
    return tidy(re.sub(r"(?<=.)(\.toml([.~].*)?|\.txt)$", "", name, flags=re.IGNORECASE))


def file_stem(table_id: str) -> str:
    """What a table's download is called. Built-in and box-made tables have a slash in their ids."""
    return re.sub(r'[\x00-\x1f\\/:*?"<>|~]', "-", table_id)
