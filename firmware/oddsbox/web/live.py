"""The WebSocket: pictures and views go out to every open page, and presses come in."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import count
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Meta, Struct

from oddsbox.boards import Button
from oddsbox.daemon.box import Box
from oddsbox.daemon.seats import Scene
from oddsbox.daemon.threaded import Threaded
from oddsbox.history.seats import Seat
from oddsbox.web import assets, audience, me, shapes
from oddsbox.web.connections import ConnectionLimiter
from oddsbox.web.mirror import Mirror, Shown, is_token, seat_of
from oddsbox.web.viewer import Viewer

LONGEST_MESSAGE = 256
MOST_MESSAGES_A_SECOND = 200
MOST_FROM_A_WATCHER = 10

_BEAT_S = 5  # a page that misses one connects again
_PING_S = 30
_LEAVING_S = 0.05


Clock = Annotated[float, Meta(ge=0, le=1e15)]
"""Milliseconds, on the sender's own clock. With none, a message is timed by its arrival."""


class TokenMessage(Struct, tag="token"):
    token: str


class SeatMessage(Struct, tag="seat"):
    key: str


class PressMessage(Struct, tag="press"):
    button: Button
    down: bool
    at: Clock | None = None


class HoldingMessage(Struct, tag="holding"):
    at: Clock | None = None


_DECODER = msgspec.json.Decoder(TokenMessage | SeatMessage | PressMessage | HoldingMessage)


def _encoded(message: shapes.Message) -> str:
    return msgspec.json.encode(message).decode()


_ACCESS = {granted: _encoded({"type": "access", "granted": granted}) for granted in (True, False)}


class Live:
    def __init__(self, runner: Threaded, mirror: Mirror, limiter: ConnectionLimiter) -> None:
        self._runner = runner
        self._mirror = mirror
        self._limiter = limiter
        self._viewers: set[Viewer] = set()
        self._viewed: tuple[object, ...] = ()
        self._view = ""
        self._seats: dict[str, str] = {}  # by key
        self._scene: Scene | None = None

    async def connect(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            heartbeat=_PING_S, autoping=False, compress=False, max_msg_size=LONGEST_MESSAGE
        )
        transport = request.transport
        await socket.prepare(request)
        assert transport
        self._limiter.lift_deadline(transport)
        viewer = Viewer(self._runner.post, wants_panel="panel" in request.query)
        delivery = asyncio.create_task(self._deliver(viewer, socket))
        try:
            self._join(viewer)
            with suppress(msgspec.DecodeError, ConnectionError):
                await self._listen(viewer, socket)
        finally:
            self._leave(viewer)
            delivery.cancel()
            self._limiter.drop(transport)
        return socket

    async def beat(self) -> None:
        for number in count():
            await asyncio.sleep(_BEAT_S)
            message = _encoded({"type": "beat", "number": number})
            for viewer in self._viewers:
                viewer.messages.offer("beat", message)

    async def take_leave(self) -> None:
        """The box may stop before it has drawn another picture."""
        if self._runner.off:
            self._update_viewers()
            await asyncio.sleep(_LEAVING_S)

    def _join(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        viewer.messages.skip("cue", _encoded(audience.cue(self._mirror.shown)))
        self._mirror.wake = partial(
            asyncio.get_running_loop().call_soon_threadsafe, self._update_viewers
        )
        self._update_viewers(viewer)

    def _leave(self, viewer: Viewer) -> None:
        viewer.buttons.let_go()
        self._viewers.discard(viewer)
        if not self._viewers:
            self._mirror.wake = None

    async def _deliver(self, viewer: Viewer, socket: web.WebSocketResponse) -> None:
        async def send(message: str) -> None:
            self._runner.give_way()
            await socket.send_str(message)

        with suppress(ConnectionError):
            await viewer.messages.deliver(send)

    async def _listen(self, viewer: Viewer, socket: web.WebSocketResponse) -> None:
        """Until the page leaves, or says too much."""
        second, heard = 0, 0
        async for message in socket:
            now, trusted = int(time.monotonic()), is_token(self._runner.box, viewer.token)
            if now != second:
                second, heard = now, 0
            heard += 1
            if heard > (MOST_MESSAGES_A_SECOND if trusted else MOST_FROM_A_WATCHER):
                return
            if message.type is WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type is WSMsgType.TEXT:
                match _DECODER.decode(message.data):
                    case TokenMessage(token):
                        viewer.token = token
                        self._update_viewers(viewer)
                    case SeatMessage(key):
                        viewer.seat_key = key
                        viewer.messages.forget("seat")  # so that the new key is answered
                        self._update_viewers(viewer)
                    case PressMessage(button, True, at) if trusted:
                        await viewer.buttons.press(button, at)
                    case PressMessage(button, False, at):
                        viewer.buttons.still_down(at)
                        viewer.buttons.release(button)
                    case HoldingMessage(at) if trusted:
                        viewer.buttons.still_down(at)
                viewer.buttons.heard()

    def _update_viewers(self, *only: Viewer) -> None:
        """Offer the newest picture. Each message is built once, and only if someone wants it."""
        self._runner.give_way()
        shown, box = self._mirror.shown, self._runner.box
        view, public_panel = self._current_view(shown), _once(audience.public_panel, shown)
        panel, legends = _once(audience.panel, shown), _once(audience.legends, shown)
        settled = shown.settled
        status, cue = _encoded(_status(settled)), _encoded(audience.cue(shown))
        about = _encoded(
            {"type": "about", "edition": assets.edition(), "shutting_down": self._runner.off}
        )
        for viewer in only or self._viewers:
            viewer.messages.offer("about", about)
            trusted = bool(viewer.token) and is_token(box, viewer.token)
            if viewer.token:
                viewer.messages.offer("access", _ACCESS[trusted])
            if viewer.wants_panel or settled.locked:
                viewer.messages.offer("panel", panel() if trusted else public_panel())
            if trusted:
                viewer.messages.offer("status", status)
                if viewer.wants_panel:
                    viewer.messages.offer("legends", legends())
            else:
                viewer.buttons.let_go()
            viewer.messages.offer("view", view)
            viewer.messages.offer("cue", cue)
            if viewer.seat_key:
                viewer.messages.offer("seat", self._seat(settled, seat_of(box, viewer.seat_key)))

    def _seat(self, box: Box, seat: Seat | None) -> str:
        """Each is built once for a view, and makes way for a press."""
        key = seat.key if seat else ""
        if key not in self._seats:
            self._runner.give_way()
            self._scene = self._scene or Scene(box)
            self._seats[key] = _encoded(me.view(box, seat, self._scene))
        return self._seats[key]

    def _current_view(self, shown: Shown) -> str:
        """Most pictures, such as the frames of a tumble, change nothing in it."""
        box, tumble = shown.settled, shown.display.box.ui.tumble
        basis = (
            tumble,
            box.table,
            box.locked,
            box.ui.stack,
            box.ui.hand,
            box.ledger,
            box.calculated,
        )
        if basis != self._viewed:
            self._viewed, self._view = basis, _encoded(audience.view(shown))
            self._seats, self._scene = {}, None
        return self._view


def _status(box: Box) -> shapes.Status:
    waiting = [each.arrival.name for each in box.waiting]
    return {"type": "status", "changes": box.commits, "fault": box.not_saving, "waiting": waiting}


def _once(build: Callable[[Shown], shapes.Message], shown: Shown) -> Callable[[], str]:
    return cache(lambda: _encoded(build(shown)))
