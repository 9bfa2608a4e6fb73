"""A throw's total, its band if it has one, and its dice."""

from oddsbox.core.summary import Face
from oddsbox.frames import WIDTH
from oddsbox.games.tray.screens.next_roll import Context
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import FIGURES, measure
from oddsbox.ui.drawing.layout import BIG_DIE, FOOTER, TOP
from oddsbox.ui.drawing.shapes import Die, Picture
from oddsbox.ui.result import ResultScreen

_TOTAL = 44  # the width reserved for the total
_LEFT = _TOTAL + 3
_REST = 30  # the width of "+1000", for dice that do not fit
_SIDES = (17, 11, 8)  # of a die, from the largest. The smallest has no room for a frame


class Result(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        verdict = self.pages[0]
        roll = verdict.roll
        if not roll.score.lstrip("-").isdecimal():  # a toss
            return *self.header(ctx), Die(12, TOP + 2, BIG_DIE, roll.score.upper(), True, 69)
        total = Die(0, TOP + 2, BIG_DIE, roll.score, solid=True, wider=_TOTAL - BIG_DIE)
        if verdict.favours != "neither":
            headline = layout.headline(verdict, WIDTH - _LEFT)
            return *self.header(ctx), total, headline, *_dice(roll.faces, TOP + FIGURES.height + 2)
        is_just_the_die = [str(face.value) for face in roll.faces] == [roll.score]
        return *self.header(ctx), total, *(() if is_just_the_die else _dice(roll.faces, TOP))


def _dice(faces: tuple[Face, ...], top: int) -> Picture:
    """As large as they all fit. Those that count are light, unless all do."""
    labels = [layout.label(face) for face in faces]
    widest = max(measure(str(label)) for label in labels)
    for side in _SIDES:
        width = max(side, widest + (1 if side == _SIDES[-1] else 3))
        across, rows = (WIDTH - _LEFT + 1) // (width + 1), (FOOTER - top) // (side + 1)
        if len(faces) <= across * rows:
            break
    are_counted, are_sifted = any(f.successes for f in faces), not all(f.kept for f in faces)
    places = [
        (_LEFT + n % across * (width + 1), top + n // across * (side + 1))
        for n in range(across * rows)
    ]
    room = len(faces) if len(faces) <= len(places) else len(places) - _REST // width - 1
    dice = tuple(
        Die(
            *place,
            side,
            label if side == _SIDES[0] and width == side else str(label),
            solid=face.successes > 0 if are_counted else face.kept and are_sifted,
            wider=width - side,
            struck=not face.kept,
        )
        for place, face, label in zip(places[:room], faces, labels, strict=False)
    )
    if room == len(faces):
        return dice
    return *dice, *layout.line(places[room][1], "", f"+{len(faces) - room}", x=places[room][0])
