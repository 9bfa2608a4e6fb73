"""The kiosk as the loop sees it: where it begins, and what it watches for on every screen."""

from math import ceil
from typing import Any, cast

from oddsbox.boards import Button
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.history.ledger import Ledger
from oddsbox.kiosk import organiser
from oddsbox.kiosk.attract import Attract, new_adventure
from oddsbox.kiosk.pages import VisitPage
from oddsbox.kiosk.story import EMPTY_TABLE, TABLE, FreePlay, KioskSetup
from oddsbox.kiosk.tally import report
from oddsbox.ui import contacts
from oddsbox.ui.controller import Ui
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import ListScreen
from oddsbox.ui.mode import Figures, Mode, Tale
from oddsbox.ui.moves import Begin, Do, Moves, Open, SetHand
from oddsbox.ui.screen import AnyScreen, Context, Root
from oddsbox.values import replace

CHORD = {Button.BONUS, Button.PENALTY}
CHORD_MS = 5000
_WARNING_MS = 10_000


class Kiosk(Mode):
    locked = True
    chord = (CHORD, CHORD_MS)

    def __init__(self, setup: KioskSetup) -> None:
        self._setup = setup
        self._menu, self._attract = _menu(setup), Attract(setup)

    def menu(self) -> AnyScreen:
        return self._menu

    def begin(self, ledger: Ledger) -> Moves:
        first = organiser.own_code(self._setup, ledger.box_state) or (Root(self._attract),)
        return Begin(EMPTY_TABLE), Open(TABLE, visit=True), *first

    def due(self, ui: Ui, ctx: Context) -> tuple[Ui, Moves]:
        """The organiser's chord, or a visitor who has left."""
        chord, reset = _chord_at(ui), self._reset_at(ui, ctx)
        if chord is not None and ctx.now >= chord:
            ui = replace(ui, contacts={}, press=None, touched=ctx.now)
            return ui, (Root(organiser.CodeEntry(self._setup)),)
        if reset is not None and ctx.now >= reset:
            return replace(ui, press=None), (Root(self._attract),)
        return ui, ()

    def warning(self, ui: Ui, ctx: Context) -> str:
        reset = self._reset_at(ui, ctx)
        if reset is None or ctx.now < reset - _WARNING_MS:
            return ""
        return f"Still there? Reset in {ceil((reset - ctx.now) / 1000)}"

    def next_changes(self, ui: Ui, ctx: Context) -> list[int | None]:
        reset = self._reset_at(ui, ctx)
        if reset is not None:  # the warning counts down by the second
            reset -= min(_WARNING_MS, max(0, reset - ctx.now - 1) // 1000 * 1000)
        return [_chord_at(ui), reset]

    def tale(self, ui: Ui, ctx: Context) -> Tale | None:
        """With no tale and no roll, the big screen says to press any button. That must be true."""
        home, screen = cast(object, ui.stack[0]), cast(object, ui.screen)
        if isinstance(screen, VisitPage):
            return screen.tale(cast(Any, ctx))
        if isinstance(screen, Attract | organiser.OwnCode):
            return None
        if isinstance(home, Play):
            return None if ctx.screens.preview(ctx) else Tale("Free play", "Nobody is left to roll")
        if isinstance(home, VisitPage):  # under the menu, or a notice
            return home.tale(cast(Any, ctx))
        return Tale("Oddsbox", "Back in a moment")

    def is_between_players(self, ui: Ui) -> bool:
        """All but an adventure's pages, and free play."""
        return not isinstance(cast(object, ui.stack[0]), VisitPage | Play)

    def rolls_to_show(self, ctx: Context) -> int:
        """Each visitor's luck starts afresh."""
        return sum(luck.rolls for luck in ctx.table.permanent.luck.sheets.values())

    def tally(self, ledger: Ledger) -> Figures:
        return report(ledger)

    def _reset_at(self, ui: Ui, ctx: Context) -> int | None:
        """The code's screen outlasts its lock, or the next try would be tapped out in public."""
        if isinstance(ui.screen, Attract):
            return None
        waits_until = organiser.unlocks_at(ctx) if isinstance(ui.screen, organiser.CodeEntry) else 0
        return max(ui.touched, waits_until) + self._setup.idle_seconds * 1000


def _menu(setup: KioskSetup) -> AnyScreen:
    """All that a visitor is ever offered."""
    items = [
        Item("Next player", new_adventure(setup), "A new hero and adventure"),
        Item("Free play", (Do(FreePlay()), SetHand(), Root(Play())), "Roll as you please"),
    ]
    return ListScreen(lambda _: Menu("What now?", items, public=True))


def _chord_at(ui: Ui) -> int | None:
    down = contacts.closed(ui.contacts)
    return max(down.values()) + CHORD_MS if set(down) == CHORD else None
