"""The interface to a game's rules: all that the rest of the box knows about it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from oddsbox.core.dice import Dice
from oddsbox.core.events import Roll
from oddsbox.core.fields import Field, Number, fields_of
from oddsbox.core.summary import OddsTable, Summary, Track
from oddsbox.core.table import AnyTable, Change, Kind, Sheet
from oddsbox.core.verdict import Verdict
from oddsbox.errors import Mistake, Refused
from oddsbox.values import Value, Values

T = TypeVar("T", bound=AnyTable)
S = TypeVar("S", bound=Sheet)
R = TypeVar("R", bound=Roll)

NAME, NOTES, *_WHEREABOUTS = fields_of(Sheet)


def _spoken(name: str) -> str:
    return re.sub(r"\B([A-Z])", r" \1", name).lower()


class Command(Value, Generic[T], frozen=True, forbid_unknown_fields=True, tag=_spoken):
    """One thing that can be done at a table, as plain data. The panel and the page both send it.

    It names sheets by id, and as `who` the one that it is for. In JSON, its `type` is its name in
    words: `GiveTurn` is "give turn".
    """

    def run(self, game: "AnyGame", table: T, dice: Dice) -> Change:
        """Raises `Refused` rather than break a rule, whatever the command's values are."""
        raise NotImplementedError

    def player(self, table: T) -> int | None:
        """The character whose seat may send it, when it is on offer. By default, no seat may."""
        return None


class PlayersCommand(Command[T], frozen=True):
    """One that the seat of the character that it is for may send."""

    who: int

    def player(self, table: T) -> int | None:
        return self.who


AnyCommand = Command[Any]


class Game(ABC, Generic[T, S, R]):
    """It needs the five attributes, `summarise` and `replay`. All the rest is optional."""

    id: str
    title: str
    table_type: type[T]
    sheet_type: type[S]
    roll_type: type[R]
    kinds: Mapping[Kind, str] = {"character": "character", "creature": "creature"}
    """Those that it has, and what a file calls each."""
    foe_field: str = ""  # a `Number` for the box to ask for when it makes a new foe
    commands: tuple[type[AnyCommand], ...] = ()  # those of its own that a page may send

    @property
    def has_foes(self) -> bool:
        return "creature" in self.kinds

    @property
    def has_injuries(self) -> bool:
        return type(self).with_injuries is not Game.with_injuries

    @property
    def size_field(self) -> Number | None:
        numbers = (field for field in self.fields("creature") if isinstance(field, Number))
        return next((field for field in numbers if field.key == self.foe_field), None)

    @cached_property
    def house_fields(self) -> tuple[Field, ...]:
        house = self.new_table("", "").house
        return fields_of(type(house)) if house else ()

    @cached_property
    def sheet_fields(self) -> tuple[Field, ...]:
        """The game's own, without those that every sheet has."""
        return fields_of(self.sheet_type)[len(fields_of(Sheet)) :]

    def fields(self, kind: Kind) -> tuple[Field, ...]:
        every = (NAME, *self.sheet_fields, NOTES, *_WHEREABOUTS)
        return tuple(field for field in every if field.only in (None, kind))

    def editable(self, kind: Kind) -> tuple[Field, ...]:
        return tuple(field for field in self.fields(kind) if field.is_editable)

    def new_table(self, table_id: str, name: str) -> T:
        return self.table_type(id=table_id, name=name, game=self.id)

    def read_roll(self, record: Values) -> R:
        """Raises `msgspec.ValidationError` for a record that this game cannot have made."""
        return msgspec.convert(record, self.roll_type)

    @abstractmethod
    def summarise(self, roll: R) -> Summary:
        """Put one roll into words."""

    @abstractmethod
    def replay(self, roll: R, dice: Dice) -> R:
        """The roll that these dice give for the same inputs. `oddsbox verify` compares the two."""

    def restated(self, fix: R) -> Sequence[R]:
        """The rolls within a fix that corrects several, for `verify` to check."""
        return ()

    def is_answer(self, roll: R) -> bool:
        """Whether the roll carries on from the one before, as a parry does from a blow."""
        return False

    def verdicts(self, rolls: Sequence[R]) -> tuple[Verdict, ...]:
        """What a roll or a fix came to, given it and its answers so far."""
        return (Verdict.of(*map(self.summarise, rolls)),)

    def odds(self, table: T) -> tuple[OddsTable, ...]:
        """The game's exact odds, under this table's house rules."""
        return ()

    def sheet_mistakes(self, table: T, sheet: S) -> Iterator[Mistake]:
        """Where fields that are each valid disagree with one another."""
        yield from ()

    def house_mistakes(self, table: T) -> Iterator[Mistake]:
        yield from ()

    def starting_values(self, kind: Kind) -> Values:
        """What a new sheet starts with, where that differs between the kinds."""
        return {}

    def foe_questions(self, table: T) -> dict[Number, int]:
        """What the box asks for when it makes a foe, each with its usual answer."""
        size = self.size_field
        if not size:
            return {}
        values = self.starting_values("creature") | {"id": 0, "kind": "creature", "name": ""}
        model = msgspec.convert(values, self.sheet_type)
        return {size: self.fallback(table, model, size.key) or getattr(model, size.key)}

    def new_foe(self, table: T, answers: Values) -> Values:
        """Its fields, given the answers to any of those questions that are not fields already."""
        return answers

    def invent(self, dice: Dice) -> Values:
        """The fields of a random character, but for the name."""
        return {}

    def fallback(self, table: T, sheet: S, key: str) -> int | None:
        """The number in force for a field that the sheet leaves unset."""
        return None

    def tracks(self, table: T, sheet: S) -> tuple[Track, ...]:
        return ()

    def wound_tracks(self, table: T, sheet: S) -> tuple[Track, ...]:
        """Those that damage goes to, and not spell slots or the like."""
        return self.tracks(table, sheet)[:1]

    def with_injuries(self, table: T, sheet: S, boxes: int) -> S:
        """The sheet after so many boxes of harm to its first track. Below 0 is healing."""
        raise Refused(f"{self.title} has no injuries")

    def condition(self, table: T, sheet: S) -> Values:
        """How hurt a sheet is, as the log gives it."""
        track = next(iter(self.tracks(table, sheet)), None)
        return {"injuries": track.crossed, "boxes": track.boxes} if track else {}

    def status(self, table: T, sheet: S) -> Values:
        """What play has made of a sheet, as `oddsbox party` gives it."""
        others = self.tracks(table, sheet)[1:]
        return self.condition(table, sheet) | {each.label.lower(): each.crossed for each in others}


AnyGame = Game[AnyTable, Sheet, Roll]
"""A game as shared code sees it. It is given only tables, sheets and rolls that are its own."""
Games = Mapping[str, AnyGame]
"""One that fails to load has a key, but `get` and `values` take it for missing."""
