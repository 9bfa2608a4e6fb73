"""The journal's tables, and how to read them. docs/journal.md describes the format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec import Struct

from oddsbox.core.table import AnyTable
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history.box_state import BoxState
from oddsbox.history.ledger import UNDO_DEPTH, Campaign, Ledger, Night, Status, UndoStep
from oddsbox.storage import wal
from oddsbox.values import Values

FILE_NAME = "journal.db"
VERSION = 1

_CREATE = f"""
BEGIN;
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    tbl TEXT NOT NULL,
    type TEXT NOT NULL,
    record TEXT NOT NULL,
    patch BLOB,
    step INTEGER,
    label TEXT NOT NULL,
    status INTEGER NOT NULL
);
CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE INDEX steps ON events (tbl, status, step) WHERE step IS NOT NULL;
CREATE INDEX thrown ON events (tbl, seq) WHERE type IN ('roll', 'fix');
PRAGMA user_version = {VERSION};
COMMIT;
"""
INSERT_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
PUT_STATE = "INSERT INTO state VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
TABLE_KEY = "table:"


class Damaged(Exception):
    """The journal's contents are broken, as opposed to its disk being in trouble."""


class _Named(Struct):
    game: str


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError as error:
        raise Damaged(str(error)) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise Damaged(str(error)) from error
        raise


def open_to_write(path: Path) -> sqlite3.Connection:
    path.touch(0o660)  # SQLite gives its other files the same mode
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # the plug is how the box is turned off
        db.execute("PRAGMA wal_autocheckpoint = 100")  # a bad page spoils all the WAL after it
        if not version(db):
            db.executescript(_CREATE)
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot, which changes no file. Hold it briefly: the daemon's WAL grows meanwhile."""
    if wal.is_orphaned(path):  # SQLite would delete it
        raise Damaged("the database is empty, but its WAL is not")
    # With no WAL there is no writer, and `immutable` then needs no write access to the folder.
    mode = "mode=ro" if wal.beside(path).exists() else "mode=ro&immutable=1"
    with noticing_damage(), closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as db:
        db.execute("BEGIN")
        if (found := version(db)) > VERSION:
            raise BadInput(
                f"{path}: written by a newer Oddsbox (format {found}; this one reads {VERSION}). "
                "It has not been touched: upgrade, or use another --state"
            )
        yield db


def version(db: sqlite3.Connection) -> int:
    """0 for a journal that was cut off before its first commit."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def decode_table(stored: bytes) -> AnyTable:
    game = GAMES.get(msgspec.json.decode(stored, type=_Named).game)
    if game is None:
        raise msgspec.DecodeError("a table of no known game")
    table: AnyTable = msgspec.json.decode(stored, type=game.table_type)
    return table


def read_ledger(db: sqlite3.Connection, *, with_steps: bool) -> Ledger:
    if not version(db):
        return Ledger()
    state = dict(db.execute("SELECT key, value FROM state"))
    tables = [decode_table(value) for key, value in state.items() if key.startswith(TABLE_KEY)]
    return Ledger(
        seq=msgspec.json.decode(state.get("seq", b"0"), type=int),
        night=msgspec.json.decode(state.get("night", b"{}"), type=Night),
        box_state=msgspec.json.decode(state.get("memo", b"{}"), type=BoxState),
        campaigns={t.id: _campaign(db, t) if with_steps else Campaign(t) for t in tables},
    )


def read_rows(db: sqlite3.Connection, where: str, *values: object) -> Iterator[tuple[Values, bool]]:
    """Each record's fields, and whether it is undone. Only `values` may hold a person's words."""
    if version(db):
        for text, status in db.execute(f"SELECT record, status FROM events WHERE {where}", values):
            yield msgspec.json.decode(text, type=Values), status >= Status.UNDONE


def _campaign(db: sqlite3.Connection, table: AnyTable) -> Campaign:
    done, undone = (_steps(db, table.id, status) for status in (Status.DONE, Status.UNDONE))
    return Campaign(table, done, undone[::-1])


def _steps(db: sqlite3.Connection, table: str, status: Status) -> tuple[UndoStep, ...]:
    rows = db.execute(
        """SELECT step, seq, label, patch FROM events
        WHERE tbl = :table AND status = :status AND step >= (
            SELECT min(step) FROM (
                SELECT DISTINCT step FROM events
                WHERE tbl = :table AND status = :status AND step IS NOT NULL
                ORDER BY step DESC LIMIT :depth))
        ORDER BY step, seq""",
        {"table": table, "status": int(status), "depth": UNDO_DEPTH},
    )
    steps = []
    for _, group in groupby(rows, key=lambda row: row[0]):
        _, seqs, labels, patches = zip(*group, strict=True)
        steps.append(UndoStep(labels[0], seqs, tuple(filter(None, patches))))
    return tuple(steps)
