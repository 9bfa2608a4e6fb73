"""What a screen is, what it may know, and what a game must supply to be played on the box.

Each of the three names the others, so to part them would make an import cycle.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Never, TypeVar

from msgspec import Struct

from oddsbox.core.dice import Dice
from oddsbox.core.events import Roll
from oddsbox.core.game import AnyCommand, AnyGame, Games
from oddsbox.core.summary import Face, Preview, Track
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.core.verdict import Moment, Verdict
from oddsbox.history.ledger import Campaign, Ledger
from oddsbox.history.records import Record
from oddsbox.history.rolls import Past
from oddsbox.tablefile.contents import Samples
from oddsbox.tablefile.questions import Waiting
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.controls import Item, Keys
from oddsbox.ui.drawing.dice import thrown
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moves import Move, Moves, SetHand
from oddsbox.ui.offers import Dial, Offer
from oddsbox.ui.web_link import WebLink
from oddsbox.values import Value, replace

T = TypeVar("T", bound=AnyTable, covariant=True)
P = TypeVar("P", covariant=True)
C = TypeVar("C", bound="Context", contravariant=True)
TableT = TypeVar("TableT", bound=AnyTable)
SheetT = TypeVar("SheetT", bound=Sheet)
HandT = TypeVar("HandT")


class GameContext(Struct, Generic[T, P], frozen=True, kw_only=True):
    """All that a screen may look at. `T` is the game's table, and `P` its hand."""

    table: T
    hand: P | None  # the dice and modifiers for the next throw, which are not saved
    games: Games
    screens: "AnyScreens"
    ledger: Ledger
    menu: "AnyScreen"  # what holding AP opens
    depth: int  # how many screens there are, this one included
    now: int
    age: int  # milliseconds since this screen came up
    idle: int  # milliseconds since the last press
    since_roll: int  # and since dice last landed, or the box started
    stopwatch: int  # milliseconds since the box started, or since the last `ResetStopwatch`
    unsaved: bool  # the last roll is not on disk yet
    recent: tuple[Record, ...]
    history: tuple[Past, ...] | None  # the answer to the last `ReadHistory`, once it has come
    calculated: Mapping[Calculation, object]
    seed: bytes
    waiting: tuple[Waiting, ...]
    samples: Samples
    page: WebLink | None
    for_watchers: bool = False  # the picture is for the page, so must leave out what is private
    on_card: bool  # booted from the image, so it has backups and a hotspot
    outputs: tuple[str, ...]  # which of the buzzer and the LED it has
    can_lock: bool
    locked: bool  # strangers are at the buttons

    @property
    def game(self) -> AnyGame:
        return self.games[self.table.game]

    @property
    def campaign(self) -> Campaign:
        return self.ledger.campaigns[self.table.id]

    def with_hand(self, hand: P | None) -> SetHand:
        return SetHand(hand)

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        return self.game.tracks(self.table, sheet)

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        """The game's, for rolls just made at this table. A hero's death outranks any dice."""
        heroes = {sheet.name for sheet in self.table.party if sheet.kind == "character"}
        return tuple(
            replace(verdict, moment=Moment.death_of(harm.victim))
            if (harm := verdict.harm) and harm.state == "dead" and harm.victim in heroes
            else verdict
            for verdict in self.game.verdicts(rolls)
        )

    def casual_dice(self, counter: int | None = None) -> Dice:
        """Dice for names and show. They are not the night's, and so count nowhere."""
        return Dice(self.seed, (self.now if counter is None else counter) << 10, "whim")


Context = GameContext[AnyTable, object]  # as the shared screens see it


