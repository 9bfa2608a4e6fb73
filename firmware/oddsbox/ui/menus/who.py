"""The list of characters from which the next roller is chosen."""

from itertools import pairwise

from oddsbox.core.turns import GiveTurn
from oddsbox.ui.controls import Menu
from oddsbox.ui.lists import sheet_list
from oddsbox.ui.moves import Do, Move, Moves
from oddsbox.ui.screen import Context
from oddsbox.values import replace


def who_rolls(ctx: Context, *then: Move) -> Menu:
    """The cursor starts on the character after the one who rolled last."""

    def chosen(who: int) -> Moves:
        return Do(GiveTurn(who)), *then

    characters = ctx.table.characters
    following = dict(pairwise(sheet.id for sheet in characters))
    start = following.get(ctx.table.roller.id, 0) if ctx.table.roller else 0
    menu = sheet_list(ctx, "Who rolls?", characters, chosen, start)
    return replace(menu, public=True)
