"""The picture of a verdict, on the play screen's grid: the dice stand where the TN stood."""

from collections.abc import Callable, Sequence

from oddsbox.core.summary import Face
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.screens import next_roll, upcoming
from oddsbox.games.reverse_roll.screens.next_roll import Context
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import fit, measure, wrap
from oddsbox.ui.drawing.layout import BIG_DIE, DICE_TOP, GAP, LINE, ROWS
from oddsbox.ui.drawing.shapes import Die, Picture
from oddsbox.ui.lists import name_line

_WIDE, _ANSWER = 22, 14  # the width of a large die, and the side of a small one
BESIDE = 2 * _WIDE + 4  # the first column to the right of the pair


def dice(faces: Sequence[Face]) -> Picture:
    """The units die is the light one, as it decides."""
    units, wider = len(faces) - 1, _WIDE - BIG_DIE
    return tuple(
        Die(n * (_WIDE + 1), DICE_TOP, BIG_DIE, str(face.value), n == units, wider)
        for n, face in enumerate(faces)
    )


def answering_dice(faces: Sequence[Face]) -> Picture:
    """A parry's or the armour's, beside the blow that they answer."""
    return tuple(
        Die(BESIDE + n * (_ANSWER + 1), ROWS[0] + 1, _ANSWER, str(face.value), n == len(faces) - 1)
        for n, face in enumerate(faces)
    )


def header(ctx: Context, verdict: Verdict, named: Callable[[str], Sheet | None]) -> Picture:
    """Who did what, and the tracks of whoever it befell."""
    roll, table = verdict.roll, ctx.table
    if not (opponent := named(verdict.opponent)):
        own = ctx.tracks(roller) if (roller := named(roll.who)) else ()
        return (
            *layout.beside(0, roll.who, layout.tracks(0, own)),
            *layout.roll_line(verdict.caption, roll.number, unsaved=ctx.unsaved),
        )
    deed = f"{fit(roll.who, 40)}: {verdict.caption}"
    victim = name_line(ctx, opponent, LINE)
    if opponent.dead or (verdict.harm and not table.hp(opponent)):
        victim = layout.badged(LINE, opponent.name, "FALLS" if opponent.dead else "LAST BOX")
    return *layout.roll_line(deed, roll.number, unsaved=ctx.unsaved, y=0), *victim


def body(verdict: Verdict, answer: Sequence[Face], aside: str) -> Picture:
    """The dice, the headline and the remark. The `aside` follows where it fits whole."""
    x = BESIDE + len(answer) * (_ANSWER + 1) + (2 if answer else 0)
    first, *more = wrap(verdict.remark, WIDTH - x)
    rest = " ".join(more)
    if measure(rest) + (GAP if rest else 0) + measure(aside) > WIDTH - x:
        aside = ""
    return (
        *answering_dice(answer),
        *dice(verdict.roll.faces),
        *layout.headline(verdict, WIDTH - BESIDE),
        *layout.line(ROWS[0], first, x=x),
        *layout.line(ROWS[1], rest or aside, rest and aside, x=x),
    )


def next_turn(ctx: Context) -> Picture:
    if not (declaration := next_roll.declared(ctx)):
        return ()
    return layout.next_turn(upcoming.turn_words(ctx.table, *declaration))
