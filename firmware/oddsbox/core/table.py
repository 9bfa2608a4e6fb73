"""A table (one campaign), its sheets, and the changes that commands make to it."""

from collections.abc import Callable
from typing import Any, Generic, Literal, Self, TypeVar

import msgspec
from msgspec import Struct

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Values
from oddsbox.core.luck import Luck
from oddsbox.errors import Refused
from oddsbox.values import Value, replace

MOST_SHEETS = 100
LONGEST_NAME = 60

Kind = Literal["character", "creature"]
KINDS: tuple[Kind, ...] = ("character", "creature")

Event = dict[str, Any]
"""Something that happened: its `type` and its facts. The ledger makes it a record."""


class Sheet(Value, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the sheets of every game have. Each game adds its own fields."""

    id: int
    kind: Kind
    name: str
    dead: bool = False
    offstage: bool = False
    retired: bool = False

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.offstage or self.retired)


class FileSheet(Value, frozen=True, kw_only=True):
    """A sheet as the table's file last gave it."""

    id: int
    kind: Kind
    values: Values
    gone: bool = False


class FileCopy(Value, frozen=True, kw_only=True):
    """The copy of the file last loaded, against which the next is merged."""

    name: str = ""
    house: Values = {}
    sheets: tuple[FileSheet, ...] = ()


class Permanent(Value, frozen=True, kw_only=True):
    """The part of a table that undo never takes back."""

    rolls: int = 0
    last_id: int = 0
    roller: int | None = None
    source: FileCopy | None = None
    luck: Luck = Luck()


S = TypeVar("S", bound=Sheet)


class Table(Value, Generic[S], frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the tables of every game have. Each game gives `house` its type, and adds its state."""

    id: str
    name: str
    game: str
    house: Any = None
    sheets: dict[int, S] = {}
    seats: tuple[int, ...] = ()
    """The sheets' ids, in the order of every list."""
    newest_foe: int | None = None
    permanent: Permanent = msgspec.field(default=Permanent(), name="kept")

    @property
    def seated(self) -> list[S]:
        """Every sheet, the retired too."""
        return [self.sheets[seat] for seat in self.seats]

    @property
    def party(self) -> list[S]:
        return [sheet for sheet in self.seated if not sheet.retired]

    @property
    def characters(self) -> list[S]:
        """The characters who can act."""
        return [sheet for sheet in self.seated if sheet.kind == "character" and sheet.in_play]

    @property
    def foes(self) -> list[S]:
        """The living creatures on stage."""
        return [sheet for sheet in self.seated if sheet.kind == "creature" and sheet.in_play]

    @property
    def roller(self) -> S | None:
        """Whoever was last chosen or, when they cannot act, the first character who can."""
        return self.in_play(self.permanent.roller) or next(iter(self.characters), None)

    def in_play(self, sheet_id: int | None) -> S | None:
        sheet = self.sheets.get(sheet_id or 0)
        return sheet if sheet and sheet.in_play else None

    def acting(self, sheet_id: int | None) -> S:
        """The sheet, which the rules need to be in play."""
        if sheet := self.in_play(sheet_id):
            return sheet
        absent = self.sheets.get(sheet_id or 0)
        raise Refused(f"{absent.name} is out of play" if absent else "Choose someone first")

    def put(self, *sheets: S) -> Self:
        return replace(self, sheets=self.sheets | {sheet.id: sheet for sheet in sheets})

    def keep(self, **changes: Any) -> Self:
        return replace(self, permanent=replace(self.permanent, **changes))

    def put_by_referee(self, sheet: S) -> Self:
        """Put in a sheet whose fate the referee has changed. `Fix roll` must not undo that."""
        return self.put(sheet)

    def log_roll(self, dice: Dice, facts: Event) -> tuple[Self, Event]:
        """Number a roll, and tie its facts to the dice just thrown."""
        number = self.permanent.rolls + 1
        event = {"type": "roll", "game": self.game, "roll": number, **facts, **dice.receipt()}
        return self.keep(rolls=number), event


AnyTable = Table[Any]


class Change(Struct, frozen=True):
    """What a command did. With no events, it may only have touched `Table.kept`."""

    table: AnyTable
    events: tuple[Event, ...] = ()
    label: str = ""
    """What follows "Undo" in the menu. With none, undo stops at this change."""
    joins: bool = False
    """Go on with the last step if it has the same label, so that one undo takes back both."""


Command = Callable[[Any, Dice], Change]
"""A function of a table and the dice. It raises `Refused` rather than break a rule."""


def note(kind: str, text: str, /, **facts: Any) -> Event:
    """An event other than a roll, with the sentence that logs show for it."""
    return {"type": kind, **facts, "text": text}
