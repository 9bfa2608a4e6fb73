"""The four buttons, as raw edges."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from oddsbox.boards import Button
from oddsbox.errors import BadInput

log = logging.getLogger(__name__)

OnEdge = Callable[[Button, bool, int], None]
"""Takes the button, whether it went down, and how many milliseconds ago."""

SPIKE_SECONDS = 0.003  # every edge is late by this much, so chatter is left to the gestures


class Buttons:
    """Calls `on_edge` on the pin library's thread, so it should only queue the edge.

    A button is down while any of its pins is, and its edges alternate, starting with a press.
    A pin that is low from the start counts for nothing until it has been released.
    """

    def __init__(
        self,
        pins: Mapping[Button, tuple[int, ...]],
        factory: Factory,
        on_edge: OnEdge,
    ) -> None:
        self._on_edge = on_edge
        self._low: dict[Button, set[int]] = {button: set() for button in pins}
        self._inputs: list[DigitalInputDevice] = []
        for button, numbers in pins.items():
            for pin in numbers:
                self._watch(button, pin, factory)

    def close(self) -> None:
        while self._inputs:
            self._inputs.pop().close()

    def _watch(self, button: Button, pin: int, factory: Factory) -> None:
        try:
            # gpiozero's Button would raise on a press that comes while it is being made.
            line = DigitalInputDevice(
                pin, pull_up=True, bounce_time=SPIKE_SECONDS, pin_factory=factory
            )
        except Exception as error:  # each pin library has errors of its own
            self.close()
            raise BadInput(
                f"The {button} button cannot have GPIO{pin} ({error}): stop the program that "
                "holds it (`sudo systemctl stop oddsbox`), or choose another pin"
            ) from error
        self._inputs.append(line)
        line.when_activated = partial(self._changed, button, pin, True)
        line.when_deactivated = partial(self._changed, button, pin, False)

    def _changed(self, button: Button, pin: int, down: bool, line: DigitalInputDevice) -> None:
        low = self._low[button]
        was_down = bool(low)
        if down:
            low.add(pin)
        else:
            low.discard(pin)
        if bool(low) != was_down:
            try:
                seconds_ago = line.active_time or line.inactive_time or 0
                self._on_edge(button, down, int(1000 * seconds_ago))
            except Exception:  # it would end the one thread that serves every button
                log.exception("An edge of the %s button was lost", button)
