"""`oddsbox odds`."""

from fractions import Fraction
from pathlib import Path

import click

from oddsbox.cli import options, reading
from oddsbox.core.fields import Choice, clean
from oddsbox.core.merge import merge
from oddsbox.core.summary import OddsTable
from oddsbox.core.text import percent, printable
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES, party_games
from oddsbox.history import records
from oddsbox.storage import table_files, toml_files


@click.command()
@click.option("--game", metavar="GAME", help=f"One of {', '.join(GAMES)}.")
@options.path("--table", "FILE", "Use this table's game and house rules.")
@click.option("--exact", is_flag=True, help="Fractions instead of decimals.")
@click.option("--json", "as_json", is_flag=True, help="Exact fractions, as JSON.")
def odds(game: str | None, table: Path | None, exact: bool, as_json: bool) -> None:
    """Print a game's exact odds."""
    if game:
        game = str(clean([Choice(key="game", options=tuple(GAMES))], {"game": game})["game"])
    if table:
        with toml_files.naming_file(table):
            rules = merge(GAMES, None, table_files.load(table)).table
            if game and game != rules.game:
                raise BadInput(f"is a {rules.game} table; drop --game")
    else:
        rules = (GAMES[game] if game else party_games()[0]).new_table("", "")
    tables = GAMES[rules.game].odds(rules)
    if as_json:
        rows = {
            t.title: [dict(zip(t.columns, map(str, row), strict=True)) for row in t.rows]
            for t in tables
        }
        click.echo(records.as_json(rows))
        return
    click.echo(GAMES[rules.game].title)
    for each in tables:
        _print(each, exact=exact)


def _print(table: OddsTable, *, exact: bool) -> None:
    def show(column: str, value: str | Fraction) -> str:
        if exact or isinstance(value, str):
            return str(value)
        if column not in table.chances:
            return f"{float(value):.2f}"
        return percent(value, places=1)

    click.echo(f"\n{printable(table.title)}")
    headings = [column.rpartition("-") for column in table.columns]
    lines = [[words[0] for words in headings], [words[2] for words in headings]]
    cells = (list(map(show, table.columns, row)) for row in table.rows)
    reading.print_columns([*filter(any, lines), *cells])
