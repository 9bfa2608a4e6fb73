"""The party editor's requests. Each change goes to the loop as the command that the buttons use."""

from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from oddsbox.core import party
from oddsbox.core.fields import Field, Group, Many
from oddsbox.core.table import KINDS, AnyTable, Change, Kind, Sheet
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.tablefile.forms import Clash, edits_of
from oddsbox.values import Values, replace, revised
from oddsbox.web.api import Api, casual_dice, decode, find, reply
from oddsbox.web.files import file_name


class Add(Struct, tag="add"):
    table: str
    kind: Kind
    values: Values
    id: Annotated[str, Meta(pattern=r"\A[0-9a-z]{0,40}\Z")] = ""


class Edit(Struct, tag="edit"):
    table: str
    who: int
    values: Values
    base: Values | None = None


class Retire(Struct, tag="retire"):
    table: str
    who: int
    retired: bool


class Editor(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/party", self._party),
            web.post("/api/party", self._change),
            web.get("/api/invent", self._invent),
        ]

    async def _party(self, request: web.Request) -> web.Response:
        table, box = self.table(request), self.box
        playing = box.ledger.campaigns[box.ledger.box_state.table].table
        return reply(
            {
                "table": table.id,
                "name": table.name,
                "game": GAMES[table.game].title,
                "file": file_name(table),
                "locked": box.locked,
                "playing": {"table": playing.id, "name": playing.name},
                "forms": {kind: _form(table, kind) for kind in GAMES[table.game].kinds},
                "sheets": [_sheet(table, sheet) for sheet in table.seated],
            }
        )

    async def _invent(self, request: web.Request) -> web.Response:
        table = self.table(request)
        return reply(party.invent(GAMES[table.game], table, casual_dice()))

    async def _change(self, request: web.Request) -> web.Response:
        asked: Add | Edit | Retire = decode(await request.read(), Add | Edit | Retire)
        try:
            if "check" in request.query:
                _carry_out(find(self.box.ledger, asked.table), asked)
                return reply({})
            return await self.ask(lambda ledger: _carry_out(find(ledger, asked.table), asked))
        except Clash as clash:
            return reply({"error": str(clash), "now": clash.now}, 409)
        except (BadInput, Refused) as refusal:
            fields = _blame(find(self.box.ledger, asked.table), asked)
            return reply({"error": str(refusal), **({"fields": fields} if fields else {})}, 400)


def _carry_out(table: AnyTable, asked: Add | Edit | Retire) -> Change:
    game, dice = GAMES[table.game], casual_dice()
    match asked:
        case Add(_, kind, values, uid):
            if made := next((sheet for sheet in table.seated if uid and sheet.uid == uid), None):
                return _carry_out(table, Edit(table.id, made.id, values))
            return party.add(game, table, dice, kind=kind, values=values, uid=uid)
        case Edit(_, who, values, base):
            sheet = party.sheet_by_id(table, who)
            fields = [field for field in game.fields(sheet.kind) if field.is_editable]
            values = values if base is None else edits_of(sheet, fields, base, values)
            return party.edit(game, table, dice, who=who, values=values)
        case Retire(_, who, retired):
            return party.set_retired(game, table, dice, who=who, retired=retired)


def _blame(table: AnyTable, asked: Add | Edit | Retire) -> dict[str, list[str]]:
    """Each field's mistakes, which are those that go away without it."""
    if isinstance(asked, Retire):
        return {}

    def mistakes(values: Values) -> list[str]:
        try:
            _carry_out(table, replace(asked, values=values))
        except BadInput as error:
            return list(error.lines)
        except Refused as refusal:
            return [str(refusal)]
        return []

    if not (every := mistakes(asked.values)):
        return {}
    # A new sheet must have some name, even while its own is left out.
    stand_in: Values = {"name": party.free_name(table, "Someone")} if isinstance(asked, Add) else {}
    known = {field.key for kind in KINDS for field in GAMES[table.game].fields(kind)}
    blamed = {}
    for key in known.intersection(stand_in | asked.values):
        left = mistakes(stand_in | {k: v for k, v in asked.values.items() if k != key})
        about_it = [each for each in every if each.startswith(f"{key} ")]
        gone = about_it or [each for each in every if each not in left]
        if not gone:
            continue
        # A mistake that names the sheet only reads differently without the name.
        is_reworded = key == "name" and len(left) == len(every) and "taken" not in gone[0]
        if not is_reworded:
            blamed[key] = gone
    return blamed


def _form(table: AnyTable, kind: Kind) -> Values:
    game = GAMES[table.game]
    fields = [field for field in game.fields(kind) if field.is_editable]
    blank = party.new_sheet(game, table, kind, {"name": ""})
    emptied = revised(blank, dict.fromkeys(game.starting_values(kind)))
    return {
        "called": game.kinds[kind],
        "invents": game.has_party and kind == "character",
        "fields": [_described(field) for field in fields],
        "blank": party.values_of(game, blank),
        "defaults": _fallbacks(table, emptied) | party.values_of(game, emptied),
    }


def _described(field: Field) -> Values:
    described: Values = msgspec.to_builtins(field) | {"title": field.title}
    if isinstance(field, Many):
        described["each"] = _described(field.each)
    elif isinstance(field, Group):
        described["parts"] = [_described(part) for part in field.parts]
    return described


def _fallbacks(table: AnyTable, sheet: Sheet) -> Values:
    game = GAMES[table.game]
    values = party.values_of(game, sheet)
    unset = (field.key for field in game.fields(sheet.kind) if field.key not in values)
    return {key: game.fallback(table, sheet, key) for key in unset}


def _sheet(table: AnyTable, sheet: Sheet) -> Values:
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
