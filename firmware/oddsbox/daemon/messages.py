"""What goes into the loop, and what comes out."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from oddsbox.boards import Button
from oddsbox.core.game import AnyCommand
from oddsbox.core.table import Change
from oddsbox.history.ledger import Commit, Ledger
from oddsbox.history.losses import Salvage
from oddsbox.history.records import Record
from oddsbox.history.rolls import Past
from oddsbox.storage.table_folder import LoadedFile
from oddsbox.tablefile.questions import Arrival
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.moves import RunJob
from oddsbox.ui.screen import Context, Later
from oddsbox.values import Values


class Edge(Struct, frozen=True):
    button: Button
    down: bool
    paced: bool = False  # it came over a network, so only `Held` says how long it stays down


class Held(Struct, frozen=True):
    """A paced button has been down for this long, by the clock of whoever is pressing it."""

    button: Button
    ms: int


class Saved(Struct, frozen=True):
    """Every commit up to this one is on disk."""

    number: int


class NotSaving(Struct, frozen=True):
    reason: str


class Rescued(Struct, frozen=True):
    salvage: Salvage


class HistoryRead(Struct, frozen=True):
    rolls: tuple[Past, ...]


class FileChanged(Struct, frozen=True):
    loaded: LoadedFile


class Reply(Struct, frozen=True):
    text: str  # what was done, why it was refused, or what the box is asking
    status: Literal["done", "refused", "asking"] = "done"
    not_saved: str = ""  # why what was done is not on the disk
    refusal: Exception | None = None
    key: str = ""  # a newcomer's own, in place of the join code


class Sent(Struct, frozen=True):
    """A command for the table in play."""

    command: AnyCommand
    table: str
    seq: int | None = None  # the last event that its sender had seen, if no later one may have come


class FromSeat(Struct, frozen=True):
    """The same from a player's phone, which may send very few."""

    command: AnyCommand
    key: str
    seq: int | None = None
    base: Values | None = None  # for an edit: the words as they were when its form was opened


Requested = Sent | FromSeat | Callable[[Ledger], Change] | Arrival | Later[Context]
"""A command; a change to any table; an uploaded file; or any other moves."""


class Request(Struct, frozen=True):
    """A change asked for from outside the buttons. It is checked, logged and undone like theirs."""

    what: Requested
    answer: Callable[[Reply], None]  # called as an effect, once any change is saved


class Script(Struct, frozen=True):
    """The simulator fixes the next faces."""

    faces: tuple[int, ...]


class Notice(Struct, frozen=True):
    """Something to tell the players. With `home`, the screens cannot be trusted."""

    title: str
    text: str
    home: bool = False
    quotes_file: bool = False  # so visitors to the kiosk must not read it
    may_hold_secrets: bool = False


class JobDone(Struct, frozen=True):
    asked: RunJob
    failure: str | None


class WorkedOut(Struct, frozen=True):
    asked: Calculation
    result: object


class TimeTold(Struct, frozen=True):
    time: datetime
    zone: str = ""  # a browser gives one, and the system's clock none


class Stop(Struct, frozen=True):
    pass


Input = (
    Edge
    | Held
    | Saved
    | NotSaving
    | Rescued
    | HistoryRead
    | FileChanged
    | Request
    | Script
    | Notice
    | JobDone
    | WorkedOut
    | TimeTold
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
    reply: Reply


class WorkOut(Struct, frozen=True):
    """These take the place of any that have not been begun."""

    calculations: tuple[Calculation, ...]


Effect = Save | Read | Publish | Answer | RunJob | WorkOut
