"""The loop, as a plain function: a box, a time and an input give the next box and its effects."""

from collections.abc import Callable, Sequence
from datetime import datetime

from oddsbox.core.merge import merge
from oddsbox.core.table import AnyTable, Change
from oddsbox.daemon import messages
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Answer, Effect, Input, Notice
from oddsbox.daemon.tick import Tick
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history import ledger
from oddsbox.history.box_state import Salvage
from oddsbox.history.ledger import Commit
from oddsbox.storage.table_folder import LoadedFile
from oddsbox.ui import controller
from oddsbox.ui.lists import TextPages
from oddsbox.ui.moves import EndNight, Open, RenewToken, Say
from oddsbox.ui.screen import Push
from oddsbox.values import Values, replace


def step(box: Box, now: int, wall: datetime, given: Input | None) -> tuple[Box, list[Effect]]:
    """`now` is monotonic milliseconds and orders everything; `wall` only labels events."""
    tick = Tick(replace(box, now=max(now, box.now)), wall)
    _pass_time(tick)
    if given is not None:
        _take(tick, given)
        _pass_time(tick)
    tick.publish()
    return tick.box, tick.effects


def start(
    box: Box, wall: datetime, *, table: str, merged: Sequence[Change], preferences: Values
) -> tuple[Box, list[Effect]]:
    """Begin a night at `table`, which is in the ledger, the merged files or the samples."""
    box_state = replace(box.ledger.box_state.with_file_preferences(preferences), table=table)
    tick = Tick(box, wall)
    tick.commit(replace(box.ledger, box_state=box_state), Commit(box_state=box_state))
    tick.make(EndNight())
    for change in merged:
        tick.enter(change)
    if table not in tick.box.ledger.campaigns:
        tick.enter(merge(GAMES, None, next(file for file in box.setup.samples if file.id == table)))
    tick.go_home()
    if box.setup.page and not box_state.token:
        tick.make(RenewToken())
    if box_state.salvage:
        _mark_gap(tick, box_state.salvage)
    return tick.box, tick.effects


def _pass_time(tick: Tick) -> None:
    box = tick.box
    if box.lands_at is not None and box.now >= box.lands_at:
        tick.box = replace(tick.box, ui=controller.land(box.ui, box.now))
    if box.ui.press:
        tick.follow(*controller.held(tick.box.ui, tick.box.context))
    if box.locked:
        tick.follow(*box.mode.due(tick.box.ui, tick.box.context))


def _take(tick: Tick, given: Input) -> None:
    box = tick.box
    match given:
        case messages.Edge(button, down):
            tick.follow(*controller.edge(box.ui, box.context, button, down))
        case messages.Saved(number):
            tick.box = replace(tick.box, saved=number, disk_fault="")
        case messages.NotSaving(reason):
            tick.box = replace(tick.box, disk_fault=reason)
        case messages.Rescued(salvage):
            _mark_gap(tick, salvage)
        case messages.HistoryRead(rolls):
            tick.box = replace(tick.box, history=rolls)
        case messages.FileChanged(loaded):
            _load(tick, loaded)
        case messages.Request(table, command):
            refusal = (
                "The kiosk is running" if box.locked else _change_from_outside(tick, table, command)
            )
            if given.open and not refusal and box.table != table:
                tick.make(Open(table))
            tick.effects.append(Answer(given, refusal))
        case messages.Script(faces):
            tick.box = replace(tick.box, scripted=box.scripted + faces)
        case messages.Notice():
            _show_notice(tick, given)
        case messages.Stop():
            tick.box = replace(tick.box, ui=replace(box.ui, tumble=None))


def _load(tick: Tick, loaded: LoadedFile) -> None:
    fault = loaded.fault
    if file := loaded.file:
        fault = _change_from_outside(tick, file.id, lambda table: merge(GAMES, table, file))
    if fault:
        _show_notice(tick, file_notice(loaded.path.name, fault))


def file_notice(name: str, fault: str) -> Notice:
    return Notice(name, f"{fault}\nPlay goes on without this change.")


def _change_from_outside(
    tick: Tick, table: str, command: Callable[[AnyTable | None], Change]
) -> str:
    """Make a change that came from outside the buttons, or give the reason why not."""
    try:
        change = command(tick.box.ledger.table(table))
    except (BadInput, Refused) as refusal:
        return str(refusal)
    tick.enter(change)
    if change.events and not tick.box.locked:
        # A hold in progress would confirm what the screen named before this change.
        tick.box = replace(tick.box, ui=replace(tick.box.ui, press=None))
        tick.make(Say(change.text))
    return ""


def _mark_gap(tick: Tick, salvage: Salvage) -> None:
    updated, commits = ledger.mark_gap(tick.box.ledger, salvage, tick.time)
    tick.commit(updated, *commits)
    text = f"Check everyone's wounds. Undo stops here. {commits[-1].rows[0].record.sentence}."
    _show_notice(tick, Notice("Journal damaged", text))


def _show_notice(tick: Tick, notice: Notice) -> None:
    ui = replace(tick.box.ui, press=None, toast="", touched=tick.box.now)
    tick.box = replace(tick.box, ui=replace(ui, tumble=None) if notice.home else ui)
    if notice.home:
        tick.go_home()
    tick.make(Push(TextPages(notice.title, notice.text)))
