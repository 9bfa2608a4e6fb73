"""`oddsbox backup`."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import click

from oddsbox.cli import options, reading
from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.storage import backups, places, schema, wal


@click.command()
@options.file_argument
@options.state
def backup(file: Path, state: Path | None) -> None:
    """Copy every saved game to one file. The box can go on playing."""
    journal = places.state_dir(state) / schema.FILE_NAME
    if not reading.open_archive(state):
        raise BadInput("there is nothing to back up")
    if file.parent.resolve() == journal.parent.resolve() and file.name.startswith(journal.name):
        raise BadInput(f"{file}: is the journal's own name; choose another")
    if file.exists() and (not file.is_file() or not _is_backup(file)):
        raise BadInput(f"{file}: exists, and is not an earlier backup; choose another name")
    try:
        backups.write(journal, file, for_page=False)
    except schema.Damaged as error:
        raise BadInput(f"{journal}: damaged ({error}); start the box to rescue it") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"{file}: cannot be written ({cause}); choose another place") from None
    click.echo(f"Backed up to {printable(str(file))}")


def _is_backup(file: Path) -> bool:
    with suppress(BadInput, schema.Damaged, sqlite3.Error), schema.reading(file):
        return wal.is_turned_off(file)
    return not file.stat().st_size
