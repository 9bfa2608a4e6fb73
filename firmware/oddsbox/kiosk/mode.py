"""What the kiosk watches for on every screen: the organiser's chord, and a visitor who has left."""

from oddsbox.boards import Button
from oddsbox.kiosk import organiser
from oddsbox.kiosk.attract import Attract
from oddsbox.ui import contacts
from oddsbox.ui.controller import Ui
from oddsbox.ui.moves import Moves, Root
from oddsbox.ui.screen import Context
from oddsbox.values import replace

CHORD = {Button.BONUS, Button.PENALTY}
CHORD_MS = 5000
_WARNING_MS = 10_000


def due(ui: Ui, ctx: Context) -> tuple[Ui, Moves]:
    chord, reset = _chord_at(ui), _reset_at(ui, ctx)
    if chord is not None and ctx.now >= chord:
        return replace(ui, contacts={}, press=None, touched=ctx.now), organiser.challenge(ctx)
    if reset is not None and ctx.now >= reset:
        return replace(ui, press=None), (Root(Attract()),)
    return ui, ()


def warning(ui: Ui, ctx: Context) -> str:
    reset = _reset_at(ui, ctx)
    if reset is None or ctx.now < reset - _WARNING_MS:
        return ""
    return f"Still there? Reset in {-(-(reset - ctx.now) // 1000)}"


def next_change(ui: Ui, ctx: Context) -> list[int | None]:
    reset = _reset_at(ui, ctx)
    if reset is not None:  # the warning counts down by the second
        reset -= min(_WARNING_MS, max(0, reset - ctx.now - 1) // 1000 * 1000)
    return [_chord_at(ui), reset]


def _chord_at(ui: Ui) -> int | None:
    down = contacts.closed(ui.contacts)
    return max(down.values()) + CHORD_MS if set(down) == CHORD else None


def _reset_at(ui: Ui, ctx: Context) -> int | None:
    assert ctx.kiosk
    return None if ui.stack == (Attract(),) else ui.touched + ctx.kiosk.idle_seconds * 1000
