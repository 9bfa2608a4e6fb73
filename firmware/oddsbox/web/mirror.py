"""The hand-over from the panel's thread to the page's."""

import hmac
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from oddsbox.daemon.box import Box, Display
from oddsbox.frames import BLANK, Frame
from oddsbox.history.seats import Seat, with_key


class Shown(Struct, frozen=True):
    display: Display
    frame: Frame
    settled: Box
    """The last box shown with no dice in the air. A tumbling one already holds the result."""


class Mirror:
    def __init__(self, box: Box) -> None:
        self.shown = Shown(Display((), None, box), BLANK, box)
        """Replaced whole, so any thread may read it."""
        self.wake: Callable[[], object] | None = None
        """Called for each picture. None while nobody watches."""

    def watch(self, display: Display, frame: Frame) -> None:
        settled = self.shown.settled if display.box.ui.tumble else display.box
        self.shown = Shown(display, frame, settled)
        if wake := self.wake:
            with suppress(RuntimeError):  # the page's loop has just closed
                wake()


def seat_of(box: Box, offered: str) -> Seat | None:
    return with_key(box.ledger.box_state.seats, offered)


def is_token(box: Box, offered: str) -> bool:
    """Whether this is the box's token."""
    token = box.ledger.box_state.token
    return bool(token) and hmac.compare_digest(offered.encode(errors="replace"), token.encode())
