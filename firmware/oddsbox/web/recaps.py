"""The recap, the list of evenings, and sheets to print. Each is made off the server's thread."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, TypedDict

from aiohttp import web
from msgspec import Meta, Struct

from oddsbox.core.fields import Text, clean
from oddsbox.core.table import LONGEST_NAME, AnyTable
from oddsbox.errors import Refused
from oddsbox.storage import evenings
from oddsbox.storage.archive import Archive
from oddsbox.ui.moves import Remember
from oddsbox.ui.screen import Later
from oddsbox.web.api import Api, decode, find, get

if TYPE_CHECKING:
    from oddsbox.recap.page import Recap

Night = Annotated[int, Meta(ge=1, le=10**9)]
_NAME = Text(key="name", longest=LONGEST_NAME)


class ListedEvening(TypedDict):
    night: int
    day: str
    name: str


class Evenings(TypedDict):
    evenings: Sequence[ListedEvening]


class Article(TypedDict):
    html: str


class RecapArticle(Article):
    table: str
    night: int
    title: str


class Naming(Struct):
    table: str
    night: Night
    name: str


class Recaps(Api):
    def routes(self) -> list[web.RouteDef]:
        return [
            get("/api/recap", self._article),
            web.get("/api/recap.html", self._whole_page),
            get("/api/evenings", self._evenings),
            web.post("/api/evenings", self._name),
            get("/api/sheets", self._sheets),
        ]

    async def _article(self, request: web.Request) -> RecapArticle:
        table = self.table(request)
        told = await asyncio.to_thread(self._recap, table, request)
        return {
            "table": table.id,
            "night": told.night,
            "title": told.title,
            "html": str(told.article),
        }

    async def _whole_page(self, request: web.Request) -> web.Response:
        told = await asyncio.to_thread(self._recap, self.table(request), request)
        saving = {"Content-Disposition": "attachment; filename=recap.html"}
        return web.Response(text=told.whole_page(), content_type="text/html", headers=saving)

    async def _evenings(self, request: web.Request) -> Evenings:
        return {"evenings": await asyncio.to_thread(self._listed, self.table(request))}

    async def _name(self, request: web.Request) -> web.Response:
        asked: Naming = decode(await request.read(), Naming)
        name, table = (
            str(clean((_NAME,), {"name": asked.name})["name"]),
            find(self.box.ledger, asked.table),
        )
        if all(
            each["night"] != asked.night for each in await asyncio.to_thread(self._listed, table)
        ):
            raise Refused(f"No evening of {table.name} began on night {asked.night}")
        naming = Remember(lambda state: state.with_evening_name(table.id, asked.night, name))
        return await self.ask(Later(lambda _: (naming,)), "The evening's name is saved")

    async def _sheets(self, request: web.Request) -> Article:
        return {"html": await asyncio.to_thread(_to_print, self.table(request))}

    def _recap(self, table: AnyTable, request: web.Request) -> "Recap":
        from oddsbox.recap import page  # only now, as the templates are slow to load

        night = decode(request.query["night"], Night) if "night" in request.query else None
        return page.recap(self._archive, table.id, night, self.box.ledger.seq)

    def _listed(self, table: AnyTable) -> list[ListedEvening]:
        ledger = self.box.ledger
        with self._archive.snapshot() as db:
            found = list(evenings.newest_first(db, table.id, ledger.seq))
        named = ledger.box_state.evening_name
        return [{"night": e.night, "day": e.day, "name": named(table.id, e.night)} for e in found]

    @property
    def _archive(self) -> Archive:
        return Archive(self._runner.disk.journal.path, own=True)


def _to_print(table: AnyTable) -> str:
    from oddsbox.recap import page

    return f'<div class="recap">{page.sheets(table, table.people)}</div>'
