"""What the box is being used as. The kiosk plugs into the loop here, and nowhere else."""

from collections.abc import Collection
from typing import TypedDict

from msgspec import Struct

from oddsbox.boards import Button
from oddsbox.history.ledger import Ledger
from oddsbox.ui.controller import Ui
from oddsbox.ui.menus import main
from oddsbox.ui.moves import Moves, Open
from oddsbox.ui.screen import AnyScreen, Context


class Option(Struct, frozen=True):
    label: str
    chance: str
    reasons: tuple[str, ...]


class Tale(Struct, frozen=True):
    """A page of a story, for the page to show a crowd in large type."""

    heading: str
    text: str
    options: tuple[Option, ...] = ()
    score: int | None = None
    faces: tuple[int, ...] = ()  # of some d6s that go with the text
    qr: tuple[str, ...] = ()


class Figures(TypedDict):
    visitors: int
    finished: int
    rolls: int
    best_score: int
    champion: str


class Mode:
    """The box at a gaming table. A subclass can take it over, as the kiosk does."""

    locked = False
    chord: tuple[Collection[Button], int] = ((), 0)  # what opens the lock, held for so many ms

    def menu(self) -> AnyScreen:
        """What holding AP opens."""
        return main.MENU

    def begin(self, ledger: Ledger) -> Moves:
        """The moves to the first screen."""
        return (Open(ledger.box_state.table),)

    def due(self, ui: Ui, ctx: Context) -> tuple[Ui, Moves]:
        """What the passing of time calls for, on whatever screen."""
        return ui, ()

    def warning(self, ui: Ui, ctx: Context) -> str:
        """Words that take over the bottom row."""
        return ""

    def next_changes(self, ui: Ui, ctx: Context) -> list[int | None]:
        """When `due` or `warning` may next change."""
        return []

    def tale(self, ui: Ui, ctx: Context) -> Tale | None:
        return None

    def is_between_players(self, ui: Ui) -> bool:
        """Whether the table on the box is nobody's, so that a crowd should see none of it."""
        return False

    def rolls_to_show(self, ctx: Context) -> int | None:
        """How many of the table's latest rolls are the present players', if not all."""
        return None

    def tally(self, ledger: Ledger) -> Figures | None:
        """Figures for the page to show a crowd."""
        return None
