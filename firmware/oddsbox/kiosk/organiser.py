"""The organiser's way out of the kiosk: a chord, and then a code."""

from functools import partial

from oddsbox.boards import Button
from oddsbox.core.events import note
from oddsbox.kiosk.attract import Attract
from oddsbox.kiosk.story import KioskSetup
from oddsbox.kiosk.tally import Tally, report, rolls_ever, with_tally
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.menus import box
from oddsbox.ui.moves import Announce, Lock, Moves, Remember, ResetStopwatch, Say
from oddsbox.ui.screen import AnyScreen, Context, Item, Key, Keys, Menu, Push, Root, Swap
from oddsbox.values import replace

_FREE_TRIES = 3
_LONGEST_LOCK_OUT_MINUTES = 16


def challenge(setup: KioskSetup, ctx: Context) -> Moves:
    """What follows the chord."""
    if not setup.code:
        return _turned_away(setup, "No code is set. Give one under [kiosk] in the settings file.")
    over = ctx.ledger.box_state.wrong_codes - _FREE_TRIES
    minutes = min(2 ** min(over, 10), _LONGEST_LOCK_OUT_MINUTES) if over >= 0 else 0
    if (left := minutes * 60_000 - ctx.stopwatch) > 0:
        return _turned_away(setup, f"Locked for {-(-left // 60_000)} min, after wrong codes.")
    return (Root(CodeEntry(setup)),)


def _turned_away(setup: KioskSetup, reason: str) -> Moves:
    return Root(Attract(setup)), Push(TextPages("Organisers only", reason))


class CodeEntry(AnyScreen, frozen=True):
    setup: KioskSetup
    entered: tuple[Button, ...] = ()

    def draw(self, ctx: Context) -> Picture:
        stars = layout.centred(layout.TOP + 12, "*" * len(self.entered), BOLD)
        return (*layout.line(0, "Organiser's code"), stars)

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = (Key(tap=self._after(ctx, button)) for button in Button)
        return bonus, penalty, ap, roll

    def _after(self, ctx: Context, button: Button) -> Moves:
        setup, entered = self.setup, (*self.entered, button)
        if len(entered) < len(setup.code):
            return (Swap(CodeEntry(setup, entered)),)
        if entered == setup.code:
            return _wrong_codes(0), Root(ListScreen(partial(_menu, setup)))
        wrong = ctx.ledger.box_state.wrong_codes + 1
        return _wrong_codes(wrong), ResetStopwatch(), *_turned_away(setup, "Wrong code.")


def _wrong_codes(count: int) -> Remember:
    return Remember(lambda state: replace(state, wrong_codes=count))


def _menu(setup: KioskSetup, ctx: Context) -> Menu:
    figures = report(ctx.ledger)
    text = "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {value}" for key, value in figures.items()
    )
    reset = (
        Announce(note("tally", "The kiosk's tally is reset", **figures)),
        Remember(partial(with_tally, tally=Tally(rolls_before=rolls_ever(ctx.ledger)))),
        Say("The tally is reset"),
    )
    items = [
        Item("Back to the kiosk", (Root(Attract(setup)),)),
        Item("Tally", (Push(TextPages("Tally", text, "Since the last reset")),)),
        Item("Leave the kiosk", (Lock(False),), "Until the next start"),
        Item("Reset the tally", reset, confirm=True),
        box.shut_down(ctx),
    ]
    return Menu("Organiser", items)
