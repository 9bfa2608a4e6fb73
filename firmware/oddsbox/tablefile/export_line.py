"""The `export` line, by which a download carries its own base.

It has a short digest of each value, called its mark. The values themselves would double the file,
and would keep in it any notes that the referee had deleted before passing it round.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable

import msgspec

from oddsbox.core.table import Base, FileSheet, Kind, Lines
from oddsbox.core.text import digest
from oddsbox.errors import BadInput
from oddsbox.tablefile.contents import Entry, Export, TableFile
from oddsbox.values import Value, Values

_LARGEST = 2_000_000  # bytes, unpacked

Marks = dict[str, str]


class _Sheet(Value, frozen=True, kw_only=True):
    id: int
    uid: str = ""
    kind: Kind
    name: str
    marks: Marks


class _Line(Value, frozen=True, kw_only=True):
    marks: Marks = {}  # of the table's name
    house: Marks = {}
    sheets: tuple[_Sheet, ...] = ()
    campaign: str = ""
    export: str = ""  # whatever tells it from another of the same table


def write(file: TableFile, ids: Iterable[int], campaign: str, salt: str) -> str:
    """`ids` are those of the file's sheets, in order."""
    export = _Line(
        marks=_marks({"name": file.name}),
        house=_marks(file.house),
        sheets=tuple(map(_sheet, ids, file.entries)),
        campaign=campaign,
        export=salt,
    )
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(export), 9)).decode()


def room_for(sheet_id: int, entry: Entry) -> int:
    """The most that one sheet adds to the line."""
    return len(urlsafe_b64encode(msgspec.json.encode(_sheet(sheet_id, entry))))


def read(line: str) -> Export:
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(line), _LARGEST)
        export = msgspec.json.decode(data, type=_Line)
        sheets = tuple(
            FileSheet(id=s.id, uid=s.uid, kind=s.kind, values=stand_ins(s.marks) | {"name": s.name})
            for s in export.sheets
        )
        heading, house = (Lines(values=stand_ins(m)) for m in (export.marks, export.house))
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise BadInput("has been changed; put the line back as it was, or delete it") from None
    base = Base(place="", export=digest(data), heading=heading, house=house, sheets=sheets)
    return Export(export.campaign, base)


def stand_ins(marks: Marks) -> Values:
    """A number is its own mark. Any other stands in for its value, and is equal to none."""
    return {key: {"#": mark} if mark.endswith("#") else int(mark) for key, mark in marks.items()}


def recovered(base: Values, *sides: Values) -> Values:
    """The base, with the value in place of each stand-in where either side still has it."""
    values = dict(base)
    for key in (key for key, value in base.items() if isinstance(value, dict)):
        for side in sides:
            if key in side and base[key] == {"#": _mark(side[key])}:
                values[key] = side[key]
    return values


def _sheet(sheet_id: int, entry: Entry) -> _Sheet:
    marks = _marks(entry.values)
    return _Sheet(id=sheet_id, uid=entry.uid, kind=entry.kind, name=entry.name, marks=marks)


def _marks(values: Values) -> Marks:
    return {key: _mark(value) for key, value in values.items()}


def _mark(value: object) -> str:
    return str(value) if type(value) is int else digest(msgspec.json.encode(value))[:7] + "#"
