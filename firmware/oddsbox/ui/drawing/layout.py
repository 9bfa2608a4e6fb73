"""The parts that most screens share.

Two-colour panels have a gap under row 15, so the header is two lines above it. Lines of small text
sit on multiples of eight rows, where changing one costs a single page of the chip's memory.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from oddsbox.core.summary import Face, Track
from oddsbox.core.text import percent
from oddsbox.frames import WIDTH
from oddsbox.ui.drawing.font import BODY, FIGURES, SMALL, Font, fit, measure, wrap
from oddsbox.ui.drawing.shapes import Boxes, Die, Gauge, Label, Picture, Shape

LINE = 8
TOP = 16  # the first row under the header
FOOTER = 56
GAP = 4
BIG_DIE = 35
BESIDE = BIG_DIE + 4  # the first column to the right of a result's large die
CHANCE = 42  # the width reserved for the chance of success

_MOST_DRAWN_BOXES = 8


def line(y: int, left: str, right: str = "", *, x: int = 0, font: Font = SMALL) -> Picture:
    """Text against each margin. The left gives way."""
    shapes: Picture = ()
    if right:
        width = measure(fit(right, (WIDTH - x) * 2 // 3 if left else WIDTH - x))
        shapes = (Label(WIDTH - width, y + (font.height - LINE) // 2, width, right),)
    return beside(y, left, shapes, x=x, font=font)


def beside(y: int, text: str, shapes: Picture, *, x: int = 0, font: Font = SMALL) -> Picture:
    """Text in whatever room the shapes leave on its right."""
    edge = min((shape.x - GAP for shape in shapes), default=WIDTH)
    return (Label(x, y, edge - x, text, font), *shapes) if text else shapes


def centred(y: int, text: str, font: Font = SMALL) -> Label:
    return Label(0, y, WIDTH, text, font, "centre")


def banner(y: int, text: str, x: int = 0) -> Label:
    return Label(x, y, WIDTH - x, text, SMALL, "centre", lit=WIDTH - x)


def paragraph(
    y: int, text: str, *, x: int = 0, font: Font = SMALL, bottom: int = FOOTER
) -> Picture:
    """Wrapped text. The last line takes whatever is left, and so ends in an ellipsis."""
    lines, room = wrap(text, WIDTH - x, font), (bottom - y) // font.height
    lines = (*lines[: room - 1], " ".join(lines[room - 1 :]))
    return tuple(
        Label(x, y + number * font.height, WIDTH - x, words, font)
        for number, words in enumerate(lines)
        if words
    )


def tracks(y: int, shown: Sequence[Track]) -> Picture:
    """A sheet's tracks against the right margin, in at most half the width."""
    if len(shown) != 1:
        left = " ".join(f"{t.label} {t.boxes - t.crossed}/{t.boxes}" for t in shown)
        return line(y, "", left)
    crossed, boxes = shown[0].crossed, shown[0].boxes
    if boxes <= _MOST_DRAWN_BOXES:
        return (Boxes(WIDTH + 1 - boxes * 8, y, crossed, boxes),)
    count, gauge = f"{crossed}/{boxes}", Gauge(WIDTH - 32, y, 32, 7, crossed / boxes)
    return (Label(gauge.x - 2 - measure(count), y, measure(count), count), gauge)


def chance(odds: Fraction) -> Label:
    return Label(WIDTH - CHANCE, TOP, CHANCE, percent(odds), FIGURES, "right")


def waiting_dice(count: int, *, solid: bool = False) -> Picture:
    """Up to twenty dice not yet thrown, to the left of the chance."""
    side, across = (13, 6) if count <= 6 else (7, 10)
    return tuple(
        Die(n % across * (side + 1), TOP + (count <= 6) + n // across * 8, side, None, solid)
        for n in range(count)
    )


def label(face: Face) -> int | str:
    """A d6 has pips, a coin has sides, and the rest have numbers."""
    if face.sides == 2:
        return "H" if face.value == 1 else "T"
    return face.value if face.sides == 6 else str(face.value)


def big_die(face: Face) -> Die:
    return Die(0, TOP + 2, BIG_DIE, label(face), solid=True)


def small_dice(y: int, faces: Sequence[Face], *, roomy: bool = False) -> Picture:
    """d6s beside the large die, in 9 rows or a roomy 19. If they do not fit, faces are counted."""
    for side in (15, 13, 9) if roomy else (9,):
        if len(faces) * (side + 1) <= WIDTH + 1 - BESIDE:
            return tuple(
                Die(BESIDE + n * (side + 1), y, side, face.value, face.kept)
                for n, face in enumerate(faces)
            )
    shapes: list[Shape] = []
    counts = Counter(face.value for face in faces)
    x = BESIDE
    for place, (value, count) in enumerate(counts.items()):
        if roomy:  # three to a row, as "die times count"
            x, row = BESIDE + place % 3 * 30, y + place // 3 * 10
            shapes += (Die(x, row, 9, value, solid=True), Label(x + 11, row + 1, 18, f"×{count}"))
        else:
            width = measure(str(count))
            shapes += (Label(x, y, width, str(count)), Die(x + width + 1, y, 7, value, solid=True))
            x += width + 10
    return tuple(shapes)


def roll_line(text: str, number: int, *, unsaved: bool) -> Picture:
    """The header's second line on a result: the number shows that a like result is a new roll."""
    if not unsaved:
        return line(LINE, text, f"#{number}")
    mark = f"#{number} not saved"
    return beside(LINE, text, (banner(LINE, mark, WIDTH - 4 - measure(mark)),))


def message(title: str, text: str) -> Picture:
    return (*line(0, title), *paragraph(TOP + 4, text, font=BODY))
