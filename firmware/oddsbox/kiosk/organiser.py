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
_PAUSE_MS = 5000  # long enough to look at a note between two taps
_PAUSE_AFTER_A_WRONG_TRY_MS = 1000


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
    """It takes every press until the right code, so that no try is ever played out to the crowd.

    A pause forgets an unfinished try, so a tap too many or too few does not spoil the next.
    """

    setup: KioskSetup
    taps: tuple[Button, ...] = ()
    forgets_at: int = 0
    runs_on: bool = False  # there has been no pause since a wrong try

    def draw(self, ctx: Context) -> Picture:
        note, entered = "Wrong code. Try again" if self.runs_on else "", self._entered(ctx)
        if wait := _lock_out_ms(ctx):
            note = f"Locked for {ceil(wait / 60_000)} min"
        return (
            *layout.line(0, "Organiser's code"),
            *layout.line(layout.LINE, note),
            layout.centred(layout.TOP + 12, "*" * len(entered), BOLD),
            layout.centred(layout.FOOTER - layout.LINE, "" if entered else "Hold AP to go back"),
        )

    def redraw_at(self, ctx: Context) -> int | None:
        if wait := _lock_out_ms(ctx):
            return ctx.age + (wait - 1) % 60_000 + 1
        return ctx.age + self.forgets_at - ctx.now if self._entered(ctx) else None

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = (Key(tap=self._after(ctx, button)) for button in Button)
        # The last tap is counted as a try, which no hold could take back.
        is_last = len(self._entered(ctx)) + 1 == len(self._code(ctx))
        leaving = () if is_last else (Root(Attract(self.setup)),)
        return bonus, penalty, replace(ap, hold=leaving), roll

    def _code(self, ctx: Context) -> tuple[Button, ...]:
        return self.setup.code or ctx.ledger.box_state.kiosk_code

    def _entered(self, ctx: Context) -> tuple[Button, ...]:
        return self.taps if ctx.now < self.forgets_at else ()

    def _after(self, ctx: Context, button: Button) -> Moves:
        def going_on(taps: tuple[Button, ...], *, runs_on: bool) -> Swap:
            pause = _PAUSE_AFTER_A_WRONG_TRY_MS if runs_on else _PAUSE_MS
            return Swap(CodeEntry(self.setup, taps, ctx.now + pause, runs_on))

        entered, code = (*self._entered(ctx), button), self._code(ctx)
        if _lock_out_ms(ctx):
            return ()
        if len(entered) < len(code):
            return (going_on(entered, runs_on=self.runs_on and ctx.now < self.forgets_at),)
        if entered == code:
            return _wrong_codes(0), Root(ListScreen(partial(_menu, self.setup)))
        wrong = ctx.ledger.box_state.wrong_codes + 1
        return _wrong_codes(wrong), ResetStopwatch(), going_on((), runs_on=True)


def unlocks_at(ctx: Context) -> int:
    """When the wait after the last wrong code ends, or ended."""
    over = ctx.ledger.box_state.wrong_codes - _FREE_TRIES
    minutes = min(1 << over, _LONGEST_LOCK_OUT_MINUTES) if over >= 0 else 0
    return ctx.now - ctx.stopwatch + minutes * 60_000


def _lock_out_ms(ctx: Context) -> int:
    return max(0, unlocks_at(ctx) - ctx.now)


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
