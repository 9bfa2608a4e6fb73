"""`oddsbox restore`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from oddsbox.cli import options, progress
from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.storage import backups, places, schema
from oddsbox.storage.journal import Journal


@click.command()
@options.file_argument
@options.state
def restore(file: Path, state: Path | None) -> None:
    """Put a backup in place of the saved games, which are set aside. Stop the box first."""
    folder = places.state_dir(state)
    if not file.is_file():
        raise BadInput(f"{file}: no such file; give one that `oddsbox backup` wrote")
    try:
        with (
            progress.shown("Restoring"),
            backups.checked(file) as backup,
            closing(Journal(folder)) as journal,
        ):
            aside = journal.restore(backup)
    except schema.Damaged as error:
        raise BadInput(f"{file}: is not a sound backup ({error}); nothing was changed") from None
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{file}: cannot be restored to {folder} ({error})") from None
    where = f" What it replaced is in {aside}" if aside else ""
    click.echo(printable(f"Restored {file}.{where}"))
