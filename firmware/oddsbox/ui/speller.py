"""Entering text with four buttons."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from oddsbox.core.table import LONGEST_NAME
from oddsbox.frames import WIDTH
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, measure
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture, Shape
from oddsbox.ui.lists import GO_BACK, Chooser, later
from oddsbox.ui.moves import HOME, Moves, Say
from oddsbox.ui.screen import Context, Item, Key, Keys, Menu, Push, Swap
from oddsbox.values import replace

_LETTERS = {letter: letter for letter in (*ascii_uppercase, *digits, "-", "'")} | {"Space": " "}
_ACROSS, _CELL = 13, 9
_WORD_CELLS = {"Space": 20, "Done": 64}


class Speller(Chooser[Context], frozen=True):
    """A list of letters laid out as a grid. Each word begins with a capital."""

    title: str
    done: Callable[[str], Moves]
    text: str = ""

    def menu(self, ctx: Context) -> Menu:
        items = [Item(label, later(self._add, letter)) for label, letter in _LETTERS.items()]
        text = self.text.strip()
        finish = later(self.done, text) if text else (Say("Add a letter first"),)
        return Menu(self.title, [*items, Item("Done", finish)])

    def draw(self, ctx: Context) -> Picture:
        menu, typed = self.menu(ctx), self.text[-LONGEST_NAME:] + "_"
        while measure(typed) > WIDTH:  # the end is where the work is
            typed = "…" + typed[2:]
        shapes: list[Shape] = [*layout.line(0, self.title), *layout.line(LINE, typed)]
        for number, item in enumerate(menu.items):
            x, row, width = 5 + number % _ACROSS * _CELL, number // _ACROSS, _CELL
            if item.label in _WORD_CELLS:
                x, row, width = _WORD_CELLS[item.label], 3, 40
            lit = width if number == self.at(menu) else 0
            shapes.append(Label(x, TOP + row * BODY.height, width, item.label, BODY, "centre", lit))
        return tuple(shapes)

    def keys(self, ctx: Context) -> Keys:
        menu = self.menu(ctx)
        item, done = menu.items[self.at(menu)], menu.items[-1]
        erase = Key("erase", (Swap(replace(self, text=self.text[:-1])),), "home", (HOME,))
        ok = Key("OK", done.moves) if item is done else Key("add", item.moves, "done", done.moves)
        return *self.steps(menu, "left", "right"), erase if self.text else GO_BACK, ok

    def _add(self, letter: str) -> Moves:
        if len(self.text) >= LONGEST_NAME:
            return (Say("No room for more"),)
        begins_word = self.text[-1:] in ("", " ", "-")
        return (Swap(replace(self, text=self.text + (letter if begins_word else letter.lower()))),)


def spell_it(title: str, done: Callable[[str], Moves], text: str = "") -> Item:
    return Item("Spell it", (Push(Speller(title, done, text)),), "Letter by letter")
