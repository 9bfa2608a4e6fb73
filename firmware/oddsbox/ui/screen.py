"""What a screen is, what it may know, and what a game must supply to be played on the box."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from oddsbox.core.dice import Dice
from oddsbox.core.game import AnyGame
from oddsbox.core.merge import TableFile
from oddsbox.core.summary import Preview, Track
from oddsbox.core.table import Sheet
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Campaign, Ledger, LoggedRecord, Record
from oddsbox.kiosk.story import Kiosk
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moves import Moves, Say
from oddsbox.values import Value


class Key(Struct, frozen=True):
    """What one button does now. The bottom row is drawn from the same table."""

    label: str = ""
    tap: Moves = ()
    """Made on the press. Where there is a hold too, these must save nothing."""
    hold_label: str = ""
    hold: Moves = ()
    repeats: bool = False
    confirms: bool = False
    """The hold is the point, so its progress fills the bottom row."""


Keys = tuple[Key, Key, Key, Key]


class Item(Struct, frozen=True):
    """A row of a list."""

    label: str
    moves: Moves = ()
    note: str = ""
    """Shown in the header while the cursor is here."""
    value: str = ""
    tracks: tuple[Track, ...] = ()
    confirm: bool = False
    """ROLL must be held."""


NOTHING_TO_FIX = Item("Fix roll", (Say("No roll to fix; try Undo"),))


class Menu(Struct, frozen=True):
    title: str
    items: list[Item]
    note: str = ""
    start: int = 0
    """Where the cursor begins."""
    tracks: tuple[Track, ...] = ()


class WebLink(Struct, frozen=True):
    """Where the web page is served."""

    address: Callable[[], str]
    """Asked for each time, since the network may come up after the box."""
    qr: Callable[[str], tuple[str, ...]]
    """A link as rows of dark (space) and light (`#`) modules."""

    def link(self, token: str) -> str:
        return f"{self.address()}/#{token}"


class Context(Struct, frozen=True, kw_only=True):
    """All that a screen may look at."""

    ledger: Ledger
    campaign: Campaign
    screens: "GameScreens"
    menu: "Screen"
    """What holding AP opens."""
    staged: Any
    depth: int
    """How many screens there are, this one included."""
    now: int
    age: int
    """Milliseconds since this screen came up."""
    unsaved: bool
    """The last roll is not on disk yet."""
    recent: tuple[Record, ...]
    history: tuple[LoggedRecord, ...] | None
    """The answer to the last `ReadHistory`, once it has come."""
    seed: bytes
    samples: tuple[TableFile, ...]
    page: WebLink | None
    kiosk: Kiosk | None
    locked: bool
    """Strangers are at the buttons."""
    code_tried: int
    """When the kiosk's code was last got wrong, or else when the box started."""

    @property
    def table(self) -> Any:
        return self.campaign.table

    @property
    def game(self) -> AnyGame:
        return GAMES[self.campaign.table.game]

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        return self.game.tracks(self.table, sheet)

    def casual_dice(self, counter: int | None = None) -> Dice:
        """Dice for names and show. They are not the night's, and so count nowhere."""
        return Dice(self.seed, (self.now if counter is None else counter) << 10, "whim")


class Screen(Value, frozen=True):
    secret: ClassVar[bool] = False
    """Never mirrored to those who only watch the page."""

    def draw(self, ctx: Context) -> Picture:
        """Everything above the bottom row."""
        raise NotImplementedError

    def keys(self, ctx: Context) -> Keys:
        raise NotImplementedError

    def staging(self, ctx: Context) -> Any:
        """What has been set up for the next roll, as the audience should see it."""
        return ctx.staged

    def redraw_at(self, ctx: Context) -> int | None:
        """The age at which the picture or the keys next change by themselves."""
        return None

    def ready_at(self, ctx: Context) -> int:
        """The age before which presses are ignored, so that a page cannot be mashed past."""
        return 0


class GameScreens(ABC):
    """A game's own screens, and its entries in the shared lists."""

    @abstractmethod
    def home(self) -> Screen:
        """The play screen."""

    @abstractmethod
    def preview(self, ctx: Context) -> Preview | None:
        """The roll that ROLL would make on the play screen."""

    def fix(self, ctx: Context) -> Item:
        """The menu's `Fix roll`."""
        return NOTHING_TO_FIX

    def menu(self, ctx: Context) -> list[Item]:
        """The game's own entries in the menu."""
        return []

    def care(self, ctx: Context, sheet: Any) -> list[Item]:
        """How the referee can heal, hurt or revive this sheet."""
        return []

    def opponent(self, ctx: Context) -> Sheet | None:
        return None

    def facts(self, ctx: Context, sheet: Any) -> list[str]:
        """Lines for the end of a sheet, about what play has made of it."""
        return []

    def help(self) -> str:
        return ""
