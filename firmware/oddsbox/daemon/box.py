"""The whole state of the box, as one immutable value, and what can be seen of it."""

from functools import cache
from importlib import import_module

from msgspec import Struct

from oddsbox.core.game import AnyGame
from oddsbox.core.summary import Preview
from oddsbox.daemon.clock import Clock
from oddsbox.daemon.messages import Answer
from oddsbox.games.parts import package_of
from oddsbox.games.registry import GAMES
from oddsbox.history.extent import TwoCopies
from oddsbox.history.ledger import Ledger
from oddsbox.history.records import Record
from oddsbox.history.rolls import LatestRolls, Past
from oddsbox.storage.migration import turns
from oddsbox.tablefile.contents import Samples
from oddsbox.tablefile.questions import Waiting
from oddsbox.ui import compose
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.controller import Ui, navigate
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.mode import Mode
from oddsbox.ui.moves import Say
from oddsbox.ui.screen import AnyScreens, Context, GameContext, Root
from oddsbox.ui.web_link import WebLink
from oddsbox.values import Value, replace

PATIENCE_MS = 1000  # how long a result waits for the disk before it is shown as not saved
_BLINK_MS = 150  # with no tumble, a wait for the disk that is shorter than this shows nothing new
_REST_MINUTES = 10  # before a backup, on a box that sleeps later or never

AT_TABLE = Mode()


@cache
def screens_of(game: AnyGame) -> AnyScreens:
    """They are loaded when the game is first played, which spares the start."""
    screens: AnyScreens = import_module(f"{package_of(game)}.screens").Screens()
    return screens


class Setup(Value, frozen=True, kw_only=True):
    """What is fixed for one run."""

    secret: bytes  # each night's key is derived from this
    seeded: bool
    entropy: bytes  # for the page's tokens, which no seed may make guessable
    samples: Samples
    page: WebLink | None = None
    kiosk: Mode | None = None
    on_card: bool = False
    outputs: tuple[str, ...] = ()  # the buzzer and the LED, where they are fitted
    standing_fault: str = ""  # why nothing that is saved will last


class Pending(Struct, frozen=True):
    """A commit whose records have not been published."""

    number: int
    made: int
    records: tuple[Record, ...]