class Screen(Value, Generic[C], frozen=True):
    def is_public(self, ctx: C) -> bool:
        """Whether those who only watch the page may see it, as it can hold no secret."""
        return False

    def draw(self, ctx: C) -> Picture:
        """Everything above the bottom row."""
        raise NotImplementedError

    def keys(self, ctx: C) -> Keys:
        raise NotImplementedError

    def preview(self, ctx: C, usual: Preview | None) -> Preview | None:
        """What play is waiting for while this screen is up, if not what the game says."""
        return usual

    def verdicts(self, ctx: C) -> tuple[Verdict, ...]:
        """The result that this screen shows, and then any that it has yet to turn to."""
        return ()

    def moment(self, ctx: C) -> Moment | None:
        return next((verdict.moment for verdict in self.verdicts(ctx)), None)

    def table_so_far(self, ctx: C) -> AnyTable:
        """The table, less anything that the panel has yet to tell."""
        return ctx.table

    def dice(self, faces: Sequence[Face]) -> Picture:
        """Where this screen lays out a throw. The tumble asks too, with faces of its own.

        So the places must not depend on how the real dice fell.
        """
        return thrown(faces)

    def has_room_for_dice(self, ctx: C) -> bool:
        """Whether dice tumble under this play screen's header, and not under the roll's title."""
        return False

    def redraw_at(self, ctx: C) -> int | None:
        """The age at which the picture or the keys next change by themselves."""
        return None

    def ready_at(self, ctx: C) -> int:
        """The age before which presses are ignored, so that a page cannot be mashed past."""
        return 0


class PublicScreen(Screen[C], frozen=True):
    def is_public(self, ctx: C) -> bool:
        return True


AnyScreen = Screen[Context]


class Push(Move, frozen=True):
    screen: Screen[Never]


class Swap(Move, frozen=True):
    """Replace the screen on top."""

    screen: Screen[Never]


class Root(Move, frozen=True):
    """Make this the only screen, and so home."""

    screen: Screen[Never]


class Later(Move, Generic[C], frozen=True):
    """Moves that are worked out only when their turn comes, from the box as it is then."""

    moves: Callable[[C], Moves]


class GameScreens(ABC, Generic[TableT, SheetT, HandT]):
    """The interface to a game's screens, given the types of its table, sheet and hand.

    Only `home` is needed.
    """

    help = ""
    start_fight: Offer | None = None  # for a game that does not ask which side goes first

    @abstractmethod
    def home(self) -> Screen[GameContext[TableT, HandT]]:
        """The play screen."""

    def preview(self, ctx: GameContext[TableT, HandT]) -> Preview | None:
        """What play is waiting for: as a rule, the roll that ROLL would make."""
        roller = ctx.table.roller
        return Preview(title=roller.name, roller=roller.id) if roller else None

    def calculations(self, ctx: GameContext[TableT, HandT]) -> tuple[Calculation, ...]:
        """What the screens would like worked out, the most urgent first."""
        return ()

    def fix(self, ctx: GameContext[TableT, HandT]) -> Item | None:
        """The menu's `Fix roll`."""
        return None

    def menu(self, ctx: GameContext[TableT, HandT]) -> list[Item]:
        """The game's own entries in the menu."""
        return []

    def care(self, ctx: GameContext[TableT, HandT], sheet: SheetT) -> list[Offer]:
        """What the referee can do for a living sheet, besides what `with_injuries` gives."""
        return []

    def care_for_everyone(self, ctx: GameContext[TableT, HandT]) -> list[Offer]:
        """And for all the characters at once, besides `Heal everyone`."""
        return []

    def actions(self, ctx: GameContext[TableT, HandT]) -> list[Offer]:
        """For a page: what the roller may do or, while play waits for one, the answers."""
        return []

    def dials(self, ctx: GameContext[TableT, HandT]) -> list[Dial]:
        """For a seat: what may be added to the roll that play is waiting for."""
        return []

    def informed(self, ctx: GameContext[TableT, HandT], command: AnyCommand) -> AnyCommand:
        """The command to run in this one's place, with whatever `calculations` add to it."""
        return command

    def after(self, ctx: GameContext[TableT, HandT], command: AnyCommand, change: Change) -> Moves:
        """What the panel turns to after a command, if not the usual. `ctx` is from before it."""
        return ()

    def after_undo(self, ctx: GameContext[TableT, HandT], undone: TableT) -> Moves:
        """The moves that set a roll up again, given the table as it was with that roll made."""
        return ()

    def facts(self, ctx: GameContext[TableT, HandT], sheet: SheetT) -> list[str]:
        """Lines for the end of a sheet, about what play has made of it."""
        return []


AnyScreens = GameScreens[AnyTable, Sheet, object]
