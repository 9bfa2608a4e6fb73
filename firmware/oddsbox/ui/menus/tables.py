"""Turning to another table, or making one."""

from functools import partial
from itertools import count

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable
from oddsbox.core.text import counted, fold
from oddsbox.history.ledger import Ledger
from oddsbox.history.unreadable import UnreadableTable, failures
from oddsbox.tablefile.contents import TableFile
from oddsbox.tablefile.merge import new_table
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import TextPages, later, pick, place_of, show
from oddsbox.ui.moves import Begin, Moves, Open, Say
from oddsbox.ui.screen import Context, Push

_MOST_PLAYERS = 12


def trays(ctx: Context) -> list[Item]:
    """A game whose rolls need no people can be visited, without leaving the table in play."""

    def item(game: AnyGame) -> Item:
        table = game.new_table(f"box/{game.id}", game.title)
        return Item(game.title, (Begin(table), Open(table.id, visit=True)))

    return [item(game) for game in ctx.games.values() if "roll" in game.kinds]


def listed(ctx: Context) -> list[AnyTable | TableFile]:
    """The box's own tables by name, and then the samples, played or not."""
    samples = {
        key: ctx.ledger.table(key) or read()
        for key, read in ctx.samples.items()
        if ctx.ledger.table(key) or ctx.games.get(key.removeprefix("sample/"))
    }
    own = (table for table in ctx.ledger.own_tables() if table.id not in samples)
    return [*sorted(own, key=lambda t: (fold(t.name), t.id)), *samples.values()]


def turn_to(ctx: Context, table_id: str) -> Moves:
    if table_id in ctx.samples and not ctx.ledger.table(table_id):
        return Begin(new_table(ctx.games, ctx.samples[table_id]())), Open(table_id)
    return (Open(table_id),)


def free_number(ledger: Ledger) -> int:
    """For the id of a table that has no file."""
    taken = {*ledger.campaigns, *ledger.unreadable}
    return next(number for number in count(1) if f"box/{number}" not in taken)


def every_table(ctx: Context, *, put_away: bool = False) -> Menu:
    away = ctx.ledger.box_state.put_away
    tables = [table for table in listed(ctx) if (table.id in away) == put_away]
    items = [
        Item(table.name, later(partial(turn_to, ctx), table.id), ctx.games[table.game].title)
        for table in tables
    ]
    unreadable = sorted(ctx.ledger.unreadable.values(), key=lambda t: (fold(t.name), t.id))
    items += [_out_of_reach(table) for table in unreadable if (table.id in away) == put_away]
    if put_away:
        return Menu("Put away", items or [Item("None is left")])
    items += [
        Item(game_id, (Push(TextPages("Cannot be played", why)),), "Fails to load")
        for game_id, why in failures(ctx.games).items()
    ]
    if away:
        items.append(Item("Put away", (show(every_table, put_away=True),), "Bring one back"))
    items.append(Item("New table", (show(_which_game),)))
    return Menu("Tables", items, start=place_of(ctx.table.id, [table.id for table in tables]))


def _out_of_reach(table: UnreadableTable) -> Item:
    return Item(table.name, (Push(TextPages("Cannot be played", f"{table.excuse}.")),), table.needs)


def _which_game(ctx: Context) -> Menu:
    number = free_number(ctx.ledger)

    def item(game: AnyGame) -> Item:
        def make(players: int) -> Moves:
            table = game.new_table(f"box/{number}", f"Table {number}")
            table = party.with_players(game, table, players, ctx.casual_dice())
            return Begin(table), Open(table.id), Say(f"{table.name} is ready")

        players = range(_MOST_PLAYERS + 1)
        ask = pick(
            "How many players?",
            players,
            make,
            current=4,
            label=_players,
            note="Each gets a random character",
        )
        return Item(game.title, (ask,))

    games = list(ctx.games.values())
    return Menu("New table", [*map(item, games)], "Which game?", place_of(ctx.game, games))


def _players(count: int) -> str:
    return counted(count, "player") if count else "None yet"
