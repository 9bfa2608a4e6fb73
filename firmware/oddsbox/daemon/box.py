"""The whole state of the box, as one immutable value, and what can be seen of it."""

from msgspec import Struct

from oddsbox.core.merge import TableFile
from oddsbox.games.screens import SCREENS
from oddsbox.history.ledger import Ledger, LoggedRecord, Record
from oddsbox.kiosk import mode, visit
from oddsbox.kiosk.story import Kiosk
from oddsbox.ui import compose
from oddsbox.ui.controller import Ui
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.menus import main
from oddsbox.ui.screen import Context, WebLink
from oddsbox.values import Value, replace

PATIENCE_MS = 1000
"""How long a result waits for the disk before it is shown as not saved."""
_BLINK_MS = 150
"""With no tumble, a wait for the disk that is shorter than this shows nothing new."""


class Setup(Value, frozen=True, kw_only=True):
    """What is fixed for one run."""

    secret: bytes
    """Each night's key is derived from this."""
    seeded: bool
    entropy: bytes
    """For the page's tokens, which no seed may make guessable."""
    samples: tuple[TableFile, ...]
    page: WebLink | None = None
    kiosk: Kiosk | None = None


class Pending(Struct, frozen=True):
    """A commit whose records have not been published."""

    number: int
    made: int
    records: tuple[Record, ...]


class Box(Value, frozen=True, kw_only=True):
    setup: Setup
    ledger: Ledger
    table: str = ""
    """The one on screen, which on a visit to the tray or in the kiosk is not the memo's."""
    ui: Ui = Ui(())
    now: int = 0
    locked: bool = False
    code_tried: int = 0
    casual_dice: bytes = b""
    scripted: tuple[int, ...] = ()

    commits: int = 0
    saved: int = 0
    result_commit: int = 0
    """These three number commits: the last made, the last saved, and the last result's."""
    pending: tuple[Pending, ...] = ()
    disk_fault: str = ""
    recent: tuple[Record, ...] = ()
    history: tuple[LoggedRecord, ...] | None = None

    @property
    def context(self) -> Context:
        campaign = self.ledger.campaigns[self.table]
        return Context(
            ledger=self.ledger,
            campaign=campaign,
            screens=SCREENS[campaign.table.game],
            menu=visit.MENU if self.locked else main.MENU,
            staged=self.ui.staged,
            depth=len(self.ui.stack),
            now=self.now,
            age=self.now - self.ui.shown,
            unsaved=self.saved < self.result_commit,
            recent=self.recent,
            history=self.history,
            seed=self.casual_dice,
            samples=self.setup.samples,
            page=self.setup.page,
            kiosk=self.setup.kiosk,
            locked=self.locked,
            code_tried=self.code_tried,
        )

    @property
    def overdue_at(self) -> int | None:
        """When the oldest unsaved commit has waited too long."""
        waiting = (pending.made for pending in self.pending if pending.number > self.saved)
        return next((made + PATIENCE_MS for made in waiting), None)

    @property
    def lands_at(self) -> int | None:
        if self.ui.tumble is None:
            return None
        waiting = self.saved < self.result_commit and not self.disk_fault
        return self.ui.tumble.began + (PATIENCE_MS if waiting else self.ui.tumble.lasts)


class Display(Struct, frozen=True):
    picture: Picture
    contrast: int | None
    box: Box
    """As it stood, for whoever mirrors the panel."""


def display(box: Box) -> Display | None:
    """What the panel should show, or None to leave it as it is."""
    ui, ctx = box.ui, box.context
    if ui.tumble and not ui.tumble.lasts and box.now - ui.tumble.began < _BLINK_MS:
        return None
    contrast = compose.contrast(ui, ctx)
    if contrast is None:
        return Display((), None, box)
    if box.locked and (warning := mode.warning(ui, ctx)):
        ui = replace(ui, toast=warning, toast_until=box.now + 1)
    overdue = box.overdue_at is not None and box.now >= box.overdue_at
    fault = box.disk_fault or ("disk is slow" if overdue else "")
    return Display(compose.picture(ui, ctx, fault and f"NOT SAVING: {fault}"), contrast, box)


def deadline(box: Box) -> int | None:
    """When the loop must next be stepped, even with no input."""
    ctx = box.context
    times = [compose.next_change(box.ui, ctx), box.overdue_at, box.lands_at]
    if box.locked:
        times += mode.next_change(box.ui, ctx)
    return min((time for time in times if time is not None and time > box.now), default=None)
