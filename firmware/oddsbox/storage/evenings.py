"""Finding a table's evenings in the journal. An evening is a run of nights with rolls in it."""

import sqlite3
from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from oddsbox.core.table import AnyTable
from oddsbox.history.records import NightOpened, Record
from oddsbox.storage import schema
from oddsbox.storage.migration import trays
from oddsbox.storage.stored_records import read_records
from oddsbox.values import Values

_LONGEST_BREAK = timedelta(hours=8)  # most boxes are unplugged, and never shut down
_OPENINGS = f"{schema.MILESTONES} AND type = 'night'"
_STANDING_ROLLS = "tbl = ? AND status = ? AND type = 'roll' AND seq BETWEEN ? AND ? ORDER BY seq"


class Evening(Struct, frozen=True):
    nights: tuple[Record, ...]  # the event that opened each
    seqs: range
    first_roll: Record
    last_roll: Record

    @property
    def night(self) -> int:
        return self.nights[0].night

    @property
    def day(self) -> str:
        if not (time := self.first_roll.time):
            return f"Night {self.first_roll.night}"
        date = datetime.fromisoformat(time)
        return f"{date:%A} {date.day} {date:%B %Y}"


def newest_first(db: sqlite3.Connection, table: str, until: int) -> Iterator[Evening]:
    while (roll := _roll(db, table, range(until + 1), last=True)) and (
        evening := _around(db, table, roll.seq, until)
    ):
        yield evening
        until = evening.seqs.start - 1


def with_night(db: sqlite3.Connection, table: str, night: int, until: int) -> Evening | None:
    where = f"{_OPENINGS} AND json_extract(record, '$.night') = ?"
    opening = next(read_records(db, where, night), None)
    return _around(db, table, opening.seq, until) if opening else None


def changes(
    db: sqlite3.Connection, table: AnyTable, seqs: range
) -> list[tuple[Record, bytes | None]]:
    """The table's events, oldest first, each with its patch."""
    where, values = "seq >= ? AND seq < ? AND +tbl = ?", (seqs.start, seqs.stop, table.id)
    stored = db.execute(f"SELECT seq, patch FROM events WHERE {where}", values)
    patches = {seq: each and trays.patch_of(table.game, each) for seq, each in stored}
    return [(r, patches[r.seq]) for r in read_records(db, f"{where} ORDER BY seq", *values)]


def log(db: sqlite3.Connection, seqs: range) -> list[Values]:
    """All that an audit needs: every table's events, and the gaps that were declared later."""
    within = schema.read_rows(db, "seq >= ? AND seq < ? ORDER BY seq", seqs.start, seqs.stop)
    gaps = f"{schema.MILESTONES} AND type = 'gap' AND seq >= ? ORDER BY seq"
    return [fields for fields, _ in (*within, *schema.read_rows(db, gaps, seqs.stop))]


def _around(db: sqlite3.Connection, table: str, seq: int, until: int) -> Evening | None:
    nights: list[Record] = []
    for opening in read_records(db, f"{_OPENINGS} AND seq <= ? ORDER BY seq DESC", seq):
        nights.insert(0, opening)
        if not _carries_on(db, opening):
            break
    start = nights[0].seq if nights else 1  # its opening was lost to damage
    for opening in read_records(db, f"{_OPENINGS} AND seq > ? ORDER BY seq", seq):
        if not _carries_on(db, opening):
            until = min(until, opening.seq - 1)
            break
        nights.append(opening)
    seqs = range(start, until + 1)
    first, last = (_roll(db, table, seqs, last=last) for last in (False, True))
    return Evening(tuple(nights or [first]), seqs, first, last) if first and last else None


def _carries_on(db: sqlite3.Connection, opening: Record) -> bool:
    if not (isinstance(opening.event, NightOpened) and opening.event.restart):
        return False
    where = "seq < ? AND type != 'reveal' ORDER BY seq DESC LIMIT 1"
    before = next(read_records(db, where, opening.seq), None)
    if not (before and before.time and opening.time):
        return True
    pause = datetime.fromisoformat(opening.time) - datetime.fromisoformat(before.time)
    return pause <= _LONGEST_BREAK


def _roll(db: sqlite3.Connection, table: str, seqs: range, *, last: bool) -> Record | None:
    """The first or the last that is not undone. The index has a run for each status."""
    where = f"{_STANDING_ROLLS} {'DESC' if last else ''} LIMIT 1"
    bounds = seqs.start, seqs.stop - 1
    found = [r for status in (0, 1) for r in read_records(db, where, table, status, *bounds)]
    return (max if last else min)(found, key=lambda record: record.seq, default=None)
