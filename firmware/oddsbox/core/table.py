"""A table (one campaign), its sheets, and the changes that commands make to it."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Generic, Literal, Self, TypeVar

import msgspec
from msgspec import Struct

from oddsbox.core.dice import Dice
from oddsbox.core.events import Event, Note, Roll
from oddsbox.core.fields import Flag, Text
from oddsbox.core.luck import Luck
from oddsbox.core.text import digest
from oddsbox.errors import Refused
from oddsbox.values import Value, Values, replace

MOST_SHEETS = 100
LONGEST_NAME = 60
_LATEST_NAMES = 4

Kind = Literal["character", "creature", "roll"]  # the last is a tray's, for anyone to throw
KINDS: tuple[Kind, ...] = ("character", "creature", "roll")


class Sheet(Value, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the sheets of every game have. Each game adds its own fields."""

    id: int
    kind: Kind
    name: Annotated[str, Text(longest=LONGEST_NAME)]
    uid: str = ""  # where a file gave it one; see `Table.uid`
    former_names: tuple[str, ...] = ()  # its first, and its latest few
    notes: Annotated[
        str, Text(hint="For the referee alone.", longest=2000, lines=True, private=True)
    ] = ""
    offstage: Annotated[
        bool, Flag(label="Off stage", hint="Out of play, and hidden from the audience.")
    ] = False
    dead: Annotated[bool, Flag(role="starting")] = False
    retired: bool = False

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.offstage or self.retired)

    @property
    def is_down(self) -> bool:
        """Whether it is alive, but too hurt to take a turn."""
        return False

    @property
    def cleared(self) -> bool:
        """Whether it is a fallen foe that has been taken off the table."""
        return self.kind == "creature" and self.dead and self.retired

    def entries_in_play(self) -> dict[str, list[str]]:
        """For each list, the names of those entries that play has left its mark on."""
        return {}

    def once_called(self, *names: str) -> Self:
        former = tuple(dict.fromkeys(names))
        return replace(self, former_names=former[:1] + former[1:][-_LATEST_NAMES:])


class Renamed(Struct, frozen=True):
    """An entry in one of a sheet's lists, such as a weapon, that has a new name."""

    key: str
    old: str
    new: str


class Lines(Value, frozen=True, kw_only=True):
    """What a file has said of one thing, such as a sheet."""

    values: Values = {}  # the last that each line had
    missing: dict[str, bool] = {}  # the lines that have since gone, and whether that reset a field


class FileSheet(Lines, frozen=True, kw_only=True):
    id: int
    uid: str = ""
    kind: Kind
    group: str = ""  # the name on its block, if that has a `count`
    left_at: int | None = None  # how many rolls the table had made when its block went
    retired_by_file: bool = False
    starting: Values | None = None  # its wounds, if this file brought it and it is still unplayed

    @property
    def name(self) -> str:
        return str(self.values["name"])


class Base(Value, frozen=True, kw_only=True):
    """What one of a table's files last said, for its next version to be compared with."""

    place: str  # a path, or where an upload is said to lie; empty for a sample
    export: str = ""  # the one that the file began as, if any
    upload: int | None = None  # `Table.uploads` once it was applied; None for a file on disk
    digest: str = ""
    forgotten: bool = False  # all that is kept is which file it was
    superseded: bool = False  # by a file of another name, so what lies here may be another table's
    beside: frozenset[str] = frozenset()  # its folder's files, if it was declared a new table
    shared_uids: frozenset[str] = frozenset()  # each `id` that two of its blocks have had at once
    heading: Lines = Lines()
    house: Lines = Lines()
    sheets: tuple[FileSheet, ...] = ()


class Turn(Value, frozen=True, kw_only=True):
    """The next roll, as it has been chosen. The game fills in whatever is left out."""

    actor: int  # whose turn it is
    roller: int | None = None  # who may be another: a character rolls against a foe's attack
    action: str = ""
    targets: tuple[int, ...] = ()
    details: Values = {}  # the rest of the action, such as its weapon
    interrupted: "Turn | None" = None  # what play goes back to afterwards


class Permanent(Value, frozen=True, kw_only=True):
    """The part of a table that undo never takes back."""

    rolls: int = 0
    last_id: int = 0
    turn: Turn | None = None
    files: tuple[Base, ...] = ()  # oldest first
    luck: Luck = Luck()


S = TypeVar("S", bound=Sheet, covariant=True)
R = TypeVar("R", bound=Roll)


