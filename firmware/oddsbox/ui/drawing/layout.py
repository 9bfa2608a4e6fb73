"""The parts that most screens share.

Two-colour panels have a gap under row 15, so the header is two lines above it. Lines of small text
sit on multiples of eight rows, where changing one costs a single page of the chip's memory.
"""

from collections.abc import Sequence
from fractions import Fraction

from oddsbox.core.summary import Face, Track
from oddsbox.core.text import percent
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES, SMALL, Font, fit, largest, measure, wrap
from oddsbox.ui.drawing.shapes import BOX_PITCH, Block, Boxes, Die, Gauge, Label, Picture

LINE = 8
TOP = 16  # the first row under the header
FOOTER = 56
GAP = 4
BIG_DIE = 30
DICE_TOP = TOP + 1
BESIDE = BIG_DIE + 5  # the first column to the right of a result's large die
ROWS = (32, 40, 48)  # the lines under a headline. The last runs under the dice too
CHANCE = 36  # the width reserved for the chance of success

_MOST_DRAWN_BOXES = 8
_TRACKS, _TRACK_LABEL = 88, 48  # the widest that they may be


def line(y: int, left: str, right: str = "", *, x: int = 0, font: Font = SMALL) -> Picture:
    """Text against each margin. The left gives way."""
    shapes: Picture = ()
    if right:
        width = measure(fit(right, (WIDTH - x) * 2 // 3 if left else WIDTH - x))
        shapes = (Label(WIDTH - width, y + (font.height - LINE) // 2, width, right),)
    return beside(y, left, shapes, x=x, font=font)


def beside(y: int, text: str, shapes: Picture, *, x: int = 0, font: Font = SMALL) -> Picture:
    """Text in whatever room the shapes leave on its right."""
    if not text:
        return shapes
    first = min(shapes, key=lambda shape: shape.x, default=None)
    edge = first.x - GAP if first else WIDTH
    # A name's number must not run on into other words, so a rule stands between them.
    is_close = measure(text, font) > edge - x - 2 * GAP
    if isinstance(first, Label) and not first.lit and is_close and text[-1].isdigit():
        return Label(x, y, edge - x - GAP, text, font), Block(edge - 1, first.y, 1, LINE), *shapes
    return Label(x, y, edge - x, text, font), *shapes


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
    """A sheet's tracks against the right margin, as many as leave room for its name."""
    if len(shown) != 1 or shown[0].label:
        counts = [f"{fit(t.label, _TRACK_LABEL)} {t.count}/{t.boxes}" for t in shown]
        while measure(" ".join(counts)) > _TRACKS:
            counts.pop()
        return line(y, "", " ".join(counts))
    crossed, boxes = shown[0].crossed, shown[0].boxes
    if boxes <= _MOST_DRAWN_BOXES:
        return (Boxes(WIDTH + 1 - boxes * BOX_PITCH, y, crossed, boxes),)
    count, gauge = f"{crossed}/{boxes}", Gauge(WIDTH - 32, y, 32, 7, crossed / boxes)
    return (Label(gauge.x - 2 - measure(count), y, measure(count), count), gauge)


def chance(odds: Fraction) -> Label:
    return Label(WIDTH - CHANCE, TOP, CHANCE, percent(odds), FIGURES, "right")


def label(face: Face) -> int | str:
    """A d6 has pips, a coin has sides, and the rest have numbers. A failure has a cross."""
    marks = ("!" if face.exploded else "") + ("×" if face.successes < 0 else "")
    if face.label or marks:
        return f"{face.label or face.value}{marks}"
    if face.sides == 2:
        return "H" if face.value == 1 else "T"
    return face.value if face.sides == 6 else str(face.value)


def big_die(face: Face) -> Die:
    return Die(0, DICE_TOP, BIG_DIE, label(face), solid=True)


def roll_line(text: str, number: int, *, unsaved: bool, y: int = LINE, x: int = 0) -> Picture:
    """Even numbers are dark on light, so that the same result twice still looks new."""
    if not unsaved and number % 2:
        return line(y, text, f"#{number}", x=x)
    return badged(y, text, f"#{number} not saved" if unsaved else f"#{number}", x=x)


def badged(y: int, text: str, badge: str, *, x: int = 0) -> Picture:
    """Text, with a few words dark on light against the right margin."""
    return beside(y, text, (banner(y, badge, WIDTH - 4 - measure(badge)),), x=x)


def next_turn(words: str) -> Picture:
    """Under a result, what ROLL would do now."""
    return badged(ROWS[2], words, "next")


def headline(verdict: Verdict, room: int) -> Picture:
    return large_words(verdict.headline.upper(), room, is_bad=verdict.favours == "opposition")


def large_words(words: str, room: int, *, is_bad: bool) -> Picture:
    """Where the chance was. Bad news is dark on a slab of light, and good news is light on dark."""
    margins = 4 if is_bad else 0
    font = largest(words, room - margins, FIGURES, BOLD, BODY, SMALL)
    first, *rest = wrap(words, room - margins, font)
    lines = (first, " ".join(rest)) if rest else (first,)
    width = min(room, max(measure(line, font) for line in lines) + margins)
    y, lit = TOP + (2 * LINE - len(lines) * font.height) // 2, width if is_bad else 0
    return tuple(
        Label(WIDTH - width, y + n * LINE, width, line, font, "centre", lit)
        for n, line in enumerate(lines)
    )


def message(title: str, text: str) -> Picture:
    return (*line(0, title), *paragraph(TOP + 4, text, font=BODY))
