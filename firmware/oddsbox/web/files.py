"""Table files and backups, going to and from the page."""

import asyncio
import secrets
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import msgspec
from aiohttp import web

from oddsbox.core.table import AnyTable, Change
from oddsbox.core.text import digest
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Ledger
from oddsbox.storage import backups, table_files, toml_files
from oddsbox.storage.schema import Damaged
from oddsbox.tablefile import changes, which_table
from oddsbox.tablefile.contents import Source, TableFile, file_stem, table_id
from oddsbox.tablefile.merge import take_in
from oddsbox.tablefile.questions import Arrival, Question
from oddsbox.web import replies
from oddsbox.web.api import Api, decode, refused, reply

_LONGEST_FILE_NAME = 120
_BACKUP_NAME = "oddsbox-backup.db"
_OUT_OF_DATE = "The table has changed since the preview, so nothing was applied"


class Files(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/file", self._download),
            web.post("/api/file", self._upload),
            web.get("/api/backup", self._backup),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        table = self.table(request)
        saving = f"attachment; filename*=UTF-8''{quote(file_name(table))}"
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
        query, data = request.query, await request.read()
        name = query.get("name", "")
        if not (stem := file_stem(table_id(name))) or len(name) > _LONGEST_FILE_NAME:
            raise BadInput(f"The file needs a name of 1 to {_LONGEST_FILE_NAME} characters")
        answers = decode(query.get("answers", "{}"), dict[str, str])
        if "table" in query:
            answers[which_table.WHICH] = query["table"]
        choices: replies.Previewed = {}  # a file that one table refuses may suit another
        try:
            with toml_files.naming_file(name):
                file = await asyncio.to_thread(table_files.parse, data, stem)
                arrival = Arrival(name, file, Source(digest=digest(data), uploaded=True), answers)
                if "preview" in query:
                    choices = {"tables": _tables_for(self.box.ledger, file)}
                    return reply(_preview(self.box.ledger, arrival)[1], also=choices)
                if "seen" in query:
                    return await self.ask(lambda ledger: _as_seen(ledger, arrival, query["seen"]))
                return await self.ask(arrival)
        except (BadInput, Refused) as refusal:
            return refused(refusal, also=choices)


def file_name(table: AnyTable | TableFile) -> str:
    """A table that was made on the box has only a number for its id."""
    return f"{file_stem(table.name if table.id.startswith('box/') else table.id)}.toml"


def _tables_for(ledger: Ledger, file: TableFile) -> list[tuple[str, str]]:
    """Each one's id and name. Where two have one name, their ids tell them apart."""
    choices = which_table.choices(ledger.own_tables(), file)
    uses = Counter(choices.values())
    return [(key, f"{n} ({key})" if key and uses[n] > 1 else n) for key, n in choices.items()]


def _preview(ledger: Ledger, arrival: Arrival) -> tuple[Change | None, replies.Previewed]:
    tables = ledger.own_tables()
    try:
        change = take_in(GAMES, tables, arrival.file, arrival.source, arrival.answers)
    except Question as question:
        return None, {"table": question.table, "question": replies.described(question)}
    after, game = change.table, GAMES[change.table.game]
    before = ledger.table(after.id)
    told: replies.Previewed = {
        "table": after.id,
        "name": (before or after).name,
        "new": before is None,
        "changes": list(changes.in_full(game, before or game.new_table("", after.name), after)),
    }
    return change, told | {"seen": digest(msgspec.json.encode(told))}


def _as_seen(ledger: Ledger, arrival: Arrival, seen: str) -> Change:
    change, told = _preview(ledger, arrival)
    if change is None or told["seen"] != seen:
        raise Refused(_OUT_OF_DATE)
    return change
