"""A player with perfect timing, for scripts and tests."""

from collections.abc import Sequence
from typing import Self

from PIL import Image

from oddsbox.boards import Button
from oddsbox.core.text import fold
from oddsbox.daemon.inline import Inline
from oddsbox.daemon.launch import Launch
from oddsbox.daemon.messages import Edge, Script
from oddsbox.frames import to_image
from oddsbox.sim.rig import HOLD_MARGIN_MS, REST_MS, TAP_MS, MockHardware
from oddsbox.ui.drawing.render import read
from oddsbox.ui.lists import Chooser
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.screen import Item


class ExpectationFailed(Exception):
    """The screen is not as the script says that it should be."""


class Simulator:
    def __init__(self, launch: Launch) -> None:
        self.rig = MockHardware(launch.settings.wiring)
        self.runner = Inline(launch, self.rig.panel)
        self.gestures = 0
        self._buttons = self.rig.wire(lambda button, down, _: self.runner.post(Edge(button, down)))

    def __enter__(self) -> Self:
        self.wait(0)
        return self

    def __exit__(self, *_: object) -> None:
        self._buttons.close()
        self.runner.close()

    @property
    def text(self) -> str:
        return read(self.runner.shown.picture) if self.runner.shown else ""

    @property
    def image(self) -> Image.Image:
        """What the virtual chip made of the bytes that it was sent."""
        return to_image(self.rig.chip.frame())

    def wait(self, ms: int) -> None:
        self.runner.advance(ms)

    def edge(self, button: Button, *, down: bool) -> None:
        self.rig.drive(button, down=down)
        self.wait(0)

    def tap(self, button: Button) -> None:
        self._press(button, TAP_MS)

    def hold(self, button: Button) -> None:
        self._press(button, self.runner.box.ledger.box_state.preferences.hold_ms + HOLD_MARGIN_MS)

    def dice(self, *faces: int) -> None:
        self.runner.post(Script(faces))

    def expect(self, text: str) -> None:
        if fold(text) not in fold(self.text):
            raise ExpectationFailed(f'the screen does not show "{text}"')

    def choose(self, label: str) -> None:
        if not self.text:
            self.tap(Button.AP)  # any press wakes the panel, and does nothing else
        box = self.runner.box
        screen = box.ui.screen
        if isinstance(screen, Quarters):
            self._narrow_down(screen, label)
            return
        if not isinstance(screen, Chooser):
            raise ExpectationFailed(f'there is no list to choose "{label}" from')
        menu = screen.menu(box.context)
        place, count = _place_of(label, menu.items), len(menu.items)
        down = (place - screen.at(menu)) % count
        for _ in range(min(down, count - down)):
            self.tap(Button.PENALTY if down <= count - down else Button.BONUS)
        if menu.items[place].confirm:
            self.hold(Button.ROLL)
        else:
            self.tap(Button.ROLL)

    def _narrow_down(self, screen: Quarters, label: str) -> None:
        item = screen.items[_place_of(label, screen.items)]
        while isinstance(now := self.runner.box.ui.screen, Quarters):
            self.tap(next(b for b, some in zip(Button, now.columns, strict=True) if item in some))

    def _press(self, button: Button, ms: int) -> None:
        self.gestures += 1
        contact = self.runner.box.ui.contacts.get(button)
        if contact and (contact.opened is None or self.runner.now - contact.opened < REST_MS):
            self.edge(button, down=False)  # after raw edges
            self.wait(REST_MS)
        self._settle()
        self.rig.drive(button, down=True)
        self.wait(ms)
        self.rig.drive(button, down=False)
        self.wait(REST_MS)
        self._settle()

    def _settle(self) -> None:
        """Wait until the dice have landed, and the screen will take a press."""
        while True:
            box = self.runner.box
            ready = box.ui.shown + box.ui.screen.ready_at(box.context)
            until = box.lands_at or max(box.ui.guarded_until, ready)
            if until <= self.runner.now:
                return
            self.wait(until - self.runner.now)


def _place_of(label: str, items: Sequence[Item]) -> int:
    labels, wanted = [fold(item.label) for item in items], fold(label)
    begun = (place for place, text in enumerate(labels) if text.startswith(wanted))
    place = labels.index(wanted) if wanted in labels else next(begun, None)
    if place is None:
        offered = ", ".join(item.label for item in items)
        raise ExpectationFailed(f'the list has no "{label}", only: {offered}')
    return place
