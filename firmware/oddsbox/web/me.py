"""What a seat is told, and its requests. Beyond its own sheet, it learns what a watcher does."""

import asyncio
from typing import Literal
from weakref import WeakValueDictionary

from aiohttp import web
from msgspec import Raw, Struct

from oddsbox.core import commands, party
from oddsbox.core.game import NAME
from oddsbox.core.table import AnyTable
from oddsbox.daemon import seats
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import FromSeat
from oddsbox.daemon.threaded import Threaded
from oddsbox.errors import Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.seats import Seat
from oddsbox.ui import players
from oddsbox.ui.offers import Dial, Offer
from oddsbox.values import Values, replace
from oddsbox.web import audience, editor, referee, shapes
from oddsbox.web.api import Api, bearer, casual_dice, decode, get
from oddsbox.web.mirror import Mirror, seat_of
from oddsbox.web.offers import described, labelled

_PACE_S = 0.04  # between one seat's commands, so that none can keep the loop busy


class Posted(Struct):
    command: Raw
    seq: int | None = None
    base: Values | None = None


def view(
    box: Box, seat: Seat | None, scene: seats.Scene | None = None
) -> shapes.Seated | shapes.Unseated:
    """Seats that are told of one moment can share its `scene`."""
    if not seat:
        return _unseated("revoked", seats.NO_SEAT)
    if box.locked:
        return _unseated("away", "Seats are off while the kiosk runs")
    if seat.table != box.ledger.box_state.table:
        return _unseated("away", seats.ELSEWHERE)
    if seat.is_join_code:
        return _unseated("joining", "There is a seat for you at this table")
    if seat.who is None:
        return _unseated("proposed", f"Waiting for the referee to accept {seat.proposal['name']}")
    scene = scene or seats.Scene(box)
    ctx, awaited = scene.ctx, scene.awaited
    if not (sheet := seat.character(ctx.table)):
        return _unseated("away", "Your character has left the table")
    options = scene.options(sheet)

    def offer(one: Offer | None) -> shapes.Offer | None:
        return described(ctx.table, [one])[0] if one else None

    return {
        "type": "seat",
        "state": "seated",
        "notice": options.waiting,
        "seq": box.ledger.seq,
        "sheet": referee.full_sheet(ctx, sheet, awaited, private=False),
        "new_name": str(seat.proposal.get("name", "")),
        "turn": audience.turn(ctx, awaited),
        "next": audience.pool_of(awaited) if awaited else None,
        "asking": bool(awaited and awaited.is_question),
        "main": offer(options.main),
        "dials": [_dial(dial) for dial in options.dials],
        "offers": described(ctx.table, list(options.others)),
        "put_down": offer(options.put_down),
    }


def _unseated(
    state: Literal["revoked", "away", "joining", "proposed"], notice: str
) -> shapes.Unseated:
    return {"type": "seat", "state": state, "notice": notice}


def _dial(dial: Dial) -> shapes.Dial:
    low, high = min(dial.values, default=0), max(dial.values, default=0)
    return {"label": dial.label, "value": dial.value, "low": low, "high": high}


class Me(Api):
    def __init__(self, runner: Threaded, mirror: Mirror) -> None:
        super().__init__(runner, mirror)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    def routes(self) -> list[web.RouteDef]:
        return [
            get("/api/me", self._view),
            web.post("/api/me", self._command),
            get("/api/me/form", self._form),
        ]

    async def _view(self, request: web.Request) -> shapes.Seated | shapes.Unseated:
        return view(self.box, seat_of(self._runner.box, bearer(request)))

    async def _form(self, request: web.Request) -> shapes.SeatForm:
        """A newcomer's, blank or made up; or the words of a seat's own sheet."""
        seat, table = self._seat(request)
        game, sheet = GAMES[table.game], seat.character(table)
        if not (sheet or seat.is_join_code):
            raise Refused(view(self.box, seat)["notice"])
        fields, blank = players.form(game), editor.form(table, "character")
        values = blank["blank"]
        if sheet:
            name = replace(NAME, hint="The referee is asked about a new one.")
            fields, values = [name, *players.words(game)[1:]], party.values_of(game, sheet)
        elif "invent" in request.query:
            values = party.invent(game, _on_stage(table), casual_dice())
        return {
            "fields": list(map(labelled, fields)),
            "values": {field.key: values[field.key] for field in fields if field.key in values},
            "defaults": blank["defaults"],
        }

    async def _command(self, request: web.Request) -> web.Response:
        posted: Posted = decode(await request.read(), Posted)
        seat, table = self._seat(request)
        command = decode(bytes(posted.command), commands.from_a_seat(GAMES[table.game]))
        turn = self._turns.setdefault(seat.key, asyncio.Lock())
        await turn.acquire()
        try:
            return await self.ask(FromSeat(command, seat.key, posted.seq, posted.base))
        finally:
            asyncio.get_running_loop().call_later(_PACE_S, turn.release)

    def _seat(self, request: web.Request) -> tuple[Seat, AnyTable]:
        box, seat = self.box, seat_of(self._runner.box, bearer(request))
        if not seat or box.locked or seat.table != box.ledger.box_state.table:
            raise Refused(view(box, seat)["notice"])
        return seat, box.at_the_table.revealed.table


def _on_stage(table: AnyTable) -> AnyTable:
    """A name that is never made up would be that of someone off stage."""
    return replace(table, order=tuple(sheet.id for sheet in table.party if not sheet.offstage))
