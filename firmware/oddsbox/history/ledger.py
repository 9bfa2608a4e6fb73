"""The journal as the loop holds it: every table, what can be undone, and tonight's key.

Each function gives the next ledger, and the commit that makes the disk agree with it.
"""

import zlib
from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum

from msgspec import Struct, ValidationError

from oddsbox.core.dice import derive, fingerprint
from oddsbox.core.events import Event, Note
from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable, Change, is_for_the_box
from oddsbox.errors import Refused
from oddsbox.history import patch
from oddsbox.history.box_state import BoxState
from oddsbox.history.dates import When
from oddsbox.history.losses import Salvage
from oddsbox.history.records import (
    Gap,
    KeyRevealed,
    NightOpened,
    Record,
    UndoOrRedo,
    make_record,
)
from oddsbox.history.unreadable import UnreadableTable
from oddsbox.values import Values, replace

UNDO_DEPTH = 1000


class Status(IntEnum):
    FIXED = 0  # beyond the reach of undo
    DONE = 1
    UNDONE = 2
    ABANDONED = 3  # undone, and beyond the reach of redo


class UndoStep(Struct, frozen=True):
    """What one undo takes back."""

    label: str
    seqs: tuple[int, ...]
    patches: tuple[bytes, ...]


class Campaign(Struct, frozen=True):
    table: AnyTable
    done: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()  # the next to be redone is last


class Night(Struct, frozen=True):
    number: int = 0
    key: bytes = b""
    counter: int = 0


class Ledger(Struct, frozen=True):
    seq: int = 0  # of the last event
    night: Night = Night()
    campaigns: dict[str, Campaign] = {}
    box_state: BoxState = BoxState()
    unreadable: dict[str, UnreadableTable] = {}  # by id; these are not among the campaigns
    dated_until: datetime | None = None  # the last time that was known before this start

    def table(self, table_id: str) -> AnyTable | None:
        campaign = self.campaigns.get(table_id)
        return campaign.table if campaign else None

    def own_tables(self) -> list[AnyTable]:
        """The one in play is first."""
        tables = (campaign.table for campaign in self.campaigns.values())
        own = [table for table in tables if not is_for_the_box(table.id)]
        return sorted(own, key=lambda table: table.id != self.box_state.table)


class JournalRow(Struct, frozen=True):
    """A record, with what the journal stores beside it in private."""

    record: Record
    patch: bytes | None = None
    step: int | None = None  # the seq of the step's first event, if it can be undone
    label: str = ""


class StatusChange(Struct, frozen=True):
    """Move one step, or all of them, from one status to another."""

    old: Status
    new: Status
    step: int | None = None


class Commit(Struct, frozen=True, kw_only=True):
    """One transaction."""

    rows: tuple[JournalRow, ...] = ()
    table: AnyTable | None = None
    statuses: tuple[StatusChange, ...] = ()  # on that table's steps, before the rows are added
    night: Night | None = None
    box_state: BoxState | None = None


def record(
    ledger: Ledger, game: AnyGame, change: Change, time: When, counter: int
) -> tuple[Ledger, Commit]:
    """Enter a change. `counter` is where its command left the night's dice."""
    table = change.table
    old = ledger.campaigns.get(table.id)
    if not old:
        _refuse_a_double(ledger, table)
    done, undone = (old.done, old.undone) if old else ((), ())
    if not change.events:
        return _with_campaign(ledger, Campaign(table, done, undone)), Commit(table=table)

    records = _as_records(ledger, change.events, time, table.id, game)
    if not table.campaign:  # a seal is as good as random, and repeats under a seed
        table = replace(table, campaign=str(records[0].fields["seal"]))
    for roll in change.rolls:
        if roll.type == "roll":
            roller = table.named(roll.who)
            luck = table.permanent.luck.add(game.summarise(roll), roller.id if roller else None)
            table = replace(table, permanent=replace(table.permanent, luck=luck))
    difference = patch.between(old.table if old else None, table)
    step = UndoStep(change.label, tuple(each.seq for each in records), (difference,))
    statuses = [StatusChange(Status.UNDONE, Status.ABANDONED)] if undone else []
    if not change.label:
        done, statuses = (), [*statuses, StatusChange(Status.DONE, Status.FIXED)]
    elif old and _answers_last_step(old, change):
        step = UndoStep(done[-1].label, done[-1].seqs + step.seqs, done[-1].patches + step.patches)
        done = (*done[:-1], step)
    else:
        done = (*done, step)[-UNDO_DEPTH:]

    step_id = step.seqs[0] if change.label else None
    rows = [JournalRow(each, None, step_id) for each in records]
    rows[0] = JournalRow(records[0], difference, step_id, step.label)
    night = replace(ledger.night, counter=counter)
    ledger = replace(
        _with_campaign(ledger, Campaign(table, done)), seq=records[-1].seq, night=night
    )
    return ledger, Commit(rows=tuple(rows), table=table, statuses=tuple(statuses), night=night)


