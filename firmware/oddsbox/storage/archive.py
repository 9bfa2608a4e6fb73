"""Reading the journal from outside, whether or not the daemon is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from oddsbox.core.fields import entries_of
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.history.ledger import Ledger
from oddsbox.history.names import Names
from oddsbox.history.records import Record
from oddsbox.storage import schema
from oddsbox.storage.stored_records import RecordReader
from oddsbox.values import Values

_CHUNK = 1000
_NIGHT_EVENTS = ("night", "reveal")


class Filter(Struct, frozen=True):
    table: str | None = None
    night: int | None = None
    name: str | None = None

    def admits(self, record: Record) -> bool:
        """By all but the name."""
        if self.night is not None and record.night != self.night:
            # A gap is declared on a later night than the one that it is in.
            return record.type == "gap" and record.night > self.night
        # With its keys, a part of a night would look like a night that had been tampered with.
        if (self.table or self.name) and record.type in _NIGHT_EVENTS:
            return False
        return not self.table or record.table == self.table


class Archive:
    def __init__(self, path: Path, *, own: bool = False) -> None:
        """The daemon passes `own`, as for `schema.reading`."""
        self._path = path
        self._own = own
        self.reader = RecordReader(self.snapshot)
        self.share_read = 0.0  # by `rows`, so far

    def ledger(self) -> Ledger:
        with self.snapshot() as db:
            return schema.read_ledger(db, with_steps=False)

    @cached_property
    def names(self) -> Names:
        with self.snapshot() as db:
            return schema.read_names(db)

    def events(self, wanted: Filter | None = None) -> Iterator[Record]:
        """Oldest first. A damaged record raises one of `MALFORMED`."""
        wanted = wanted or Filter()
        meant = self.names.means(wanted.name) if wanted.name else None
        for fields, undone in self.rows(self.ledger().seq):
            record = self.reader.read(fields, undone=undone)
            if wanted.admits(record) and (not meant or meant & self._concerns(record)):
                yield record

    def _concerns(self, record: Record) -> set[str]:
        """Everyone in a record, by the names that they have now."""
        fields = record.fields
        named = [*map(fields.get, ("who", "target", "victim")), *entries_of(fields.get("targets"))]
        return {fold(self.names.latest(record, str(name))) for name in named if name}

    def rows(self, last: int, *types: str) -> Iterator[tuple[Values, bool]]:
        """Unchecked. No snapshot is held between chunks, so a parked pager harms nothing."""
        only = f"AND type IN ({', '.join('?' * len(types))})" if types else ""
        where = f"seq BETWEEN ? AND ? {only} ORDER BY seq"
        for first in range(1, last + 1, _CHUNK):
            with self.snapshot() as db:
                bounds = first, min(last, first + _CHUNK - 1)
                chunk = list(schema.read_rows(db, where, *bounds, *types))
            yield from chunk
            self.share_read = min(1, self.share_read + len(chunk) / last)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        try:
            with schema.reading(self._path, own=self._own) as db:
                yield db
        except schema.Damaged as error:
            raise BadInput(
                f"{self._path}: damaged ({error}); start the box to rescue what can be read"
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{self._path}: cannot be read ({error}); check who may") from None
