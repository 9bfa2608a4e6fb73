"""What a screen can ask for. Screens only return these; the loop carries them out.

Those that name a screen are in `screen.py`.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from oddsbox.core.cues import Cue
from oddsbox.core.events import Note
from oddsbox.core.game import AnyCommand
from oddsbox.core.table import AnyTable, Change
from oddsbox.history.box_state import BoxState
from oddsbox.tablefile.questions import Arrival


class Move(Struct, frozen=True):
    pass


Moves = tuple[Move, ...]


class Back(Move, frozen=True):
    depth: int = -1  # how many screens stay; by default, all but one. The home screen always does


class SetHand(Move, frozen=True):
    """Set the dice and modifiers for the next throw. With no value, it clears them."""

    value: object = None


class Say(Move, frozen=True):
    """Show a line in place of the buttons' labels, for a moment."""

    text: str
    public: bool = False  # whether those who only watch the page may read it


class Sound(Move, frozen=True):
    """Play a cue, on the buzzer, the LED and the page. Dice that land play their verdict's."""

    cue: Cue


class Do(Move, frozen=True):
    """Run a command on the table. If it is refused, say why and drop the moves that follow."""

    command: AnyCommand
    then: Callable[[Change], Moves] | None = None  # besides what `aftermath` has for it
    tells: bool = False  # say what it did, unless the panel turns to something that shows it


class Begin(Move, frozen=True):
    """Add a table to the box, unless it has one of that id."""

    table: AnyTable


class TakeIn(Move, frozen=True):
    """Merge a file that was waiting for an answer."""

    arrival: Arrival


class Undo(Move, frozen=True):
    redo: bool = False
    table: str = ""  # by default, the one on screen


class Open(Move, frozen=True):
    """Turn to another table."""

    table: str
    visit: bool = False  # only for now: a restart comes back to the table that was left


class Remember(Move, frozen=True):
    """Change what the box stores apart from its tables."""

    update: Callable[[BoxState], BoxState]


class ResetStopwatch(Move, frozen=True):
    pass


class Announce(Move, frozen=True):
    event: Note


class ReadHistory(Move, frozen=True):
    skip: int = 0  # how many of the newest rolls to pass over


class EndNight(Move, frozen=True):
    restart: bool = False  # so the evening goes on


class SetClock(Move, frozen=True):
    started: datetime  # when the box did


class RenewToken(Move, frozen=True):
    """It revokes every seat too, as whoever had the old token could read their links."""


class GiveSeat(Move, frozen=True):
    """Make a character's seat or, for nobody, the table's join code. One that exists is kept."""

    table: str
    who: int | None


class Lock(Move, frozen=True):
    """Enter or leave the kiosk."""

    locked: bool


Job = Literal["shut down", "back up", "restore", "start Wi-Fi", "stop Wi-Fi"]


class RunJob(Move, frozen=True):
    """Ask the machine for something slow. Play goes on meanwhile, and a failure is told."""

    job: Job
    when_done: str = ""  # what to say


def done(command: AnyCommand, *after: Move) -> Moves:
    """Run a command, move on, and say what it did."""
    return (Do(command, lambda _: after, tells=True),)


HOME = Back(1)
BACK = Back()
