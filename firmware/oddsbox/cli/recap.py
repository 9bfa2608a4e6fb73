"""`oddsbox recap`."""

from pathlib import Path

import click

from oddsbox.cli import finding, options, progress, reading
from oddsbox.errors import BadInput
from oddsbox.recap import page


@click.command()
@options.state
@click.option("--table", "wanted", metavar="NAME", help="Another table than the one in play.")
@click.option(
    "--night", type=click.IntRange(1, 10**9), metavar="N", help="The evening that has this night."
)
@reading.noticing_damage()
def recap(state: Path | None, wanted: str | None, night: int | None) -> None:
    """Print the last evening as one HTML page, to share or to print."""
    if not (archive := reading.open_archive(state)):
        raise BadInput("there is no evening to tell yet")
    ledger = archive.ledger()
    table = finding.find_table(ledger, wanted or ledger.box_state.table)
    with progress.shown("Reading the evening"):
        told = page.recap(archive, table.id, night).whole_page()
    click.echo(told.encode())
