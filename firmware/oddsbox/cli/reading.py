"""What the commands that read the journal share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from oddsbox.cli import finding, progress
from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.history import records
from oddsbox.history.records import Record
from oddsbox.storage import places, schema
from oddsbox.storage.archive import Archive, Filter


def open_archive(state: Path | None) -> Archive | None:
    """None where nothing has been played yet. A folder that was named must exist, though."""
    folder = places.state_dir(state)
    try:
        if (folder / schema.FILE_NAME).exists():
            return Archive(folder / schema.FILE_NAME)
    except PermissionError:
        raise BadInput(f"{folder}: closed to this user; run as the one who plays") from None
    if state and not state.is_dir():
        raise BadInput(f"{state}: no such folder; give the --state that the box was run with")
    click.echo(f"oddsbox: nothing has been saved in {folder} yet", err=True)
    return None


def events(
    archive: Archive | None,
    table: str | None,
    night: int | None,
    name: str | None,
    *,
    with_progress: bool = True,
) -> Iterator[Record]:
    if archive is None:
        return
    found = False
    table = table and finding.find_stored(archive.ledger(), table).id
    with progress.shown("Reading", lambda: archive.share_read) if with_progress else nullcontext():
        for record in archive.events(Filter(table, night, name)):
            found = True
            yield record
    if not found:
        click.echo("oddsbox: no event matches; a name must be given in full", err=True)


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Damage that leaves a record as valid JSON shows only when the record is used."""
    try:
        yield
    except records.MALFORMED as error:
        raise BadInput(f"a record is damaged ({error!r}); `oddsbox verify` names it") from None


def print_columns(rows: Iterable[Sequence[object]], *, left: int = 1) -> None:
    """The first `left` columns are aligned left, and the others right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.echo("  ".join(padded).rstrip())
