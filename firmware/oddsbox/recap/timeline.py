"""An evening's play as it stands: what was undone is gone, and a fix has its roll's place."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from oddsbox.core.events import Roll
from oddsbox.core.table import AnyTable
from oddsbox.core.verdict import Verdict
from oddsbox.history import patch
from oddsbox.history.records import Record, UndoOrRedo
from oddsbox.history.rolls import as_they_stand
from oddsbox.values import replace


class Beat(Struct, frozen=True):
    """A roll with its answers and fixes, or any other one change to the table."""

    before: AnyTable
    after: AnyTable
    verdicts: tuple[Verdict, ...] = ()
    total_of: object = None  # the number of the roll whose total the referee dealt out


def beats(table: AnyTable, events: Sequence[tuple[Record, bytes | None]]) -> list[Beat]:
    """Given the events with their patches, and the table as they left it."""
    changes: dict[int, Beat] = {}
    for record, difference in reversed(events):
        if difference:
            after, table = table, patch.rewound(table, [difference])
            if not (record.undone or isinstance(record.event, UndoOrRedo)):
                changes[record.seq] = Beat(table, after, total_of=record.fields.get("total_of"))
    seqs = sorted(changes)
    begun: dict[int, list[tuple[int, tuple[Verdict, ...]]]] = {}
    for first, last, verdicts in _steps([record for record, _ in events if not record.undone]):
        begun.setdefault(bisect_right(seqs, first) - 1, []).append((last, verdicts))

    told: list[Beat] = []
    open_until = 0
    for place, seq in enumerate(seqs):
        beat = changes[seq]
        if seq <= open_until:
            beat = replace(told.pop(), after=beat.after)
        for last, verdicts in begun.get(place, ()):
            beat = replace(beat, verdicts=beat.verdicts + verdicts)
            open_until = max(open_until, last)
        told.append(beat)
    return told


def _steps(records: Sequence[Record]) -> list[tuple[int, int, tuple[Verdict, ...]]]:
    """Each step's first and last seq, oldest first. A fix's first is that of the roll it fixed."""
    thrown = {r.event.number: r.seq for r in reversed(records) if isinstance(r.event, Roll)}
    steps = []
    for step, verdicts in as_they_stand(reversed(records)):
        first = min(thrown.get(verdict.roll.number, step[0].seq) for verdict in verdicts)
        steps.append((first, step[-1].seq, verdicts))
    return steps[::-1]
