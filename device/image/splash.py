"""Prints the card's first picture, as one line of arguments to `i2ctransfer` for each write.

It is sent before the settings can be read, so it suits every chip, either way up.
"""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from oddsbox.drivers.bus import ADDRESSES
from oddsbox.frames import HEIGHT, PAGES, WIDTH

COLUMNS = WIDTH + 4  # an SH1106 has these. The others wrap round, to where the picture is blank
COMMANDS, PIXELS = 0x00, 0x40
CHARGE_PUMP_ON, PAGE_MODE, USUAL_WAY_UP = (0x8D, 0x14), (0x20, 0x02), (0xA1, 0xC8)
SET_PAGE, FIRST_COLUMN, DISPLAY_ON = 0xB0, (0x00, 0x10), 0xAF
THREE = ((-1, 1), (0, 0), (1, -1))
FIVE = (*THREE, (-1, -1), (1, 1))


def picture() -> Image.Image:
    image = Image.new("1", (COLUMNS, HEIGHT))
    draw = ImageDraw.Draw(image)

    def square(x: int, y: int, half: int, radius: int, fill: int) -> None:
        draw.rounded_rectangle((x - half, y - half, x + half - 1, y + half - 1), radius, fill)

    for place, pips in enumerate((THREE, FIVE, THREE), -1):
        x, y = COLUMNS // 2 + 36 * place, HEIGHT // 2
        square(x, y, 14, 4, 1)
        for across, down in pips:
            square(x + 7 * across, y + 7 * down, 2, 1, 0)
    return image


def writes() -> Iterator[tuple[int, ...]]:
    yield COMMANDS, *CHARGE_PUMP_ON, *PAGE_MODE, *USUAL_WAY_UP
    columns = picture().transpose(Image.Transpose.ROTATE_270).tobytes()
    for page in range(PAGES):
        yield COMMANDS, SET_PAGE | page, *FIRST_COLUMN
        yield PIXELS, *columns[PAGES - 1 - page :: PAGES]
    yield COMMANDS, DISPLAY_ON


if __name__ == "__main__":
    for write in writes():
        print(f"w{len(write)}@{ADDRESSES[0]}", *write)
