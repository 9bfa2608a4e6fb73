"""One open page: the newest messages that it has yet to get, and the buttons that it holds."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from oddsbox.boards import Button
from oddsbox.daemon.messages import Edge, Held
from oddsbox.ui.contacts import SETTLE_MS

SILENCE_S = 1.5
"""A page repeats that it holds a button. After this long a silence, the button is let go."""

_APART_S = (SETTLE_MS + 2) / 1000


class NewestMessages:
    """Holds one message of each type, so a slow page skips pictures rather than fall behind."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._waiting: dict[str, str] = {}
        self._filled = asyncio.Event()

    def offer(self, kind: str, message: str) -> None:
        if self._latest.get(kind) != message:
            self._latest[kind] = self._waiting[kind] = message
            self._filled.set()

    def skip(self, kind: str, message: str) -> None:
        """As if it had been sent."""
        self._latest[kind] = message

    def forget(self, kind: str) -> None:
        self._latest.pop(kind, None)

    async def deliver(self, send: Callable[[str], Awaitable[None]]) -> None:
        while True:
            await self._filled.wait()
            self._filled.clear()
            while self._waiting:
                await send(self._waiting.pop(next(iter(self._waiting))))


class HeldButtons:
    """A hold counts only for as long as the page keeps saying so, so silence confirms nothing."""

    def __init__(self, post: Callable[[Edge | Held], None]) -> None:
        self._post = post
        self._held: dict[Button, tuple[float | None, float]] = {}  # since when, by both clocks
        self._released: dict[Button, float] = {}
        self._silence: asyncio.TimerHandle | None = None

    async def press(self, button: Button, at: float | None) -> None:
        # Wi-Fi delivers in bursts, and the box takes two taps with no time between for chatter.
        if (early := self._released.get(button, 0) + _APART_S - time.monotonic()) > 0:
            await asyncio.sleep(early)
        if button not in self._held:
            self._held[button] = at, time.monotonic()
            self._post(Edge(button, True, paced=True))

    def still_down(self, at: float | None) -> None:
        for button, (began, arrived) in self._held.items():
            ms = (time.monotonic() - arrived) * 1000 if at is None or began is None else at - began
            self._post(Held(button, int(ms)))

    def release(self, button: Button) -> None:
        if self._held.pop(button, None):
            self._released[button] = time.monotonic()
            self._post(Edge(button, False))

    def let_go(self) -> None:
        for button in tuple(self._held):
            self.release(button)

    def heard(self) -> None:
        if self._silence:
            self._silence.cancel()
        if self._held:
            self._silence = asyncio.get_running_loop().call_later(SILENCE_S, self.let_go)


class Viewer:
    def __init__(self, post: Callable[[Edge | Held], None], *, wants_panel: bool) -> None:
        self.wants_panel = wants_panel
        self.token = ""  # as offered. It is checked at each use, since the box can renew its own
        self.seat_key = ""  # likewise
        self.messages = NewestMessages()
        self.buttons = HeldButtons(post)
