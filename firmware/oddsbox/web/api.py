"""What the requests under /api share: reading the box, asking things of it, and replying."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from functools import wraps
from typing import Any

import msgspec
from aiohttp import web

from oddsbox.core.dice import Dice
from oddsbox.core.table import AnyTable
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Reply, Request, Requested
from oddsbox.daemon.threaded import Threaded
from oddsbox.errors import BadInput, Refused
from oddsbox.history.ledger import Ledger
from oddsbox.tablefile.forms import Clash, Unanswered
from oddsbox.web import replies
from oddsbox.web.mirror import Mirror

LONGEST_FORM = 64_000
GONE = "That table is not on this box; load the page again"


class Api:
    def __init__(self, runner: Threaded, mirror: Mirror) -> None:
        self._runner = runner
        self._mirror = mirror

    def routes(self) -> list[web.RouteDef]:
        raise NotImplementedError

    @property
    def box(self) -> Box:
        """The latest, unless dice are in the air: that one would give their result away."""
        box = self._runner.box
        return self._mirror.shown.settled if box.ui.tumble else box

    def table(self, request: web.Request) -> AnyTable:
        """The one named, or else the one in play."""
        ledger = self.box.ledger
        return find(ledger, request.query.get("table", ledger.box_state.table))

    async def ask(self, what: Requested, done: str = "") -> web.Response:
        """Raises the box's refusal. `done` is what to say where the box has no words of its own."""
        answer: Future[Reply] = Future()
        answer.set_running_or_notify_cancel()  # the loop answers even if the caller has hung up

        def answered(given: Reply) -> None:
            if not answer.done():  # a loop that fails after answering answers again
                answer.set_result(given)

        self._runner.post(Request(what, answered))
        given = await asyncio.wrap_future(answer)
        if given.status == "refused":
            raise given.refusal or Refused(given.text)
        if given.status == "asking":
            done = f"Nothing has changed yet. Answer on the box: {given.text}"
            return reply({"done": done, "question": given.text}, 202)
        done = given.text or done
        told: replies.Done = {"done": done}
        if given.not_saved:
            told = {"done": f"{done}, but not saved: {given.not_saved}", "saved": False}
        return reply({**told, "key": given.key} if given.key else told)


def get(path: str, read: Callable[[web.Request], Awaitable[Mapping[str, object]]]) -> web.RouteDef:
    """A route that gives JSON. The scripts get its shape from the return type of `read`."""

    @wraps(read)
    async def handler(request: web.Request) -> web.Response:
        return _json(await read(request), 200)

    return web.get(path, handler)


def reply(
    value: replies.Posted, status: int = 200, *, also: replies.Posted | None = None
) -> web.Response:
    return _json({**(also or {}), **value}, status)


def refused(refusal: BadInput | Refused, *, also: replies.Posted | None = None) -> web.Response:
    """Its status is 409 where the sender can settle the matter by choosing."""
    told = replies.Refusal(error=str(refusal))
    if isinstance(refusal, Clash):
        told["now"] = refusal.now
    elif isinstance(refusal, Unanswered):
        told["question"] = replies.described(refusal.question)
    elif refusal.mistakes:
        told["mistakes"] = refusal.mistakes
    return reply(told, 409 if isinstance(refusal, Clash | Unanswered) else 400, also=also)


def _json(value: object, status: int) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def decode(text: bytes | str, kind: Any) -> Any:
    if len(text) > LONGEST_FORM:
        raise BadInput("The form is too long; shorten it")
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"The request is not understood: {error}") from None


def find(ledger: Ledger, wanted: str) -> AnyTable:
    for table in ledger.own_tables():
        if table.id == wanted:
            return table
    raise Refused(GONE)


def casual_dice() -> Dice:
    """Not the night's dice: nothing that the editor does is a roll."""
    return Dice(secrets.token_bytes(), label="whim")
