"""The loop on a virtual clock, with no threads: hours of play take seconds, and repeat exactly."""

from collections import deque
from datetime import UTC, datetime

from oddsbox.daemon import box as boxes
from oddsbox.daemon.box import Display
from oddsbox.daemon.disk import RETRY_MS
from oddsbox.daemon.launch import Launch
from oddsbox.daemon.messages import Input, Stop, WorkedOut
from oddsbox.daemon.runner import Runner
from oddsbox.drivers.panel import Panel
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.drawing.render import render
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moves import RunJob

_SEEDED_START = datetime(2000, 1, 1, tzinfo=UTC)


class Inline(Runner):
    """Time leaps from one thing that happens to the next, and the panel is painted on request."""

    watched = False
    """Set it to go through every frame of an animation, and to paint whenever time has passed."""

    def __init__(self, launch: Launch, panel: Panel) -> None:
        self.now = 0
        self.shown: Display | None = None
        began = datetime.now().astimezone() if launch.options.seed is None else _SEEDED_START
        self._inputs: deque[Input] = deque()
        self._refresh_at: int | None = None
        super().__init__(launch, launch.start(0, began, virtual=True), panel, lambda _: None)

    def post(self, given: Input) -> None:
        self._inputs.append(given)

    @property
    def has_inputs(self) -> bool:
        return bool(self._inputs)

    def advance(self, ms: int) -> None:
        """Take what is queued, and let time pass. Frames on the way are dropped as stale."""
        end = self.now + ms
        self._drain()
        while self.now < end:
            retry = self.now + RETRY_MS if self.disk.busy else None
            refresh = self._refresh_at if self.watched else None
            times = (boxes.deadline(self.box, watched=self.watched), refresh, retry, end)
            self.now = max(self.now + 1, min(time for time in times if time is not None))
            self._step(self.now, None)
            self._drain()
            if refresh is not None and refresh <= self.now < end:
                self.paint()
        if self.watched:
            self.paint()

    def picture(self) -> Picture:
        """What the panel would show now, without the cost of its pixels."""
        shown = self.shown if self.watched else boxes.display(self.box) or self.shown
        return shown.picture if shown else ()

    def paint(self) -> None:
        if display := boxes.display(self.box):
            self.shown = display
            self.panel.show(render(display.picture), display.contrast, self.now)
        self._refresh_at = self.panel.refresh(self.now)

    def close(self) -> None:
        self.post(Stop())
        self._drain()
        self.disk.journal.close()
        self.panel.close()
        if self.serial:
            self.serial.close()

    def _drain(self) -> None:
        while True:
            while self._inputs:
                self._step(self.now, self._inputs.popleft())
            if self.disk.busy:
                self.disk.work()
            if not self._inputs:
                return

    def _begin(self, asked: RunJob) -> None:
        self._do(asked)

    def _work_out(self, calculations: tuple[Calculation, ...]) -> None:
        for each in calculations:
            self.post(WorkedOut(each, each.work_out()))
