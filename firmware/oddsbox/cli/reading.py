"""What the commands that read the journal share."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import click

from oddsbox.cli import progress
from oddsbox.core.table import AnyTable
from oddsbox.core.text import fold, printable
from oddsbox.errors import BadInput
from oddsbox.history import records
from oddsbox.history.ledger import Ledger
from oddsbox.history.records import Record
from oddsbox.history.unreadable import UnreadableTable
from oddsbox.storage import places, schema
from oddsbox.storage.archive import Archive, Filter
from oddsbox.storage.table_folder import read_file
from oddsbox.tablefile.bases import paths_of
from oddsbox.tablefile.contents import file_stem, table_id
from oddsbox.tablefile.questions import Question
from oddsbox.tablefile.which_table import table_for

_Stored = AnyTable | UnreadableTable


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


def find_table(ledger: Ledger, wanted: str) -> AnyTable:
    table = _find_stored(ledger, wanted)
    if isinstance(table, UnreadableTable):
        raise BadInput(table.excuse)
    return table


def _find_stored(ledger: Ledger, wanted: str) -> _Stored:
    """By its file, its id, its file's name or its own."""
    tables: list[_Stored] = [campaign.table for campaign in ledger.campaigns.values()]
    tables += ledger.unreadable.values()
    if all(table.id != wanted for table in tables) and Path(wanted).is_file():
        return _table_of_file(ledger, Path(wanted))
    found = (
        [table for table in tables if fold(table.id) == fold(wanted)]
        or _by_file_name(tables, Path(wanted))
        or [table for table in tables if fold(table.name) == fold(wanted)]
    )
    if len(found) != 1:
        problem = "several tables are" if found else "no table is"
        known = ", ".join(table.id for table in found or tables)
        remedy = f"use one of: {known}" if known else "none has been played yet"
        raise BadInput(f'{problem} called "{wanted}"; {remedy}')
    return found[0]


def _table_of_file(ledger: Ledger, path: Path) -> _Stored:
    """Two files of one name can be two campaigns, so the name alone is not enough."""
    tables: list[_Stored] = [*ledger.own_tables(), *ledger.unreadable.values()]
    found = _played_from(tables, path)
    if not found and (loaded := read_file(path, named=True)).file:
        with suppress(Question):
            table = table_for(ledger.own_tables(), loaded.file, loaded.source, {})
            found = [table] if table else []
    elif not found:  # as when the shell has just emptied it, for `party --toml` to write there
        found = _by_file_name(tables, path)
    if len(found) != 1:
        raise BadInput(f"{path}: no table here has been played from this file; play it first")
    return found[0]


def _played_from(tables: Sequence[_Stored], path: Path) -> list[_Stored]:
    return [table for table in tables if str(path.parent.resolve() / path.name) in _paths(table)]


def _by_file_name(tables: Sequence[_Stored], path: Path) -> list[_Stored]:
    """Given with a folder, it does not mean a file that is known to lie in another."""
    named = [table for table in tables if fold(table_id(path.name)) in _file_names(table)]
    if len(path.parts) == 1:
        return named
    return _played_from(named, path) or [table for table in named if not _paths(table)]


def _paths(table: _Stored) -> Collection[str]:
    return table.paths if isinstance(table, UnreadableTable) else paths_of(table)


def _file_names(table: _Stored) -> set[str]:
    read_from = (table_id(Path(path).name) for path in _paths(table))
    return {fold(file_stem(name)) for name in (table.id, *read_from)}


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
    table = table and _find_stored(archive.ledger(), table).id
    with progress.shown("Reading", lambda: archive.times_read) if with_progress else nullcontext():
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
