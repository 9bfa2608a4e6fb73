"""`oddsbox party`."""

import secrets
from pathlib import Path

import click

from oddsbox.cli import finding, options, reading
from oddsbox.core import party as sheets
from oddsbox.core.table import AnyTable
from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history import records
from oddsbox.history.ledger import Ledger
from oddsbox.storage import table_files
from oddsbox.tablefile.merge import new_table


@click.command()
@options.state
@click.option("--table", "wanted", metavar="NAME", help="Another table than the one in play.")
@click.option("--json", "as_json", is_flag=True, help="A list of sheets.")
@click.option(
    "--toml", "as_toml", is_flag=True, help="A table file that loads back to these sheets."
)
def party(state: Path | None, wanted: str | None, as_json: bool, as_toml: bool) -> None:
    """Show everyone's wounds and points."""
    if as_json and as_toml:
        raise BadInput("give --json or --toml, not both")
    table = _table(state, wanted)
    if as_json:
        reports = [sheets.report(GAMES[table.game], table, sheet) for sheet in table.party]
        click.echo(records.as_json(reports).encode())
    elif as_toml:
        click.echo(table_files.write(table, salt=secrets.token_hex(4)).encode(), nl=False)
    else:
        _print(table)


def _table(state: Path | None, wanted: str | None) -> AnyTable:
    archive = reading.open_archive(state)
    ledger = archive.ledger() if archive else Ledger()
    if not (ledger.campaigns or ledger.unreadable or wanted):
        return new_table(GAMES, next(iter(table_files.samples().values()))())
    return finding.find_table(ledger, wanted or ledger.box_state.table)


def _print(table: AnyTable) -> None:
    game = GAMES[table.game]
    click.echo(f"{printable(table.name)} ({game.title})\n")
    statuses = [game.status(table, sheet) for sheet in table.party]
    keys = list(dict.fromkeys(key for status in statuses for key in status))
    headings: list[object] = ["name", "kind", "", *(key.replace("_", " ") for key in keys)]
    rows = [headings] if statuses else []
    for sheet, status in zip(table.party, statuses, strict=True):
        where = "off stage" if sheet.offstage else ""
        if sheet.dead:
            where = "dead"
        rows.append([sheet.name, game.kinds[sheet.kind], where, *(status.get(k, "") for k in keys)])
    reading.print_columns(rows, left=3)
