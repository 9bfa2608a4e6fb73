"""Turning to another table, or making one."""

from itertools import count

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.merge import merge
from oddsbox.core.table import AnyTable
from oddsbox.core.table_file import TableFile
from oddsbox.core.text import counted, fold
from oddsbox.ui.lists import later, pick, place_of, show
from oddsbox.ui.menus.questions import question_items
from oddsbox.ui.moves import Begin, Moves, Open, Say
from oddsbox.ui.screen import Context, Item, Menu

_MOST_PLAYERS = 12


def trays(ctx: Context) -> list[Item]:
    """A game with no sheets has one table, which is visited without leaving the one in play."""

    def item(game: AnyGame) -> Item:
        table = game.new_table(f"box/{game.id}", game.title)
        return Item(game.title, (Begin(table), Open(table.id, visit=True)))

    return [item(game) for game in ctx.games.values() if not game.sheet_fields]


def every_table(ctx: Context) -> Menu:
    samples = {sample.id: sample for sample in ctx.samples}
    own = (table for table in ctx.ledger.own_tables() if table.id not in samples)
    tables: list[AnyTable | TableFile] = sorted(own, key=lambda t: (fold(t.name), t.id))
    tables += ctx.samples

    def turn_to(table_id: str) -> Moves:
        if table_id in samples:
            return Begin(merge(ctx.games, None, samples[table_id]).table), Open(table_id)
        return (Open(table_id),)

    items = [Item(t.name, later(turn_to, t.id), ctx.games[t.game].title) for t in tables]
    start = place_of(ctx.table.id, [table.id for table in tables])
    return Menu(
        "Tables",
        [*items, *question_items(ctx, urgent=False), Item("New table", (show(_which_game),))],
        start=start,
    )


def _which_game(ctx: Context) -> Menu:
    number = next(n for n in count(1) if f"box/{n}" not in ctx.ledger.campaigns)

    def item(game: AnyGame) -> Item:
        def make(players: int) -> Moves:
            table = game.new_table(f"box/{number}", f"Table {number}")
            table = party.with_players(game, table, players, ctx.casual_dice())
            return Begin(table), Open(table.id), Say(f"{table.name} is ready")

        players = range(1, _MOST_PLAYERS + 1)
        ask = pick("How many players?", players, make, current=4, label=_players)
        return Item(game.title, (ask,))

    games = [game for game in ctx.games.values() if game.sheet_fields]
    return Menu("New table", [*map(item, games)], "Which game?", place_of(ctx.game, games))


def _players(count: int) -> str:
    return counted(count, "player")
