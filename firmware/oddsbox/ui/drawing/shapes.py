"""What a picture is made of. Each shape has a box that it stays in, its ink, and its words."""

from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import Literal

from msgspec import Struct

from oddsbox.ui.drawing.font import (
    BODY,
    BOLD,
    FIGURES,
    HUGE,
    SMALL,
    Font,
    fit,
    lettering,
    measure,
    wrap,
)
from oddsbox.ui.drawing.sprites import Sprite, block, moved, outline, paint, turned

_BOX = 7  # the side of a track's box
BOX_PITCH = _BOX + 1
_TURNED_SIDE = 30
# Each pip's place on a three-by-three grid, read like a book.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
# For each font that can number a die: its digits' first row, and their height.
_NUMERALS = ((HUGE, 2, 26), (FIGURES, 1, 13), (BOLD, 1, 10), (BODY, 1, 7), (SMALL, 1, 6))


class Shape(Struct, frozen=True):
    x: int
    y: int

    @property
    def size(self) -> tuple[int, int]:
        raise NotImplementedError

    def ink(self) -> Sprite:
        """As if the shape stood at the top left corner."""
        raise NotImplementedError

    @property
    def words(self) -> str:
        """What someone reading the screen aloud would say."""
        return ""


Picture = tuple[Shape, ...]


def clear_of(others: Picture, shapes: Picture) -> Picture:
    """Those of the shapes that overlap none of the others."""

    def overlap(a: Shape, b: Shape) -> bool:
        (wide, tall), (across, down) = a.size, b.size
        return -across < b.x - a.x < wide and -down < b.y - a.y < tall

    return tuple(shape for shape in shapes if not any(overlap(shape, each) for each in others))


