"""The routes, and what every request must pass to reach one."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from aiohttp import web
from aiohttp.http import HttpProcessingError

from oddsbox.daemon.seats import NO_SEAT
from oddsbox.daemon.threaded import Threaded
from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.toml_text import LARGEST_FILE
from oddsbox.web import address, assets
from oddsbox.web.api import bearer, refused, reply
from oddsbox.web.clock import Clock
from oddsbox.web.connections import ConnectionLimiter
from oddsbox.web.editor import Editor
from oddsbox.web.files import Files
from oddsbox.web.live import Live
from oddsbox.web.me import Me
from oddsbox.web.mirror import Mirror, is_token, seat_of
from oddsbox.web.recaps import Recaps
from oddsbox.web.referee import Referee
from oddsbox.web.seats import Seats
from oddsbox.web.tables import Tables

if TYPE_CHECKING:
    from aiohttp.typedefs import Middleware

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

VIEWS = ("/", "/audience", "/me", "/overlay", "/party", "/recap", "/referee", "/tables")
PARTS = (Clock, Editor, Files, Me, Recaps, Referee, Seats, Tables)

_FOR_SEATS = ("/api/me", "/api/me/form")
_NEEDS_TOKEN = "This needs the box's token: hold AP, choose Web page, and scan the QR code"


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A garbled request is not logged: it may hold the token, and anyone could fill the disk."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError | web.RequestPayloadError)


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


def serve(
    listener: socket.socket, host: str, runner: Threaded, mirror: Mirror, closing: Future[None]
) -> None:
    async def until_closed() -> None:
        limiter = ConnectionLimiter(runner.give_way)
        live = Live(runner, mirror, limiter)
        app = web.Application(middlewares=[_guard(host, runner)], client_max_size=LARGEST_FILE + 1)
        app.add_routes([*assets.routes(VIEWS), web.get("/live", live.connect)])
        app.add_routes([web.get("/api/token", _accepted)])
        for part in PARTS:
            app.add_routes(part(runner, mirror).routes())
        site = web.AppRunner(app, access_log=None, logger=_log, auto_decompress=False)
        await site.setup()
        assert site.server
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(job)
                for job in (limiter.admit(listener, site.server), live.beat())
            ]
            await asyncio.shield(asyncio.wrap_future(closing))
            await live.take_leave()
            for task in tasks:
                task.cancel()
        limiter.clear()

    asyncio.run(until_closed())


def _guard(host: str, runner: Threaded) -> "Middleware":
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        named = request.headers.get("Host", "")
        if not address.is_ours(named, host):
            return reply({"error": "Open the box by the address that its panel shows"}, 421)
        if request.headers.get("Origin", f"//{named}").partition("//")[2].lower() != named.lower():
            return reply({"error": "Only the box's own page may ask this"}, 403)
        if request.path in _FOR_SEATS:
            if not seat_of(runner.box, bearer(request)):
                return reply({"error": NO_SEAT}, 401)
        elif request.path.startswith("/api/") and not is_token(runner.box, bearer(request)):
            return reply({"error": _NEEDS_TOKEN}, 401)
        try:
            return await handler(request)
        except (BadInput, Refused) as refusal:
            return refused(refusal)
        except web.HTTPRequestEntityTooLarge:
            return reply({"error": "That is larger than the limit of 1 MB; shorten it"}, 413)
        except web.HTTPException as error:
            return reply({"error": error.reason}, error.status)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        runner.give_way()
        response = await answer(request, handler)
        if not response.prepared:
            response.force_close()  # one request a connection, so the limiter paces them all
            response.headers["X-Content-Type-Options"] = "nosniff"
            response.headers.setdefault("Cache-Control", "no-store")
        return response

    return guard


async def _accepted(request: web.Request) -> web.Response:
    """Only the right token gets this far."""
    return reply({})
