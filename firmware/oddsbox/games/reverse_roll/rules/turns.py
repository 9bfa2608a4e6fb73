"""Whose turn it is. It is worked out from who is in play now, so anyone may come or go."""

from collections.abc import Sequence
from typing import Self

from oddsbox.core.table import Kind
from oddsbox.games.reverse_roll.rules.d100 import Packed
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.values import replace


def other(side: Kind) -> Kind:
    return "creature" if side == "character" else "character"


class Fight(Packed, frozen=True, kw_only=True):
    foes_first: bool = False
    foes_next: bool = False
    round: int = 1
    acted: tuple[int, ...] = ()  # this round
    provoked: tuple[int, ...] = ()
    """Those whom the last action was upon, and who may still react to it."""
    owing: tuple[int, ...] = ()  # those who have reacted, and will forgo their next action
    turncoats: tuple[int, ...] = ()  # those who fight on the side of the other kind

    def side(self, sheet: Sheet) -> Kind:
        return other(sheet.kind) if sheet.id in self.turncoats else sheet.kind

    def next_up(self, fighters: Sequence[Sheet]) -> Sheet | None:
        """When one side has run out, the other finishes the round."""
        waiting = [sheet for sheet in fighters if sheet.id not in self.acted]
        return min(
            waiting, key=lambda s: (self.side(s) == "creature") != self.foes_next, default=None
        )

    def after_turn(self, sheet: Sheet) -> Self:
        if sheet.id in self.acted:  # an extra action, by the referee's leave, takes nobody's turn
            return self
        return replace(
            self, acted=(*self.acted, sheet.id), foes_next=self.side(sheet) == "character"
        )

    def after_reaction(self, sheet: Sheet) -> Self:
        return replace(self, owing=(*self.owing, sheet.id), provoked=_without(self.provoked, sheet))

    def after_changing_sides(self, sheet: Sheet) -> Self:
        stays = sheet.id not in self.turncoats
        return replace(self, turncoats=(*_without(self.turncoats, sheet), *[sheet.id] * stays))

    def settled(self, fighters: Sequence[Sheet]) -> tuple[Self, list[Sheet]]:
        """The fight at the next turn that someone will take, and who forgoes one on the way."""
        fight, forgoing = self, []
        while fighters:
            due = fight.next_up(fighters)
            if due is None:
                fight = replace(fight, round=fight.round + 1, acted=(), foes_next=fight.foes_first)
            elif due.id in fight.owing:
                fight = replace(fight.after_turn(due), owing=_without(fight.owing, due))
                forgoing.append(due)
            else:
                break
        return fight, forgoing


def _without(ids: tuple[int, ...], sheet: Sheet) -> tuple[int, ...]:
    return tuple(each for each in ids if each != sheet.id)
