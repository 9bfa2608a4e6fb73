"""What a screen can ask for. Screens only return these; the loop carries them out."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from oddsbox.core.table import Change, Command, Event

if TYPE_CHECKING:
    from oddsbox.ui.screen import Context, Screen


class Move(Struct, frozen=True):
    pass


Moves = tuple[Move, ...]


class Push(Move, frozen=True):
    screen: "Screen"


class Swap(Move, frozen=True):
    """Replace the screen on top."""

    screen: "Screen"


class Back(Move, frozen=True):
    depth: int = -1
    """How many screens stay; by default, all but one. The home screen always does."""


class Root(Move, frozen=True):
    """Make this the only screen, and so home."""

    screen: "Screen"


class Stage(Move, frozen=True):
    """Set what is declared for the next roll. The value is the game's own; None is nothing."""

    value: Any = None


class Say(Move, frozen=True):
    """Show a line in place of the buttons' labels, for a moment."""

    text: str


class Do(Move, frozen=True):
    """Run a command on the table. If it is refused, say why and drop the moves that follow."""

    command: Command
    then: Callable[[Change], Moves] | None = None


class Later(Move, frozen=True):
    """Moves that are worked out only when their turn comes, from the box as it is then."""

    moves: Callable[["Context"], Moves]


class Undo(Move, frozen=True):
    redo: bool = False


class Open(Move, frozen=True):
    """Turn to another table."""

    table: str
    visit: bool = False
    """Only for now: a restart comes back to the table that was left."""


class Remember(Move, frozen=True):
    """Store these fields of the box's memo."""

    changes: dict[str, Any]


class Announce(Move, frozen=True):
    event: Event


class ReadHistory(Move, frozen=True):
    before: int | None = None
    """A seq; None for the newest rolls."""


class EndNight(Move, frozen=True):
    pass


class RenewToken(Move, frozen=True):
    pass


class Lock(Move, frozen=True):
    """Enter or leave the kiosk."""

    locked: bool


class ShutDown(Move, frozen=True):
    pass


HOME = Back(1)
BACK = Back()
