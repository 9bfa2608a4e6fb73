"""Seeded random play through the pins, which notes every menu entry that it has yet to choose."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.sim.simulator import Simulator
from oddsbox.ui.controls import Menu
from oddsbox.ui.lists import Chooser
from oddsbox.ui.screen import Later

HOLDS = (Button.BONUS, Button.PENALTY, Button.AP)
_DEEPEST = 9

Entry = tuple[str, str]
Bookmark = Callable[[], None]


class Explorer:
    """An entry is known by its list and its label, with names and numbers taken out.

    `bookmark()` gives a way back to the present moment. It is taken wherever entries are new.
    """

    def __init__(self, seed: str, bookmark: Callable[[], Bookmark]) -> None:
        self.rng = random.Random(seed)
        self.chosen = Counter[Entry]()
        self.unchosen: dict[Entry, Bookmark] = {}  # each with the bookmark of a list that had it
        self._bookmark = bookmark

    def play(self, box: Simulator) -> None:
        """A walk down the lists; or a few taps, with whatever they ask for."""
        if self.rng.random() < 0.65:
            box.hold(self.rng.choice(HOLDS))
            self.walk(box)
            return
        for button in self.rng.choices(list(Button), (1, 1, 1, 4), k=3):
            if _menu(box):
                self.walk(box)
            else:
                box.tap(button)

    def choose(self, box: Simulator, label: str) -> None:
        box.choose(label)

    def walk(self, box: Simulator) -> None:
        for _ in range(_DEEPEST):
            if box.runner.off or not (menu := _menu(box)):
                return
            entries = _entries(box, menu)
            new = [entry for entry in entries if not self.chosen[entry]]
            weights = None if new else [self.chosen[entry] ** -0.3 for entry in entries]
            (entry,) = self.rng.choices(new or list(entries), weights)
            if unmarked := [e for e in new if e != entry and e not in self.unchosen]:
                self.unchosen |= dict.fromkeys(unmarked, self._bookmark())
            self.chosen[entry] += 1
            self.unchosen.pop(entry, None)
            self.choose(box, self.rng.choice(entries[entry]))
            if not _menu(box) and self.rng.random() < 0.7:  # a page to confirm, or a roll to make
                box.tap(Button.ROLL)


def go_home(box: Simulator) -> None:
    for _ in range(3):
        if len(box.runner.box.ui.stack) > 1:
            box.hold(Button.AP)
    assert len(box.runner.box.ui.stack) == 1, "holding AP does not lead to the play screen"


def _menu(box: Simulator) -> Menu | None:
    """The list on the panel. A play screen is one only while it asks a question."""
    state = box.runner.box
    screen = state.ui.screen
    if isinstance(screen, Chooser) and screen.keys(state.context)[0].repeats:
        return screen.menu(state.context)
    return None


def _entries(box: Simulator, menu: Menu) -> dict[Entry, list[str]]:
    """The labels on offer, by entry. The values in a list of values all count as one."""
    ctx = box.runner.box.context
    own = {table.name for table in ctx.ledger.own_tables()}
    for sheet in ctx.table.every_sheet:
        own.update(_words(party.values_of(ctx.game, sheet)))
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(own, key=len)[::-1]))})(?!\w)")

    def plain(text: str) -> str:
        return re.sub(r"[\d#_ ]*[\d#_][\d#_ ]*", "_", names.sub("_", text).partition(" (")[0])

    entries = defaultdict(list)
    for item in menu.items:
        is_value = len(item.moves) == 1 and isinstance(item.moves[0], Later)
        label = "a value" if is_value else plain(item.label)
        if label.startswith(("Undo", "Redo", "_")):  # what follows is a step's, or a roll's
            label = label[:4] if label[0] != "_" else "_"
        if item.moves:
            entries[plain(menu.title), label].append(item.label)
    return entries or {(plain(menu.title), "nothing"): [menu.items[0].label]}


def _words(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [word for part in parts for word in _words(part)]
