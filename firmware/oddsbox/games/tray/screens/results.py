"""What follows a throw: an attack with its damage, several throws, or any other."""

from math import ceil

from oddsbox.frames import WIDTH
from oddsbox.games.tray.rules.verdicts import listed
from oddsbox.games.tray.screens.named import NO_ENEMY, sheet_line
from oddsbox.games.tray.screens.next_roll import Context
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, FIGURES, SMALL, fit, measure
from oddsbox.ui.drawing.layout import GAP, ROWS, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.result import ResultScreen

_NAME = 44


class Result(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        if (verdict := self.pages[0]).answers:
            return *self.header(ctx), *_grid(listed(verdict)), *_next_turn(ctx)
        return *super().draw(ctx), *_next_turn(ctx)


class Attack(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        verdict = self.pages[0]
        lying, struck = self.dice(verdict.roll.faces), self.sheet(ctx.table, verdict.opponent)
        x = max(shape.x + shape.size[0] for shape in lying) + GAP
        working = zip(ROWS, verdict.working, strict=False)
        return (
            *(sheet_line(ctx, struck, 0) if struck else ()),
            *layout.roll_line(verdict.caption, verdict.roll.number, unsaved=ctx.unsaved),
            *lying,
            *layout.headline(verdict, WIDTH - x),
            *(Label(x, y, WIDTH - x, words, align="right") for y, words in working),
            *_next_turn(ctx),
        )


def _next_turn(ctx: Context) -> Picture:
    """What ROLL would throw now, if the turn may have moved on."""
    table = ctx.table
    if not (table.fight and (roller := table.roller)):
        return ()
    words, intent = fit(roller.name, _NAME), table.opening()
    if roller.kind != "roll" and not table.enemies(roller):
        words = NO_ENEMY
    elif intent:
        words += f" → {table.sheets[intent.target].name}" if intent.target else f": {intent.roll}"
    return layout.next_turn(words)


def _grid(cells: list[str]) -> Picture:
    """Row by row, as large as they all fit. Any that do not fit are counted."""
    for font in (FIGURES, BODY, SMALL):
        widest = max(measure(cell, font) for cell in cells) + 2 * GAP
        across, rows = max(1, (WIDTH + GAP) // widest), (ROWS[2] - TOP) // font.height
        if len(cells) <= across * rows and widest <= WIDTH:
            break
    if len(cells) > across * rows:
        across = max(2, across)
    if len(cells) > (room := across * rows):
        cells = [*cells[: room - 1], f"+{len(cells) - room + 1} more"]
    across = ceil(len(cells) / ceil(len(cells) / across))  # so that the rows are even
    width = (WIDTH + GAP) // across
    return tuple(
        Label(n % across * width, TOP + n // across * font.height, width - GAP, cell, font)
        for n, cell in enumerate(cells)
    )
