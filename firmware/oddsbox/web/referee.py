"""The requests of the referee's screen."""

import asyncio
import sqlite3
from contextlib import suppress

from aiohttp import web
from msgspec import Struct

from oddsbox.core import party
from oddsbox.core.table import Sheet
from oddsbox.daemon.box import Box
from oddsbox.errors import Refused
from oddsbox.history.records import Record
from oddsbox.history.rolls import mark_undone
from oddsbox.storage.schema import Damaged
from oddsbox.ui import referee
from oddsbox.ui.lists import Chooser
from oddsbox.ui.moves import Say
from oddsbox.ui.referee import Order, Place
from oddsbox.ui.screen import Context, Item
from oddsbox.values import Values
from oddsbox.web import audience
from oddsbox.web.api import Api, decode, reply

HISTORY_PAGE = 30
_BARS: tuple[Place, ...] = ("play", "foes", "undo")


class Path(Struct):
    place: Place
    path: tuple[str, ...]


def screen(box: Box) -> Values:
    """The table in play, even while the panel is on a visit to another."""
    box = box if box.table == box.ledger.box_state.table else box.at_the_table
    ctx, awaited = box.revealed, box.awaited
    table, takers = ctx.table, referee.takers(ctx)
    return {
        "table": table.id,
        "name": table.name,
        "seq": ctx.ledger.seq,
        "locked": ctx.locked,
        "next": awaited and audience.pool_of(awaited),
        "turn": audience.turn(ctx, awaited),
        "kinds": ctx.game.kinds,
        "bars": {bar: _entries(ctx, referee.items_at(ctx, bar)) for bar in _BARS},
        "sheets": [
            audience.sheet(ctx, sheet, awaited)
            | _sheet(ctx, sheet, referee.sheet_items(ctx, sheet, takers))
            for sheet in table.party
        ],
    }


class Referee(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/referee", self._screen),
            web.post("/api/referee", self._order),
            web.post("/api/referee/list", self._list),
            web.get("/api/history", self._history),
        ]

    async def _screen(self, request: web.Request) -> web.Response:
        return reply(screen(self.box))

    async def _list(self, request: web.Request) -> web.Response:
        asked, ctx = decode(await request.read(), Path), self.box.at_the_table.context
        menu = referee.menu_at(ctx, asked.place, asked.path)
        return reply({"title": menu.title, "note": menu.note, "entries": _entries(ctx, menu.items)})

    async def _order(self, request: web.Request) -> web.Response:
        return await self.ask(decode(await request.read(), Order))

    async def _history(self, request: web.Request) -> web.Response:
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
        events = [_event(record) for record in records if record.type not in ("night", "reveal")]
        return reply({"events": events[:HISTORY_PAGE], "more": len(events) > HISTORY_PAGE})


def _entries(ctx: Context, items: list[Item]) -> list[Values]:
    """Those that lead to a screen other than a list, such as the speller, are left out."""
    entries: list[Values] = []
    for item in items:
        note = item.value or item.note
        match referee.leads_to(ctx, item):
            case None:
                does = "order"
            case Chooser():
                does = "list"
            case Say(text):
                does, note = "nothing", text
            case _:
                continue
        entries.append({"label": item.label, "note": note, "does": does, "confirm": item.confirm})
    return entries


def _sheet(ctx: Context, sheet: Sheet, items: list[Item]) -> Values:
    values = party.values_of(ctx.game, sheet)
    fields = (f for f in ctx.game.sheet_fields if f.key in values and f.is_editable)
    shown = [(field, field.title, field.show(values[field.key])) for field in fields]
    return {
        "offstage": sheet.offstage,
        "points": [pair for field, *pair in shown if field.role == "running"],
        "traits": [pair for field, *pair in shown if field.role == "fixed"],
        "facts": ctx.screens.facts(ctx, sheet),
        "notes": sheet.notes,
        "entries": _entries(ctx, items),
    }


def _event(record: Record) -> Values:
    return {
        "seq": record.seq,
        "text": record.sentence,
        "undone": record.undone,
    }
