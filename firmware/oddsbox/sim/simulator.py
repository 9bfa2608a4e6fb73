"""The whole box on a virtual clock, and a player with perfect timing. See docs/python.md."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self, cast

from PIL import Image

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.core.fields import Choice, Field, Many, Number, Text, refuse
from oddsbox.core.text import fold, printable
from oddsbox.daemon.inline import Inline
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.messages import Edge, Script
from oddsbox.errors import BadInput, Mistake, WrongFace
from oddsbox.frames import to_image
from oddsbox.history.records import Record
from oddsbox.sim.rig import HOLD_MARGIN_MS, REST_MS, TAP_MS, MockHardware
from oddsbox.ui.compose import moment_ends
from oddsbox.ui.controls import Item
from oddsbox.ui.drawing.render import read
from oddsbox.ui.lists import Chooser
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.speller import LETTERS, SIGNS, SPACE, Speller
from oddsbox.values import replace

ButtonName = Literal["bonus", "penalty", "ap", "roll"] | Button
File = str | os.PathLike[str]

BUTTON = Choice(key="button", options=tuple(Button))
COUNT = Number(key="count", low=1, high=100_000)
TIME = Number(key="time in milliseconds", high=7 * 24 * 3_600_000)
FACES = Many(key="list of faces", each=Number(key="face", low=-1, high=1000), most=1000)
WORDS = Text(key="text", required=True, longest=4096)


class ExpectationFailed(AssertionError):
    """The screen is not as `expect` or `choose` needs it to be. The message ends with it."""


class Simulator:
    """A box with no hardware. Use it in a `with` block, or `close` it.

    It plays the `table` file, or else the sample. The same `seed` gives the same dice, names and
    dates. Nothing is saved without a `state` folder, and no settings are read without `config`.

    Each press waits until the dice have landed and the box is ready for another.
    """

    def __init__(
        self,
        table: File | None = None,
        *,
        seed: int | str | None = None,
        state: File | None = None,
        config: File | None = None,
        kiosk: bool = False,
        serial: str | None = None,
    ) -> None:
        if not isinstance(seed, int | str | None):
            raise BadInput(f"seed is a {type(seed).__name__}; it must be a whole number or a text")
        options = Options(
            table=_path("table", table),
            seed=None if seed is None else str(seed),
            state=_path("state", state),
            config=_path("config", config),
            kiosk=kiosk,
            serial=serial,
            isolated=True,
        )
        launch = self._launch(options)
        self.rig = MockHardware(launch.settings.wiring)
        self.runner = Inline(launch, self.rig.panel)
        self.runner.listeners.append(self._heard)
        self.gestures = 0
        self._events: list[dict[str, Any]] = []
        self._phase: Literal["new", "open", "closed"] = "new"
        self._buttons = self.rig.wire(lambda button, down, _: self.runner.post(Edge(button, down)))

    def __enter__(self) -> Self:
        self._begin()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Turn the box off. Its `screen`, `events` and `party` can still be read."""
        if self._phase != "closed":
            self._phase = "closed"
            self._buttons.close()
            self.runner.close()

    @property
    def screen(self) -> str:
        """The panel's words, a line for each row. A die reads `[6]`, and a track `■■□□`."""
        self._begin()
        return read(self.runner.picture())

    @property
    def image(self) -> Image.Image:
        """The 128 by 64 pixels that a virtual chip made of the real driver's bytes."""
        self._begin()
        if self._phase == "open" and not self.runner.watched:
            self.runner.paint()
        return to_image(self.rig.chip.frame())

    @property
    def events(self) -> list[dict[str, Any]]:
        """The records so far, oldest first, as docs/records.md describes them."""
        self._begin()
        return self._events

    @property
    def party(self) -> dict[str, dict[str, Any]]:
        """The sheets of the table on the screen, by name, as `oddsbox party --json` gives them."""
        ctx = self.runner.box.context
        return {sheet.name: party.report(ctx.game, ctx.table, sheet) for sheet in ctx.table.party}

    def tap(self, button: ButtonName, count: int = 1) -> None:
        for _ in range(checked(COUNT, count)):
            self._press(_button(button), TAP_MS)

    def hold(self, button: ButtonName) -> None:
        hold_ms = self.runner.box.ledger.box_state.preferences.hold_ms
        self._press(_button(button), hold_ms + HOLD_MARGIN_MS)

    def edge(self, button: ButtonName, *, down: bool) -> None:
        """Only push a button down, or only let it up."""
        self._check_open()
        self.rig.drive(_button(button), down=down)
        self.wait(0)

    def wait(self, ms: int) -> None:
        """Let some milliseconds pass on the virtual clock."""
        self._check_open()
        if type(ms) is not int or ms < 0:
            ms = checked(TIME, ms)
        try:
            self.runner.advance(ms)
        except WrongFace as error:
            self.runner.box = replace(self.runner.box, scripted=())  # so that play can go on
            raise BadInput(str(error)) from None

    def dice(self, *faces: int) -> None:
        """Fix the next faces. A d10 of Reverse Roll shows 0 to 9, and a Fate die -1 to 1."""
        self._check_open()
        self.runner.post(Script(tuple(checked(FACES, faces))))

    def expect(self, text: str) -> None:
        """Raise `ExpectationFailed` unless the screen shows the text, in any letter case."""
        text = _words(text)
        self._notice_files()
        if fold(text) not in fold(self.screen):
            raise self._failure(f'the screen does not show "{text}"')

    def choose(self, label: str) -> None:
        """Press the way to the list's entry with this label, or else the first that begins so."""
        label = _words(label)
        self._notice_files()
        if not self.screen:
            self.tap(Button.AP)  # any press wakes the panel, and does nothing else
        box = self.runner.box
        screen = box.ui.screen
        if isinstance(screen, Quarters):
            self._narrow_down(screen, label)
            return
        if isinstance(screen, Speller):
            self._spell(screen, label)
            return
        if not isinstance(screen, Chooser):
            raise self._failure(f'there is no list to choose "{label}" from')
        menu = screen.menu(box.context)
        (place, inner), count = self._way_to(label, menu.items), len(menu.items)
        down = (place - screen.at(menu)) % count
        for _ in range(min(down, count - down)):
            self.tap(Button.PENALTY if down <= count - down else Button.BONUS)
        if menu.items[place].confirm:
            self.hold(Button.ROLL)
        else:
            self.tap(Button.ROLL)
        if inner:
            self.choose(inner)

    def _launch(self, options: Options) -> Launch:
        return Launch(options)

    def _heard(self, published: tuple[Record, ...]) -> None:
        self._events.extend(record.fields for record in published)

    def _begin(self) -> None:
        """The first events wait until now, so that listeners can be added to a new box."""
        if self._phase == "new":
            self._phase = "open"
            self.wait(0)

    def _check_open(self) -> None:
        self._begin()
        if self._phase == "closed":
            raise BadInput("this Simulator is closed; play inside its `with` block")

    def _notice_files(self) -> None:
        self._begin()
        self.runner.look_at_files()
        if self.runner.has_inputs and self._phase == "open":
            self.wait(0)

    def _failure(self, what: str) -> ExpectationFailed:
        return ExpectationFailed(f"{printable(what)}\n{framed(self.screen)}")

    def _place_of(self, label: str, items: Sequence[Item]) -> int:
        labels, wanted = [fold(item.label) for item in items], fold(label)
        begun = (place for place, text in enumerate(labels) if text.startswith(wanted))
        place = labels.index(wanted) if wanted in labels else next(begun, None)
        if place is None:
            offered = ", ".join(item.label for item in items)
            raise self._failure(f'the list has no "{label}", only: {offered}')
        return place

    def _way_to(self, label: str, items: Sequence[Item]) -> tuple[int, str]:
        """The place to choose; and the entry's label, if it is in the list behind that one."""
        entries = [*items, *(each for item in items for each in item.within)]
        wanted = entries[self._place_of(label, entries)]
        place = next(n for n, item in enumerate(items) if wanted in (item, *item.within))
        return place, "" if wanted is items[place] else wanted.label

    def _narrow_down(self, screen: Quarters, label: str) -> None:
        place, inner = self._way_to(label, screen.items)
        item = screen.items[place]
        while isinstance(now := self.runner.box.ui.screen, Quarters) and item in now.items:
            self.tap(next(b for b, some in zip(Button, now.columns, strict=True) if item in some))
        if inner:
            self.choose(inner)

    def _spell(self, screen: Speller, label: str) -> None:
        """One letter or sign, `Space`, or `Done`."""
        names = [*LETTERS.replace(SPACE, ""), *SIGNS, "Space", "Done"]
        name = names[self._place_of(label, [Item(name) for name in names])]
        if name == "Done":
            self.hold(Button.ROLL)
            return
        wanted = SPACE if name == "Space" else name
        if wanted in SIGNS:
            self.hold(Button.BONUS)
        elif wanted not in screen.among:
            self.tap(Button.AP)
        while isinstance(now := self.runner.box.ui.screen, Speller):
            button = next(button for button, some in now.columns.items() if wanted in some)
            self.tap(button)
            if now.columns[button] == wanted:
                return

    def _press(self, button: Button, ms: int) -> None:
        self._check_open()
        self._notice_files()
        self.gestures += 1
        contact = self.runner.box.ui.contacts.get(button)
        if contact and (contact.opened is None or self.runner.now - contact.opened < REST_MS):
            self.edge(button, down=False)  # after raw edges
            self.wait(REST_MS)
        self._settle()
        self.rig.drive(button, down=True)
        try:
            self.wait(ms)
        finally:
            self.rig.drive(button, down=False)
        self.wait(REST_MS)
        self._settle()

    def _settle(self) -> None:
        """Wait until the dice have landed and had their moment, and a press will be taken."""
        while True:
            box = self.runner.box
            ready = box.ui.shown + box.ui.screen.ready_at(box.context)
            shown = moment_ends(box.ui, box.context)
            until = box.lands_at or max(box.ui.guarded_until, ready, shown)
            if until <= self.runner.now:
                return
            self.wait(until - self.runner.now)


def framed(screen: str) -> str:
    return "\n".join(f"  | {printable(line)}" for line in (screen or "(dark)").split("\n"))


def checked(field: Field, value: object) -> Any:
    """One argument of a method, or of a script's line."""
    mistakes: list[Mistake] = []
    plain = field.read(value, (f"the {field.key}",), mistakes)
    refuse(mistakes[:1])
    return plain


def _button(name: ButtonName) -> Button:
    try:
        return Button(name)
    except ValueError:
        return cast(Button, checked(BUTTON, name))


def _words(text: str) -> str:
    return cast(str, checked(WORDS, text))


def _path(name: str, given: File | None) -> Path | None:
    """Absolute, so that it names the same file if the program changes its folder."""
    if not isinstance(given, str | os.PathLike | None):
        raise BadInput(f"{name} must be a path, and not {type(given).__name__}")
    return None if given is None else Path(given).absolute()
