"""The party editor's requests: the sheets, the house rules, their forms, and changes to them."""

from aiohttp import web
from msgspec.structs import replace

from oddsbox.core import party
from oddsbox.core.fields import values_in
from oddsbox.core.table import AnyTable, Kind, Sheet
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.tablefile.forms import so_far
from oddsbox.values import Values, revised
from oddsbox.web import replies, shapes, undo
from oddsbox.web.api import Api, casual_dice, decode, find, get, refused, reply
from oddsbox.web.edits import Add, Asked, Edit, carry_out, editable
from oddsbox.web.files import file_name
from oddsbox.web.offers import labelled


class Editor(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            get("/api/party", self._party),
            web.post("/api/party", self._change),
            get("/api/invent", self._invent),
        ]

    async def _party(self, request: web.Request) -> shapes.Party:
        box = self.box
        playing = box.ledger.campaigns[box.ledger.box_state.table].table
        table = find(box.ledger, request.query.get("table", playing.id))
        if table.id == box.table:
            table = box.revealed.table
        return {
            "table": table.id,
            "name": table.name,
            "game": GAMES[table.game].title,
            "file": file_name(table),
            "locked": box.locked,
            "playing": {"table": playing.id, "name": playing.name},
            "forms": {kind: form(table, kind) for kind in GAMES[table.game].kinds},
            "sheets": [_sheet(table, sheet) for sheet in table.every_sheet],
            "house": _house(table),
            "steps": undo.on_offer(box, table.id),
        }

    async def _invent(self, request: web.Request) -> Values:
        table = self.table(request)
        return party.invent(GAMES[table.game], table, casual_dice())

    async def _change(self, request: web.Request) -> web.Response:
        asked: Asked = decode(await request.read(), Asked)
        if "check" not in request.query:
            return await self.ask(lambda ledger: carry_out(ledger, asked))
        told = _while_typing(find(self.box.ledger, asked.table), asked)
        try:
            carry_out(self.box.ledger, asked)
        except (BadInput, Refused) as refusal:
            return refused(refusal, also=told)
        return reply(told)


def _while_typing(table: AnyTable, asked: Asked) -> replies.Checked:
    """A default may follow from another field, as SP does from Build, however wrong the rest."""
    match asked:
        case Add(kind=kind) if kind in GAMES[table.game].kinds:
            sheet = _blank(table, kind)
        case Edit(who=who):
            sheet = table.sheet(who)
        case _:
            return {}
    typed = so_far(sheet, editable(table, sheet.kind), asked.values)
    return {"fallbacks": _fallbacks(table, typed)}


def _blank(table: AnyTable, kind: Kind) -> Sheet:
    return party.blank_sheet(GAMES[table.game], table, kind)


def form(table: AnyTable, kind: Kind) -> shapes.SheetForm:
    game, blank = GAMES[table.game], _blank(table, kind)
    emptied = revised(blank, dict.fromkeys(game.starting_values(kind)))
    return {
        "called": game.kinds[kind],
        "invents": kind == "character",
        "fields": [labelled(field) for field in editable(table, kind)],
        "blank": party.values_of(game, blank),
        "defaults": {**_fallbacks(table, emptied), **party.values_of(game, emptied)},
    }


def _house(table: AnyTable) -> shapes.House | None:
    if table.house is None:
        return None
    fields = GAMES[table.game].house_fields
    return {
        "fields": [labelled(field) for field in fields],
        "values": values_in(fields, table.house),
        "defaults": values_in(fields, type(table.house)()),
    }


def _fallbacks(table: AnyTable, sheet: Sheet) -> dict[str, int | None]:
    """What each number would be if its field were left empty, where the game works that out."""
    game = GAMES[table.game]
    blank = values_in(game.fields(sheet.kind), _blank(table, sheet.kind))
    unset = (key for key, value in blank.items() if value is None)
    return {key: game.fallback(table, replace(sheet, **{key: None}), key) for key in unset}


def _sheet(table: AnyTable, sheet: Sheet) -> shapes.PartySheet:
    game = GAMES[table.game]
    return {
        "id": sheet.id,
        "uid": sheet.uid,
        "kind": sheet.kind,
        "dead": sheet.dead,
        "offstage": sheet.offstage,
        "retired": sheet.retired,
        "values": party.values_of(game, sheet),
        "fallbacks": _fallbacks(table, sheet),
        "tracks": game.tracks(table, sheet),
    }
