"""The order of turns in any game's fight. Anyone may come or go, but a round never goes back."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Self, TypeVar

from oddsbox.core.dice import Dice
from oddsbox.core.events import Note, note
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.table import AnyTable, Change, Kind, S, Sheet, Table, Turn
from oddsbox.errors import Refused
from oddsbox.values import Value, replace

SIDES: dict[Kind, str] = {"character": "Characters", "creature": "Foes"}


class Turns(Value, frozen=True, kw_only=True, array_like=True):
    """Sides alternate, each member acts once a round, and the larger side finishes the round."""

    foes_first: bool = False
    foes_next: bool = False
    round: int = 1
    acted: tuple[int, ...] = ()  # this round

    def side(self, sheet: Sheet) -> Kind:
        return sheet.kind

    def next_up(self, fighters: Sequence[S]) -> S | None:
        waiting = [sheet for sheet in fighters if sheet.id not in self.acted]
        side_due = "creature" if self.foes_next else "character"
        for sheet in waiting:
            if self.side(sheet) == side_due:
                return sheet
        return waiting[0] if waiting else None

    def after_turn(self, sheet: Sheet) -> Self:
        if sheet.id in self.acted:  # an extra action, by the referee's leave, takes nobody's turn
            return self
        foes_next = self.side(sheet) == "character"
        return replace(self, acted=(*self.acted, sheet.id), foes_next=foes_next)

    def in_round(self, fighters: Sequence[Sheet]) -> Self:
        """In the next round, if everyone has acted in this one."""
        if fighters and self.next_up(fighters) is None:
            return replace(self, round=self.round + 1, acted=(), foes_next=self.foes_first)
        return self


Order = TypeVar("Order", bound=Turns)


class FightingTable(Table[S], frozen=True, kw_only=True):
    """The table of a game that has fights. The order is offered, and never enforced."""

    fight: Turns | None = None

    @property
    def fighters(self) -> list[S]:
        return [*self.characters, *self.foes]

    @property
    def due(self) -> S | None:
        return self.fight.next_up(self.fighters) if self.fight else None

    @property
    def roller(self) -> S | None:
        return self.chosen or self.due or super().roller

    @property
    def round(self) -> int | None:
        return self.fight.round if self.fight else None

    def enemies(self, sheet: Sheet) -> list[S]:
        side = (self.fight or Turns()).side
        return [other for other in self.fighters if side(other) != side(sheet)]

    def check_a_fight_can_start(self) -> None:
        if self.fight:
            raise Refused("A fight is running")
        if len(self.fighters) < 2:
            raise Refused("Add a foe first")

    def with_fight(self, turns: Turns | None) -> Self:
        """With a fight begun or ended. A game adds whatever else that means."""
        return replace(self, fight=turns).with_turn(None)

    def after_acting(self, who: int) -> Self:
        return self.with_turn(None) if self.fight else self.given_to(who)

    def settled(self) -> tuple[Self, tuple[Note, ...]]:
        fight = self.fight and self.fight.in_round(self.fighters)
        return self if fight is self.fight else replace(self, fight=fight), ()

    def rewound(self, earlier: Order | None, involved: Collection[int | None]) -> Order | None:
        """The order before a roll that is being fixed, given those whose turns it bore on.

        If its round is over, whoever has come on since has no turn in that one.
        """
        if not (earlier and self.fight and self.fight.round > earlier.round):
            return earlier
        late = (s.id for s in self.fighters if s.id not in (*earlier.acted, *involved))
        return replace(earlier, acted=(*earlier.acted, *late))


def least_engaged(enemies: Sequence[S], targets: Iterable[int | None]) -> S:
    """The first of those whom the fewest are fighting, given each ally's target."""
    engaged = Counter(targets)
    return min(enemies, key=lambda enemy: engaged[enemy.id])


class GiveTurn(Command[AnyTable], frozen=True):
    who: int

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        return Change(table.given_to(table.acting(self.who).id))


class ChooseRoller(Command[AnyTable], frozen=True):
    """Even a foe, for whose turn a character might otherwise roll."""

    who: int

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        return Change(table.with_turn(Turn(actor=table.acting(self.who).id, roller=self.who)))


class PutDown(GiveTurn, frozen=True):
    """Give up the pool that is being built, so that another player can pick up the dice."""


class _OnThePanel(Command[AnyTable], frozen=True):
    """It changes nothing that is saved."""

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        return Change(table)


class SetDial(_OnThePanel, frozen=True):
    dial: int  # its place among the game's `dials`
    to: int


class NextResult(_OnThePanel, frozen=True):
    """Turn to the next target of a roll that had several."""


class SetTurn(Command[AnyTable], frozen=True):
    """Put back a turn that the box itself has made. It is unchecked, so no page may send it."""

    turn: Turn | None

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        return Change(table.with_turn(self.turn))


class StartFight(Command[FightingTable[Sheet]], frozen=True):
    first: Kind

    def run(self, game: AnyGame, table: FightingTable[Sheet], dice: Dice) -> Change:
        table.check_a_fight_can_start()
        turns = Turns(foes_first=self.first == "creature", foes_next=self.first == "creature")
        event = note("fight", f"{SIDES[self.first]} act first", running=True, first=self.first)
        return Change(table.with_fight(turns), (event,), "new fight")


class EndFight(Command[FightingTable[Sheet]], frozen=True):
    def run(self, game: AnyGame, table: FightingTable[Sheet], dice: Dice) -> Change:
        if not table.fight:
            raise Refused("No fight is running")
        event = note("fight", "The fight is over", running=False)
        return Change(table.with_fight(None), (event,), "end of fight")
