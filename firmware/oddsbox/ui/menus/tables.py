"""Turning to another table, or making one."""

from itertools import count

from oddsbox.core import party
from oddsbox.core.merge import TableFile, merge
from oddsbox.core.table import AnyTable, Change
from oddsbox.core.text import counted, fold
from oddsbox.games.registry import GAMES, PARTY_GAMES
from oddsbox.games.tray.rules.game import Tray
from oddsbox.kiosk.story import TABLE as KIOSK
from oddsbox.ui.lists import pick, show
from oddsbox.ui.moves import Do, Moves, Open, Say
from oddsbox.ui.screen import Context, Item, Menu

TRAY = "box/tray"
_MOST_PLAYERS = 12


def tray(ctx: Context) -> Moves:
    visit = Open(TRAY, visit=True)
    if TRAY in ctx.ledger.campaigns:
        return (visit,)
    return Do(lambda *_: party.begin_history(party.empty_table(TRAY, Tray.title, Tray.id))), visit


def every_table(ctx: Context) -> Menu:
    campaigns, samples = ctx.ledger.campaigns, {sample.id: sample for sample in ctx.samples}
    own = [c.table for c in campaigns.values() if c.table.id not in (TRAY, KIOSK, *samples)]
    tables: list[AnyTable | TableFile] = [
        *sorted(own, key=lambda t: (fold(t.name), t.id)),
        *ctx.samples,
    ]

    def turn_to(table_id: str) -> Moves:
        if table_id in campaigns:
            return (Open(table_id),)
        return Do(lambda *_: merge(None, samples[table_id])), Open(table_id)

    items = [Item(table.name, turn_to(table.id), GAMES[table.game].title) for table in tables]
    start = [table.id for table in tables].index(ctx.table.id)
    return Menu("Tables", [*items, Item("New table", (show(_which_game),))], start=start)


def _which_game(ctx: Context) -> Menu:
    number = next(n for n in count(1) if f"box/{n}" not in ctx.ledger.campaigns)
    table_id, name = f"box/{number}", f"Table {number}"

    def item(game: str) -> Item:
        def make(players: int) -> Moves:
            def command(*_: object) -> Change:
                table = party.empty_table(table_id, name, game)
                return party.begin_history(party.with_players(table, players, ctx.casual_dice()))

            return Do(command), Open(table_id), Say(f"{name} is ready")

        players = range(1, _MOST_PLAYERS + 1)
        ask = pick(
            "How many players?", players, make, current=4, label=lambda n: counted(n, "player")
        )
        return Item(GAMES[game].title, (ask,))

    games = list(PARTY_GAMES)
    return Menu(
        "New table", [item(game) for game in games], "Which game?", games.index(ctx.table.game)
    )
