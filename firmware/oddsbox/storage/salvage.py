"""Rescuing a damaged journal. The damaged files are copied aside whole and never written again."""

import mmap
import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from oddsbox.core.table import Base, Permanent
from oddsbox.history import patch, records
from oddsbox.history.box_state import BoxState
from oddsbox.history.ledger import Night, Status
from oddsbox.history.losses import Salvage
from oddsbox.history.unreadable import UnreadableTable
from oddsbox.storage import schema, state_rows
from oddsbox.storage.migration import format_2
from oddsbox.storage.safe_files import files_of, replacing
from oddsbox.storage.stored_records import RecordReader
from oddsbox.values import Values, replace

V = TypeVar("V")

_UNREADABLE = (sqlite3.Error, zlib.error, AttributeError, schema.Damaged, *records.MALFORMED)
_STAMP = re.compile(rb'\{"seq":(\d{1,9}),"type":"[a-z-]+","time":[^,]{2,42},"night":(\d{1,9}),')
_SMALLEST_EVENT = 100  # bytes. It bounds the seqs that a journal of some size can hold
_PAGE_SIZE = 4096
_MOST_STATE_ROWS = 50_000
_PAGE_COUNT = slice(28, 32)  # in SQLite's header. Zero means "as long as the file is"


def rebuild(damaged: Path, path: Path, written: int) -> Salvage:
    """Put a new journal at `path`, with all that can still be read of the damaged one.

    `written` is the last seq that the journal is known to have held, or 0.
    """
    with replacing(path) as new, tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        old = Path(scratch, damaged.name)
        for file in files_of(damaged):
            shutil.copy(file, scratch)
        schema.create(new)
        _repair_first_page(new, old)
        with closing(sqlite3.connect(old)) as source, closing(schema.open_to_write(new)) as target:
            target.execute("BEGIN")
            rescue = _Rescue(source, target)
            salvage = rescue.run(written, _last_stamp(damaged), damaged.parent.name)
            target.execute("COMMIT")
    return salvage


class _Rescue:
    """Reads by key, which finds far more than a scan does: a scan ends at the first bad page."""

    def __init__(self, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
        self._source, self._target = source, target
        self._reader = RecordReader(lambda: nullcontext(source))
        self._replayed: dict[str, patch.Document] = {}
        self._permanent: dict[str, Permanent] = {}
        self._last_table = ""

    def run(self, written: int, last_stamp: tuple[int, int], folder: str) -> Salvage:
        last_seq, last_night = last_stamp
        state = dict(self._state_rows())
        stored_seq = _decoded(state.get("seq"), int) or 0
        # No number that may have been published is used again, even where its event is lost.
        end = max(written, last_seq, stored_seq)
        lost, last = self._copy_events(end)
        if last < end:
            lost.append((last + 1, end))
        salvage = Salvage(lost=tuple(lost), folder=folder, end_known=bool(written or stored_seq))
        box_state = _decoded(state.get("memo"), BoxState) or BoxState(table=self._last_table)
        night = _decoded(state.get("night"), Night) or Night()
        saved: dict[str, object] = {
            "seq": end,
            "time": _decoded(state.get("time"), datetime),
            "night": night if night.number >= last_night else Night(last_night),
            "memo": replace(box_state, salvage=salvage),
        }
        schema.write_state(self._target, {k: msgspec.json.encode(v) for k, v in saved.items()})
        for table_id in sorted({*state_rows.table_ids(state), *self._replayed}):
            schema.write_state(self._target, self._table_rows(table_id, state))
        return salvage

    def _state_rows(self) -> Iterator[tuple[str, bytes]]:
        for rowid in range(1, _MOST_STATE_ROWS):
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
        record = self._reader.read(msgspec.json.decode(text, type=Values))
        if record.seq != seq:
            raise ValueError("it is in the wrong row")
        table = record.table
        status = Status.ABANDONED if status >= Status.UNDONE else Status.FIXED
        row = (seq, table, record.type, text, difference, None, "", int(status))
        self._target.execute(schema.INSERT_EVENT, row)
        if record.type == "night":
            self._last_table = table
        if record.type == "roll":
            was, roll = self._permanent.get(table, Permanent()), record.summary
            number = _decoded(msgspec.json.encode(record.fields.get("roll")), int) or was.rolls
            luck = was.luck.add(roll) if roll else was.luck
            self._permanent[table] = Permanent(rolls=number, luck=luck)
        with suppress(*_UNREADABLE):
            forth = patch.unpack(difference)[1]
            self._replayed[table] = patch.merged(self._replayed.get(table, {}), forth)

    def _table_rows(self, table_id: str, state: state_rows.Rows) -> Mapping[str, bytes | None]:
        """The stored table or, failing that, the one that the readable patches add up to."""
        with suppress(*_UNREADABLE):
            return self._checked(table_id, state_rows.rows_of(state, table_id))
        with suppress(*_UNREADABLE):
            return self._checked(table_id, state_rows.in_one_row(self._rebuilt(table_id, state)))
        return {}

    def _checked(self, table_id: str, rows: state_rows.Rows) -> Mapping[str, bytes | None]:
        table = schema.read_table(self._target, rows, table_id)
        return rows if isinstance(table, UnreadableTable) else state_rows.changed_rows(None, table)

    def _rebuilt(self, table_id: str, state: state_rows.Rows) -> patch.Document:
        document = self._replayed[table_id]
        sheets = {key: s for key, s in document["sheets"].items() if "id" in s}
        permanent = replace(
            self._permanent.get(table_id, Permanent()),
            last_id=max(map(int, sheets), default=0),
            files=_bases(state, table_id),
        )
        return document | {
            "campaign": document.get("campaign") or schema.campaign_of(self._target, table_id),
            "sheets": sheets,
            "seats": [seat for seat in document.get("seats", ()) if str(seat) in sheets],
            "kept": permanent,
        }


def _bases(state: state_rows.Rows, table_id: str) -> tuple[Base, ...]:
    with suppress(*_UNREADABLE):
        stored = msgspec.json.decode(state[f"files:{table_id}"])
        return msgspec.convert(format_2.bases(stored, table_id), tuple[Base, ...])
    return ()


def _decoded(stored: bytes | None, kind: type[V]) -> V | None:
    with suppress(*_UNREADABLE):
        return msgspec.json.decode(stored or b"", type=kind)
    return None


def _last_stamp(path: Path) -> tuple[int, int]:
    """The highest seq in the raw bytes and its night, whether or not SQLite can reach them."""
    files = [file for file in files_of(path) if file.stat().st_size]
    most, last = sum(file.stat().st_size for file in files) // _SMALLEST_EVENT, (0, 0)
    for file in files:
        with file.open("rb") as raw, mmap.mmap(raw.fileno(), 0, access=mmap.ACCESS_READ) as data:
            stamps = ((int(found[1]), int(found[2])) for found in _STAMP.finditer(data))
            last = max(last, max((stamp for stamp in stamps if stamp[0] <= most), default=last))
    return last


def _repair_first_page(fresh: Path, damaged: Path) -> None:
    """It holds only the header and the schema. If its own is lost, a new journal's will do."""
    damaged.touch()
    for source in (damaged, fresh):
        with source.open("rb") as file:
            page = bytearray(file.read(_PAGE_SIZE).ljust(_PAGE_SIZE, b"\0"))
        page[_PAGE_COUNT] = bytes(4)
        with damaged.open("r+b") as file:
            file.write(page)
        uri = f"{damaged.as_uri()}?immutable=1"
        with suppress(*_UNREADABLE), closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("EXPLAIN SELECT seq, record, patch, status, key, value FROM events, state")
            return
