"""The party editor's requests. Each change goes to the loop as the command that the buttons use."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from urllib.parse import quote

import msgspec
from aiohttp import web
from msgspec import Struct

from oddsbox.core import party, upload
from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field, Group, Many
from oddsbox.core.table import KINDS, AnyTable, Change, Kind, Sheet
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Request
from oddsbox.daemon.threaded import Threaded
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files, toml_files
from oddsbox.values import Values
from oddsbox.web.mirror import Mirror

LONGEST_FORM = 64_000
_LONGEST_FILE_NAME = 120
_GONE = "That table is not on this box; load the page again"


class Add(Struct, tag="add"):
    table: str
    kind: Kind
    values: Values


class Edit(Struct, tag="edit"):
    table: str
    who: int
    values: Values


class Retire(Struct, tag="retire"):
    table: str
    who: int
    retired: bool


_DECODER = msgspec.json.Decoder(Add | Edit | Retire)


class Editor:
    def __init__(self, runner: Threaded, mirror: Mirror) -> None:
        self._runner = runner
        self._mirror = mirror

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/party", self._party),
            web.post("/api/party", self._change),
            web.get("/api/invent", self._invent),
            web.get("/api/file", self._download),
            web.post("/api/file", self._upload),
        ]

    async def _party(self, request: web.Request) -> web.Response:
        table = self._table(request)
        game = GAMES[table.game]
        forms = {
            kind: {
                "fields": [_described(f) for f in game.fields(kind) if f.role != "starting"],
                "blank": party.values_of(game, party.seat(game, table, kind, {"name": ""})[1]),
            }
            for kind in KINDS
        }
        return reply(
            {
                "table": table.id,
                "name": table.name,
                "game": game.title,
                "file": _file_name(table),
                "locked": self._mirror.shown.settled.locked,
                "forms": forms,
                "sheets": [_sheet(table, sheet) for sheet in table.seated],
            }
        )

    async def _invent(self, request: web.Request) -> web.Response:
        table = self._table(request)
        return reply(party.invent(GAMES[table.game], table, _casual_dice()))

    async def _change(self, request: web.Request) -> web.Response:
        if len(body := await request.read()) > LONGEST_FORM:
            raise BadInput("The sheet is too long; shorten it")
        try:
            asked = _DECODER.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInput(f"The request is not understood: {error}") from None
        match asked:
            case Add(_, kind, values):
                command = partial(party.add, kind=kind, values=values)
            case Edit(_, who, values):
                command = partial(party.edit, who=who, values=values)
            case Retire(_, who, retired):
                command = partial(party.set_retired, who=who, retired=retired)
        known = _find(self._runner.box, asked.table)
        game = GAMES[known.game]
        return await self._ask(
            known.id, lambda table: command(game, table or known, _casual_dice())
        )

    async def _download(self, request: web.Request) -> web.Response:
        table = self._table(request)
        saving = f"attachment; filename*=UTF-8''{quote(_file_name(table))}"
        return web.Response(
            text=table_files.write(table),
            content_type="application/toml",
            headers={"Content-Disposition": saving},
        )

    async def _upload(self, request: web.Request) -> web.Response:
        name, data = request.query.get("name", ""), await request.read()
        if not (stem := table_files.table_id(name)) or len(name) > _LONGEST_FILE_NAME:
            raise BadInput(f"The file needs a name of 1 to {_LONGEST_FILE_NAME} characters")
        box = self._runner.box
        table_id = upload.destination(stem, _editable(box), box.ledger.box_state.table)
        with toml_files.naming_file(name):
            file = await asyncio.to_thread(table_files.parse, data, table_id)
            return await self._ask(
                table_id, lambda table: upload.upload(GAMES, table, file), open=True
            )

    def _table(self, request: web.Request) -> AnyTable:
        """The one named, or else the one in play. As on the panel, to give no roll away."""
        box = self._mirror.shown.settled
        return _find(box, request.query.get("table", box.ledger.box_state.table))

    async def _ask(
        self, table_id: str, command: Callable[[AnyTable | None], Change], *, open: bool = False
    ) -> web.Response:
        answer: Future[str] = Future()
        answer.set_running_or_notify_cancel()  # the loop answers even if the caller has hung up
        done: list[str] = []

        def noting_text(table: AnyTable | None) -> Change:
            change = command(table)
            done.append(change.text)
            return change

        def answered(refusal: str) -> None:
            if not answer.done():  # a loop that fails after answering answers again
                answer.set_result(refusal)

        self._runner.post(Request(table_id, noting_text, answered, open))
        if refusal := await asyncio.wrap_future(answer):
            raise Refused(refusal)
        return reply({"done": "; ".join(done) or "Nothing changed"})


def reply(value: Values, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def _editable(box: Box) -> list[AnyTable]:
    return [table for table in box.ledger.own_tables() if GAMES[table.game].sheet_fields]


def _find(box: Box, table_id: str) -> AnyTable:
    if table := next((table for table in _editable(box) if table.id == table_id), None):
        return table
    raise Refused(_GONE)


def _casual_dice() -> Dice:
    """Not the night's dice: nothing that the editor does is a roll."""
    return Dice(secrets.token_bytes(), label="whim")


def _file_name(table: AnyTable) -> str:
    return f"{upload.file_stem(table.id)}.toml"


def _described(field: Field) -> Values:
    described: Values = msgspec.to_builtins(field) | {"title": field.title}
    if isinstance(field, Many):
        described["each"] = _described(field.each)
    elif isinstance(field, Group):
        described["parts"] = [_described(part) for part in field.parts]
    return described


def _sheet(table: AnyTable, sheet: Sheet) -> Values:
    game = GAMES[table.game]
    values = party.values_of(game, sheet)
    unset = (field.key for field in game.fields(sheet.kind) if field.key not in values)
    return {
        "id": sheet.id,
        "kind": sheet.kind,
        "dead": sheet.dead,
        "offstage": sheet.offstage,
        "retired": sheet.retired,
        "values": values,
        "fallbacks": {key: game.fallback(table, sheet, key) for key in unset},
        "tracks": game.tracks(table, sheet),
    }
