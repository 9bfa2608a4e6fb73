"""The referee's requests about seats."""

from functools import partial

import msgspec
from aiohttp import web
from msgspec import Struct

from oddsbox.core.text import digest
from oddsbox.errors import Refused
from oddsbox.history.seats import Seat, seat_for
from oddsbox.ui.drawing import qr
from oddsbox.ui.menus import seats
from oddsbox.ui.moves import GiveSeat, Moves, Open
from oddsbox.ui.screen import Context, Later
from oddsbox.web import shapes
from oddsbox.web.api import Api, decode, get


class Give(Struct, tag="give"):
    table: str
    who: int | None = None  # nobody, for the join code


class Revoke(Give, tag="revoke"):
    pass


class RevokeAll(Struct, tag="revoke all"):
    pass


class Answer(Struct, tag="answer"):
    table: str
    proposal: str
    accept: bool


Asked = Give | Revoke | RevokeAll | Answer
_DONE = {Give: "The seat is ready", Revoke: "Revoked", RevokeAll: "Every seat is revoked"}


def seating(ctx: Context) -> shapes.Seating:
    """For the referee's screen. It holds no key."""
    table, every = ctx.table, ctx.ledger.box_state.seats
    places = ((label, who, seat_for(every, table.id, who)) for label, who in seats.places(table))
    return {
        "places": [{"label": name, "who": who, "given": bool(s)} for name, who, s in places],
        "proposals": [
            {"id": _id(seat), "text": seats.request(table, seat), "lines": seats.details(ctx, seat)}
            for seat in seats.proposals(ctx.ledger, table)
        ],
        "any": bool(every),
    }


def _id(seat: Seat) -> str:
    """It changes with the proposal, so that none is accepted unseen."""
    return digest(msgspec.json.encode(seat))


class Seats(Api):
    def routes(self) -> list[web.RouteDef]:
        return [get("/api/seats", self._link), web.post("/api/seats", self._change)]

    async def _link(self, request: web.Request) -> shapes.SeatLink:
        box, who = self._runner.box, decode(request.query.get("who", "null"), int | None)
        seat = seat_for(box.ledger.box_state.seats, self.table(request).id, who)
        if not (seat and box.setup.page):
            raise Refused("That seat has not been given")
        link = box.setup.page.seat_link(seat.key)
        return {"link": link, "qr": qr.rows(link)}

    async def _change(self, request: web.Request) -> web.Response:
        asked: Asked = decode(await request.read(), Asked)
        if isinstance(asked, Answer):
            done = "Accepted" if asked.accept else "Turned down"
        else:
            done = _DONE[type(asked)]
        return await self.ask(Later(partial(_moves, asked=asked)), done)


def _moves(ctx: Context, asked: Asked) -> Moves:
    state = ctx.ledger.box_state
    if isinstance(asked, RevokeAll):
        return (seats.REVOKE_ALL,)
    if isinstance(asked, Revoke):
        seat = seat_for(state.seats, asked.table, asked.who)
        return (seats.replacing(seat),) if seat else ()
    if asked.table != state.table:
        raise Refused("Another table is in play; look again")
    table = ctx.ledger.campaigns[state.table].table
    if isinstance(asked, Give):
        if asked.who not in (who for _, who in seats.places(table)):
            raise Refused("Only a character can have a seat")
        return (GiveSeat(table.id, asked.who),)
    if ctx.table.id != table.id:
        return Open(table.id), Later(partial(_moves, asked=asked))
    for seat in seats.proposals(ctx.ledger, table):
        if _id(seat) == asked.proposal:
            return seats.accept(ctx, seat) if asked.accept else seats.decline(seat)
    raise Refused("That has been changed or answered; look again")
