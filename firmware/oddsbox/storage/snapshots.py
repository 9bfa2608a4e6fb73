"""A table as it once stood. Copies are kept along the way, so that none is far to rewind."""

import sqlite3
import zlib
from contextlib import suppress

import msgspec

from oddsbox.core.table import AnyTable, Permanent
from oddsbox.history import patch
from oddsbox.history.ledger import Commit
from oddsbox.storage.migration import trays
from oddsbox.values import replace

EVERY = 500  # events
_NEXT = "SELECT seq, document FROM snapshots WHERE tbl = ? AND seq >= ? ORDER BY seq LIMIT 1"
_PATCHES = """SELECT patch FROM events WHERE tbl = ? AND status IN (0, 1, 2, 3)
    AND seq > ? AND seq <= ? AND patch NOT NULL ORDER BY seq"""


def write_if_due(db: sqlite3.Connection, commit: Commit) -> None:
    if commit.table and any(row.record.seq % EVERY == 0 for row in commit.rows):
        document = zlib.compress(msgspec.json.encode(replace(commit.table, permanent=Permanent())))
        row = (commit.table.id, commit.rows[-1].record.seq, document)
        db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row)


def table_after(db: sqlite3.Connection, table: AnyTable, seq: int) -> AnyTable:
    """Given the table as it is now. An older or a salvaged journal has no copies to start from."""
    until = 2**62
    with suppress(sqlite3.OperationalError, zlib.error, msgspec.DecodeError):
        for at, document in db.execute(_NEXT, (table.id, seq)).fetchall():
            table, until = msgspec.json.decode(zlib.decompress(document), type=type(table)), at
    since = db.execute(_PATCHES, (table.id, seq, until))
    return patch.rewound(table, [trays.patch_of(table.game, each) for (each,) in since])
