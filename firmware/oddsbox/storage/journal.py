"""The daemon's own handle on the journal. Only one process holds it at a time."""

import errno
import fcntl
import heapq
import os
import sqlite3
import stat
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import msgspec

from oddsbox.core.table import AnyTable
from oddsbox.errors import BadInput
from oddsbox.history.ledger import Commit, Ledger, Status
from oddsbox.history.losses import Salvage
from oddsbox.history.records import Record
from oddsbox.history.rolls import HISTORY_TYPES, Past, history
from oddsbox.storage import backups, schema, snapshots, state_rows, wal
from oddsbox.storage.safe_files import files_of, replacing, set_aside
from oddsbox.storage.schema import Damaged
from oddsbox.storage.stored_records import read_records
from oddsbox.values import Values

RECENT = 200  # events read at the start, for a serial log to catch up from
_ROLLS = "type IN ('roll', 'fix')"
_DISK_TROUBLE = (errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EIO)


class Journal:
    """Nothing is written until the first commit, so play can begin on a failing disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path = folder / schema.FILE_NAME
        self._lock: int | None = None
        self._db: sqlite3.Connection | None = None
        self._inodes: list[int] = []
        self._stored: dict[str, AnyTable] = {}  # each table as this connection last wrote it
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
            if wal.is_stale(self.path):
                set_aside(self.path, "replaced")
                wal.beside(self.path).unlink()
            with suppress(Damaged):
                if not inspect or self.is_sound():
                    return self._load()
            self.rescue()
            return self._load()
        except (OSError, sqlite3.Error) as error:
            raise BadInput(
                f"{self.path}: cannot be read ({error}); it has been left as it is"
            ) from None

    def is_sound(self) -> bool:
        """Look at every page. It takes time, and may be called from any thread."""
        try:
            with schema.reading(self.path, own=True) as db:
                db.execute("PRAGMA cache_size = 50")  # pages; each is read only once
                return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
        except Damaged:
            return False
        except sqlite3.Error:
            return True  # absent, or on a failing disk: there is nothing to rescue

    def write(self, commits: Sequence[Commit]) -> None:
        """All or nothing. Writing the same commits again is harmless."""
        if self._db and self._has_vanished():
            self._write_out_again(self._db)
        try:
            with schema.noticing_damage():
                db = self._db or self._connect()
                db.execute("BEGIN IMMEDIATE")
                tables = _write(db, commits, self._stored)
                db.execute("COMMIT")
            self._stored |= tables
            seqs = (row.record.seq for commit in commits for row in commit.rows)
            self._written = max(seqs, default=self._written)
        except (OSError, sqlite3.Error):
            self._disconnect()  # a fresh connection notices a disk that has come back
            raise

    def _connect(self) -> sqlite3.Connection:
        if self._written and not self.path.exists():  # a new one would have only tonight's end
            raise FileNotFoundError(errno.ENOENT, "the journal is gone", self.path)
        self._claim()
        self._db = schema.open_to_write(self.path)
        self._db.execute("SELECT 1 FROM state LIMIT 1").fetchall()  # which opens the WAL
        self._inodes = self._read_inodes()
        return self._db

    def _read_inodes(self) -> list[int]:
        return [file.stat().st_ino for file in files_of(self.path)]

    def _has_vanished(self) -> bool:
        """A deleted file takes writes as ever, and loses them when it is closed."""
        return self._read_inodes() != self._inodes

    def _write_out_again(self, db: sqlite3.Connection) -> None:
        """The open connection still has it all. Raises `OSError` until there is a folder for it."""
        self._folder.stat()
        self._release()
        self._claim()
        if self.path.exists():
            set_aside(self.path, "replaced")
        with replacing(self.path) as draft:
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            self._disconnect()

    def history(self, table: str, skip: int, count: int) -> list[Past]:
        with schema.reading(self.path, own=True) as db:
            return history(_newest_first(db, table, f"type IN {HISTORY_TYPES}"), skip, count)

    def last_rolls(self, table: str, count: int) -> list[Record]:
        """Oldest first. Damage is left for the check of the whole journal to find."""
        with suppress(Damaged, sqlite3.Error), schema.reading(self.path, own=True) as db:
            last = islice(_newest_first(db, table, _ROLLS), count)
            return [record for record in last if record.game][::-1]
        return []

    def events(self, table: str, before: int, count: int) -> list[Record]:
        """Newest first, and without the nights."""
        wanted = f"type NOT IN ('night', 'reveal') AND seq < {before:d}"
        with schema.reading(self.path, own=True) as db:
            return list(islice(_newest_first(db, table, wanted), count))

    def rescue(self) -> Salvage:
        from oddsbox.storage import salvage  # only now, to spare the start

        # The copy comes first: closing would fold the WAL into the damaged file.
        copy = set_aside(self.path, "damaged")
        self._disconnect()
        return salvage.rebuild(copy, self.path, self._written)

    def restore(self, backup: sqlite3.Connection) -> Path | None:
        """Put a backup in the journal's place. Gives the folder that has what was there."""
        self._claim()
        aside = set_aside(self.path, "replaced").parent if files_of(self.path) else None
        with replacing(self.path) as draft:
            backups.copy(backup, draft, with_key=True)
        return aside

    def close(self) -> None:
        self._disconnect()
        self._release()

    def _release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _load(self) -> tuple[Ledger, tuple[Record, ...]]:
        if not self.path.exists() and not wal.is_orphaned(self.path):
            return Ledger(), ()
        with schema.reading(self.path, own=True) as db:
            ledger = schema.read_ledger(db, with_steps=True)
            recent = tuple(read_records(db, "seq > ? ORDER BY seq", ledger.seq - RECENT))
        if wal.lost_commits(self.path) or any(record.seq > ledger.seq for record in recent):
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
                f"{self._folder}: another Oddsbox is using it; stop it, or use another --state"
            ) from None
        self._lock = lock
        mode = os.fstat(lock).st_mode
        if mode & stat.S_IRWXO and not mode & stat.S_ISVTX:  # tonight's key lies here
            with suppress(OSError):  # a shared or foreign folder: the journal's own mode must do
                self._folder.chmod(stat.S_IMODE(mode) & ~stat.S_IRWXO)

    def _disconnect(self) -> None:
        db, self._db, self._stored = self._db, None, {}
        if db:
            with suppress(sqlite3.Error):
                db.close()


