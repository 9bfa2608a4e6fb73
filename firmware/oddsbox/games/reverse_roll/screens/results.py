"""The picture of a verdict, on the play screen's grid: the dice stand where the TN stood."""

from collections.abc import Callable
from itertools import chain

from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.screens import next_roll, upcoming
from oddsbox.games.reverse_roll.screens.next_roll import Context
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Picture

_DIE = 15
_ROWS = (TOP + 2 * LINE, TOP + 3 * LINE, TOP + 4 * LINE)


def dice(verdict: Verdict, side: int = _DIE, width: int = _DIE) -> Picture:
    """The units die is the light one, as it decides."""
    top = TOP + 1 if side > _DIE else TOP
    return tuple(
        Die(n * (width + 1), top, side, str(face.value), n == 1, width - side)
        for n, face in enumerate(verdict.roll.faces)
    )


def draw(
    ctx: Context, verdict: Verdict, named: Callable[[str], Sheet | None], hint: str
) -> Picture:
    """Who did what to whom, the dice, the headline and the victim's tracks."""
    table, roller, opponent = ctx.table, named(verdict.roll.who), named(verdict.opponent)
    own = ctx.game.tracks(table, roller) if roller and not opponent else ()
    shapes = (
        *layout.beside(0, verdict.roll.who, layout.tracks(0, own)),
        *layout.roll_line(verdict.caption, verdict.roll.number, unsaved=ctx.unsaved),
        *dice(verdict),
        layout.headline(verdict, WIDTH - 2 * (_DIE + 2)),
        *layout.line(_ROWS[0], verdict.remark, hint),
    )
    if opponent is None:  # a test's working is short
        return *shapes, *chain(*map(layout.line, _ROWS[1:], verdict.working))
    state = layout.tracks(_ROWS[1], ctx.game.tracks(table, opponent))
    if opponent.dead or (verdict.harm and not table.hp(opponent)):
        state = (layout.badge(_ROWS[1], "FALLS" if opponent.dead else "LAST BOX"),)
    return *shapes, *layout.beside(_ROWS[1], opponent.name, state)


def next_turn(ctx: Context) -> Picture:
    """It has the row that a blow's picture leaves free."""
    if not (declaration := next_roll.declared(ctx)):
        return ()
    words = upcoming.turn_words(ctx.table, *declaration)
    return layout.beside(_ROWS[2], words, (layout.badge(_ROWS[2], "next"),))
