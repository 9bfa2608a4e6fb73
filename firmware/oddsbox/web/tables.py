"""Making, renaming, turning to and putting away tables, and undoing their steps."""

from aiohttp import web
from msgspec import Struct

from oddsbox.core import party
from oddsbox.core.fields import clean
from oddsbox.core.game import NAME
from oddsbox.core.table import AnyTable, Change
from oddsbox.core.text import fold
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Ledger
from oddsbox.tablefile.contents import TableFile
from oddsbox.ui.menus import tables
from oddsbox.ui.moves import Moves, Remember
from oddsbox.ui.screen import Context, Later
from oddsbox.web import shapes, undo
from oddsbox.web.api import GONE, Api, decode, find, get
from oddsbox.web.files import file_name


class Make(Struct, tag="make"):
    game: str
    name: str


class Rename(Struct, tag="rename"):
    table: str
    name: str


class Play(Struct, tag="play"):
    table: str


class PutAway(Struct, tag="put away"):
    table: str
    away: bool


class Tables(Api):
    def routes(self) -> list[web.RouteDef]:
        return [get("/api/tables", self._list), web.post("/api/tables", self._change)]

    async def _list(self, request: web.Request) -> shapes.TableList:
        box = self.box
        state = box.ledger.box_state
        listed: list[shapes.ListedTable] = [
            {
                "table": table.id,
                "name": table.name,
                "game": GAMES[table.game].title,
                "file": file_name(table),
                "sheets": None if isinstance(table, TableFile) else len(table.party),
                "playing": table.id == state.table,
                "away": table.id in state.put_away,
                "steps": undo.on_offer(box, table.id),
            }
            for table in tables.listed(box.context)
        ]
        unreadable: list[shapes.UnreadableTable] = [
            {"table": table.id, "name": table.name, "needs": table.needs}
            for table in sorted(box.ledger.unreadable.values(), key=lambda t: fold(t.name))
        ]
        games = {game.id: game.title for game in GAMES.values()}
        return {"tables": listed, "unreadable": unreadable, "games": games, "locked": box.locked}

    async def _change(self, request: web.Request) -> web.Response:
        match decode(await request.read(), Make | Rename | Play | PutAway | undo.Undo):
            case Make(game, name):
                return await self.ask(lambda ledger: _make(ledger, game, name))
            case Rename(table, name):
                return await self.ask(
                    lambda now: party.rename_table(find(now, table), _free(now, name, table))
                )
            case Play(table):
                done = f"The box has turned to {self._named(table).name}"
                return await self.ask(Later(lambda ctx: tables.turn_to(ctx, table)), done)
            case PutAway(table, away):
                done = f"{self._named(table).name} is {'put away' if away else 'back'}"
                return await self.ask(Later(lambda ctx: _put_away(ctx, table, away)), done)
            case undo.Undo() as asked:
                label = undo.named_step(self.box.ledger, asked).label
                done = f"{'Redone' if asked.redo else 'Undone'}: {label}"
                return await self.ask(Later(lambda ctx: undo.moves_for(ctx, asked)), done)
        raise AssertionError

    def _named(self, table_id: str) -> AnyTable | TableFile:
        for table in tables.listed(self._runner.box.context):
            if table.id == table_id:
                return table
        raise Refused(GONE)


def _make(ledger: Ledger, game: str, name: str) -> Change:
    if not GAMES.get(game):
        raise BadInput(f"game must be one of {', '.join(each.id for each in GAMES.values())}")
    table_id = f"box/{tables.free_number(ledger)}"
    return party.begin_history(GAMES[game].new_table(table_id, _free(ledger, name, table_id)))


def _free(ledger: Ledger, typed: str, table_id: str) -> str:
    name = str(clean((NAME,), {"name": typed})["name"])
    names = {t.id: t.name for t in ledger.own_tables()}
    names |= {t.id: t.name for t in ledger.unreadable.values()}
    if any(fold(taken) == fold(name) and key != table_id for key, taken in names.items()):
        raise Refused(f"There is already a table called {name}")
    return name


def _put_away(ctx: Context, table: str, away: bool) -> Moves:
    if away and table == ctx.ledger.box_state.table:
        raise Refused("That table is in play; turn to another first")
    return (Remember(lambda state: state.with_put_away(table, away=away)),)