def _newest_first(db: sqlite3.Connection, table: str, wanted: str) -> Iterator[Record]:
    """The index is by status, so each has a run of its own."""
    where = f"tbl = ? AND status = ? AND {wanted} ORDER BY seq DESC"
    runs = [read_records(db, where, table, int(status)) for status in Status]
    return iter(heapq.merge(*runs, key=lambda record: -record.seq))


def _write(
    db: sqlite3.Connection, commits: Sequence[Commit], stored: Mapping[str, AnyTable]
) -> dict[str, AnyTable]:
    """Gives the tables that it wrote."""
    state: Values = {}
    tables = {commit.table.id: commit.table for commit in commits if commit.table}
    for commit in commits:
        if commit.night:
            state["night"] = commit.night
        if commit.box_state:
            state["memo"] = commit.box_state
        if commit.rows:
            state["seq"] = commit.rows[-1].record.seq
            if time := commit.rows[-1].record.time:
                state["time"] = time
        if not _already_written(db, commit):
            _append(db, commit)
            snapshots.write_if_due(db, commit)
    schema.write_state(db, {key: msgspec.json.encode(value) for key, value in state.items()})
    for table in tables.values():
        schema.write_state(db, state_rows.changed_rows(stored.get(table.id), table))
    return tables


def _already_written(db: sqlite3.Connection, commit: Commit) -> bool:
    """A commit can reach the disk and still be reported as failed."""
    if not commit.rows:
        return False
    first = commit.rows[0].record
    found = db.execute("SELECT record FROM events WHERE seq = ?", (first.seq,)).fetchone()
    return bool(found) and msgspec.json.decode(found[0])["seal"] == first.fields["seal"]


def _append(db: sqlite3.Connection, commit: Commit) -> None:
    for change in commit.statuses:
        assert commit.table
        db.execute(
            "UPDATE events SET status = ?1 "
            "WHERE tbl = ?2 AND status = ?3 AND seq >= ?4 AND ?4 IN (0, step)",
            (int(change.new), commit.table.id, int(change.old), change.step or 0),
        )
    for row in commit.rows:
        record, status = row.record, Status.DONE if row.step else Status.FIXED
        text = msgspec.json.encode(record.fields).decode()
        columns = (record.seq, record.table, record.type, text, row.patch, row.step)
        db.execute(schema.INSERT_EVENT, (*columns, row.label, int(status)))
