"""`Start fight` and `End fight`, for any game that has turns."""

from oddsbox.core.table import Sheet
from oddsbox.core.turns import SIDES, EndFight, FightingTable, StartFight
from oddsbox.ui.offers import Choices, Offer


def start_or_end(table: FightingTable[Sheet], own_start: Offer | None = None) -> Offer:
    if table.fight:
        return Offer("End fight", EndFight())
    sides = [Offer(name, StartFight(side)) for side, name in SIDES.items()]
    asking = Choices("Start fight", lambda: sides, "Who declared first?", public=True)
    return own_start or Offer("Start fight", asking, "Keep track of turns")
