"""The list from which the next roller is chosen."""

from itertools import pairwise

from oddsbox.core.table import Sheet
from oddsbox.core.turns import FightingTable, GiveTurn
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import sheet_item, sheet_list
from oddsbox.ui.moves import Do, Move, Moves
from oddsbox.ui.screen import Context, GameContext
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


def who_acts(ctx: Context, rows: list[Item], start: int) -> Menu:
    """For a game with fights, which has its own idea of who is likeliest."""
    title = f"Round {ctx.table.round}: who acts?" if ctx.table.round else "Who rolls?"
    return Menu(title, rows or [Item("Nobody is left")], start=start, public=True)


def turn_item(ctx: GameContext[FightingTable[Sheet], object], sheet: Sheet, *then: Move) -> Item:
    """The row that gives a sheet the turn. In a fight, it says whether they have had theirs."""
    note = ""
    if sheet is ctx.table.due:
        note = "Is due now"
    elif fight := ctx.table.fight:
        note = "Has acted" if sheet.id in fight.acted else "Yet to act"
    return sheet_item(ctx, sheet, (Do(GiveTurn(sheet.id)), *then), note)
