"""The journal of a box that has no state folder: it keeps only what that run may ask for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Commit, Ledger
from oddsbox.history.records import Record, UndoOrRedo, read_record
from oddsbox.history.rolls import HISTORY_TYPES, Past, history
from oddsbox.storage.journal import Journal


class MemoryJournal(Journal):
    """The loop holds the tables and their undo steps, so all that is left to keep is History."""

    def __init__(self) -> None:
        self._rolls: dict[str, list[bytes]] = defaultdict(list)  # as JSON, which is far smaller
        self._undone: dict[int, bool] = {}

    def load(self, *, inspect: bool) -> tuple[Ledger, tuple[Record, ...]]:
        return Ledger(), ()

    def write(self, commits: Sequence[Commit]) -> None:
        for record in (row.record for commit in commits for row in commit.rows):
            if record.type in HISTORY_TYPES:
                self._rolls[record.table].append(msgspec.json.encode(record.fields))
            elif isinstance(record.event, UndoOrRedo):
                self._undone |= dict.fromkeys(record.event.events, record.type == "undo")

    def history(self, table: str, skip: int, count: int) -> list[Past]:
        return history(self._newest_rolls(table), skip, count)

    def close(self) -> None:
        """There is nothing to release."""

    def _newest_rolls(self, table: str) -> Iterator[Record]:
        for fields in map(msgspec.json.decode, reversed(self._rolls[table])):
            yield read_record(GAMES, fields, undone=self._undone.get(fields["seq"], False))
