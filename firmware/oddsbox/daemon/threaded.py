"""The loop on the real clock. The panel, the disk, the files and slow calculations each have a
worker, so none of them can delay a press."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread

from oddsbox.boards import Button
from oddsbox.core.text import printable
from oddsbox.daemon import box as boxes
from oddsbox.daemon.box import Display
from oddsbox.daemon.disk import RETRY_MS
from oddsbox.daemon.launch import Launch
from oddsbox.daemon.messages import (
    Edge,
    Input,
    Notice,
    Reply,
    Request,
    Saved,
    Stop,
    TimeTold,
    WorkedOut,
)
from oddsbox.daemon.runner import Machine, Runner
from oddsbox.drivers.panel import Panel
from oddsbox.drivers.systemd import Notifier
from oddsbox.frames import Frame
from oddsbox.games.registry import GAMES
from oddsbox.history.unreadable import failures
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.drawing.render import render
from oddsbox.ui.moves import RunJob
from oddsbox.ui.web_link import WebLink
from oddsbox.values import replace

Watcher = Callable[[Display, Frame], None]

_log = logging.getLogger(__name__)
_AFTER_START_S = 1
_LOOK_AT_FILES_S = 1
_LEAP_S = 60
_SAVE_ON_EXIT_S = 1.2
_BLANK_ON_EXIT_S = 0.3
_GIVE_WAY_S = 0.05
_SWITCH_S = 0.0005
"""How long another thread may hold the interpreter while a press waits. Python's own is 5 ms."""


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


def _wait(until: int | None) -> float | None:
    return None if until is None else max(0, until - _now()) / 1000


