"""The loop, as a plain function: a box, a time and an input give the next box and its effects."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from oddsbox.core.fields import Values
from oddsbox.core.merge import merge
from oddsbox.core.table import AnyTable, Change
from oddsbox.daemon import messages
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Answer, Effect, Input, Trouble
from oddsbox.daemon.tick import Turn
from oddsbox.errors import BadInput, Refused
from oddsbox.history import ledger
from oddsbox.history.box_state import Salvage
from oddsbox.history.ledger import Commit
from oddsbox.kiosk import mode
from oddsbox.storage.table_folder import Reading
from oddsbox.ui import controller
from oddsbox.ui.lists import Reader
from oddsbox.ui.moves import EndNight, Open, Push, RenewToken, Say


def step(box: Box, now: int, wall: datetime, given: Input | None) -> tuple[Box, list[Effect]]:
    """`now` is monotonic milliseconds and orders everything; `wall` only labels events."""
    turn = Turn(box.but(now=max(now, box.now)), wall)
    _pass_time(turn)
    if given is not None:
        _take(turn, given)
        _pass_time(turn)
    turn.publish()
    return turn.box, turn.effects


def start(
    box: Box, wall: datetime, *, table: str, merged: Sequence[Change], preferences: Values
) -> tuple[Box, list[Effect]]:
    """Begin a night at `table`, which is in the ledger, the merged files or the samples."""
    memo = box.ledger.memo.with_filed(preferences).but(table=table)
    turn = Turn(box, wall)
    turn.commit(replace(box.ledger, memo=memo), Commit(memo=memo))
    turn.make(EndNight())
    for change in merged:
        turn.enter(change)
    if table not in turn.box.ledger.campaigns:
        turn.enter(merge(None, next(file for file in box.outfit.samples if file.id == table)))
    turn.go_home()
    if box.outfit.page and not memo.token:
        turn.make(RenewToken())
    if memo.salvage:
        _mark_gap(turn, memo.salvage)
    return turn.box, turn.effects


def _pass_time(turn: Turn) -> None:
    box = turn.box
    if box.lands_at is not None and box.now >= box.lands_at:
        turn.update(ui=controller.land(box.ui, box.now))
    if box.ui.press:
        turn.follow(*controller.held(turn.box.ui, turn.box.context))
    if box.locked:
        turn.follow(*mode.due(turn.box.ui, turn.box.context))


def _take(turn: Turn, given: Input) -> None:
    box = turn.box
    match given:
        case messages.Edge(button, down):
            turn.follow(*controller.edge(box.ui, box.context, button, down))
        case messages.Saved(number):
            turn.update(saved=number, disk_fault="")
        case messages.NotSaving(reason):
            turn.update(disk_fault=reason)
        case messages.Rescued(salvage):
            _mark_gap(turn, salvage)
        case messages.HistoryRead(rolls):
            turn.update(history=rolls)
        case messages.FileChanged(reading):
            _load(turn, reading)
        case messages.Request(table, command):
            refusal = "The kiosk is running" if box.locked else _grant(turn, table, command)
            if given.open and not refusal and box.table != table:
                turn.make(Open(table))
            turn.effects.append(Answer(given, refusal))
        case messages.Script(faces):
            turn.update(scripted=box.scripted + faces)
        case messages.Trouble():
            _tell(turn, given)
        case messages.Stop():
            turn.update(ui=box.ui.but(tumble=None))


def _load(turn: Turn, reading: Reading) -> None:
    fault = reading.fault
    if file := reading.file:
        fault = _grant(turn, file.id, lambda table: merge(table, file))
    if fault:
        _tell(turn, file_trouble(reading.path.name, fault))


def file_trouble(name: str, fault: str) -> Trouble:
    return Trouble(name, f"{fault}\nPlay goes on without this change.")


def _grant(turn: Turn, table: str, command: Callable[[AnyTable | None], Change]) -> str:
    """Make a change that came from outside the buttons, or give the reason why not."""
    try:
        change = command(turn.box.ledger.table(table))
    except (BadInput, Refused) as refusal:
        return str(refusal)
    turn.enter(change)
    if change.events and not turn.box.locked:
        # A hold in progress would confirm what the screen named before this change.
        turn.update(ui=turn.box.ui.but(press=None))
        turn.make(Say(change.events[0].get("text", "")))
    return ""


def _mark_gap(turn: Turn, salvage: Salvage) -> None:
    book, commits = ledger.mark_gap(turn.box.ledger, salvage, turn.time)
    turn.commit(book, *commits)
    text = f"Check everyone's wounds. Undo stops here. {commits[-1].lines[0].record['text']}."
    _tell(turn, Trouble("Journal damaged", text))


def _tell(turn: Turn, trouble: Trouble) -> None:
    ui = turn.box.ui.but(press=None, toast="", touched=turn.box.now)
    turn.update(ui=ui.but(tumble=None) if trouble.home else ui)
    if trouble.home:
        turn.go_home()
    turn.make(Push(Reader(trouble.title, trouble.text)))
