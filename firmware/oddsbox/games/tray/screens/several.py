"""The results of several throws that one press has made."""

from math import ceil

from oddsbox.frames import WIDTH
from oddsbox.games.tray.screens.next_roll import Context
from oddsbox.ui.drawing.font import BODY, FIGURES, SMALL, measure
from oddsbox.ui.drawing.layout import FOOTER, GAP, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.result import ResultScreen


class Several(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        return *self.header(ctx), *_grid(list(self.pages[0].working))


def _grid(cells: list[str]) -> Picture:
    """Row by row, as large as they all fit. Any that do not fit are counted."""
    for font in (FIGURES, BODY, SMALL):
        widest = max(measure(cell, font) for cell in cells) + 2 * GAP
        across, rows = max(1, (WIDTH + GAP) // widest), (FOOTER - TOP) // font.height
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
