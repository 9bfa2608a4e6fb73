"""Rescuing a damaged journal. The damaged files are copied aside whole and never written again."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from oddsbox.core import patch, records
from oddsbox.core.ledger import Night, Status
from oddsbox.core.memo import Memo, Salvage
from oddsbox.core.table import AnyTable, Kept
from oddsbox.storage import schema

_UNREADABLE = (
    sqlite3.Error,
    msgspec.DecodeError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
)
_SMALLEST_EVENT = 100
"""Bytes. It bounds the search for events when the journal no longer says how many it had."""
_PAGE_COUNT = slice(28, 32)
"""In SQLite's header. Zero means "as long as the file is"."""


def set_aside(path: Path) -> Path:
    """Copy the journal and its WAL to a folder of their own, and give the copy's path."""
    folder = next(f for n in count(1) if not (f := path.with_name(f"damaged-{n}")).exists())
    folder.mkdir(0o770)
    try:
        for copy in _copy(path, folder):
            _sync(copy)
        _sync(folder)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)  # half a copy, of files that are still in place
        raise
    return folder / path.name


def rebuild(damaged: Path, path: Path) -> Salvage:
    """Put a new journal at `path`, with all that can still be read of the damaged one."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        old, new = Path(scratch, damaged.name), Path(scratch, "new.db")
        _copy(damaged, Path(scratch))
        schema.open_to_write(new).close()
        _graft_first_page(new, old)
        with closing(sqlite3.connect(old)) as source, closing(schema.open_to_write(new)) as target:
            target.execute("BEGIN")
            most = sum(file.stat().st_size for file in damaged.parent.iterdir()) // _SMALLEST_EVENT
            salvage = _Rescue(source, target).run(most, damaged.parent.name)
            target.execute("COMMIT")
        for ending in ("-wal", "-shm"):
            path.with_name(path.name + ending).unlink(missing_ok=True)
        new.replace(path)
    _sync(path.parent)
    return salvage


class _Rescue:
    """Reads by key, which finds far more than a scan does: a scan ends at the first bad page."""

    def __init__(self, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
        self._source, self._target = source, target
        self._replayed: dict[str, patch.Document] = {}
        self._kept: dict[str, Kept] = {}
        self._last_night = 0
        self._last_table = ""

    def run(self, most_events: int, folder: str) -> Salvage:
        state = dict(self._state_rows())
        known = _decoded(state.get("seq"), int)
        lost, last = self._copy_events(known or most_events)
        if known and last < known:
            lost.append((last + 1, known))
        salvage = Salvage(lost=tuple(lost), folder=folder, end_known=known is not None)
        memo = _decoded(state.get("memo"), Memo) or Memo(table=self._last_table)
        saved: dict[str, object] = {
            "seq": known or last,
            "night": _decoded(state.get("night"), Night) or Night(self._last_night),
            "memo": memo.but(salvage=salvage),
        }
        stored = (
            key.removeprefix(schema.TABLE_KEY) for key in state if key.startswith(schema.TABLE_KEY)
        )
        for table_id in {*stored, *self._replayed}:
            if table := self._table(table_id, state.get(schema.TABLE_KEY + table_id, b"")):
                saved[schema.TABLE_KEY + table_id] = table
        self._target.executemany(
            schema.PUT_STATE, ((k, msgspec.json.encode(v)) for k, v in saved.items())
        )
        return salvage

    def _state_rows(self) -> Iterator[tuple[str, bytes]]:
        for rowid in range(1, 2000):
            with suppress(*_UNREADABLE):
                query = "SELECT key, value FROM state WHERE rowid = ?"
                key, value = self._source.execute(query, (rowid,)).fetchone()
                yield str(key), value

    def _copy_events(self, most: int) -> tuple[list[tuple[int, int]], int]:
        lost, last = [], 0
        for seq in range(1, most + 1):
            with suppress(*_UNREADABLE):
                self._copy_event(seq)
                if seq > last + 1:
                    lost.append((last + 1, seq - 1))
                last = seq
        return lost, last

    def _copy_event(self, seq: int) -> None:
        query = "SELECT record, patch, status FROM events WHERE seq = ?"
        text, difference, status = self._source.execute(query, (seq,)).fetchone()
        record = msgspec.json.decode(text)
        records.sentence(record)  # a record that cannot be put into words is not worth keeping
        table, self._last_night = record["table"], record["night"]
        status = Status.ABANDONED if status >= Status.UNDONE else Status.FIXED
        row = (seq, table, record["type"], text, difference, None, "", int(status))
        self._target.execute(schema.INSERT_EVENT, row)
        if record["type"] == "night":
            self._last_table = table
        if record["type"] == "roll":
            luck = self._kept.get(table, Kept()).luck.add(records.summarise(record))
            self._kept[table] = Kept(rolls=record["roll"], luck=luck)
        with suppress(*_UNREADABLE):
            forth = msgspec.json.decode(difference)[1]
            self._replayed[table] = patch.merged(self._replayed.get(table, {}), forth)

    def _table(self, table_id: str, stored: bytes) -> AnyTable | None:
        """The stored table or, failing that, the one that the readable patches add up to."""
        with suppress(*_UNREADABLE):
            return schema.decode_table(stored)
        with suppress(*_UNREADABLE):
            document = self._replayed[table_id]
            sheets = {key: s for key, s in document["sheets"].items() if "id" in s}
            seats = [seat for seat in document.get("seats", ()) if str(seat) in sheets]
            table = schema.decode_table(
                msgspec.json.encode(document | {"sheets": sheets, "seats": seats})
            )
            return table.but(
                kept=self._kept.get(table_id, Kept()).but(last_id=max(table.sheets, default=0))
            )
        return None


def _decoded(stored: bytes | None, kind: type[Any]) -> Any:
    with suppress(*_UNREADABLE):
        return msgspec.json.decode(stored or b"", type=kind)
    return None


def _copy(path: Path, folder: Path) -> list[Path]:
    files = (path, path.with_name(f"{path.name}-wal"))
    return [Path(shutil.copy(file, folder)) for file in files if file.exists()]


def _graft_first_page(fresh: Path, damaged: Path) -> None:
    """The first page holds only the header and the schema, which every journal shares."""
    with fresh.open("rb") as file:
        header = file.read(100)
        page = bytearray(header + file.read(int.from_bytes(header[16:18], "big") - len(header)))
    page[_PAGE_COUNT] = bytes(4)
    with damaged.open("r+b") as file:
        file.write(page)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
