"""The simulator in a terminal: the virtual chip's own pixels, and keys for the buttons."""

import logging
import os
import re
import shutil
import signal
import sys
import termios
import time
import tty
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from threading import Event

from oddsbox.boards import Button
from oddsbox.core.text import printable
from oddsbox.daemon.messages import Stop
from oddsbox.daemon.threaded import Threaded
from oddsbox.frames import HEIGHT, WIDTH, Frame
from oddsbox.history.records import Record
from oddsbox.sim.rig import HOLD_MARGIN_MS, REST_MS, TAP_MS, MockHardware

_TAPS = {
    Button.BONUS: ("b", "1", "\x1b[A", "\x1bOA"),
    Button.PENALTY: ("p", "2", "\x1b[B", "\x1bOB"),
    Button.AP: ("a", "3", "\x1b[D", "\x1bOD"),
    Button.ROLL: ("r", "4", "\x1b[C", "\x1bOC", " ", "\n"),
}
_KEY = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)
_LEGEND = (
    "        BONUS         PENALTY       AP            ROLL",
    "tap     b 1 ↑         p 2 ↓         a 3 ←         r 4 → space",
    "hold    B             P             A             R        q quits",
)
# The bit of a Braille character for each dot, by row and then column.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def draw(frame: Frame, columns: int, rows: int) -> list[str]:
    """Half blocks where the window has room for them, and Braille dots where it has not."""

    def lit(x: int, y: int) -> int:
        return frame[y // 8 * WIDTH + x] >> y % 8 & 1

    if columns >= WIDTH + 2 and rows >= HEIGHT // 2 + 7:
        lines = [
            "".join(" ▀▄█"[lit(x, y) + 2 * lit(x, y + 1)] for x in range(WIDTH))
            for y in range(0, HEIGHT, 2)
        ]
    else:
        cell = [(dx, dy, bit) for dy, row in enumerate(_DOTS) for dx, bit in enumerate(row)]
        lines = [
            "".join(
                chr(0x2800 + sum(bit for dx, dy, bit in cell if lit(x + dx, y + dy)))
                for x in range(0, WIDTH, 2)
            )
            for y in range(0, HEIGHT, 4)
        ]
    edge = "─" * len(lines[0])
    return [f"╭{edge}╮", *(f"│\x1b[96;40m{line}\x1b[0m│" for line in lines), f"╰{edge}╯"]


class Terminal(logging.Handler):
    """It is also the log's handler, since a stray line would tear the picture."""

    def __init__(self, runner: Threaded, rig: MockHardware, note: str) -> None:
        super().__init__()
        self._runner, self._rig = runner, rig
        self._status = note
        self._logged: list[str] = []
        self._changed, self._closed = Event(), Event()

    def emit(self, record: logging.LogRecord) -> None:
        self._logged.append(self.format(record))
        self._say(record.getMessage())

    def run(self) -> bool:
        self._runner.watchers.append(lambda *_: self._changed.set())
        self._runner.listeners.append(self._heard)
        signal.signal(signal.SIGWINCH, lambda *_: self._changed.set())
        with self._taking_over():
            painter = self._runner.spawn(self._paint)
            self._runner.spawn(self._read_keys)
            try:
                return self._runner.run()
            finally:
                self._closed.set()
                self._changed.set()
                painter.join(0.3)

    @contextmanager
    def _taking_over(self) -> Iterator[None]:
        root, saved = logging.getLogger(), termios.tcgetattr(sys.stdin)
        handlers, root.handlers = root.handlers, [self]
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        print("\x1b[?1049h\x1b[?25l", end="", flush=True)
        try:
            yield
        finally:
            root.handlers = handlers
            with suppress(OSError, termios.error):  # the window may have been closed
                print("\x1b[?25h\x1b[?1049l", end="", flush=True)
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, saved)
                sys.stderr.writelines(f"{line}\n" for line in self._logged)

    def _heard(self, events: tuple[Record, ...]) -> None:
        if events[-1].type not in ("night", "table"):
            self._say(events[-1].sentence)

    def _say(self, status: str) -> None:
        self._status = status
        self._changed.set()

    def _paint(self) -> None:
        while self._changed.wait() and not self._closed.is_set():
            self._changed.clear()
            columns, rows = shutil.get_terminal_size()
            chord = "k is the organiser's five-second chord" if self._runner.box.locked else ""
            below = (line[:columns] for line in (*_LEGEND, chord, printable(self._status)))
            lines = [*draw(self._rig.chip.frame(), columns, rows), *below][:rows]
            print("\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J", end="", flush=True)

    def _read_keys(self) -> None:
        while typed := os.read(sys.stdin.fileno(), 256).decode(errors="ignore"):
            for key in _KEY.findall(typed):
                if key in "q\x04":
                    self._runner.post(Stop())
                    return
                self._press(key)
        self._runner.post(Stop())

    def _press(self, key: str) -> None:
        hold_ms = self._runner.box.ledger.box_state.preferences.hold_ms + HOLD_MARGIN_MS
        for button, keys in _TAPS.items():
            if key in keys or key == keys[0].upper():
                self._hold_down({button}, TAP_MS if key in keys else hold_ms)
        if key == "k" and self._runner.box.locked:
            buttons, ms = self._runner.box.mode.chord
            self._hold_down(buttons, ms + HOLD_MARGIN_MS)

    def _hold_down(self, buttons: Collection[Button], ms: int) -> None:
        for down, pause in ((True, ms), (False, REST_MS)):
            for button in buttons:
                self._rig.drive(button, down=down)
            time.sleep(pause / 1000)
