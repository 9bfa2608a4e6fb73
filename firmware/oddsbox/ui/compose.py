"""The whole picture: a screen or tumbling dice, and the bottom row under it."""

from oddsbox.boards import Button
from oddsbox.core.verdict import Moment
from oddsbox.frames import WIDTH
from oddsbox.ui import controller, moments, tumbling
from oddsbox.ui.controller import Tumble, Ui
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import FOOTER, LINE
from oddsbox.ui.drawing.shapes import Die, Gauge, Label, Picture, Shape
from oddsbox.ui.screen import Context
from oddsbox.ui.tumbling import FRAME_MS
from oddsbox.values import replace

_REACT_MS = 180  # a press that lasts this long begins to show what holding it will do
_CYCLE_MS, _ASIDE_MS = 7000, 2500
"""At rest, the bottom row ends each cycle with the holds (or, in an alert, with the taps)."""
_CELL = WIDTH // len(Button)
_FLASH_MS = 120
_DIM = 0.1


def picture(ui: Ui, ctx: Context, alert: str) -> Picture:
    if ui.tumble:
        return *tumbling.picture(ui.tumble, ui.screen, ctx), *_skip(ui.tumble)
    shapes = ui.screen.draw(ctx)
    if _is_flashing(ui, ctx):
        shapes = tuple(map(_reversed, shapes))
    if not alert and (moment := _moment(ui, ctx)):
        return moments.over(shapes, moment, ctx.now - ui.sounded.at)
    return (*shapes, *_bottom_row(ui, ctx, alert))


def _skip(tumble: Tumble) -> Picture:
    """The play screen's labels stay, so that the row does not blink."""
    if not tumble.behind:
        return _cells(["", "", "", "skip"])
    play, before = tumble.behind
    return _cells([*(key.label for key in play.keys(before)[:-1]), "skip"])


def _moment(ui: Ui, ctx: Context) -> Moment | None:
    """It begins with its cue, and a press or a message ends it."""
    is_interrupted = ui.touched > ui.sounded.at or (ui.toast and ctx.now < ui.toast_until)
    if is_interrupted or ctx.now >= ui.sounded.at + moments.LONGEST_MS:
        return None
    moment = ui.screen.moment(ctx)
    return moment if moment and ctx.now < ui.sounded.at + moments.lasts(moment) else None


def moment_ends(ui: Ui, ctx: Context) -> int:
    moment = _moment(ui, ctx)
    return ui.sounded.at + moments.lasts(moment) if moment else 0


def _is_flashing(ui: Ui, ctx: Context) -> bool:
    """With no tumble, only this shows that a result like the last is a new one."""
    is_instant = not ctx.ledger.box_state.preferences.tumble_ms
    return is_instant and ctx.since_roll < _FLASH_MS and bool(ui.screen.verdicts(ctx))


def _reversed(shape: Shape) -> Shape:
    if isinstance(shape, Die):
        return replace(shape, solid=not shape.solid)
    if isinstance(shape, Label) and shape.font.height > LINE:
        return replace(shape, lit=0 if shape.lit else shape.width)
    return shape


def contrast(ui: Ui, ctx: Context) -> int | None:
    """The chip's 0 to 255, or None for off. The eye takes light by about its square root."""
    if controller.asleep(ui, ctx):
        return None
    light = (ctx.ledger.box_state.preferences.brightness / 100) ** 2
    return round(255 * light * (_DIM if controller.dimmed(ui, ctx) else 1))


def next_change(ui: Ui, ctx: Context) -> int | None:
    """When the picture will next change, with no input."""
    now = ctx.now
    if ui.tumble:
        return now + FRAME_MS - (now - ui.tumble.began) % FRAME_MS
    times = [*(controller.rest_times(ui, ctx) or ()), ui.toast_until if ui.toast else 0]
    if _is_flashing(ui, ctx):
        times.append(ui.landed + _FLASH_MS)
    if _moment(ui, ctx):
        times.append(now + moments.FRAME_MS - (now - ui.sounded.at) % moments.FRAME_MS)
    if (press := ui.pressing) and press.key.hold:
        times.append(max(now + 2 * FRAME_MS, press.began + _REACT_MS))
    if not controller.asleep(ui, ctx):
        if (age := ui.screen.redraw_at(ctx)) is not None:
            times.append(ui.shown + age)
        if ctx.age < (ready := ui.screen.ready_at(ctx)):
            times.append(min(now + 4 * FRAME_MS, ui.shown + ready))
    if not controller.dimmed(ui, ctx):
        cycle = now - (now - ui.touched) % _CYCLE_MS
        times += (cycle + _CYCLE_MS - _ASIDE_MS, cycle + _CYCLE_MS)
    return min((time for time in times if time > now), default=None)


def _bottom_row(ui: Ui, ctx: Context, alert: str) -> Picture:
    press, now = ui.pressing, ctx.now
    progress = min(1, (now - press.began) / (press.due - press.began)) if press else 0
    if press and press.key.confirms:
        return (Label(0, FOOTER, WIDTH, "Keep holding", align="centre", lit=int(WIDTH * progress)),)
    holding = press if press and press.key.hold and now - press.began >= _REACT_MS else None
    toast = ui.toast if now < ui.toast_until and not holding else None
    if toast and (toast.public or not ctx.for_watchers):
        return (layout.banner(FOOTER, toast.text),)
    is_cycle_ending = (now - ui.touched) % _CYCLE_MS >= _CYCLE_MS - _ASIDE_MS
    aside = is_cycle_ending and not controller.dimmed(ui, ctx)
    if alert and not aside:
        return (layout.banner(FOOTER, alert),)
    if ctx.age < (ready := ui.screen.ready_at(ctx)):
        return (Gauge(WIDTH // 4, FOOTER + 3, WIDTH // 2, 3, ctx.age / ready),)

    keys = ui.screen.keys(ctx)
    if aside and not alert and (lesson := _holds(keys)):
        return lesson
    cells = [_cell(place, key.label, _CELL - 1) for place, key in enumerate(keys)]
    if holding:
        place = tuple(Button).index(holding.button)
        cells[place] = _cell(place, holding.key.hold_label, int((_CELL - 1) * progress))
    return tuple(cell for cell in cells if cell.text)


def _holds(keys: Keys) -> Picture:
    """The holds' names, where there are enough to teach and a free cell to say what they are."""
    labels = [key.hold_label for key in keys]
    if sum(map(bool, labels)) < 2 or labels[-1]:
        return ()
    return (*_cells(labels), _cell(len(labels) - 1, "←hold", 0))


def _cells(labels: list[str]) -> Picture:
    return tuple(_cell(place, label, _CELL - 1) for place, label in enumerate(labels) if label)


def _cell(place: int, label: str, lit: int) -> Label:
    return Label(place * _CELL, FOOTER, _CELL - 1, label, align="centre", lit=lit)
