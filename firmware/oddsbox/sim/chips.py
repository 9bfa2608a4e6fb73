"""A virtual panel: an SSD1306, SSD1309 or SH1106 that decodes what the real driver sends to it."""

import errno
import time
from collections.abc import Iterator, Sequence

from luma.core.error import DeviceNotFoundError

from oddsbox.boards import PanelWiring
from oddsbox.drivers.bus import Bus
from oddsbox.drivers.oled import upside_down
from oddsbox.frames import BLANK, PAGES, WIDTH, Frame

I2C_HEADER = 2  # every transfer starts with an address and a control byte
BITS_PER_BYTE = 9  # eight, and the acknowledgement

_INVERTED = bytes(range(255, -1, -1))


class _Chip:
    """What the chips have in common, in the state that a reset leaves.

    Settings that move no pixel of a 128x64 picture, as luma sends them, are read and dropped.
    """

    columns: int
    pump_on: bool
    settings = frozenset({0xA8, 0xD3, 0xD5, 0xDA})

    def __init__(self) -> None:
        # Memory comes up as noise, so a driver that forgets a byte is found out.
        self.memory = bytearray(b"\x5a\xc3\x69\x96" * (self.columns * PAGES // 4))
        self.on = self.inverted = self.all_lit = False
        self.columns_remapped = self.rows_remapped = False
        self.contrast, self.precharge, self.deselect = 0x7F, 0x22, 0x20
        self.page = self.column = 0

    def obey(self, code: int, rest: Iterator[int]) -> None:
        """Carry out one command, taking its arguments from `rest`."""
        if code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB0 + PAGES:
            self.page = code - 0xB0
        elif code == 0x81:
            self.contrast = next(rest, 0)
        elif code == 0xD9:
            self.precharge = next(rest, 0)
        elif code == 0xDB:
            self.deselect = next(rest, 0)
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code in (0xA0, 0xA1):
            self.columns_remapped = code == 0xA1
        elif code in (0xC0, 0xC8):
            self.rows_remapped = code == 0xC8
        elif code in (0xA4, 0xA5):
            self.all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self.inverted = code == 0xA7
        elif code in self.settings:
            next(rest, 0)

    def store(self, data: bytes) -> None:
        raise NotImplementedError

    def _put(self, run: bytes) -> None:
        start = self.page * self.columns + self.column
        self.memory[start : start + len(run)] = run
        self.column += len(run)

    def picture(self) -> Frame:
        """What the panel shows. Modules are built so that remapping both ways is upright."""
        if self.all_lit:
            return BLANK.translate(_INVERTED)
        frame = bytes(self.memory)
        if margin := (self.columns - WIDTH) // 2:
            starts = range(margin, len(frame), self.columns)
            frame = b"".join([frame[start : start + WIDTH] for start in starts])
        if not self.rows_remapped:
            frame = upside_down(frame)
        if self.rows_remapped != self.columns_remapped:
            frame = _mirrored(frame)
        return frame.translate(_INVERTED) if self.inverted else frame


class _Ssd1306(_Chip):
    columns = WIDTH
    pump_on = False

    def __init__(self) -> None:
        super().__init__()
        self.page_mode = True
        self.left, self.right, self.top, self.bottom = 0, WIDTH - 1, 0, PAGES - 1

    def obey(self, code: int, rest: Iterator[int]) -> None:
        if code == 0x21:
            left, right = next(rest, 0) % WIDTH, next(rest, 0) % WIDTH
            if not self.page_mode:
                self.column, self.left, self.right = left, left, right
        elif code == 0x22:
            top, bottom = next(rest, 0) % PAGES, next(rest, 0) % PAGES
            if not self.page_mode:
                self.page, self.top, self.bottom = top, top, bottom
        elif code == 0x20:
            self.page_mode = next(rest, 0) & 0b11 != 0  # nothing here uses the vertical mode
        elif code == 0x8D:
            self.pump_on = bool(next(rest, 0) & 0b100)
        else:
            if code in (0xA0, 0xA1) and self.columns_remapped != (code == 0xA1):
                # This chip remaps as it stores, so what it already holds stays where it is.
                self.memory[:] = _mirrored(bytes(self.memory))
            super().obey(code, rest)

    def store(self, data: bytes) -> None:
        left, right = (0, WIDTH - 1) if self.page_mode else (self.left, self.right)
        while data and left <= right:
            room = max(right + 1 - self.column, 0)
            self._put(data[:room])
            data = data[room:]
            if self.column > right:
                self.column = left
                if not self.page_mode:
                    self.page = self.top if self.page >= self.bottom else self.page + 1


class _Ssd1309(_Ssd1306):
    pump_on = True  # its board supplies the glass

    def obey(self, code: int, rest: Iterator[int]) -> None:
        if code != 0x8D:  # unknown to it, so the byte after is taken for a command
            super().obey(code, rest)


class _Sh1106(_Chip):
    columns = 132
    pump_on = True

    def obey(self, code: int, rest: Iterator[int]) -> None:
        if code == 0xAD:
            self.pump_on = bool(next(rest, 0) & 1)
        else:
            super().obey(code, rest)

    def store(self, data: bytes) -> None:
        self._put(data[: max(self.columns - self.column, 0)])


_CHIPS = {"ssd1306": _Ssd1306, "ssd1309": _Ssd1309, "sh1106": _Sh1106}


def _mirrored(frame: Frame) -> Frame:
    return b"".join(frame[start : start + WIDTH][::-1] for start in range(0, len(frame), WIDTH))


class VirtualPanel:
    """A panel and its bus. Given `hz`, each transfer takes as long as it would on the wire."""

    def __init__(self, wiring: PanelWiring, hz: int | None = None) -> None:
        self.bytes_sent = 0  # counted as on I2C, whatever the bus
        self._wiring = wiring
        self._hz = hz
        self._plugged = True
        self.reset()

    def reset(self) -> None:
        """A dip in the power, of which the bus hears nothing."""
        self._chip: _Chip = _CHIPS[self._wiring.chip]()

    @property
    def plugged(self) -> bool:
        return self._plugged

    @plugged.setter
    def plugged(self, plugged: bool) -> None:
        self._plugged = plugged
        if not plugged:
            self.reset()

    @property
    def on(self) -> bool:
        return self._chip.on and self._chip.pump_on

    @property
    def contrast(self) -> int:
        return self._chip.contrast

    @property
    def drive(self) -> tuple[int, int]:
        """The precharge periods and the deselect level, which set the light with the contrast."""
        return self._chip.precharge, self._chip.deselect

    def frame(self) -> Frame:
        """What a player sees, with the panel mounted as the wiring says."""
        if not self.on:
            return BLANK
        picture = self._chip.picture()
        return upside_down(picture) if self._wiring.rotate else picture

    def connect(self) -> Bus:
        return self

    def command(self, *codes: int) -> None:
        if self._carry(len(codes)):
            chip, rest = self._chip, iter(codes)
            for code in rest:
                chip.obey(code, rest)
        elif self._wiring.bus == "i2c":  # nothing answers on SPI, so nothing is missed
            raise DeviceNotFoundError("I2C device not found")

    def data(self, data: Sequence[int]) -> None:
        if self._carry(len(data)):
            self._chip.store(bytes(data))
        elif self._wiring.bus == "i2c":
            raise OSError(errno.EIO, "Input/output error")

    def cleanup(self) -> None:
        """There is nothing to release."""

    def _carry(self, count: int) -> bool:
        """Put one transfer on the wire, and say whether a chip was there to take it."""
        if self._plugged:
            self.bytes_sent += I2C_HEADER + count
            if self._hz:
                time.sleep((I2C_HEADER + count) * BITS_PER_BYTE / self._hz)
        return self._plugged