class Table(Value, Generic[S], frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the tables of every game have. Each game gives `house` its type, and adds its state."""

    id: str
    name: str
    game: str
    campaign: str = ""  # unique to this table and its history, whatever it is called
    uploads: int = 0  # how many have changed it, and are not undone
    house: Value | None = None
    sheets: Mapping[int, S] = {}
    order: tuple[int, ...] = msgspec.field(default=(), name="seats")  # ids, as every list has them
    newest_foe: int | None = None
    permanent: Permanent = msgspec.field(default=Permanent(), name="kept")

    @property
    def every_sheet(self) -> list[S]:
        """The retired too."""
        return [self.sheets[who] for who in self.order]

    @property
    def party(self) -> list[S]:
        return [sheet for sheet in self.every_sheet if not sheet.retired]

    @property
    def people(self) -> list[S]:
        """The party's characters and creatures."""
        return [sheet for sheet in self.party if sheet.kind != "roll"]

    @property
    def characters(self) -> list[S]:
        """The characters who can act."""
        return [sheet for sheet in self.every_sheet if sheet.kind == "character" and sheet.in_play]

    @property
    def foes(self) -> list[S]:
        """The living creatures on stage."""
        return [sheet for sheet in self.every_sheet if sheet.kind == "creature" and sheet.in_play]

    @property
    def turn(self) -> Turn | None:
        return self.permanent.turn

    @property
    def chosen(self) -> S | None:
        """Whoever has been given the turn, while they can act."""
        return self.in_play(self.turn.actor) if self.turn else None

    @property
    def roller(self) -> S | None:
        """Whoever was last chosen or, when they cannot act, the first character who can."""
        return self.chosen or next(iter(self.characters), None)

    @property
    def round(self) -> int | None:
        """Of the fight, while there is one."""
        return None

    def uid(self, sheet: Sheet) -> str:
        """The sheet's `id` in a file. No other campaign has the same, so sheets can be pasted."""
        # A restored backup deals the same numbers again, so the number alone is not enough.
        first_name = (*sheet.former_names, sheet.name)[0]
        return sheet.uid or digest(f"{self.campaign}/{sheet.id}/{first_name}".encode())[:8]

    def named(self, name: str | None) -> S | None:
        return next((sheet for sheet in self.party if sheet.name == name), None)

    def in_play(self, sheet_id: int | None) -> S | None:
        sheet = self.sheets.get(sheet_id or 0)
        return sheet if sheet and sheet.in_play else None

    def sheet(self, sheet_id: int) -> S:
        if sheet_id not in self.sheets:
            raise Refused("That sheet is gone")
        return self.sheets[sheet_id]

    def living(self, sheet_id: int) -> S:
        if (sheet := self.sheet(sheet_id)).dead:
            raise Refused(f"{sheet.name} is dead")
        return sheet

    def acting(self, sheet_id: int | None) -> S:
        """The sheet, which the rules need to be in play."""
        if sheet := self.in_play(sheet_id):
            return sheet
        absent = self.sheets.get(sheet_id or 0)
        raise Refused(f"{absent.name} is out of play" if absent else "Choose someone first")

    def put(self, *sheets: S) -> Self:  # type: ignore[misc]  # given only its own sheets
        placed = dict(self.sheets)
        for sheet in sheets:
            was = placed.get(sheet.id, sheet)
            is_renamed = was.name != sheet.name
            placed[sheet.id] = (
                sheet.once_called(*was.former_names, was.name) if is_renamed else sheet
            )
        return replace(self, sheets=placed)

    def put_edited(self, sheet: S, renamed: Sequence[Renamed]) -> Self:  # type: ignore[misc]
        """Put in a sheet that a person has edited. A game adds whatever follows from the edit."""
        return self.put(sheet)

    def with_turn(self, turn: Turn | None) -> Self:
        return replace(self, permanent=replace(self.permanent, turn=turn))

    def given_to(self, who: int) -> Self:
        """With this sheet to act next, in whatever way is usual for it."""
        return self.with_turn(Turn(actor=who))

    def after_acting(self, who: int) -> Self:
        """With that sheet's action and target forgotten, so that nobody is hit by accident."""
        return self.given_to(who)

    def settled(self) -> tuple[Self, tuple[Note, ...]]:
        """With all that follows by itself from any change, such as a new round."""
        return self, ()

    def without_fix_for(self, victim: int) -> Self:
        """Close `Fix roll` if the last roll hurt this sheet, which the referee has now changed."""
        return self

    def questions(self) -> tuple[object, ...]:
        """The choices that play is waiting for, such as whether to parry."""
        return ()

    @property
    def next_roll(self) -> int:
        return self.permanent.rolls + 1

    def log_roll(self, dice: Dice, roll: R) -> tuple[Self, R]:
        """Count a new roll, and tie it to the dice just thrown."""
        counted = replace(self, permanent=replace(self.permanent, rolls=roll.number))
        return counted, dice.account_for(roll)


def is_for_the_box(table_id: str) -> bool:
    """Whether the box has this table for its own use, as for the tray. Such ids end in a word."""
    return re.fullmatch(r"box/\D.*", table_id) is not None


AnyTable = Table[Sheet]  # a table of any game, as shared code sees it


class Change(Struct, frozen=True):
    """What a command did. With no events, it may only have touched `Table.permanent`."""

    table: AnyTable
    events: tuple[Event, ...] = ()
    label: str = ""  # what follows "Undo" in the menu; with none, undo stops at this change
    answers: object = None  # one of `Table.questions`; one undo takes back question and answer
    brief: str = ""  # what to say of it, where its first event's words are too long for the panel

    def __post_init__(self) -> None:
        if not isinstance(self.events, tuple):
            raise TypeError("a change's events must be a tuple, as in Change(table, (roll,))")

    def settled(self) -> "Change":
        if not self.events:
            return self
        table, notes = self.table.settled()
        return replace(self, table=table, events=(*self.events, *notes))

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.events if isinstance(event, Roll)]

    @property
    def results(self) -> list[Roll]:
        """The rolls that a verdict rests on. A die added to a pool is told by its fix."""
        return [roll for roll in self.rolls if roll.adds_to is None]

    @property
    def text(self) -> str:
        """What it did, where that is not a roll."""
        return self.brief or next((e.text for e in self.events if isinstance(e, Note)), "")
