"""The requests of the referee's screen."""

import asyncio
import sqlite3
from contextlib import suppress

from aiohttp import web
from msgspec import Raw, Struct

from oddsbox.core import commands, party
from oddsbox.core.summary import Preview
from oddsbox.core.table import Sheet
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Sent
from oddsbox.errors import Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.records import Record
from oddsbox.history.rolls import mark_undone
from oddsbox.storage.schema import Damaged
from oddsbox.ui import referee
from oddsbox.ui.menus.care import care_for_everyone
from oddsbox.ui.screen import Context
from oddsbox.web import audience, seats, shapes, undo
from oddsbox.web.api import Api, decode, find, get
from oddsbox.web.offers import described

HISTORY_PAGE = 30


class Posted(Struct):
    table: str
    command: Raw  # which kinds there are depends on the table's game
    seq: int | None = None


def screen(box: Box) -> shapes.RefereeScreen:
    """The table in play, even while the panel is on a visit to another."""
    box = box.at_the_table
    ctx, awaited = box.revealed, box.awaited
    table = ctx.table
    return {
        "table": table.id,
        "name": table.name,
        "seq": ctx.ledger.seq,
        "locked": ctx.locked,
        "last": audience.last_step(box),
        "next": audience.pool_of(awaited) if awaited else None,
        "asking": bool(awaited and awaited.is_question),
        "turn": audience.turn(ctx, awaited),
        "kinds": ctx.game.kinds,
        "play": described(table, [] if box.untold else referee.for_play(ctx, awaited)),
        "everyone": described(table, care_for_everyone(ctx)),
        "foes": described(table, referee.for_foes(ctx)),
        "steps": undo.on_offer(box, table.id),
        "sheets": [_sheet(ctx, sheet, awaited) for sheet in table.party],
        "seating": seats.seating(ctx),
    }


class Referee(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            get("/api/referee", self._screen),
            web.post("/api/referee", self._command),
            get("/api/history", self._history),
        ]

    async def _screen(self, request: web.Request) -> shapes.RefereeScreen:
        return screen(self.box)

    async def _command(self, request: web.Request) -> web.Response:
        posted: Posted = decode(await request.read(), Posted)
        game = GAMES[find(self.box.ledger, posted.table).game]
        command = decode(bytes(posted.command), commands.any_of(game))
        return await self.ask(Sent(command, posted.table, posted.seq))

    async def _history(self, request: web.Request) -> shapes.History:
        table, box = self.table(request).id, self.box
        before = min(decode(request.query.get("before", "0"), int) or 2**62, box.ledger.seq + 1)
        # The newest may not have reached the disk, or may never.
        found = {r.seq: r for r in box.recent if r.table == table and r.seq < before}
        journal = self._runner.disk.journal
        with suppress(sqlite3.OperationalError):
            try:
                saved = await asyncio.to_thread(
                    journal.events, table, max(before, 0), HISTORY_PAGE + 1
                )
            except Damaged:
                raise Refused("The history is damaged; restart the box to rescue it") from None
            found |= {record.seq: record for record in saved}
        records = mark_undone([found[seq] for seq in sorted(found)])[::-1]
        untold = box.untold if table == box.table else ()
        events = [
            _event(record)
            for record in records
            if record.type not in ("night", "reveal") and record.fields.get("roll") not in untold
        ]
        return {"events": events[:HISTORY_PAGE], "more": len(events) > HISTORY_PAGE}


def full_sheet(
    ctx: Context, sheet: Sheet, awaited: Preview | None, *, private: bool
) -> shapes.FullSheet:
    stated = [(f, v) for f, v in party.stated(ctx.game, sheet) if private or not f.private]
    shown = [(f, (f.title, "\n".join(f.in_lines(value)))) for f, value in stated]
    return {
        **audience.sheet(ctx, sheet, awaited),
        "points": [pair for field, pair in shown if field.role == "running"],
        "traits": [pair for field, pair in shown if field.role == "fixed"],
        "facts": ctx.screens.facts(ctx, sheet),
    }


def _sheet(ctx: Context, sheet: Sheet, awaited: Preview | None) -> shapes.RefereeSheet:
    return {
        **full_sheet(ctx, sheet, awaited, private=True),
        "offstage": sheet.offstage,
        "notes": sheet.notes,
        "offers": described(ctx.table, referee.for_sheet(ctx, sheet, awaited)),
    }


def _event(record: Record) -> shapes.PastEvent:
    return {
        "seq": record.seq,
        "text": record.sentence,
        "undone": record.undone,
    }
