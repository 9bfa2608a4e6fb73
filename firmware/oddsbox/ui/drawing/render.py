"""A picture as pixels, and as words."""

from functools import lru_cache
from itertools import groupby

from oddsbox.frames import PAGES, WIDTH, Frame, from_columns
from oddsbox.ui.drawing.shapes import Picture, Shape
from oddsbox.ui.drawing.sprites import Sprite, moved


def render(picture: Picture) -> Frame:
    ink = 0
    for shape in picture:
        ink |= _placed(shape)
    return from_columns(ink.to_bytes(WIDTH * PAGES, "little"))


def read(picture: Picture) -> str:
    """The picture's words in the order that they were drawn, with a line for each height."""
    spoken = [shape for shape in picture if shape.words]
    lines = groupby(spoken, key=lambda shape: shape.y)
    return "\n".join("  ".join(shape.words for shape in line) for _, line in lines)


@lru_cache(maxsize=1024)
def _placed(shape: Shape) -> Sprite:
    return moved(shape.ink(), shape.x, shape.y)
