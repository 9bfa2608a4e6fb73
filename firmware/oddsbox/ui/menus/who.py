"""The list from which the next roller is chosen."""

from collections.abc import Sequence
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


def turn_items(
    ctx: GameContext[FightingTable[Sheet], object], sheets: Sequence[Sheet], *then: Move
) -> list[Item]:
    """The rows that give each sheet the turn. In a fight, they say who has had theirs."""
    fight, due = ctx.table.fight, ctx.table.due

    def note(sheet: Sheet) -> str:
        if sheet.is_down or not fight:
            return "Is down" if sheet.is_down else ""
        if sheet is due:
            return "Is due now"
        return "Has acted" if sheet.id in fight.acted else "Yet to act"

    return [sheet_item(ctx, s, (Do(GiveTurn(s.id)), *then), note(s)) for s in sheets]
