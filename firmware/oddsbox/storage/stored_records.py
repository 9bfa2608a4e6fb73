"""Reading a journal's records, and telling one that is damaged from one that is not understood."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property

import msgspec

from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Night
from oddsbox.history.records import MALFORMED, Record, Stamp, Unread, read_leniently
from oddsbox.storage import schema
from oddsbox.values import Values

_LOST = (schema.Damaged, sqlite3.Error, *MALFORMED)


class RecordReader:
    """It looks into the journal only about a record that it cannot read."""

    def __init__(self, snapshot: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._snapshot = snapshot
        self._keys: dict[int, bytes] = {}

    def read(self, fields: Values, *, undone: bool = False) -> Record:
        """Raises one of `MALFORMED` if it is damaged."""
        record = read_leniently(GAMES, fields, undone=undone)
        if isinstance(record.event, Unread) and self.is_damaged(record):
            raise ValueError(f"event {record.seq} is not as it was written")
        return record

    def is_damaged(self, unread: Record) -> bool:
        """Only a broken seal shows that. An unreadable table's wait to be judged with it."""
        if unread.table in self._unreadable_tables:
            return False
        if unread.night not in self._keys:
            self._keys[unread.night] = self._key_for(unread)
        key = self._keys[unread.night]
        return bool(key) and not unread.is_sealed_by(key)

    @cached_property
    def _unreadable_tables(self) -> set[str]:
        with suppress(*_LOST), self._snapshot() as db:
            return set(schema.read_ledger(db, with_steps=False).unreadable)
        return set()

    def _key_for(self, stamp: Stamp) -> bytes:
        """Its night's, or nothing if that is lost."""
        with suppress(*_LOST), self._snapshot() as db:
            (stored,) = db.execute("SELECT value FROM state WHERE key = 'night'").fetchone()
            if (night := msgspec.json.decode(stored, type=Night)).number == stamp.night:
                return night.key
        with suppress(*_LOST), self._snapshot() as db:
            next_reveal = "type = 'reveal' AND seq >= ? ORDER BY seq LIMIT 1"
            for fields, _ in schema.read_rows(db, next_reveal, stamp.seq):
                if fields["night"] == stamp.night:
                    return bytes.fromhex(str(fields["key"]))
        return b""


def read_records(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Record]:
    reader = RecordReader(lambda: nullcontext(db))
    for fields, undone in schema.read_rows(db, where, *values):
        try:
            yield reader.read(fields, undone=undone)
        except MALFORMED as error:
            raise schema.Damaged(f"an event cannot be read: {error}") from error
