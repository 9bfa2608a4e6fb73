"""The loop, as a plain function: a box, a time and an input give the next box and its effects."""

from collections.abc import Sequence
from itertools import chain

from oddsbox.core.table import Change
from oddsbox.daemon import messages, requests, timekeeping
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Effect, Input, Notice, WorkOut
from oddsbox.daemon.tick import Tick
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history import ledger
from oddsbox.history.ledger import Commit
from oddsbox.history.losses import Salvage
from oddsbox.storage.table_folder import LoadedFile
from oddsbox.tablefile.merge import new_table
from oddsbox.tablefile.questions import Arrival
from oddsbox.ui import controller
from oddsbox.ui.lists import TextPages
from oddsbox.ui.menus.questions import closed
from oddsbox.ui.moves import Begin, EndNight, RenewToken, RunJob, Say
from oddsbox.ui.screen import Push
from oddsbox.values import Values, replace

_MOST_CALCULATED = 200
_FOR_VISITORS = "This file has a mistake. The box's log says what, for the organiser."


def step(box: Box, now: int, given: Input | None) -> tuple[Box, list[Effect]]:
    """`now` is monotonic milliseconds."""
    tick = Tick(replace(box, now=max(now, box.now)))
    _pass_time(tick)
    if given is not None:
        _take(tick, given)
        _pass_time(tick)
    tick.publish()
    _ask_for_calculations(tick)
    return tick.box, tick.effects


def start(
    box: Box, files: Sequence[LoadedFile], preferences: Values
) -> tuple[Box, list[Effect], list[LoadedFile]]:
    """Begin a night. It also gives the files that are valid but do not fit their tables."""
    # The night's first record names the table, so that is settled in a trial run.
    filed, _ = _take_in_files(Tick(box), files)
    table = _first_table(box, filed, named=any(file.source.named for file in files))
    state = replace(
        box.ledger.box_state.with_file_preferences(preferences), table=table, is_mid_evening=True
    )
    tick = Tick(box)
    tick.commit(replace(box.ledger, box_state=state), Commit(box_state=state))
    tick.make(EndNight(restart=box.ledger.box_state.is_mid_evening))
    _, misfits = _take_in_files(tick, files)
    if table in box.setup.samples and not tick.box.ledger.table(table):
        tick.make(Begin(new_table(GAMES, box.setup.samples[table]())))
    tick.go_home()
    if box.setup.page and not state.token:
        tick.make(RenewToken())
    if state.salvage:
        _declare_gap(tick, state.salvage)
    _ask_for_calculations(tick)
    # The card backs up what a start has changed without being asked.
    return replace(tick.box, changed_at=None), tick.effects, misfits


def _ask_for_calculations(tick: Tick) -> None:
    box, ctx = tick.box, tick.box.context
    missing = tuple(each for each in ctx.screens.calculations(ctx) if each not in box.calculated)
    if missing and missing != box.calculating[-len(missing) :]:
        tick.box = replace(box, calculating=missing)
        tick.effects.append(WorkOut(missing))


def _take_in_files(tick: Tick, files: Sequence[LoadedFile]) -> tuple[list[str], list[LoadedFile]]:
    """The ids of their tables, as far as they are known; and the files that were refused."""
    tables, misfits = [], []
    for loaded in files:
        try:
            outcome = tick.take_in(_arrival(loaded))
            tables.append(
                outcome.table.id if isinstance(outcome, Change) else outcome.question.table
            )
        except (BadInput, Refused) as error:
            misfits.append(replace(loaded, fault=str(error)))
    return tables, misfits


def _first_table(box: Box, filed: list[str], *, named: bool) -> str:
    """The one named; else the one last played, unless that was a sample and a file has come."""
    if named and filed and filed[0]:
        return filed[0]
    known, samples = box.ledger.campaigns, box.setup.samples
    filed = [table for table in filed if table]  # a file that waits for an answer may have no id
    new = [table for table in filed if table not in known]
    last = box.ledger.box_state.table
    if last in known and not (last in samples and new):
        return last
    return next(chain(new, filed, samples))


def _arrival(loaded: LoadedFile) -> Arrival:
    assert loaded.file
    return Arrival(loaded.path.name, loaded.file, loaded.source)


