"""The luck report on the panel: who has been lucky, and whether the dice look fair."""

from oddsbox.frames import WIDTH
from oddsbox.history import statistics
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Block, Label, Picture, Shape
from oddsbox.ui.lists import ReadOnlyScreen
from oddsbox.ui.screen import Context, Push


def report(ctx: Context) -> Menu:
    luck = ctx.table.permanent.luck
    items = [
        Item(
            name,
            (),
            statistics.luck_words(player),
            f"{player.successes} vs {player.expected:.1f}",
        )
        for name, player in luck.by_name({s.id: s.name for s in ctx.table.every_sheet}).items()
    ]
    charts = [
        Item(f"{die} faces", (Push(Chart(die)),), statistics.fairness(counts).short)
        for die, counts in statistics.faces_by_die(luck).items()
    ]
    return Menu("Luck: won vs expected", [*charts, *items] or [Item("No rolls yet")])


class Chart(ReadOnlyScreen[Context], frozen=True):
    die: str

    def draw(self, ctx: Context) -> Picture:
        counts = statistics.faces_by_die(ctx.table.permanent.luck)[self.die]
        shapes: list[Shape] = [
            *layout.line(0, f"{self.die} faces", f"{sum(counts)} thrown"),
            *layout.line(LINE, statistics.fairness(counts).short),
        ]
        bars = statistics.bars(self.die, counts)
        pitch, floor = min(16, WIDTH // len(bars)), FOOTER - LINE - 1
        left, tallest = (WIDTH - pitch * len(bars)) // 2, max(count for _, count in bars)
        for place, (label, count) in enumerate(bars):
            height = 1 + round(count / tallest * (floor - TOP - 2))
            shapes.append(Block(left + place * pitch + 1, floor - height, pitch - 2, height))
            if pitch >= 10:
                shapes.append(Label(left + place * pitch, floor, pitch, label, align="centre"))
        if pitch < 10:
            shapes += layout.line(floor, bars[0][0], bars[-1][0])
        return tuple(shapes)
