"""The organiser's way out of the kiosk: a chord, and then a code."""

from functools import partial
from math import ceil

from oddsbox.boards import Button
from oddsbox.core.events import note
from oddsbox.history.box_state import BoxState
from oddsbox.kiosk.attract import Attract
from oddsbox.kiosk.story import KioskSetup
from oddsbox.kiosk.tally import Tally, report, rolls_ever, with_tally
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.menus import box
from oddsbox.ui.moves import Announce, Lock, Moves, Remember, ResetStopwatch, Say
from oddsbox.ui.screen import AnyScreen, Context, Push, Root, Swap
from oddsbox.values import replace

_FREE_TRIES = 3
_LONGEST_LOCK_OUT_MINUTES = 16


def own_code(setup: KioskSetup, state: BoxState) -> Moves:
    """With no code in the settings, the box makes one. It is on show until a visitor has played."""
    if setup.code or state.kiosk_code_is_hidden:
        return ()
    made = Remember(lambda now: replace(now, kiosk_code=now.kiosk_code or setup.spare_code))
    return made, Root(OwnCode(setup))


class OwnCode(AnyScreen, frozen=True):
    """Not public, so it is on the panel alone."""

    setup: KioskSetup

    def draw(self, ctx: Context) -> Picture:
        code = " ".join(button.upper() for button in ctx.ledger.box_state.kiosk_code)
        return (
            *layout.line(0, "Organiser: to get out, hold"),
            *layout.line(layout.LINE, "BONUS+PENALTY 5 s, and tap"),
            *layout.paragraph(layout.TOP + 3, code, bottom=layout.FOOTER - layout.LINE),
            layout.centred(layout.FOOTER, "Note it. Press any button"),
        )

    def keys(self, ctx: Context) -> Keys:
        return Attract(self.setup).keys(ctx)


class CodeEntry(AnyScreen, frozen=True):
    """It takes every press until the right code, so that no try is ever played out to the crowd."""

    setup: KioskSetup
    entered: tuple[Button, ...] = ()
    was_wrong: bool = False

    def draw(self, ctx: Context) -> Picture:
        note = "Wrong code. Try again" if self.was_wrong else ""
        if wait := _lock_out_ms(ctx):
            note = f"Locked for {ceil(wait / 60_000)} min"
        return (
            *layout.line(0, "Organiser's code"),
            *layout.line(layout.LINE, note),
            layout.centred(layout.TOP + 12, "*" * len(self.entered), BOLD),
            layout.centred(
                layout.FOOTER - layout.LINE, "" if self.entered else "Hold AP to go back"
            ),
        )

    def redraw_at(self, ctx: Context) -> int | None:
        wait = _lock_out_ms(ctx)
        return ctx.age + (wait - 1) % 60_000 + 1 if wait else None

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = (Key(tap=self._after(ctx, button)) for button in Button)
        # The last tap is counted as a try, which no hold could take back.
        is_last = len(self.entered) + 1 == len(self._code(ctx))
        leaving = () if is_last else (Root(Attract(self.setup)),)
        return bonus, penalty, replace(ap, hold=leaving), roll

    def _code(self, ctx: Context) -> tuple[Button, ...]:
        return self.setup.code or ctx.ledger.box_state.kiosk_code

    def _after(self, ctx: Context, button: Button) -> Moves:
        setup, entered = self.setup, (*self.entered, button)
        code = self._code(ctx)
        if _lock_out_ms(ctx):
            return ()
        if len(entered) < len(code):
            return (Swap(CodeEntry(setup, entered)),)
        if entered == code:
            return _wrong_codes(0), Root(ListScreen(partial(_menu, setup)))
        wrong = ctx.ledger.box_state.wrong_codes + 1
        return _wrong_codes(wrong), ResetStopwatch(), Swap(CodeEntry(setup, was_wrong=True))


def _lock_out_ms(ctx: Context) -> int:
    over = ctx.ledger.box_state.wrong_codes - _FREE_TRIES
    if over < 0:
        return 0
    minutes = min(2**over, _LONGEST_LOCK_OUT_MINUTES)
    return max(0, minutes * 60_000 - ctx.stopwatch)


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
