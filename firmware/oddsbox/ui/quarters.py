"""Choosing among many in few presses: each button narrows it to the column above that button."""

from math import ceil

from oddsbox.boards import Button
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Item, Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import measure, wrap
from oddsbox.ui.drawing.layout import FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.moves import HOME
from oddsbox.ui.screen import AnyScreen, Context, Swap
from oddsbox.values import replace

_COLUMN = WIDTH // len(Button)
_ROWS = (FOOTER - TOP) // LINE


class Quarters(AnyScreen, frozen=True):
    title: str
    items: tuple[Item, ...]

    @property
    def columns(self) -> list[tuple[Item, ...]]:
        """In order, and as even as can be."""
        edges = [ceil(len(self.items) * n / len(Button)) for n in range(len(Button) + 1)]
        return [self.items[edges[n] : edges[n + 1]] for n in range(len(Button))]

    def draw(self, ctx: Context) -> Picture:
        shapes: Picture = (
            *layout.line(0, self.title),
            *layout.line(LINE, "Press the button under it"),
        )
        for place, column in enumerate(self.columns):
            lines = [item.label for item in column]
            if len(lines) == 1:
                lines = _hyphenated(lines[0])
            if len(lines) > _ROWS:
                lines[_ROWS - 2 : -1] = ["…"]
            shapes += tuple(
                Label(
                    place * _COLUMN,
                    FOOTER - (len(lines) - row) * LINE,
                    _COLUMN - 2,
                    words,
                    align="centre",
                )
                for row, words in enumerate(lines)
            )
        return shapes

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = map(self._key, self.columns)
        return bonus, penalty, replace(ap, hold_label="home", hold=(HOME,)), roll

    def _key(self, column: tuple[Item, ...]) -> Key:
        """An item's moves must log nothing, since AP's can be taken back by a hold."""
        if len(column) > 1:
            return Key("these", (Swap(replace(self, items=column)),))
        return Key("this", column[0].moves) if column else Key()


def _hyphenated(label: str) -> list[str]:
    """A label on as many lines of a column as it takes."""
    words = []
    for word in label.split():
        if measure(word) <= _COLUMN - 2:
            words.append(word)
        else:
            *starts, end = wrap(word, _COLUMN - 2 - measure("-") - 1)
            words += [*(f"{start}-\n" for start in starts), end]
    return list(wrap(" ".join(words), _COLUMN - 2))