class Box(Value, frozen=True, kw_only=True):
    setup: Setup
    ledger: Ledger
    table: str = ""  # the one on screen, which on a visit to another is not the one in play
    ui: Ui = Ui(())
    now: int = 0
    clock: Clock = Clock()
    mode: Mode = AT_TABLE
    stopwatch_began: int = 0
    casual_seed: bytes = b""
    scripted: tuple[int, ...] = ()

    commits: int = 0
    saved: int = 0
    result_commit: int = 0
    """These three number commits: the last made, the last saved, and the last result's."""
    pending: tuple[Pending, ...] = ()
    disk_fault: str = ""
    waiting: tuple[Waiting, ...] = ()
    recent: tuple[Record, ...] = ()
    rolls: LatestRolls = {}
    calculated: dict[Calculation, object] = {}
    calculating: tuple[Calculation, ...] = ()
    replies: tuple[tuple[int, Answer], ...] = ()  # each waits for that commit to be saved
    history: tuple[Past, ...] | None = None
    changed_at: int | None = None  # the last change that the card's backup may lack
    which_games: TwoCopies | None = None  # the question, until a backup or a restore settles it

    @property
    def locked(self) -> bool:
        return self.mode.locked

    @property
    def context(self) -> Context:
        table = turns.caught_up(self.ledger.campaigns[self.table].table)
        return GameContext(
            table=table,
            hand=self.ui.hand,
            games=GAMES,
            screens=screens_of(GAMES[table.game]),
            ledger=self.ledger,
            menu=self.mode.menu(),
            depth=len(self.ui.stack),
            now=self.now,
            age=self.now - self.ui.shown,
            idle=self.now - self.ui.touched,
            since_roll=self.now - self.ui.landed,
            stopwatch=self.now - self.stopwatch_began,
            unsaved=self.saved < self.result_commit,
            recent=self.recent,
            history=self.history,
            calculated=self.calculated,
            seed=self.casual_seed,
            waiting=self.waiting,
            samples=self.setup.samples,
            page=self.setup.page,
            on_card=self.setup.on_card,
            outputs=self.setup.outputs,
            can_lock=self.setup.kiosk is not None,
            locked=self.locked,
        )

    @property
    def revealed(self) -> Context:
        """With the table as far as the panel has told it. Every other view reads this one."""
        ctx = self.context
        for screen in self.ui.stack:
            ctx = replace(ctx, table=screen.table_so_far(ctx))
        return ctx

    @property
    def untold(self) -> set[int]:
        """The numbers of the rolls that a result has yet to turn to."""
        later = self.ui.screen.verdicts(self.context)[1:]
        return {roll.number for verdict in later for roll in verdict.answers}

    @property
    def awaited(self) -> Preview | None:
        """What play is waiting for, as the panel has it."""
        ctx = self.revealed
        preview = ctx.screens.preview(ctx)
        for screen in self.ui.stack:
            preview = screen.preview(ctx, preview)
        return preview

    @property
    def at_the_table(self) -> "Box":
        """Back on the play screen of the table in play, if the panel is on a visit to another."""
        if (table := self.ledger.box_state.table) == self.table:
            return self
        home = screens_of(GAMES[self.ledger.campaigns[table].table.game]).home()
        ui = navigate(replace(self.ui, hand=None, press=None, toast=None), Root(home), self.now)
        return replace(self, table=table, ui=ui)

    @property
    def overdue_at(self) -> int | None:
        """When the oldest unsaved commit has waited too long."""
        waiting = (pending.made for pending in self.pending if pending.number > self.saved)
        return next((made + PATIENCE_MS for made in waiting), None)

    @property
    def backs_up_at(self) -> int | None:
        """As the panel goes to sleep, when no roll is waiting for the disk."""
        if self.changed_at is None or not self.setup.on_card:
            return None
        sleep = self.ledger.box_state.preferences.sleep_minutes or _REST_MINUTES
        return max(self.changed_at, self.ui.touched) + min(sleep, _REST_MINUTES) * 60_000

    @property
    def not_saving(self) -> str:
        """Why what is done now may be lost, if it may."""
        overdue = self.overdue_at is not None and self.now >= self.overdue_at
        return self.disk_fault or ("disk is slow" if overdue else self.setup.standing_fault)

    @property
    def lands_at(self) -> int | None:
        if self.ui.tumble is None:
            return None
        waiting = self.saved < self.result_commit and not self.disk_fault
        return self.ui.tumble.began + (PATIENCE_MS if waiting else self.ui.tumble.lasts)


class Display(Struct, frozen=True):
    picture: Picture
    contrast: int | None
    box: Box  # as it stood, for whoever mirrors the panel


def display(box: Box, *, for_watchers: bool = False) -> Display | None:
    """What the panel should show, or None to leave it as it is."""
    ui, ctx = box.ui, box.context
    if for_watchers:
        ctx = replace(ctx, for_watchers=True)
    if ui.tumble and not ui.tumble.lasts and box.now - ui.tumble.began < _BLINK_MS:
        return None
    contrast = compose.contrast(ui, ctx)
    if contrast is None:
        return Display((), None, box)
    if warning := box.mode.warning(ui, ctx):
        ui = replace(ui, toast=Say(warning, public=True), toast_until=box.now + 1)
    fault = box.not_saving
    alert = f"NOT SAVING: {fault}" if fault else ""
    return Display(compose.picture(ui, ctx, alert), contrast, box)


def deadline(box: Box, *, watched: bool = True) -> int | None:
    """When the loop must next be stepped with no input: for its own sake, or for the picture's."""
    press = box.ui.pressing
    times = [box.overdue_at, box.lands_at, box.backs_up_at, press.due if press else None]
    if box.locked:
        times += box.mode.next_changes(box.ui, box.context)
    if watched:
        times.append(compose.next_change(box.ui, box.context))
    return min((time for time in times if time is not None and time > box.now), default=None)