def _refuse_a_double(ledger: Ledger, new: AnyTable) -> None:
    for unreadable in ledger.unreadable.values():
        if unreadable.is_doubled_by(new):
            raise Refused(unreadable.excuse)


def _answers_last_step(campaign: Campaign, change: Change) -> bool:
    """Whether the change answers a question that was not yet open before the last step."""
    if change.answers is None or not campaign.done:
        return False
    try:
        before = patch.apply(campaign.table, campaign.done[-1].patches, backward=True)
        return change.answers not in before.questions()
    except (zlib.error, ValidationError):
        return False


def undo(ledger: Ledger, table_id: str, time: When, *, redo: bool = False) -> tuple[Ledger, Commit]:
    """Take back the table's last step, or put back the last one taken."""
    kind = "redo" if redo else "undo"
    old = ledger.campaigns[table_id]
    steps = old.undone if redo else old.done
    if not steps:
        raise Refused(f"Nothing to {kind}")
    step = steps[-1]
    try:
        table = patch.apply(old.table, step.patches, backward=not redo)
    except zlib.error:
        raise Refused("That step is damaged") from None
    except ValidationError:
        raise Refused("That step needs another version") from None
    if redo:
        campaign = Campaign(table, done=(*old.done, step), undone=old.undone[:-1])
        moved = StatusChange(Status.UNDONE, Status.DONE, step.seqs[0])
    else:
        campaign = Campaign(table, done=old.done[:-1], undone=(*old.undone, step))
        moved = StatusChange(Status.DONE, Status.UNDONE, step.seqs[0])

    event = UndoOrRedo(kind, f"{kind.capitalize()} {step.label}", events=step.seqs)
    (entered,) = _as_records(ledger, (event,), time, table_id)
    row = JournalRow(entered, patch.between(old.table, table))
    ledger = replace(_with_campaign(ledger, campaign), seq=entered.seq)
    return ledger, Commit(rows=(row,), table=table, statuses=(moved,))


def announce(ledger: Ledger, event: Note, time: When, table_id: str = "") -> tuple[Ledger, Commit]:
    """Log something that happened to the box rather than to a table."""
    (entered,) = _as_records(ledger, (event,), time, table_id or ledger.box_state.table)
    return replace(ledger, seq=entered.seq), Commit(rows=(JournalRow(entered),))


def next_night(
    ledger: Ledger, secret: bytes, time: When, *, seeded: bool, restart: bool = False
) -> tuple[Ledger, Commit]:
    """Reveal the open night's key, and open a night on a new one."""
    rows: tuple[JournalRow, ...] = ()
    if (old := ledger.night).key:
        text = f"Night {old.number} ends after {old.counter} dice; its key was {old.key.hex()}"
        reveal = KeyRevealed("reveal", text, key=old.key.hex(), counter=old.counter)
        ledger, commit = announce(ledger, reveal, time)
        rows = commit.rows
    night = Night(old.number + 1, derive(secret, "night", old.number + 1))
    text = f"Night {night.number} begins; its key's hash is {fingerprint(night.key)}"
    opening = NightOpened(
        "night", text, hash=fingerprint(night.key), seeded=seeded, restart=restart
    )
    ledger, commit = announce(replace(ledger, night=night), opening, time)
    return ledger, Commit(rows=rows + commit.rows, night=night)


def declare_gap(ledger: Ledger, salvage: Salvage, time: When) -> tuple[Ledger, list[Commit]]:
    """Log what a rescue lost, stop undo here, and write everything out afresh."""
    text = f"The damaged journal is saved in {salvage.folder}; events lost: {salvage.losses}"
    campaigns = {key: Campaign(old.table) for key, old in ledger.campaigns.items()}
    # A revocation may be among what was lost, or a sheet's id be dealt again.
    box_state = replace(ledger.box_state, salvage=None, seats=())
    ledger = replace(ledger, campaigns=campaigns, box_state=box_state)
    ledger, gap = announce(ledger, Gap("gap", text, lost=salvage.lost), time)
    stop = (StatusChange(Status.DONE, Status.FIXED), StatusChange(Status.UNDONE, Status.ABANDONED))
    tables = [Commit(table=campaign.table, statuses=stop) for campaign in campaigns.values()]
    return ledger, [*tables, replace(gap, night=ledger.night, box_state=ledger.box_state)]


def _with_campaign(ledger: Ledger, campaign: Campaign) -> Ledger:
    return replace(ledger, campaigns=ledger.campaigns | {campaign.table.id: campaign})


def _as_records(
    ledger: Ledger, events: Sequence[Event], time: When, table: str, game: AnyGame | None = None
) -> list[Record]:
    known = time if isinstance(time, str) else None
    place: Values = {"time": known, "night": ledger.night.number, "table": table}
    if known is None:
        place["uptime"] = time
    return [
        make_record({"seq": seq, "type": event.type, **place}, event, game, ledger.night.key)
        for seq, event in enumerate(events, ledger.seq + 1)
    ]
