"""The party editor's requests. Each change goes to the loop as the command that the buttons use."""

import asyncio
import secrets
import sqlite3
import tempfile
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from urllib.parse import quote

import msgspec
from aiohttp import web
from msgspec import Struct

from oddsbox.core import party
from oddsbox.core.destination import file_stem, table_id
from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field, Group, Many
from oddsbox.core.table import KINDS, AnyTable, Change, Kind, Sheet
from oddsbox.core.table_file import Arrival, Source
from oddsbox.daemon.messages import Reply, Request
from oddsbox.daemon.threaded import Threaded
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Ledger
from oddsbox.storage import backups, table_files, toml_files
from oddsbox.storage.schema import Damaged
from oddsbox.values import Values
from oddsbox.web.mirror import Mirror

LONGEST_FORM = 64_000
_LONGEST_FILE_NAME = 120
_BACKUP_NAME = "oddsbox-backup.db"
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
            web.get("/api/backup", self._backup),
        ]

    async def _party(self, request: web.Request) -> web.Response:
        table = self._table(request)
        game = GAMES[table.game]
        forms = {
            kind: {
                "fields": [_described(f) for f in game.fields(kind) if f.role != "starting"],
                "blank": party.values_of(game, party.new_sheet(game, table, kind, {"name": ""})),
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

        def change(ledger: Ledger) -> Change:
            table = _find(ledger, asked.table)
            return command(GAMES[table.game], table, _casual_dice())

        return await self._ask(change)

    async def _download(self, request: web.Request) -> web.Response:
        table = self._table(request)
        saving = f"attachment; filename*=UTF-8''{quote(_file_name(table))}"
        return web.Response(
            text=table_files.write(table, salt=secrets.token_hex(4)),
            content_type="application/toml",
            headers={"Content-Disposition": saving},
        )

    async def _backup(self, request: web.Request) -> web.StreamResponse:
        """Without the key of the open night, which would give away every die to come."""
        journal = self._runner.disk.journal.path
        try:
            with tempfile.TemporaryDirectory(dir=journal.parent) as scratch:
                file = Path(scratch, _BACKUP_NAME)
                await asyncio.to_thread(backups.write, journal, file, for_page=True)
                body = file.open("rb")  # it outlives its name, and aiohttp closes it
        except (OSError, sqlite3.Error, Damaged) as error:
            raise Refused(f"The backup could not be made ({error})") from None
        saving = {"Content-Disposition": f"attachment; filename={_BACKUP_NAME}"}
        return web.Response(body=body, content_type="application/vnd.sqlite3", headers=saving)

    async def _upload(self, request: web.Request) -> web.Response:
        name, data = request.query.get("name", ""), await request.read()
        if not (stem := file_stem(table_id(name))) or len(name) > _LONGEST_FILE_NAME:
            raise BadInput(f"The file needs a name of 1 to {_LONGEST_FILE_NAME} characters")
        with toml_files.naming_file(name):
            file = await asyncio.to_thread(table_files.parse, data, stem)
            return await self._ask(Arrival(name, file, Source(data=data, uploaded=True)))

    def _table(self, request: web.Request) -> AnyTable:
        """The one named, or else the one in play. As on the panel, to give no roll away."""
        box = self._mirror.shown.settled
        return _find(box.ledger, request.query.get("table", box.ledger.box_state.table))

    async def _ask(self, what: Callable[[Ledger], Change] | Arrival) -> web.Response:
        answer: Future[Reply] = Future()
        answer.set_running_or_notify_cancel()  # the loop answers even if the caller has hung up

        def answered(given: Reply) -> None:
            if not answer.done():  # a loop that fails after answering answers again
                answer.set_result(given)

        self._runner.post(Request(what, answered))
        given = await asyncio.wrap_future(answer)
        if given.status == "refused":
            raise Refused(given.text)
        if given.status == "asking":
            done = f"Nothing has changed yet. Answer on the box: {given.text}"
            return reply({"done": done, "question": given.text}, 202)
        return reply({"done": given.text})


def reply(value: Values, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def _find(ledger: Ledger, wanted: str) -> AnyTable:
    for table in ledger.own_tables():
        if table.id == wanted and GAMES[table.game].sheet_fields:
            return table
    raise Refused(_GONE)


def _casual_dice() -> Dice:
    """Not the night's dice: nothing that the editor does is a roll."""
    return Dice(secrets.token_bytes(), label="whim")


def _file_name(table: AnyTable) -> str:
    return f"{file_stem(table.id)}.toml"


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
