"""A backup is the whole journal in one file, with no WAL."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from oddsbox.core.text import digest
from oddsbox.errors import BadInput
from oddsbox.history.extent import Extent
from oddsbox.storage import schema
from oddsbox.storage.safe_files import replacing
from oddsbox.storage.stored_records import read_records
from oddsbox.values import replace

UNREADABLE = (BadInput, schema.Damaged, OSError, sqlite3.Error)

_RECORD = "SELECT record FROM events WHERE seq = ?"
_GAP_AFTER = "SELECT 1 FROM events WHERE seq > ? AND type = 'gap'"
# The box logs these by itself, so they are nothing that a person would miss.
_DONE = """type NOT IN ('night', 'reveal', 'clock', 'gap')
    AND NOT (type = 'table' AND tbl LIKE 'sample/%')"""
_LAST_DONE = f"{_DONE} ORDER BY seq DESC LIMIT 1"
_PLAY = f"SELECT 1 FROM events WHERE {_DONE} AND type NOT IN ('table', 'load') LIMIT 1"
_SET_ON_THE_BOX = """SELECT json_extract(CAST(value AS TEXT), '$.preferences', '$.put_away',
    '$.evening_names') FROM state WHERE key = 'memo'"""


def copy(journal: sqlite3.Connection, path: Path, *, with_key: bool) -> None:
    """The token, the seats and the kiosk's code are left out, as a backup is passed around."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        journal.backup(db)
        db.execute("PRAGMA journal_mode = DELETE")
        ledger = schema.read_ledger(db, with_steps=False)
        night = ledger.night if with_key else replace(ledger.night, key=b"")
        box_state = replace(
            ledger.box_state, token="", seats=(), kiosk_code=(), kiosk_code_is_hidden=False
        )
        rows = {"memo": replace(box_state, is_mid_evening=False), "night": night}
        schema.write_state(db, {key: msgspec.json.encode(value) for key, value in rows.items()})
        db.execute("VACUUM")  # the old values would linger in free space


def write(journal: Path, path: Path, *, for_page: bool) -> None:
    """It can be made while the box plays. The daemon makes the page's, which has no open key."""
    with replacing(path, 0o600) as draft:
        with schema.reading(journal, own=for_page) as db:
            copy(db, draft, with_key=not for_page)
        with checked(draft):
            pass


def continues(journal: Path, backup: Path) -> bool:
    """Whether the journal has every event of the backup, and has not been rescued since."""
    with schema.reading(journal) as new, schema.reading(backup) as old:
        last = 0
        for last, record in old.execute("SELECT seq, record FROM events ORDER BY seq"):
            if new.execute(_RECORD, (last,)).fetchone() != (record,):
                return False
        return not new.execute(_GAP_AFTER, (last,)).fetchone()


def has_end_of(journal: Path, backup: Path) -> bool:
    """Far quicker than `continues`, as it compares only the last thing that was done."""
    with schema.reading(journal) as new, schema.reading(backup) as old:
        last = old.execute(f"SELECT seq, record FROM events WHERE {_LAST_DONE}").fetchone()
        return not last or new.execute(_RECORD, last[:1]).fetchone() == last[1:]


def version(file: Path) -> str:
    """What tells one state of the games from another. It is empty if nothing has been done."""
    if not file.exists():
        return ""
    with schema.reading(file) as db:
        last = list(schema.read_rows(db, _LAST_DONE))
        state = (last, db.execute(_SET_ON_THE_BOX).fetchall())
        return digest(repr(state).encode()) if last else ""


def has_play(file: Path) -> bool:
    """Whether it has more than the table files would give again."""
    if not file.exists():
        return False
    with schema.reading(file) as db:
        return bool(db.execute(_PLAY).fetchone())


def extent(file: Path) -> Extent:
    with schema.reading(file) as db:
        if not (last := next(read_records(db, _LAST_DONE), None)):
            return Extent()
        ledger = schema.read_ledger(db, with_steps=False)
        table = ledger.table(last.table) or ledger.unreadable.get(last.table)
        (rolls,) = db.execute("SELECT count(*) FROM events WHERE type = 'roll'").fetchone()
        return Extent(rolls, last, table.name if table else last.table)


@contextmanager
def checked(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a backup once all of it has been read. Raises `Damaged` if any of it cannot be."""
    with schema.reading(path) as db:
        if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise schema.Damaged(verdict.splitlines()[-1])
        ledger = schema.read_ledger(db, with_steps=False)
        if any(record.seq > ledger.seq for record in read_records(db, "seq > 0")):
            raise schema.Damaged("an event is later than the state")
        try:
            for (difference,) in db.execute("SELECT patch FROM events WHERE patch NOT NULL"):
                zlib.decompress(difference)
        except (TypeError, zlib.error) as error:
            raise schema.Damaged(f"an event cannot be read: {error}") from None
        yield db
