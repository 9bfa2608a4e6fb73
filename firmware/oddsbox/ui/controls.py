"""What can be pressed or chosen: the four keys, and the rows of a list."""

from msgspec import Struct

from oddsbox.core.summary import Track
from oddsbox.ui.moves import Moves, Say


class Key(Struct, frozen=True):
    """What one button does now. The bottom row is drawn from the same table."""

    label: str = ""
    tap: Moves = ()  # made on the press. A hold takes them back, so with one they must log nothing
    hold_label: str = ""
    hold: Moves = ()
    repeats: bool = False
    confirms: bool = False  # the hold is the point, so its progress fills the bottom row


Keys = tuple[Key, Key, Key, Key]


def held_to_confirm(moves: Moves) -> Key:
    return Key("hold", (Say("Hold ROLL to confirm"),), hold=moves, confirms=True)


class Item(Struct, frozen=True):
    """A row of a list."""

    label: str
    moves: Moves = ()
    note: str = ""  # shown in the header while the cursor is here
    value: str = ""
    tracks: tuple[Track, ...] = ()
    confirm: bool = False  # ROLL must be held
    within: tuple["Item", ...] = ()  # entries of the same list, put behind this one to shorten it


NOTHING_TO_FIX = Item("Fix roll", (Say("No roll to fix; try Undo"),))


class Menu(Struct, frozen=True):
    title: str
    items: list[Item]
    note: str = ""
    start: int = 0  # where the cursor begins
    tracks: tuple[Track, ...] = ()
    public: bool = False  # see `Screen.is_public`


FIX_IS_GONE = Menu("Fix roll", [Item("No roll to fix")])
"""For a list of `Fix roll` that was open when a change from outside closed the roll."""
