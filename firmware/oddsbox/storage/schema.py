"""The journal's tables, and how to read them. docs/journal.md describes the format."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path

import msgspec

from oddsbox.core.table import AnyTable
from oddsbox.core.text import digest
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history.box_state import BoxState
from oddsbox.history.dates import CLOCK_TABLE, ClockSet
from oddsbox.history.ledger import UNDO_DEPTH, Campaign, Ledger, Night, Status, UndoStep
from oddsbox.history.names import Names
from oddsbox.history.patch import Document
from oddsbox.history.records import MALFORMED
from oddsbox.history.unreadable import UnreadableTable, what_is_needed
from oddsbox.storage import migration, state_rows, wal
from oddsbox.storage.migration import trays
from oddsbox.storage.safe_files import replacing
from oddsbox.values import Values

FILE_NAME = "journal.db"
VERSION = 3

_TABLES = """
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
"""
MILESTONES = "type IN ('night', 'gap')"
# One index serves both undo and History, since each index is a page more to write at every roll.
_TO_THIS_FORMAT = (
    "DROP INDEX IF EXISTS steps",
    "DROP INDEX IF EXISTS thrown",
    "CREATE INDEX IF NOT EXISTS by_table ON events (tbl, status, seq)",
    f"CREATE INDEX IF NOT EXISTS milestones ON events (seq) WHERE {MILESTONES}",
    """CREATE TABLE IF NOT EXISTS snapshots (
        tbl TEXT NOT NULL, seq INTEGER NOT NULL, document BLOB NOT NULL, PRIMARY KEY (tbl, seq)
    )""",
    f"INSERT OR REPLACE INTO state VALUES ('format', '{VERSION}')",  # survives a dump
    f"PRAGMA user_version = {VERSION}",
)
INSERT_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_PUT_STATE = """INSERT INTO state VALUES (?, ?)
    ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value"""


class Damaged(Exception):
    """The journal's contents are broken, as opposed to its disk failing."""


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


def create(path: Path) -> None:
    """It appears whole or not at all, so an empty journal is always a sign of loss."""
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as db:
        db.executescript(f"BEGIN; {_TABLES} {'; '.join(_TO_THIS_FORMAT)}; COMMIT;")


def open_to_write(path: Path) -> sqlite3.Connection:
    """An older format is migrated here, in one transaction."""
    if not path.exists():
        create(path)
    os.utime(path)  # its error names the cause, where SQLite's would not
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        _check_format(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # the plug is how the box is turned off
        db.execute("PRAGMA wal_autocheckpoint = 100")  # a bad page spoils all the WAL after it
        if _user_version(db) != VERSION:
            _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: sqlite3.Connection) -> None:
    db.execute("BEGIN IMMEDIATE")
    for campaign in read_ledger(db, with_steps=False).campaigns.values():
        write_state(db, state_rows.changed_rows(None, campaign.table))
    for statement in _TO_THIS_FORMAT:
        db.execute(statement)
    db.execute("COMMIT")


