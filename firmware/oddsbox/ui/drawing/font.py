"""Bitmap fonts, set proportionally so that more fits on a line."""

import re
import textwrap
from functools import cache, lru_cache

from msgspec import Struct
from PIL import ImageFont

from oddsbox.core.text import printable
from oddsbox.ui import drawing
from oddsbox.ui.drawing.sprites import Sprite, block, columns, flush_left, moved, paint


class Font(Struct, frozen=True):
    face: str
    height: int
    digit: int  # digits are all this wide, so that a changing number moves nothing beside it
    crop: int = 0  # rows of the face's own cell that are left off at the top
    roomier: str = ""
    """A face with the same baseline, which lends the letters that this one has to squash."""
    scale: int = 1


SMALL = Font("5x8", 8, 4, roomier="6x9")
BODY = Font("6x10", 10, 5)
BOLD = Font("9x15B", 14, 8, crop=1)
FIGURES = Font("10x20", 15, 8, crop=2)
HUGE = Font("10x20", 30, 16, crop=2, scale=2)

_SQUASHED = "MWmwTVvY%#+×ЖжМмШшЩщЮюФф"
_DOTS = {".": 0b1000000, ":": 0b1001000}
"""One column each. The small faces draw a full stop like a plus sign."""
_NO_SUCH_LETTER = "\uffff"
_LONGEST_SPELLING = 7


@cache
def _face(name: str) -> ImageFont.FreeTypeFont:
    """Given a path, FreeType reads only the glyphs that it is asked for."""
    path = f"{drawing.__path__[0]}/fonts/{name}.pcf"
    size = int(name.rstrip("B").partition("x")[2])
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(font: Font, letter: str) -> tuple[Sprite, int]:
    """The ink, and the distance to the next letter. One that the face lacks is spelt in Latin."""
    if not letter.isascii() and _drawn(font, letter) == _drawn(font, _NO_SUCH_LETTER):
        from anyascii import anyascii  # only now, to spare every other start

        if latin := anyascii(letter).strip(":")[:_LONGEST_SPELLING]:
            return lettering(latin, font), measure(latin, font) + 1
    return _drawn(font, letter)


@lru_cache(maxsize=256)
def _drawn(font: Font, letter: str) -> tuple[Sprite, int]:
    if letter in _DOTS and font.height <= BODY.height:
        return moved(_DOTS[letter], 0, 1 if font == BODY else 0), 3
    face = _face(font.roomier if font.roomier and letter in _SQUASHED else font.face)
    cell = font.digit + 3
    ink = paint(
        cell, lambda draw: draw.text((0, -font.crop), printable(letter), 1, face), font.scale
    )
    ink &= block(cell, font.height)
    if not ink:
        return 0, font.digit // 2 + 1
    ink = flush_left(ink)
    room = max(columns(ink), font.digit if letter in "0123456789" else 0)
    return moved(ink, (room - columns(ink) + 1) // 2, 0), room + 1


@lru_cache(maxsize=2048)
def measure(text: str, font: Font = SMALL) -> int:
    return max(0, sum(_glyph(font, letter)[1] for letter in text) - 1)


def lettering(text: str, font: Font) -> Sprite:
    ink = x = 0
    for letter in text:
        glyph, advance = _glyph(font, letter)
        ink |= moved(glyph, x, 0)
        x += advance
    return ink


@lru_cache(maxsize=512)
def fit(text: str, width: int, font: Font = SMALL) -> str:
    """The text, shortened with an ellipsis where it must be."""
    if len(text) <= width and measure(text, font) <= width:
        return text
    number = re.search(r"\d{1,3}$", text)  # it stays, because Goblin 2 is not Goblin 3
    tail = number[0] if number else ""
    room = width - measure("…" + tail, font)
    if room < 0:
        return ""
    return text[: _fitting(text, room - 1, font)].rstrip() + "…" + tail


@lru_cache(maxsize=64)
def wrap(text: str, width: int, font: Font = SMALL) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        rest = paragraph.strip()
        while (letters := _fitting(rest, width, font)) < len(rest):
            line = textwrap.wrap(rest[: letters + 2], letters)[0]
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        lines.append(rest)
    return tuple(lines)


def largest(text: str, width: int, *fonts: Font) -> Font:
    """The first of the fonts in which the whole text fits, or else the last."""
    return next((font for font in fonts if measure(text, font) <= width), fonts[-1])


def _fitting(text: str, width: int, font: Font) -> int:
    """How many of the letters fit."""
    used = -1
    for count, letter in enumerate(text):
        used += _glyph(font, letter)[1]
        if used > width:
            return count
    return len(text)
