"""The daemon's own handle on the journal. Only one process holds it at a time."""

import errno
import fcntl
import os
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec

from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history import records
from oddsbox.history.box_state import Salvage
from oddsbox.history.ledger import Commit, Ledger, Status
from oddsbox.history.records import Record, check_legible, read_record
from oddsbox.history.rolls import PastRoll, past_rolls
from oddsbox.storage import salvage, schema, wal
from oddsbox.storage.schema import Damaged

RECENT = 200  # events read at the start, for a serial log to catch up from
_DISK_TROUBLE = (errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EIO)


class Journal:
    """Nothing is written until the first commit, so play can begin on a disk that is in trouble."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / schema.FILE_NAME
        self._lock: int | None = None
        self._db: sqlite3.Connection | None = None
        self._written = 0
        try:
            self._claim()
        except OSError as error:
            if error.errno not in _DISK_TROUBLE:
                raise BadInput(
                    f"{folder}: cannot hold the saved games ({error.strerror}); use another --state"
                ) from None

    def load(self, *, inspect: bool) -> tuple[Ledger, tuple[Record, ...]]:
        """The ledger and the last few records, from a rescued journal if need be."""
        try:
            with suppress(Damaged):
                if not inspect or self.is_sound():
                    return self._load()
            self.rescue()
            return self._load()
        except (OSError, sqlite3.Error) as error:
            raise BadInput(
                f"{self._path}: cannot be read ({error}); it has been left as it is"
            ) from None

    def is_sound(self) -> bool:
        """Look at every page. It takes time, and may be called from any thread."""
        try:
            with schema.reading(self._path) as db:
                return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
        except Damaged:
            return False
        except sqlite3.Error:
            return True  # absent, or on a failing disk: there is nothing to rescue

    def write(self, commits: Sequence[Commit]) -> None:
        """All or nothing. Writing the same commits again is harmless."""
        try:
            with schema.noticing_damage():
                if self._db is None:
                    self._claim()
                    self._db = schema.open_to_write(self._path)
                self._db.execute("BEGIN IMMEDIATE")
                _write(self._db, commits)
                self._db.execute("COMMIT")
            seqs = (row.record.seq for commit in commits for row in commit.rows)
            self._written = max(seqs, default=self._written)
        except (OSError, sqlite3.Error):
            self._disconnect()  # a fresh connection notices a disk that has come back
            raise

    def history(self, table: str, skip: int, count: int) -> list[PastRoll]:
        where = "tbl = ? AND type IN ('roll', 'fix') ORDER BY seq DESC"
        with schema.reading(self._path) as db:
            return list(islice(past_rolls(_records(db, where, table)), skip, skip + count))

    def rescue(self) -> Salvage:
        # The copy comes first: closing would fold the WAL into the damaged file.
        copy = salvage.set_aside(self._path)
        self._disconnect()
        return salvage.rebuild(copy, self._path, self._written)

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _load(self) -> tuple[Ledger, tuple[Record, ...]]:
        if not self._path.exists() and not wal.is_orphaned(self._path):
            return Ledger(), ()
        with schema.reading(self._path) as db:
            ledger = schema.read_ledger(db, with_steps=True)
            recent = tuple(_records(db, "seq > ? ORDER BY seq", ledger.seq - RECENT))
        if wal.lost_commits(self._path) or any(record.seq > ledger.seq for record in recent):
            raise Damaged("the last events and the state disagree")
        self._written = ledger.seq
        return ledger, recent

    def _claim(self) -> None:
        if self._lock is not None:
            return
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise BadInput(
                f"{self._folder}: another Oddsbox is using it; stop that, or use another --state"
            ) from None
        self._lock = lock
        mode = os.fstat(lock).st_mode
        if mode & stat.S_IRWXO and not mode & stat.S_ISVTX:  # tonight's key lies here
            with suppress(OSError):  # a shared or foreign folder: the journal's own mode must do
                self._folder.chmod(stat.S_IMODE(mode) & ~stat.S_IRWXO)

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with suppress(sqlite3.Error):
                db.close()


def _records(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Record]:
    for fields, undone in schema.read_rows(db, where, *values):
        try:
            yield check_legible(read_record(GAMES, fields, undone=undone))
        except records.MALFORMED as error:
            raise Damaged("a record makes no sense") from error


def _write(db: sqlite3.Connection, commits: Sequence[Commit]) -> None:
    state: dict[str, object] = {}
    for commit in commits:
        if commit.table:
            state[schema.TABLE_KEY + commit.table.id] = commit.table
        if commit.night:
            state["night"] = commit.night
        if commit.box_state:
            state["memo"] = commit.box_state
        if commit.rows:
            state["seq"] = commit.rows[-1].record.seq
        if not _already_written(db, commit):
            _append(db, commit)
    db.executemany(schema.PUT_STATE, ((key, msgspec.json.encode(v)) for key, v in state.items()))


def _already_written(db: sqlite3.Connection, commit: Commit) -> bool:
    """A commit can reach the disk and still be reported as failed."""
    if not commit.rows:
        return False
    first = commit.rows[0].record
    found = db.execute("SELECT record FROM events WHERE seq = ?", (first.seq,)).fetchone()
    return bool(found) and msgspec.json.decode(found[0])["seal"] == first.fields["seal"]


def _append(db: sqlite3.Connection, commit: Commit) -> None:
    for mark in commit.marks:
        assert commit.table
        db.execute(
            "UPDATE events SET status = ? WHERE tbl = ? AND status = ? AND step BETWEEN ? AND ?",
            (int(mark.new), commit.table.id, int(mark.old), mark.step or 0, mark.step or 1 << 62),
        )
    for row in commit.rows:
        record, status = row.record, Status.DONE if row.step else Status.FIXED
        text = msgspec.json.encode(record.fields).decode()
        columns = (record.seq, record.table, record.type, text, row.patch, row.step)
        db.execute(schema.INSERT_EVENT, (*columns, row.label, int(status)))
