"""A picture as pixels, and as words."""

from functools import lru_cache

from oddsbox.frames import PAGES, WIDTH, Frame, from_columns
from oddsbox.ui.drawing.shapes import Picture, Shape
from oddsbox.ui.drawing.sprites import Sprite, moved

_SAME_LINE = 2


def render(picture: Picture) -> Frame:
    ink = 0
    for shape in picture:
        ink |= _placed(shape)
    return from_columns(ink.to_bytes(WIDTH * PAGES, "little"))


def read(picture: Picture) -> str:
    """The picture's words in the order that they were drawn, with a line for each height."""
    text, height = "", 0
    for shape in picture:
        if shape.words:
            text += ("  " if abs(shape.y - height) <= _SAME_LINE else "\n") + shape.words
            height = shape.y
    return text.lstrip().replace("\xa0", " ")


@lru_cache(maxsize=1024)
def _placed(shape: Shape) -> Sprite:
    return moved(shape.ink(), shape.x, shape.y)
