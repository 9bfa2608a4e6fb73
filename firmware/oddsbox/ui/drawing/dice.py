"""Where thrown dice lie. That goes by their number and sides, so it gives no result away."""

from collections.abc import Sequence

from oddsbox.core.summary import Face
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import HUGE, measure
from oddsbox.ui.drawing.layout import BIG_DIE, DICE_TOP, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture

PAIR = 2 * BIG_DIE + 1  # the width of two large dice
_SIDES = (BIG_DIE, 25, 23, 19, 17, 15, 14, 11, 9, LINE)  # the last has no room for a frame


def thrown(faces: Sequence[Face], width: int = PAIR) -> Picture:
    """At the left of a result. A die by itself is as wide as the largest figures need."""
    if len(faces) != 1:
        return spread(faces, 0, width, BIG_DIE + 2, strikes=True)
    wider = max(0, measure(_widest(faces), HUGE) + 6 - BIG_DIE)
    return (Die(0, DICE_TOP, BIG_DIE, layout.label(faces[0]), True, min(wider, width - BIG_DIE)),)


def spread(
    faces: Sequence[Face], x: int, width: int, height: int, *, strikes: bool = False
) -> Picture:
    """As large as they all fit, and light if they count. Any that do not fit are counted.

    With `strikes`, those that were dropped are struck through.
    """
    widest = _widest(faces)
    room = measure(widest)
    has_pips = all(isinstance(layout.label(face), int) for face in faces)
    for side in _SIDES:
        is_bare = side == LINE
        wide, tall = (room + 2, side) if is_bare else (side, side + 1)
        across, rows = (width + 1) // (wide + 1), height // tall
        is_legible = has_pips or side >= max(11, room + 4)
        if is_legible and len(faces) <= across * rows:
            break
    top = TOP if is_bare else DICE_TOP
    places = [(x + n % across * (wide + 1), top + n // across * tall) for n in range(across * rows)]
    are_counted = any(face.successes for face in faces)
    is_lit = [face.successes > 0 if are_counted else face.kept for face in faces]
    if is_bare and all(is_lit):  # figures this small read better light on dark
        is_lit = [False] * len(faces)
    if len(faces) > len(places):
        del places[-(measure(f"+{len(faces)}") // (wide + 1) + 1) :]
    dice = tuple(
        Die(*place, side, layout.label(face), lit, wide - side, strikes and not face.kept, widest)
        for place, face, lit in zip(places, faces, is_lit, strict=False)
    )
    if len(dice) == len(faces):
        return dice
    rest = f"+{len(faces) - len(dice)}"
    return *dice, Label(x + width - measure(rest), top + (rows - 1) * tall, measure(rest), rest)


def _widest(faces: Sequence[Face]) -> str:
    """Of all that they could show. Pips count as one figure."""
    highest = (Face(face.sides, face.lowest + face.sides - 1) for face in faces if not face.is_fate)
    labels = [str(layout.label(face)) for face in (*highest, *faces)]
    return max(labels, key=measure, default="")
