"""luma's SSD1306, SSD1309 and SH1106, taught to take frames and to send only what changed."""

from collections.abc import Iterable

from luma.core.device import device
from luma.oled.device import sh1106, ssd1306

from oddsbox.drivers.bus import Bus
from oddsbox.drivers.windows import WHOLE, Window, changes
from oddsbox.frames import PAGES, WIDTH, Frame


class _Recorder:
    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *codes: int) -> None:
        self.commands.append(codes)


class Oled(device):  # type: ignore[misc]
    """A luma device that is made once, with no hardware, and attached to a bus when there is one.

    luma sets a chip up only in its constructor, and holds on to every device until exit. So the
    constructor talks to a recorder, and `set_up` replays what it said as often as is needed.
    """

    tallest: int  # how many pages one window can span

    def __init__(self) -> None:
        recorder = _Recorder()
        super().__init__(serial_interface=recorder)
        # The first code switches the display off, which would make every replay blink.
        self._set_up = recorder.commands[0][1:]
        self._held: Frame | None = None

    def attach(self, bus: Bus) -> None:
        self._serial_interface = bus

    def set_up(self) -> None:
        self.command(*self._set_up)

    def light(self, contrast: int) -> None:
        self.command(self._const.SETCONTRAST, contrast, self._const.DISPLAYON)

    def forget(self) -> None:
        """Stop trusting the chip's memory: the next frame goes out whole."""
        self._held = None

    def display(self, frame: Frame) -> None:
        held, self._held = self._held, frame
        self.write(frame, [WHOLE] if held is None else changes(held, frame, self.tallest))

    def write(self, frame: Frame, windows: Iterable[Window]) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Called by luma's constructor. The first frame covers the whole screen anyway."""

    def cleanup(self) -> None:
        """Called by luma's exit hook, on a thread that does not own the bus."""


class Ssd1306(Oled, ssd1306):  # type: ignore[misc]
    tallest = PAGES
    precharge, deselect = 0xF1, 0x40  # at full brightness
    DIM_DESELECT = 0x20  # any lower blanks some panels

    def __init__(self) -> None:
        super().__init__()
        self._mask = self._offsets = None  # 300 KB of tables that only luma's display reads
        # These two go with the contrast, which replaying the set-up must not undo.
        self._leave_out(self._const.SETPRECHARGE, self._const.SETVCOMDETECT)

    def light(self, contrast: int) -> None:
        """Contrast alone hardly dims these chips, so the lower half also charges pixels less."""
        share = min(1, contrast / 128)
        charge, discharge = divmod(self.precharge, 16)
        self.command(
            *(self._const.SETPRECHARGE, max(2, round(charge * share)) << 4 | discharge),
            *(self._const.SETVCOMDETECT, self.deselect if share >= 0.5 else self.DIM_DESELECT),
        )
        super().light(contrast)

    def _leave_out(self, *commands: int) -> None:
        """Take commands of one argument out of the set-up."""
        for command in commands:
            at = self._set_up.index(command)
            self._set_up = self._set_up[:at] + self._set_up[at + 2 :]

    def write(self, frame: Frame, windows: Iterable[Window]) -> None:
        # A filled window leaves the chip at its start again, so a range that is the same as the
        # last window's need not be sent twice.
        last_columns = last_pages = None
        for top, bottom, left, right in windows:
            columns = (self._const.COLUMNADDR, left, right)
            pages = (self._const.PAGEADDR, top, bottom)
            self.command(
                *(columns if columns != last_columns else ()),
                *(pages if pages != last_pages else ()),
            )
            last_columns, last_pages = columns, pages
            pixels: list[int] = []
            for start in range(top * WIDTH, (bottom + 1) * WIDTH, WIDTH):
                pixels += frame[start + left : start + right + 1]
            self.data(pixels)


class Ssd1309(Ssd1306):
    """luma takes it for an SSD1306, but it has no charge pump, and its large glass other timing."""

    precharge, deselect = 0xD3, 0x20
    CLOCK = 0xA0

    def __init__(self) -> None:
        super().__init__()
        self._leave_out(self._const.CHARGEPUMP, self._const.SETDISPLAYCLOCKDIV)
        self._set_up += (self._const.SETDISPLAYCLOCKDIV, self.CLOCK)


class Sh1106(Oled, sh1106):  # type: ignore[misc]
    tallest = 1

    MARGIN = 2  # the panel shows the middle 128 of 132 columns
    SET_LOW_COLUMN, SET_HIGH_COLUMN, SET_PAGE = 0x00, 0x10, 0xB0

    def write(self, frame: Frame, windows: Iterable[Window]) -> None:
        for top, bottom, left, right in windows:
            high, low = divmod(left + self.MARGIN, 16)
            for page in range(top, bottom + 1):
                self.command(
                    self.SET_PAGE | page, self.SET_LOW_COLUMN | low, self.SET_HIGH_COLUMN | high
                )
                self.data(list(frame[page * WIDTH + left : page * WIDTH + right + 1]))


CHIPS: dict[str, type[Oled]] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def upside_down(frame: Frame) -> Frame:
    return frame[::-1].translate(_BITS_REVERSED)
