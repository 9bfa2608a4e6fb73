"""`Start fight` and `End fight`, for any game that has turns."""

from functools import partial

from oddsbox.core.table import Sheet
from oddsbox.core.turns import SIDES, FightingTable, Turns, end_fight, start_fight
from oddsbox.ui.lists import show
from oddsbox.ui.moves import HOME, Stage, done
from oddsbox.ui.screen import Item, Menu


def start_or_end(table: FightingTable[Sheet]) -> Item:
    if table.fight:
        return Item("End fight", done(end_fight, Stage(), HOME))
    sides = [
        Item(name, done(partial(start_fight, first=side), Stage(), HOME))
        for side, name in SIDES.items()
    ]
    asking = show(lambda _: Menu("Start fight", sides, "Who declared first?", public=True))
    return Item("Start fight", (asking,), "Keep track of turns")


def turn_note(turn: Turns, due: Sheet | None, sheet: Sheet) -> str:
    if sheet is due:
        return "Is due now"
    return "Has acted" if sheet.id in turn.acted else "Yet to act"
