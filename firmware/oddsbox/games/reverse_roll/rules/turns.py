"""What Reverse Roll adds to the turn order: reactions, and changing sides."""

from collections.abc import Sequence
from typing import Self

from oddsbox.core.table import Kind, Sheet
from oddsbox.core.turns import Turns
from oddsbox.values import replace

_OTHER_SIDE: dict[Kind, Kind] = {"character": "creature", "creature": "character"}


class Fight(Turns, frozen=True, kw_only=True):
    provoked: tuple[int, ...] = ()
    """Those whom the last action was upon, and who may still react to it."""
    owing: tuple[int, ...] = ()  # those who have reacted, and will forgo their next action
    turncoats: tuple[int, ...] = ()  # those who fight on the side of the other kind

    def side(self, sheet: Sheet) -> Kind:
        return _OTHER_SIDE[sheet.kind] if sheet.id in self.turncoats else sheet.kind

    def after_reaction(self, sheet: Sheet) -> Self:
        return replace(self, owing=(*self.owing, sheet.id), provoked=_without(self.provoked, sheet))

    def after_changing_sides(self, sheet: Sheet) -> Self:
        if sheet.id in self.turncoats:
            return replace(self, turncoats=_without(self.turncoats, sheet))
        return replace(self, turncoats=(*self.turncoats, sheet.id))

    def settled(self, fighters: Sequence[Sheet]) -> tuple[Self, list[Sheet]]:
        """The fight at the next turn that someone will take, and who forgoes one on the way."""
        fight, forgoing = self.in_round(fighters), []
        while (due := fight.next_up(fighters)) and due.id in fight.owing:
            fight = replace(fight.after_turn(due), owing=_without(fight.owing, due))
            fight = fight.in_round(fighters)
            forgoing.append(due)
        return fight, forgoing


def _without(ids: tuple[int, ...], sheet: Sheet) -> tuple[int, ...]:
    return tuple(each for each in ids if each != sheet.id)
