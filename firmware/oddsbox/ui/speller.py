"""Entering text with four buttons. Each press narrows the letters to a third, so three pick one."""

from collections.abc import Callable
from math import ceil
from string import ascii_uppercase, digits

from oddsbox.boards import Button
from oddsbox.core.table import LONGEST_NAME
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Item, Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, measure
from oddsbox.ui.drawing.layout import FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import GO_BACK, later
from oddsbox.ui.moves import Moves, Say
from oddsbox.ui.screen import AnyScreen, Context, Push, Swap
from oddsbox.values import replace

SPACE = "_"
LETTERS, SIGNS = ascii_uppercase + SPACE, digits + "-'"
_PICKERS = (Button.BONUS, Button.PENALTY, Button.ROLL)  # AP goes back, as it does everywhere
_COLUMN = WIDTH // len(Button)


class Speller(AnyScreen, frozen=True):
    """Each word begins with a capital."""

    title: str
    done: Callable[[str], Moves]
    text: str = ""
    among: str = LETTERS

    @property
    def columns(self) -> dict[Button, str]:
        return dict(zip(_PICKERS, _thirds(self.among), strict=True))

    def draw(self, ctx: Context) -> Picture:
        typed = self.text[-LONGEST_NAME:] + "_"
        while measure(typed) > WIDTH:  # the end is where the work is
            typed = "…" + typed[2:]
        shapes = (*layout.line(0, self.title, "Hold ROLL: OK"), *layout.line(LINE, typed))
        for button, some in self.columns.items():
            shapes += _column(button, some)
        if self.among != LETTERS:
            return shapes
        left, hint = _left(Button.AP), enumerate(("Hold", "BONUS:", "123"))
        return *shapes, *(
            Label(left, TOP + 7 + n * LINE, _COLUMN, w, align="centre") for n, w in hint
        )

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, roll = map(self._key, self.columns.values())
        text = self.text.strip()
        finish = later(self.done, text) if text else (Say("Add a letter first"),)
        return (
            replace(bonus, hold_label="123", hold=self._with(among=SIGNS)),
            penalty,
            self._back(),
            replace(roll, hold_label="OK", hold=finish),
        )

    def _key(self, some: str) -> Key:
        if len(some) > 1:
            ends = some.strip(SPACE)
            return Key(f"{ends[0]}-{ends[-1]}" if ends.isalnum() else "these", self._with(some))
        if some == SPACE:
            return Key("space", self._add(" "))
        return Key(some, self._add(some)) if some else Key()

    def _back(self) -> Key:
        if self.among != LETTERS:
            return replace(GO_BACK, tap=self._with(LETTERS))
        erase = (Swap(replace(self, text=self.text[:-1])),)
        return replace(GO_BACK, label="erase", tap=erase) if self.text else GO_BACK

    def _with(self, among: str) -> Moves:
        return (Swap(replace(self, among=among)),)

    def _add(self, letter: str) -> Moves:
        if len(self.text) >= LONGEST_NAME:
            return *self._with(LETTERS), Say("No room for more")
        begins_word = self.text[-1:] in ("", " ", "-")
        text = self.text + (letter if begins_word else letter.lower())
        return (Swap(replace(self, text=text, among=LETTERS)),)


def spell_it(title: str, done: Callable[[str], Moves], text: str = "") -> Item:
    return Item("Spell it", (Push(Speller(title, done, text)),), "Letter by letter")


def _thirds(letters: str) -> list[str]:
    edges = [ceil(len(letters) * n / 3) for n in range(4)]
    return [letters[edges[n] : edges[n + 1]] for n in range(3)]


def _left(button: Button) -> int:
    return tuple(Button).index(button) * _COLUMN


def _column(button: Button, some: str) -> Picture:
    """Its rows are the columns that the next press chooses among."""
    font, rows = (BODY, _thirds(some)) if len(some) > 3 else (BOLD, [some])
    top = (TOP + FOOTER - len(rows) * font.height) // 2
    return tuple(
        Label(_left(button), top + n * font.height, _COLUMN - 1, row, font, "centre")
        for n, row in enumerate(rows)
        if row
    )