def _pass_time(tick: Tick) -> None:
    box = tick.box
    if box.lands_at is not None and box.now >= box.lands_at:
        tick.box = replace(tick.box, ui=controller.land(box.ui, box.context))
    if box.ui.press:
        tick.follow(*controller.held(tick.box.ui, tick.box.context))
    if box.locked:
        tick.follow(*box.mode.due(tick.box.ui, tick.box.context))
    if (due := tick.box.backs_up_at) is not None and box.now >= due:
        tick.make(RunJob("back up"))


def _take(tick: Tick, given: Input) -> None:
    box = tick.box
    match given:
        case messages.Edge(button, down, paced):
            tick.follow(*controller.edge(box.ui, box.context, button, down, paced=paced))
        case messages.Held(button, ms):
            tick.box = replace(tick.box, ui=controller.still_down(box.ui, button, ms))
        case messages.Saved(number):
            tick.box = replace(tick.box, saved=number, disk_fault="")
        case messages.NotSaving(reason):
            tick.box = replace(tick.box, disk_fault=reason)
        case messages.Rescued(salvage):
            _declare_gap(tick, salvage)
        case messages.HistoryRead(rolls):
            tick.box = replace(tick.box, history=rolls)
        case messages.FileChanged(loaded):
            _load(tick, loaded)
        case messages.Request():
            requests.take(tick, given)
        case messages.Script(faces):
            tick.box = replace(tick.box, scripted=box.scripted + faces)
        case messages.Notice():
            _show_notice(tick, given)
        case messages.JobDone(asked, failure):
            if failure:
                _show_notice(tick, Notice(f"Could not {asked.job}", failure, home=True))
            elif asked.when_done:
                tick.make(Say(asked.when_done))
        case messages.WorkedOut(asked, result):
            calculations = dict([*box.calculated.items(), (asked, result)][-_MOST_CALCULATED:])
            left = tuple(each for each in box.calculating if each != asked)
            tick.box = replace(box, calculated=calculations, calculating=left)
        case messages.TimeTold():
            timekeeping.take(tick, given)
        case messages.Stop():
            tick.box = replace(tick.box, ui=replace(box.ui, tumble=None))


def _load(tick: Tick, loaded: LoadedFile) -> None:
    tick.drop_question(loaded.path.name)  # an answer would apply what the file no longer says
    try:
        if loaded.fault:
            raise BadInput(loaded.fault)
        if loaded.file:
            before = tick.box
            tick.take_in_and_tell(_arrival(loaded))
            tick.keep_secrets(before, f"{loaded.path.name} is read")
    except (BadInput, Refused) as error:
        _show_notice(tick, file_notice(replace(loaded, fault=str(error))))


def file_notice(loaded: LoadedFile) -> Notice:
    text = f"{loaded.fault}\nPlay goes on without this change."
    return Notice(
        loaded.path.name, text, quotes_file=True, may_hold_secrets=loaded.may_hold_secrets
    )


def _declare_gap(tick: Tick, salvage: Salvage) -> None:
    updated, commits = ledger.declare_gap(tick.box.ledger, salvage, tick.time)
    tick.commit(updated, *commits)
    text = f"Check everyone's wounds. Undo stops here. {commits[-1].rows[0].record.sentence}."
    _show_notice(tick, Notice("Journal damaged", text))


def _show_notice(tick: Tick, notice: Notice) -> None:
    if notice.home:
        tick.box = replace(tick.box, ui=replace(tick.box.ui, tumble=None))
        tick.go_home()
    shown = Push(TextPages(notice.title, notice.text))
    if notice.quotes_file and tick.box.locked:
        shown = Push(TextPages(notice.title, _FOR_VISITORS))
    elif notice.quotes_file and (notice.may_hold_secrets or _hides_anyone(tick.box, notice.title)):
        shown = closed(notice.title, "A mistake, for the referee", "Play on", shown)
    tick.interrupt(shown)


def _hides_anyone(box: Box, file: str) -> bool:
    """Whether its table does. The file may be cut short, or they were hidden on the box."""
    return any(
        sheet.offstage
        for table in box.ledger.own_tables()
        if any(base.place.endswith(f"/{file}") for base in table.permanent.files)
        for sheet in table.party
    )
