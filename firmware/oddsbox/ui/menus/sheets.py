"""Reading sheets, to see which traits and props apply to a roll."""

from functools import partial

from oddsbox.core import party
from oddsbox.core.table import Sheet
from oddsbox.ui.controls import Key
from oddsbox.ui.lists import TextPages
from oddsbox.ui.moves import BACK, Moves, Say
from oddsbox.ui.screen import Context, Later, Push
from oddsbox.values import replace


def opening(ctx: Context) -> Moves:
    """The roller's sheet; then the opponent's, the other foes' and the other characters'."""
    table, awaited = ctx.table, ctx.screens.preview(ctx)
    first = (awaited.roller, *awaited.opponents) if awaited else ()
    order = [*map(table.in_play, first), *table.foes, *table.characters]
    ids = tuple(dict.fromkeys(sheet.id for sheet in order if sheet and sheet.kind != "roll"))
    return (read(*ids) if ids else Say("Nobody is in play"),)


def read(*ids: int) -> Later[Context]:
    """The move that shows the first of these sheets. ROLL turns to the next."""
    return Later(partial(_read, ids=ids))


def _read(ctx: Context, *, ids: tuple[int, ...]) -> Moves:
    sheet: Sheet = ctx.table.sheets[ids[0]]
    lines = [f"{f.title}: " + "\n".join(f.in_lines(v)) for f, v in party.stated(ctx.game, sheet)]
    reader = TextPages(sheet.name, "\n".join([*lines, *ctx.screens.facts(ctx, sheet)]))
    if len(ids) > 1:
        turn = Key("next", (BACK, read(*ids[1:], ids[0])))
        reader = replace(reader, note=f"next: {ctx.table.sheets[ids[1]].name}", ok=turn)
    return (Push(reader),)
