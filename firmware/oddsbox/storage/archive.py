"""Reading the journal from outside, whether or not the daemon is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from oddsbox.core.fields import entries_of
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Ledger
from oddsbox.history.records import Record, read_record
from oddsbox.storage import schema
from oddsbox.values import Values

_CHUNK = 1000
_NIGHT_EVENTS = ("night", "reveal")


class Filter(Struct, frozen=True):
    table: str | None = None
    night: int | None = None
    name: str | None = None

    def admits(self, record: Record) -> bool:
        if self.night is not None and record.night != self.night:
            # A gap is declared on a later night than the one that it is in.
            return record.type == "gap" and record.night > self.night
        # With its keys, a part of a night would look like a night that had been tampered with.
        if (self.table or self.name) and record.type in _NIGHT_EVENTS:
            return False
        if self.table and record.table != self.table:
            return False
        fields = record.fields
        named = (*map(fields.get, ("who", "target", "victim")), *entries_of(fields.get("targets")))
        return not self.name or fold(self.name) in (fold(str(name)) for name in named if name)


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path

    def ledger(self) -> Ledger:
        with self._snapshot() as db:
            return schema.read_ledger(db, with_steps=False)

    def events(self, wanted: Filter | None = None) -> Iterator[Record]:
        """Oldest first. A damaged record raises one of `MALFORMED`."""
        every = (read_record(GAMES, f, undone=undone) for f, undone in self.rows(self.ledger().seq))
        return filter(wanted.admits, every) if wanted else every

    def rows(self, last: int) -> Iterator[tuple[Values, bool]]:
        """Unchecked. No snapshot is held between chunks, so a parked pager harms nothing."""
        for first in range(1, last + 1, _CHUNK):
            with self._snapshot() as db:
                bounds = first, min(last, first + _CHUNK - 1)
                chunk = list(schema.read_rows(db, "seq BETWEEN ? AND ? ORDER BY seq", *bounds))
            yield from chunk

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        try:
            with schema.reading(self._path) as db:
                yield db
        except schema.Damaged as error:
            raise BadInput(
                f"{self._path}: damaged ({error}); start the box to rescue what can be read"
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{self._path}: cannot be read ({error}); check who may") from None
