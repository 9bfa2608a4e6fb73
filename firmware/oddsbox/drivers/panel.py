"""The panel: shows the latest frame, despite loose wires and silent resets."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import cycle

from luma.core.error import Error as LumaError

from oddsbox.boards import PanelWiring
from oddsbox.drivers.bus import Bus, NoPanel
from oddsbox.drivers.oled import CHIPS, Oled, upside_down
from oddsbox.drivers.windows import Window
from oddsbox.frames import BLANK, PAGES, WIDTH, Frame

log = logging.getLogger(__name__)

FAULTS = (OSError, LumaError)
RETRY_MS = 500

# A chip that lost power for a moment reports nothing, so everything is sent again, round and round.
# On I2C a round is 18 slices of at most 7 ms at 100 kHz. A reset just after a round's set-up is
# fixed by the end of the next round, 12.6 s later. On SPI, where even an unplugged panel reports
# nothing, a whole round takes about a millisecond and is a single slice.
SLICE_COLUMNS = 64
REFRESH_MS = {"i2c": 350, "spi": 1500}


class Panel:
    """Use it from one thread. Times are monotonic milliseconds. No hardware fault escapes."""

    def __init__(self, wiring: PanelWiring, connect: Callable[[], Bus]) -> None:
        self._connect = connect
        self._turned = wiring.rotate == 180
        self._refresh_ms = REFRESH_MS[wiring.bus]
        self._wiring = wiring
        self._bus: Bus | None = None
        self._frame = BLANK  # as the chip should hold it
        self._contrast: int | None = None
        self._due = 0
        self._missed = False

    @cached_property
    def _oled(self) -> Oled:
        """Made for the first frame, which a simulator that nobody looks at never shows."""
        return CHIPS[self._wiring.chip]()

    @cached_property
    def _slices(self) -> Iterator[Callable[[], None]]:
        return cycle(self._round() if self._wiring.bus == "i2c" else [self._send_everything])

    @property
    def present(self) -> bool:
        """Whether the panel answered when last spoken to. False until the first frame."""
        return self._bus is not None

    def show(self, frame: Frame, contrast: int | None, now: int) -> None:
        """Show a frame at a contrast of 0 to 255, or go dark and silent for None."""
        frame = upside_down(frame) if self._turned else frame
        old_frame, old_contrast = self._frame, self._contrast
        self._frame, self._contrast = frame, contrast
        if contrast is None:
            if old_contrast is not None and self.present:
                self._attempt(self._oled.hide, now)
        elif old_contrast is None:
            self._due = now + self._refresh_ms
            self._attempt(self._send_everything, now)
        elif not self.present:
            self.refresh(now)
        elif frame != old_frame or contrast != old_contrast:
            self._attempt(partial(self._send_changes, contrast != old_contrast), now)

    def refresh(self, now: int) -> int | None:
        """Retry a missing panel or refresh a slice, if it is time. Returns when to call again."""
        if self._contrast is None:
            return None
        if now >= self._due:
            # New pictures never put a slice off, and one that is late leaves the next on time.
            self._due = max(self._due + self._refresh_ms, now + self._refresh_ms // 2)
            self._attempt(next(self._slices) if self.present else self._send_everything, now)
        return self._due

    def close(self) -> None:
        if self.present:
            with suppress(*FAULTS):
                self._oled.hide()
                self._oled.display(BLANK)
        self._contrast = None
        self._disconnect()

    def _round(self) -> list[Callable[[], None]]:
        strips = [
            partial(self._resend, (page, page, left, left + SLICE_COLUMNS - 1))
            for page in range(PAGES)
            for left in range(0, WIDTH, SLICE_COLUMNS)
        ]
        return [self._oled.set_up, *strips, self._light]

    def _resend(self, window: Window) -> None:
        self._oled.write(self._frame, [window])

    def _light(self) -> None:
        if self._contrast is not None:
            self._oled.light(self._contrast)

    def _send_changes(self, relight: bool) -> None:
        self._oled.display(self._frame)
        if relight:
            self._light()

    def _send_everything(self) -> None:
        # Lit last, so that the noise in a fresh chip's memory is never seen.
        self._oled.set_up()
        self._oled.forget()
        self._send_changes(relight=True)

    def _attempt(self, send: Callable[[], None], now: int) -> None:
        try:
            if self._bus is None:
                self._bus = self._connect()
                self._oled.attach(self._bus)
            send()
        except FAULTS as fault:
            self._disconnect()
            self._due = now + RETRY_MS
            if not self._missed:
                log.warning("No panel, so playing on without it; %s", _explain(fault))
            self._missed = True
        else:
            if self._missed:
                log.warning("The panel is back")
            self._missed = False

    def _disconnect(self) -> None:
        bus, self._bus = self._bus, None
        if bus is not None:
            with suppress(*FAULTS):
                bus.cleanup()


def _explain(fault: Exception) -> str:
    if isinstance(fault, NoPanel):
        return str(fault)
    return f"it does not answer ({fault}): check its wires, or run `oddsbox doctor`"
