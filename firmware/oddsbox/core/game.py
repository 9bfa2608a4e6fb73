"""All that the rest of the box knows about a game."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field, Flag, Text, Values
from oddsbox.core.summary import OddsTable, Summary, Track
from oddsbox.core.table import LONGEST_NAME, AnyTable, Event, Kind, Sheet

T = TypeVar("T", bound=AnyTable)
S = TypeVar("S", bound=Sheet)

NAME = Text(key="name", required=True, longest=LONGEST_NAME)
_WHEREABOUTS = (Flag(key="offstage", label="Off stage"), Flag(key="dead", role="starting"))


class Game(ABC, Generic[T, S]):
    id: str
    title: str
    table_type: type[T]
    sheet_type: type[S]
    house_fields: tuple[Field, ...] = ()
    sheet_fields: tuple[Field, ...] = ()
    """The game's own. With none, the game has no party, and no table files."""
    foe_field: str = ""
    """The one number that the box asks for when it makes a new foe."""

    def fields(self, kind: Kind) -> tuple[Field, ...]:
        every = (NAME, *self.sheet_fields, *_WHEREABOUTS)
        return tuple(field for field in every if field.only in (None, kind))

    @abstractmethod
    def summarise(self, record: Event) -> Summary:
        """Put a `roll` or `fix` record into words."""

    @abstractmethod
    def replay(self, record: Event, dice: Dice) -> Event:
        """The facts that these dice give for the inputs in a `roll` record."""

    @abstractmethod
    def odds(self, table: T) -> tuple[OddsTable, ...]:
        """The game's exact odds, under this table's house rules."""

    def check(self, table: T) -> None:
        """Raise `BadInput` where fields that are each valid disagree with one another."""

    def blank(self, kind: Kind) -> Values:
        """What a new sheet starts with, where that differs between the kinds."""
        return {}

    def invent(self, dice: Dice) -> Values:
        """The fields of a random character, but for the name."""
        return {}

    def tracks(self, table: T, sheet: S) -> tuple[Track, ...]:
        return ()

    def status(self, table: T, sheet: S) -> Values:
        """What play has made of a sheet, as `oddsbox party` gives it."""
        return {}

    def fallback(self, table: T, sheet: S, key: str) -> Any:
        """The value in force for a field that the sheet leaves unset."""
        return None


AnyGame = Game[Any, Any]
