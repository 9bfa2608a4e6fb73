"""A record: an event with its place in the log. It is checked as it is made, and as it is read."""

from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from oddsbox.core.dice import seal
from oddsbox.core.events import Event, Note, Roll
from oddsbox.core.fields import parts_of
from oddsbox.core.game import AnyGame, Games
from oddsbox.core.summary import Summary
from oddsbox.core.text import escaped, printable
from oddsbox.history.dates import ClockSet, as_sealed, to_the_minute
from oddsbox.history.unreadable import what_is_needed
from oddsbox.values import Values

MALFORMED = (LookupError, TypeError, ValueError, ArithmeticError, msgspec.DecodeError)
"""What reading a record can raise when it has been damaged or forged."""


class NightOpened(Note, frozen=True, kw_only=True):
    hash: str
    seeded: bool = False
    restart: bool = False  # the box started again without having been shut down


class KeyRevealed(Note, frozen=True, kw_only=True):
    key: str
    counter: int


class Gap(Note, frozen=True, kw_only=True):
    lost: tuple[tuple[int, int], ...]


class UndoOrRedo(Note, frozen=True, kw_only=True):
    events: tuple[int, ...]


class Unread(Note, frozen=True):
    """Stands in for an event that this box does not understand."""


_NOTES: dict[str, type[Note]] = {
    "night": NightOpened,
    "reveal": KeyRevealed,
    "gap": Gap,
    "clock": ClockSet,
    "undo": UndoOrRedo,
    "redo": UndoOrRedo,
}


class Stamp(Struct, frozen=True):
    """The fields that every record begins with, which give its place in the log."""

    seq: int
    type: str
    time: str | None  # None if the box has never been told
    night: int
    table: str


RESERVED = frozenset({"seq", "time", "uptime", "night", "table", "seal", "undone"})
"""The keys that the log adds to an event's own, so that no event may have them."""


class Record(Stamp, frozen=True, dict=True):
    event: Event
    fields: Values  # all of it, as logs show it
    game: AnyGame | None = None  # given for a roll or a fix
    undone: bool = False  # known only for one that was read back from the journal

    @cached_property
    def summary(self) -> Summary | None:
        event = self.event
        return self.game.summarise(event) if self.game and isinstance(event, Roll) else None

    @property
    def sentence(self) -> str:
        if isinstance(self.event, Note):
            return printable(self.event.text)
        roll = self.summary
        assert roll
        return printable(f"{'Fixed ' if self.type == 'fix' else ''}#{roll.number} {roll.sentence}")

    @property
    def line(self) -> str:
        """With no time of day, it begins with the hours and minutes since the box started."""
        if self.time is not None:
            return f"{self.time[11:16]} {self.sentence}"
        hours, minutes = divmod(int(str(self.fields["uptime"])) // 60, 60)
        return f"+{hours}:{minutes:02} {self.sentence}"

    @property
    def day(self) -> str:
        return f"night {self.night}" if self.time is None else self.time[:10]

    @property
    def when(self) -> str:
        return self.day if self.time is None else to_the_minute(self.time)

    def is_sealed_by(self, key: bytes) -> bool:
        return self.fields.get("seal") == seal(key, as_sealed(self.fields))


def read_record(games: Games, fields: Values, *, undone: bool = False) -> Record:
    """Raises one of `MALFORMED` if the fields are not those of a record."""
    stamp, game = msgspec.convert(fields, Stamp), None
    event: Event
    if stamp.type == "fix" and "roll" not in fields and "wounds" in fields:
        event = _fix_of_no_number(fields)
    elif stamp.type in ("roll", "fix"):
        if not (game := games.get(str(fields["game"]))):
            raise LookupError(f"there is no game called {fields['game']}")
        event = game.read_roll(fields)
    else:
        event = msgspec.convert(fields, _NOTES.get(stamp.type, Note))
    return Record(
        stamp.seq, stamp.type, stamp.time, stamp.night, stamp.table, event, fields, game, undone
    )


def read_leniently(games: Games, fields: Values, *, undone: bool = False) -> Record:
    """It needs only a stamp. If the rest is not understood, its event is `Unread`."""
    try:
        return check_legible(read_record(games, fields, undone=undone))
    except MALFORMED:
        stamp = msgspec.convert(fields, Stamp)
    what = f"#{fields['roll']} A {stamp.type}" if "roll" in fields else f"An event ({stamp.type})"
    game = fields.get("game")
    needed = what_is_needed(games, str(game)) if game else "another version of Oddsbox"
    event = Unread(stamp.type, f"{what} that needs {needed} to be read")
    return Record(**asdict(stamp), event=event, fields=fields, undone=undone)


def _fix_of_no_number(fields: Values) -> Note:
    """Version 0.1.0 could write a fix that has the facts of a later throw, and no `roll`."""
    wounds = (f"{name} takes {taken}" for name, taken in parts_of(fields["wounds"]).items())
    return Note("fix", f"Fixed the last roll: {', '.join(wounds) or 'no wounds'}")


def make_record(stamp: Values, event: Event, game: AnyGame | None, key: bytes) -> Record:
    """Seal an event. It is read back at once, so that one which cannot be is never saved."""
    facts = msgspec.to_builtins(event)
    facts |= facts.pop("facts", {})
    if taken := RESERVED.intersection(facts):
        raise TypeError(f"the log has its own `{min(taken)}`; rename that of the {event.type}")
    if game and isinstance(event, Roll):
        facts = {"game": game.id, **facts}
    fields: Values = msgspec.json.decode(msgspec.json.encode(stamp | facts))
    record = read_record({game.id: game} if game else {}, fields | {"seal": seal(key, fields)})
    if type(record.event) is not type(event):
        raise TypeError(f"a {type(event).__name__} cannot be of the type {event.type}")
    return check_legible(record)


def check_legible(record: Record) -> Record:
    """Raises one of `MALFORMED` if the record cannot be put into words."""
    if not (record.summary or record.sentence):
        raise ValueError(f"event {record.seq} says nothing")
    return record


def as_json(value: object) -> str:
    """JSON that is safe on a terminal too: JSON itself lets some control characters through."""
    return escaped(msgspec.json.encode(value).decode())
