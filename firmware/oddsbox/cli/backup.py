"""`oddsbox backup`."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import click

from oddsbox.cli import options, progress, reading
from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.storage import backups, places, schema, wal

_OF_OTHER_PLAY = (
    "is a backup that the saved games here do not continue, so it has been left as it is; "
    "choose another name, or bring its games back with `oddsbox restore`"
)


@click.command()
@options.file_argument
@options.state
def backup(file: Path, state: Path | None) -> None:
    """Copy every saved game to one file. The box can go on playing."""
    journal = places.state_dir(state) / schema.FILE_NAME
    if not (archive := reading.open_archive(state)):
        raise BadInput("there is nothing to back up")
    archive.ledger()  # so that the journal's own faults are not blamed on FILE
    if file.parent.resolve() == journal.parent.resolve() and file.name.startswith(journal.name):
        raise BadInput(f"{file}: is the journal's own name; choose another")
    is_taken = file.exists() and (not file.is_file() or file.stat().st_size)
    if is_taken and (reason := _why_not_replace(journal, file)):
        raise BadInput(f"{file}: {reason}")
    try:
        with progress.shown("Backing up"):
            backups.write(journal, file, for_page=False)
    except schema.Damaged as error:
        raise BadInput(f"{journal}: damaged ({error}); start the box to rescue it") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"{file}: cannot be written ({cause}); choose another place") from None
    click.echo(f"Backed up to {printable(str(file))}")


def _why_not_replace(journal: Path, file: Path) -> str:
    with suppress(*backups.UNREADABLE):
        if file.is_file() and wal.is_turned_off(file):
            return "" if backups.continues(journal, file) else _OF_OTHER_PLAY
    return "exists, and is not an earlier backup; choose another name"
