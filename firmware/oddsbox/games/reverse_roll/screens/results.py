"""The picture of a verdict: the dice, what they mean, and how that came about."""

from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, largest, measure
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture

_DIE_HEIGHT, _DIE_WIDTH = 22, 17
_NARROWER = _DIE_WIDTH - _DIE_HEIGHT
_MARKS = {"dead": "FALLS", "dying": "LAST BOX"}


def dice(verdict: Verdict) -> Picture:
    """The units die is the light one, as it decides."""
    return tuple(
        Die(n * (_DIE_WIDTH + 1), TOP + 1, _DIE_HEIGHT, str(face.value), n == 1, _NARROWER)
        for n, face in enumerate(verdict.roll.faces)
    )


def mark(verdict: Verdict) -> Picture:
    """What stands in place of the tracks of a sheet that has no HP left."""
    words = _MARKS.get(verdict.harm.state) if verdict.harm else None
    return (layout.banner(0, words, WIDTH - 6 - measure(words)),) if words else ()


def body(verdict: Verdict) -> Picture:
    headline, (first, *second) = verdict.headline.upper(), verdict.working
    font = largest(headline, WIDTH - BESIDE, BOLD, BODY)
    # Where the working has two lines of its own, a long name cannot push the second one out.
    y = TOP + 3 * LINE
    working = layout.line(y, first) + layout.line(y + LINE, *second) if second else ()
    return (
        *dice(verdict),
        Label(BESIDE, TOP + 1 + (BOLD.height - font.height) // 2, WIDTH - BESIDE, headline, font),
        *layout.line(TOP + 1 + BOLD.height, verdict.remark, x=BESIDE),
        *(working or layout.paragraph(y, first)),
    )
