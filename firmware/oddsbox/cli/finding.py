"""Which saved table a command's `--table` means."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from oddsbox.core.table import AnyTable
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.history.ledger import Ledger
from oddsbox.history.unreadable import UnreadableTable
from oddsbox.storage.table_folder import read_file
from oddsbox.tablefile.bases import paths_of
from oddsbox.tablefile.contents import file_stem, table_id
from oddsbox.tablefile.questions import Question
from oddsbox.tablefile.which_table import table_for

_Stored = AnyTable | UnreadableTable


def find_table(ledger: Ledger, wanted: str) -> AnyTable:
    table = find_stored(ledger, wanted)
    if isinstance(table, UnreadableTable):
        raise BadInput(table.excuse)
    return table


def find_stored(ledger: Ledger, wanted: str) -> _Stored:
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
    if len(found) != 1 and (loaded := read_file(path, named=True)).file:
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