class Threaded(Runner):
    def __init__(
        self,
        launch: Launch,
        panel: Panel,
        *,
        machine: Machine,
        page: WebLink | None = None,
    ) -> None:
        self.watchers: list[Watcher] = []
        """Told of each picture once the panel has it. They must not block."""
        self.lit = Event()
        """Set by the first picture. Any work that can wait does, or it would hold that up."""
        self._inputs: SimpleQueue[tuple[int, Input]] = SimpleQueue()
        self._display: Display | None = None
        self._to_panel, self._to_disk, self._stopping = Event(), Event(), Event()
        self._answered, self._to_calculator = Event(), Event()
        self._calculations: list[Calculation] = []
        self._failed = False
        self._clock_is_set = launch.options.clock_is_set
        self._system_lead: float | None = None
        started = launch.start(_now(), datetime.now().astimezone(), page)
        super().__init__(launch, started, panel, machine)

    def post(self, given: Input, age_ms: int = 0) -> None:
        """Safe from any thread, and from a signal handler."""
        if isinstance(given, Edge) and given.down:
            self._answered.clear()
        self._inputs.put((_now() - age_ms, given))  # so that a late loop makes no tap a hold

    def edge(self, button: Button, down: bool, age_ms: int = 0) -> None:
        self.post(Edge(button, down), age_ms)

    def give_way(self) -> None:
        """A busy worker calls this between jobs, to wait until a press has reached the panel."""
        if not self._answered.wait(_GIVE_WAY_S):
            self._answered.set()  # that press made no picture

    def run(self) -> bool:
        """Play until `Stop`. False means that something broke, and a restart is wanted."""
        sys.setswitchinterval(_SWITCH_S)
        notifier = Notifier()
        painter, saver = self.spawn(partial(self._paint, notifier)), self.spawn(self._save)
        self.spawn(self._inspect_journal)
        self.spawn(self._load_other_games)
        self.spawn(self._watch_files)
        self.spawn(self._calculate)
        try:
            due = self._show()
            while True:
                times = (due, notifier.feed(_now()))
                now, given = self._next(min((t for t in times if t is not None), default=None))
                # Waking only to feed the watchdog changes nothing, so nothing is drawn.
                if given is not None or (due is not None and now >= due):
                    due = self._take(now, given)
                if isinstance(given, Stop):
                    break
        except Exception:
            _log.exception("The loop cannot go on")
            self._failed = True
        notifier.stopping()
        self._finish(painter, saver)
        return not self._failed

    def spawn(self, work: Callable[[], object]) -> Thread:
        """Start a worker. If it fails, the daemon stops rather than limp on without it."""

        def guarded() -> None:
            try:
                work()
            except Exception:
                _log.exception("A worker failed")
                self._failed = True
                self.post(Stop())

        thread = Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _next(self, until: int | None) -> tuple[int, Input | None]:
        try:
            return self._inputs.get(timeout=_wait(until))
        except Empty:
            return _now(), None

    def _take(self, now: int, given: Input | None) -> int | None:
        try:
            self._step(now, given)
            return self._show()
        except Exception as error:  # if going home fails as well, `run` gives up
            _log.exception("A screen failed")
            if isinstance(given, Request):
                given.answer(Reply("The box could not do that", "refused"))
            self.box = replace(self.box, ui=replace(self.box.ui, press=None, contacts={}))
            text = f"{type(error).__name__}. Nothing was lost; play on."
            self._step(now, Notice("Something went wrong", text, home=True))
            return self._show()

    def _show(self) -> int | None:
        due = boxes.deadline(self.box)
        if self._inputs.empty():  # or the picture would be stale before it was drawn
            self._display = boxes.display(self.box) or self._display
            self._to_panel.set()
        if self.disk.busy:
            self._to_disk.set()
        return due

    def _paint(self, notifier: Notifier) -> None:
        painted, refresh_at = None, None
        while not self._stopping.is_set():
            self._to_panel.wait(_wait(refresh_at))
            self._to_panel.clear()
            if (display := self._display) and display is not painted:
                frame = render(display.picture)
                self.panel.show(frame, display.contrast, _now())
                if painted is None:  # only now, as the rest of the boot waits for this
                    notifier.ready()
                    self.lit.set()
                painted = display
                for watcher in self.watchers:
                    watcher(display, frame)
                self._answered.set()
            refresh_at = self.panel.refresh(_now())
        self.panel.close()

    def _save(self) -> None:
        while not self._stopping.is_set():
            self.disk.work()
            if self.disk.failing:
                self._stopping.wait(RETRY_MS / 1000)
            elif not self.disk.busy:
                self._to_disk.wait()
                self._to_disk.clear()
        self.disk.work()
        self.disk.journal.close()

    def _wait_for_start(self) -> bool:
        """False if the box has stopped meanwhile."""
        self.lit.wait()
        return not self._stopping.wait(_AFTER_START_S)

    def _inspect_journal(self) -> None:
        if self._wait_for_start() and not self.disk.journal.is_sound():
            self.disk.damaged = True
            self._to_disk.set()

    def _load_other_games(self) -> None:
        """The menu lists them, and the press that opens it must not wait."""
        if self._wait_for_start():
            for failure in failures(GAMES).values():
                _log.warning("%s", printable(failure))

    def _watch_files(self) -> None:
        while not self._stopping.wait(_LOOK_AT_FILES_S):
            self.look_at_files(settled=True)
            self._look_at_clock()

    def _look_at_clock(self) -> None:
        """The loop is told when the system's is first set, and whenever it leaps."""
        lead, last = time.time() - time.monotonic(), self._system_lead
        if (last is None or abs(lead - last) > _LEAP_S) and self._clock_is_set():
            self._system_lead = lead
            self.post(TimeTold(datetime.now().astimezone()))

    def _work_out(self, calculations: tuple[Calculation, ...]) -> None:
        self._calculations = list(calculations)
        self._to_calculator.set()

    def _calculate(self) -> None:
        while self._to_calculator.wait() and not self._stopping.is_set():
            self._to_calculator.clear()
            while calculations := self._calculations:
                self.give_way()
                asked = calculations.pop(0)
                self.post(WorkedOut(asked, asked.work_out()))

    def _begin(self, asked: RunJob) -> None:
        self.spawn(partial(self._do, asked))

    def _finish(self, painter: Thread, saver: Thread) -> None:
        for event in (self._stopping, self.lit, self._to_panel, self._to_disk, self._to_calculator):
            event.set()
        saver.join(_SAVE_ON_EXIT_S)
        with suppress(Empty):
            while not self._failed:  # publish what has just been saved, and take no more presses
                now, given = self._inputs.get_nowait()
                if isinstance(given, Saved):
                    self._step(now, given)
        if self.disk.busy:
            _log.error("Stopping with changes that the disk would not take")
        if self.serial:
            self.serial.close()
        painter.join(_BLANK_ON_EXIT_S)
