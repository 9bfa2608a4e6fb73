"""The organiser's way out of the kiosk: a chord, and then a code."""

from typing import ClassVar

from oddsbox.boards import Button
from oddsbox.core.table import note
from oddsbox.history.box_state import Tally
from oddsbox.kiosk import story
from oddsbox.kiosk.attract import Attract
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.menus import box
from oddsbox.ui.moves import Announce, Lock, Moves, Push, Remember, Root, Say, Swap
from oddsbox.ui.screen import Context, Item, Key, Keys, Menu, Screen

_FREE_TRIES = 3
_LONGEST_LOCK_OUT_MINUTES = 16


def challenge(ctx: Context) -> Moves:
    """What follows the chord."""
    assert ctx.kiosk
    if not ctx.kiosk.code:
        return _turned_away("No code is set. Give one under [kiosk] in the settings file.")
    over = ctx.ledger.box_state.wrong_codes - _FREE_TRIES
    minutes = min(2 ** min(over, 10), _LONGEST_LOCK_OUT_MINUTES) if over >= 0 else 0
    if (left := ctx.code_tried + minutes * 60_000 - ctx.now) > 0:
        return _turned_away(f"Locked for {-(-left // 60_000)} min, after wrong codes.")
    return (Root(CodeEntry()),)


def _turned_away(reason: str) -> Moves:
    return Root(Attract()), Push(TextPages("Organisers only", reason))


class CodeEntry(Screen, frozen=True):
    secret: ClassVar[bool] = True
    entered: tuple[Button, ...] = ()

    def draw(self, ctx: Context) -> Picture:
        stars = layout.centred(layout.TOP + 12, "*" * len(self.entered), BOLD)
        return (*layout.line(0, "Organiser's code"), stars)

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = (Key(tap=self._after(ctx, button)) for button in Button)
        return bonus, penalty, ap, roll

    def _after(self, ctx: Context, button: Button) -> Moves:
        assert ctx.kiosk
        entered = (*self.entered, button)
        if len(entered) < len(ctx.kiosk.code):
            return (Swap(CodeEntry(entered)),)
        if entered == ctx.kiosk.code:
            return Remember({"wrong_codes": 0}), Root(ListScreen(_menu))
        wrong = ctx.ledger.box_state.wrong_codes + 1
        return Remember({"wrong_codes": wrong}), *_turned_away("Wrong code.")


def _menu(ctx: Context) -> Menu:
    report = story.report(ctx.ledger)
    text = "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {value}" for key, value in report.items()
    )
    reset = (
        Announce(note("tally", "The kiosk's tally is reset", **report)),
        Remember({"tally": Tally(rolls_before=story.rolls_ever(ctx.ledger))}),
        Say("The tally is reset"),
    )
    items = [
        Item("Back to the kiosk", (Root(Attract()),)),
        Item("Tally", (Push(TextPages("Tally", text, "Since the last reset")),)),
        Item("Leave the kiosk", (Lock(False),), "Until the next start"),
        Item("Reset the tally", reset, confirm=True),
        box.shut_down(ctx),
    ]
    return Menu("Organiser", items)
