"""`oddsbox tally`."""

import csv
import sys
from pathlib import Path

import click

from oddsbox.cli import options, reading
from oddsbox.cli.log import cell
from oddsbox.errors import BadInput
from oddsbox.history import records
from oddsbox.history.ledger import Ledger
from oddsbox.kiosk.story import TABLE
from oddsbox.kiosk.tally import report


@click.command()
@options.state
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text")
def tally(state: Path | None, form: str) -> None:
    """Show the kiosk's count since the organiser last reset it."""
    archive = reading.open_archive(state)
    ledger = archive.ledger() if archive else Ledger()
    if kiosk := ledger.unreadable.get(TABLE):  # it has the count of rolls
        raise BadInput(kiosk.excuse)
    figures = report(ledger)
    if form == "json":
        click.echo(records.as_json(figures))
    elif form == "csv":
        csv.writer(sys.stdout).writerows([figures, map(cell, figures.values())])
    else:
        reading.print_columns((key.replace("_", " "), value) for key, value in figures.items())
