"""`oddsbox odds`."""

from fractions import Fraction
from functools import partial
from itertools import accumulate, takewhile
from pathlib import Path

import click

from oddsbox.cli import options, progress, reading
from oddsbox.core.fields import Choice, clean
from oddsbox.core.summary import OddsTable
from oddsbox.core.text import percent, printable
from oddsbox.errors import BadInput
from oddsbox.games.registry import BUILT_IN, GAMES
from oddsbox.history import records
from oddsbox.pools import tray
from oddsbox.storage import table_files, toml_files
from oddsbox.tablefile.merge import new_table

_BAR = 40
_WORKING = "Working out the odds"
_TOO_RARE = Fraction(1, 2000)  # the totals in a tail this thin share one line


@click.command(context_settings={"ignore_unknown_options": True})  # dice may begin with a minus
@click.argument("dice", nargs=-1)
@click.option("--game", metavar="GAME", help=f"One of {', '.join(BUILT_IN)}, or an installed game.")
@options.path("--table", "FILE", "Use this table's game and house rules.")
@click.option("--exact", is_flag=True, help="Fractions instead of decimals.")
@click.option("--json", "as_json", is_flag=True, help="As JSON, with exact odds as fractions.")
def odds(
    dice: tuple[str, ...], game: str | None, table: Path | None, exact: bool, as_json: bool
) -> None:
    """Print the odds of some DICE, such as "2d20kh1+5", or else of a game."""
    if unknown := [word for word in dice if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    if dice and (game or table):
        raise BadInput("give dice, or else --game or --table")
    if dice:
        _print_totals(" ".join(dice), exact=exact, as_json=as_json)
        return
    if game:
        game = str(clean([Choice(key="game", options=tuple(GAMES))], {"game": game})["game"])
    if table:
        with toml_files.naming_file(table):
            rules = new_table(GAMES, table_files.load(table))
            if game and game != rules.game:
                raise BadInput(f"is a {rules.game} table; drop --game")
    else:
        rules = GAMES[game or next(iter(GAMES))].new_table("", "")
    with progress.shown(_WORKING):
        tables = GAMES[rules.game].odds(rules)
    if as_json:
        rows = {
            t.title: [dict(zip(t.columns, map(str, row), strict=True)) for row in t.rows]
            for t in tables
        }
        click.echo(records.as_json(rows))
        return
    click.echo(GAMES[rules.game].title + ("" if tables else " has no table of odds."))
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


def _print_totals(dice: str, *, exact: bool, as_json: bool) -> None:
    with progress.shown(_WORKING):
        found = tray.forecast_of(dice)
    totals, mean, throws = found.totals, found.mean, found.trials
    if exact and throws:
        raise BadInput(f'"{printable(dice)}" is too large for exact odds; leave out --exact')
    if as_json:
        plain = float if throws else str  # so that no estimate passes for a fraction
        shares = {str(total): plain(chance) for total, chance in totals.items()}
        marked = {"estimated": True, "throws": throws} if throws else {}
        click.echo(records.as_json({**marked, "mean": plain(mean), "totals": shares}))
        return

    show = str if exact else partial(percent, places=1)
    rows = [(str(total), chance) for total, chance in totals.items()]
    if not exact:
        rows = _with_tail_folded(rows, "or less")
        rows = _with_tail_folded(rows[::-1], "or more")[::-1]
    tallest, at_least = max(chance for _, chance in rows), Fraction(1)
    lines = [["total", "chance", "or more", ""]]
    for total, chance in rows:
        bar = "#" * round(chance / tallest * _BAR)
        lines.append([total, show(chance), show(at_least), bar.ljust(_BAR)])
        at_least -= chance
    shown_mean = mean if exact else f"{float(mean):.2f}"
    span = f"estimated from {throws:,} throws" if throws else f"from {min(totals)} to {max(totals)}"
    click.echo(f"{printable(dice)}: {span}, mean {shown_mean}\n")
    reading.print_columns(lines, left=0)


def _with_tail_folded(rows: list[tuple[str, Fraction]], words: str) -> list[tuple[str, Fraction]]:
    """The first rows as one, while together they are too rare to show."""
    sums = list(takewhile(lambda tail: tail < _TOO_RARE, accumulate(row[1] for row in rows)))
    if len(sums) < 2:
        return rows
    return [(f"{rows[len(sums) - 1][0]} {words}", sums[-1]), *rows[len(sums) :]]
