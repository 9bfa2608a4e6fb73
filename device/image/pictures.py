"""Usage: pictures.py FOLDER

Draws what the initramfs shows, each as a file with a line for each write to the panel. Which chip
it has is not known there, so the writes suit them all.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from oddsbox.drivers.oled import upside_down
from oddsbox.frames import HEIGHT, PAGES, WIDTH, Frame, from_columns
from oddsbox.ui.drawing.font import BODY, SMALL, wrap
from oddsbox.ui.drawing.layout import centred
from oddsbox.ui.drawing.render import render

MESSAGES = {
    "upgrading": ("Upgrading", "This takes a minute or two, and happens only once."),
    "unfinished": (
        "Upgrade unfinished",
        "Unpack the update on the card again. Your games are not touched.",
    ),
    "no-room": (
        "No room to upgrade",
        "This card needs a new image. Read docs/card.md first, to keep your games.",
    ),
    "unreadable": (
        "Card unreadable",
        "Push it in fully. If this comes back, unpack the update on it again.",
    ),
}

# An SH1106 has two more columns on each side. The others wrap round, so the edges must be blank.
MARGIN = bytes(2)
TEXT_WIDTH = WIDTH - 4 * len(MARGIN)
COMMANDS, PIXELS = 0x00, 0x40
CHARGE_PUMP_ON, PAGE_MODE, USUAL_WAY_UP = (0x8D, 0x14), (0x20, 0x02), (0xA1, 0xC8)
SET_PAGE, FIRST_COLUMN, DISPLAY_ON = 0xB0, (0x00, 0x10), 0xAF
THREE = ((-1, 1), (0, 0), (1, -1))
FIVE = (*THREE, (-1, -1), (1, 1))


def dice() -> Frame:
    """The same either way up, as it comes before the card can be read."""
    image = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)

    def square(x: int, y: int, half: int, radius: int, fill: int) -> None:
        draw.rounded_rectangle((x - half, y - half, x + half - 1, y + half - 1), radius, fill)

    for place, pips in enumerate((THREE, FIVE, THREE), -1):
        x, y = WIDTH // 2 + 36 * place, HEIGHT // 2
        square(x, y, 14, 4, 1)
        for across, down in pips:
            square(x + 7 * across, y + 7 * down, 2, 1, 0)
    return from_columns(image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R"))


def message(title: str, text: str) -> Frame:
    lines = enumerate(wrap(text, TEXT_WIDTH, SMALL))
    return render((centred(3, title, BODY), *(centred(22 + 10 * n, line) for n, line in lines)))


def writes(frame: Frame) -> Iterator[tuple[int, ...]]:
    yield COMMANDS, *CHARGE_PUMP_ON, *PAGE_MODE, *USUAL_WAY_UP
    for page in range(PAGES):
        yield COMMANDS, SET_PAGE | page, *FIRST_COLUMN
        yield PIXELS, *MARGIN, *frame[page * WIDTH : (page + 1) * WIDTH], *MARGIN
    yield COMMANDS, DISPLAY_ON


def save(frame: Frame, path: Path) -> None:
    path.write_text("".join(" ".join(map(str, write)) + "\n" for write in writes(frame)))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    save(dice(), folder / "dice")
    for name, (title, text) in MESSAGES.items():
        save(message(title, text), folder / f"{name}-0")
        save(upside_down(message(title, text)), folder / f"{name}-180")
