"""A table file that has been read, and the marks by which its changes are found later."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Mapping

import msgspec
from msgspec import Struct

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.table import KINDS, AnyTable, FileCopy, FileSheet, Kind, Sheet
from oddsbox.core.text import digest
from oddsbox.errors import BadInput
from oddsbox.values import Value, Values, replace

ABSENT = "~"  # before the mark of a line that was deleted to no effect
_LARGEST_STAMP = 2_000_000  # bytes, unpacked


class Entry(Value, frozen=True):
    """One sheet of a file. `values` has only the fields that the file states."""

    kind: Kind
    values: Values
    uid: str = ""

    @property
    def name(self) -> str:
        return str(self.values["name"])


class TableFile(Value, frozen=True, kw_only=True):
    id: str  # the file's name, without its ending
    name: str = ""
    game: str
    house: Values = {}
    entries: tuple[Entry, ...] = ()
    exported: FileCopy | None = None  # what it said when the box wrote it


Samples = Mapping[str, Callable[[], TableFile]]
"""Each game's, by the id of its table. None is read until it is wanted."""


class Source(Value, frozen=True, kw_only=True):
    """Where a table file came from."""

    data: bytes = b""
    path: str = ""
    uploaded: bool = False
    neighbours: frozenset[str] = frozenset()  # the paths in its folder
    named: bool = False  # with `--table`, rather than found in the tables folder


class Question(Exception):
    """The box cannot know what a file means. Nothing changes until the referee has chosen."""

    is_urgent = True  # the referee is told of it, unasked

    def __init__(self, key: str, text: str, options: dict[str, str], table: str = "") -> None:
        super().__init__(text)
        self.table = table  # the id of the one that it is about, if that is known
        self.key, self.text, self.options = key, text, options  # each answer, with its label


Answers = Mapping[str, str]  # by each question's key


class Arrival(Struct, frozen=True):
    """A table file on its way in, with any answers that the referee has given about it."""

    name: str
    file: TableFile
    source: Source
    answers: Answers = {}


class Waiting(Struct, frozen=True):
    """A file that is not merged until its question is answered."""

    arrival: Arrival
    question: Question


def marks_of(values: Values) -> dict[str, str]:
    """Enough of each value to tell whether it has changed: a number itself, or else a digest."""
    return {
        key: str(value) if type(value) is int else digest(msgspec.json.encode(value))[:7] + "#"
        for key, value in values.items()
    }


def file_values(game: AnyGame, sheet: Sheet) -> Values:
    return party.values_of(game, sheet) | ({"retired": True} if sheet.retired else {})


def house_values(table: AnyTable) -> Values:
    values: Values = msgspec.json.decode(msgspec.json.encode(table.house or {}))
    return values


def export(game: AnyGame, table: AnyTable) -> TableFile:
    """The table as a file, with nobody left out."""
    sheets = sorted(table.seated, key=lambda sheet: KINDS.index(sheet.kind))
    entries = tuple(Entry(s.kind, file_values(game, s), table.uid(s)) for s in sheets)
    house = house_values(table)
    return TableFile(id=table.id, name=table.name, game=game.id, house=house, entries=entries)


def copy_of(file: TableFile, ids: Iterable[int]) -> FileCopy:
    """`ids` are those of the file's sheets, in order."""
    sheets = tuple(
        FileSheet(id=sheet, uid=e.uid, kind=e.kind, name=e.name, marks=marks_of(e.values))
        for sheet, e in zip(ids, file.entries, strict=True)
    )
    name = marks_of({"name": file.name} if file.name else {})
    return FileCopy(marks=name, house=marks_of(file.house), sheets=sheets)


def write_stamp(table: AnyTable, file: TableFile, salt: str) -> str:
    """An export's own record of what it said. `salt` tells it from another of the same table."""
    ids = {table.uid(sheet): sheet.id for sheet in table.seated}
    copy = copy_of(file, (ids[entry.uid] for entry in file.entries))
    copy = replace(copy, campaign=table.campaign, export=salt)
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(copy), 9)).decode()


def read_stamp(stamp: str) -> FileCopy:
    try:
        packed = zlib.decompressobj()
        data = packed.decompress(urlsafe_b64decode(stamp), _LARGEST_STAMP)
        if packed.eof:
            return replace(msgspec.json.decode(data, type=FileCopy), export=digest(data))
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        pass
    raise BadInput("has been changed; put the line back as it was, or delete it")