class Label(Shape, frozen=True):
    width: int
    text: str
    font: Font = SMALL
    align: Literal["left", "centre", "right"] = "left"
    lit: int = 0  # how many columns of the box, from the left, are drawn dark on light

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.font.height

    @property
    def words(self) -> str:
        return fit(self.text, self.width, self.font)

    def ink(self) -> Sprite:
        spare = self.width - measure(self.words, self.font)
        indent = {"left": 0, "centre": (spare + 1) // 2, "right": spare}[self.align]
        letters = moved(lettering(self.words, self.font), indent, 0)
        return letters ^ block(self.lit, self.font.height)


class Die(Shape, frozen=True):
    side: int
    face: int | str | None = None
    """A number is drawn in pips and a string as it is. None is a die not yet thrown."""
    solid: bool = False
    wider: int = 0
    struck: bool = False
    widest: str = ""  # of the faces beside it, so that they all have one font
    turn: int = 0  # in degrees
    crack: int = 0  # how many rows down it has run
    caption: str = ""  # in place of a face

    @property
    def size(self) -> tuple[int, int]:
        wide, tall = self.side + self.wider, self.side
        if not self.turn:
            return wide, tall
        along, across = abs(cos(radians(self.turn))), abs(sin(radians(self.turn)))
        rounded = 2 * _corner(tall) * (along + across - 1)
        return (
            ceil(wide * along + tall * across - rounded),
            ceil(wide * across + tall * along - rounded),
        )

    @property
    def words(self) -> str:
        return self.caption if self.face is None else f"[{self.face}]"

    def ink(self) -> Sprite:
        wide, tall = self.side + self.wider, self.side
        if self.turn:  # it is drawn large and scaled, so that its figures do not change font
            large = wide * _TURNED_SIDE // tall, _TURNED_SIDE
            ink = _die(*large, self.face, self.solid, self.widest)
            return turned(ink, large, self.turn, tall / _TURNED_SIDE, self.size)
        ink = _die(wide, tall, self.face, self.solid, self.widest)
        ink ^= _caption(wide, tall, self.caption)
        if self.struck:
            ink |= moved(block(wide, 1), 0, tall // 2)
        return ink ^ (_crack(wide, tall) & block(wide, self.crack)) if self.crack else ink


class Boxes(Shape, frozen=True):
    """A track, its crossed boxes filled from the left."""

    crossed: int
    boxes: int

    @property
    def size(self) -> tuple[int, int]:
        return self.boxes * BOX_PITCH - 1, _BOX

    @property
    def words(self) -> str:
        return "■" * self.crossed + "□" * (self.boxes - self.crossed)

    def ink(self) -> Sprite:
        full, empty = block(_BOX, _BOX), outline(_BOX, _BOX)
        boxes = (full if box < self.crossed else empty for box in range(self.boxes))
        return sum(moved(box, number * BOX_PITCH, 0) for number, box in enumerate(boxes))


class Gauge(Shape, frozen=True):
    """A frame, filled from the left. Only nothing looks empty, and only everything looks full."""

    width: int
    height: int
    share: float

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def ink(self) -> Sprite:
        inside = self.width - 2
        filled = inside if self.share >= 1 else min(inside - 1, ceil(self.share * inside))
        return outline(self.width, self.height) | block(1 + filled, self.height)


class Block(Shape, frozen=True):
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def ink(self) -> Sprite:
        return block(self.width, self.height)


class Art(Shape, frozen=True):
    """A small drawing, given as rows in which `#` is lit."""

    rows: tuple[str, ...]
    scale: int = 1
    says: str = ""

    @property
    def size(self) -> tuple[int, int]:
        return max(map(len, self.rows)) * self.scale, len(self.rows) * self.scale

    @property
    def words(self) -> str:
        return self.says

    def ink(self) -> Sprite:
        dot = block(self.scale, self.scale)
        return sum(
            moved(dot, x * self.scale, y * self.scale)
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
            if mark == "#"
        )


def _corner(side: int) -> int:
    return side // 7 if side > SMALL.height else 0


@lru_cache(maxsize=1024)
def _die(width: int, height: int, face: int | str | None, solid: bool, widest: str) -> Sprite:
    corner = _corner(height)
    body = paint(
        width,
        lambda draw: draw.rounded_rectangle(
            (0, 0, width - 1, height - 1), corner, fill=1 if solid else None, outline=1
        ),
    )
    if face is None:
        return body
    if height <= SMALL.height:  # too small for pips, and a frame would run into the figures
        return (body if solid else 0) ^ _numeral(width, height, str(face), widest)
    if isinstance(face, int):
        return body ^ _pips(height, face)
    return body ^ _numeral(width, height, face, widest)


def _caption(width: int, height: int, caption: str) -> Sprite:
    lines = wrap(caption, width - 4) if caption else ()
    top = (height - len(lines) * SMALL.height) // 2
    return sum(
        moved(lettering(line, SMALL), (width - measure(line)) // 2, top + n * SMALL.height)
        for n, line in enumerate(lines)
    )


def _crack(width: int, height: int) -> Sprite:
    """It runs down one side, clear of a lone pip."""
    bends = [(width * x // 10, height * y // 5) for y, x in enumerate((6, 8, 7, 9, 7, 8))]
    return paint(width, lambda draw: draw.line(bends, 1, 2))


def _pip_width(side: int) -> int:
    if side < 12:
        return 1
    return 2 if side < 17 else side // 5


def _pip_margin(side: int) -> int:
    return 2 if side < 14 else max(3, side // 7)


def _pips(side: int, face: int) -> Sprite:
    across, margin = _pip_width(side), _pip_margin(side)
    pip = block(across, across)
    if across > 3:
        corners = (0, 0, across - 1, across - 1)
        pip = paint(across, lambda draw: draw.rounded_rectangle(corners, across // 4, 1))
    places = (margin, (side - across) // 2, side - margin - across)
    return sum(moved(pip, places[spot % 3], places[spot // 3]) for spot in _PIPS[face - 1])


def _numeral(width: int, height: int, face: str, widest: str) -> Sprite:
    """In the largest font that leaves a margin, or else the smallest."""
    fitting = (
        (font, top, tall)
        for font, top, tall in _NUMERALS
        if tall + 4 <= height and max(measure(face, font), measure(widest, font)) + 4 <= width
    )
    font, top, tall = next(fitting, _NUMERALS[-1])
    x, y = (width - measure(face, font)) // 2, (height - tall) // 2 - top
    return moved(lettering(face, font), x, y)
