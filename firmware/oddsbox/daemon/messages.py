"""What goes into the loop, and what comes out."""

from collections.abc import Callable

from msgspec import Struct

from oddsbox.boards import Button
from oddsbox.core.table import AnyTable, Change
from oddsbox.history.box_state import Salvage
from oddsbox.history.ledger import Commit
from oddsbox.history.records import Record
from oddsbox.history.rolls import PastRoll
from oddsbox.storage.table_folder import LoadedFile


class Edge(Struct, frozen=True):
    button: Button
    down: bool


class Saved(Struct, frozen=True):
    """Every commit up to this one is on disk."""

    number: int


class NotSaving(Struct, frozen=True):
    reason: str


class Rescued(Struct, frozen=True):
    salvage: Salvage


class HistoryRead(Struct, frozen=True):
    rolls: tuple[PastRoll, ...]


class FileChanged(Struct, frozen=True):
    loaded: LoadedFile


class Request(Struct, frozen=True):
    """A change asked for from outside the buttons. It is checked, logged and undone like theirs."""

    table: str
    command: Callable[[AnyTable | None], Change]  # given None where there is no such table yet
    answer: Callable[[str], None]
    """Called, as an effect, with the reason for a refusal or else an empty string."""
    open: bool = False  # turn the box to that table afterwards


class Script(Struct, frozen=True):
    """The simulator fixes the next faces."""

    faces: tuple[int, ...]


class Notice(Struct, frozen=True):
    """Something to tell the players. With `home`, the screens cannot be trusted."""

    title: str
    text: str
    home: bool = False


class Stop(Struct, frozen=True):
    pass


Input = (
    Edge
    | Saved
    | NotSaving
    | Rescued
    | HistoryRead
    | FileChanged
    | Request
    | Script
    | Notice
    | Stop
)


class Save(Struct, frozen=True):
    number: int
    commit: Commit


class Read(Struct, frozen=True):
    table: str
    skip: int
    count: int


class Publish(Struct, frozen=True):
    """Records that are saved, and whose dice have landed."""

    records: tuple[Record, ...]


class Answer(Struct, frozen=True):
    request: Request
    refusal: str


class PowerOff(Struct, frozen=True):
    pass


Effect = Save | Read | Publish | Answer | PowerOff