@contextmanager
def reading(path: Path, *, own: bool = False) -> Iterator[sqlite3.Connection]:
    """One snapshot, which changes no file. Hold it briefly: the daemon's WAL grows meanwhile.

    The daemon passes `own`. It must not look into the file, as closing it would drop its locks.
    """
    if wal.is_orphaned(path):  # SQLite would delete it
        raise Damaged("the database is empty, but its WAL is not")
    # With no WAL there is no writer, and `immutable` then needs no write access to the folder.
    in_use = wal.beside(path).exists() and (own or not wal.is_stale(path))
    mode = "mode=ro" if in_use else "mode=ro&immutable=1"
    with noticing_damage(), closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as db:
        db.execute("BEGIN")
        _check_format(db, path)
        yield db


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    """Ours is known by its tables, as a dump and reload leaves `user_version` at 0."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    columns = {row[1] for row in db.execute("PRAGMA table_info(events)")}
    if not tables:
        raise Damaged("it is empty")
    if "state" not in tables or not columns >= {"seq", "tbl", "record"}:
        raise BadInput(
            f"{path}: is another program's database, not an Oddsbox journal. "
            "It has not been touched: move it, or use another --state"
        )
    stored = "SELECT max(CAST(value AS INTEGER)) FROM state WHERE key = 'format'"
    if (found := _user_version(db) or db.execute(stored).fetchone()[0] or 1) > VERSION:
        raise BadInput(
            f"{path}: written by a newer Oddsbox (format {found}; this one reads {VERSION}). "
            "It has not been touched: upgrade, or use another --state"
        )


def _user_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def write_state(db: sqlite3.Connection, rows: Mapping[str, bytes | None]) -> None:
    db.executemany(_PUT_STATE, (row for row in rows.items() if row[1] is not None))
    db.executemany("DELETE FROM state WHERE key = ?", ((key,) for key in rows if rows[key] is None))


def read_ledger(db: sqlite3.Connection, *, with_steps: bool) -> Ledger:
    state = dict(db.execute("SELECT key, value FROM state"))
    stored = [read_table(db, state, table_id) for table_id in state_rows.table_ids(state)]
    tables = [table for table in stored if not isinstance(table, UnreadableTable)]
    return Ledger(
        seq=msgspec.json.decode(state.get("seq", b"0"), type=int),
        night=msgspec.json.decode(state.get("night", b"{}"), type=Night),
        box_state=msgspec.json.decode(state.get("memo", b"{}"), type=BoxState),
        campaigns={t.id: _campaign(db, t) if with_steps else Campaign(t) for t in tables},
        unreadable={table.id: table for table in stored if isinstance(table, UnreadableTable)},
        dated_until=msgspec.json.decode(state.get("time", b"null"), type=datetime | None),
    )


def read_table(
    db: sqlite3.Connection, state: state_rows.Rows, table_id: str
) -> AnyTable | UnreadableTable:
    """It is damaged if a row is missing or is not JSON, or if it does not say what it is."""
    try:
        document = state_rows.read_document(state, table_id)
        if document["id"] != table_id:
            raise ValueError("it is in the wrong row")
        if GAMES.get(document["game"]):
            with suppress(*MALFORMED, AttributeError):
                return migration.table_of(
                    document, lambda: (campaign_of(db, table_id), read_names(db, table_id))
                )
        return _unreadable(db, document)
    except (*MALFORMED, AttributeError) as error:
        raise Damaged(f"the table {table_id} cannot be read: {error!r}") from error


def _unreadable(db: sqlite3.Connection, document: Document) -> UnreadableTable:
    files = document.get("kept", {}).get("files", ())
    places = (file.get("place") or file.get("path") for file in files)  # `path` in format 2
    return UnreadableTable(
        id=document["id"],
        name=str(document.get("name", document["id"])),
        game=str(document["game"]),
        needs=f"Needs {what_is_needed(GAMES, document['game'])}",
        campaign=document.get("campaign") or campaign_of(db, document["id"]),
        paths=frozenset(filter(None, places)),
        digests=frozenset(filter(None, (file.get("digest") for file in files))),
    )


def campaign_of(db: sqlite3.Connection, table_id: str) -> str:
    """The seal of the event that began a table, or of the first that is left."""
    query = "SELECT record FROM events WHERE tbl = ? AND patch NOT NULL ORDER BY seq LIMIT 1"
    first = db.execute(query, (table_id,)).fetchone()
    return str(msgspec.json.decode(first[0])["seal"]) if first else digest(table_id.encode())


def read_names(db: sqlite3.Connection, table_id: str | None = None) -> Names:
    names = Names()
    query = """SELECT seq, tbl, patch FROM events
        WHERE type NOT IN ('roll', 'fix') AND patch NOT NULL AND tbl = coalesce(?, tbl)"""
    for row in db.execute(query + " ORDER BY seq", (table_id,)):
        with suppress(zlib.error, *MALFORMED):  # a name is not worth refusing the journal for
            names.note(*row)
    return names


_FIELDS = msgspec.json.Decoder(Values)


def read_rows(db: sqlite3.Connection, where: str, *values: object) -> Iterator[tuple[Values, bool]]:
    """Each record's fields, and whether it is undone. Only `values` may hold a person's words."""
    for text, status in db.execute(f"SELECT record, status FROM events WHERE {where}", values):
        fields = _FIELDS.decode(text)
        if "uptime" in fields:
            with suppress(*MALFORMED):  # damage to either record is reported when it is read
                fields["time"] = _time_of(db, fields)
        yield fields, status >= Status.UNDONE


def _time_of(db: sqlite3.Connection, fields: Values) -> str | None:
    query = "SELECT record FROM events WHERE tbl = ? AND status = 0 AND seq > ? ORDER BY seq"
    found = db.execute(f"{query} LIMIT 1", (CLOCK_TABLE, str(fields["seq"]))).fetchone()
    return msgspec.json.decode(found[0], type=ClockSet).time_of(fields) if found else None


def _campaign(db: sqlite3.Connection, table: AnyTable) -> Campaign:
    done, undone = (_steps(db, table, status) for status in (Status.DONE, Status.UNDONE))
    return Campaign(table, done[::-1], undone)


def _steps(db: sqlite3.Connection, table: AnyTable, status: Status) -> tuple[UndoStep, ...]:
    """Newest first."""
    query = "SELECT step, seq, label, patch FROM events WHERE tbl = ? AND status = ?"
    rows = db.execute(query + " ORDER BY seq DESC", (table.id, int(status)))
    steps = []
    for _, group in islice(groupby(rows, key=lambda row: row[0]), UNDO_DEPTH):
        _, seqs, labels, patches = zip(*reversed(list(group)), strict=True)
        patches = tuple(trays.patch_of(table.game, each) for each in patches if each)
        steps.append(UndoStep(labels[0], seqs, patches))
    return tuple(steps)
