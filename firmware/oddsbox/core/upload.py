"""A table file that comes from the page. It counts as an edit made on the box."""

import re
from collections.abc import Iterable

import msgspec

from oddsbox.core import party
from oddsbox.core.events import note
from oddsbox.core.game import AnyGame, Games
from oddsbox.core.merge import TableFile, describe, merge, with_source
from oddsbox.core.table import KINDS, AnyTable, Change, FileCopy, FileSheet
from oddsbox.core.text import fold
from oddsbox.values import revised


def file_stem(table_id: str) -> str:
    """What a table's download is called. Built-in and box-made tables have a slash in their ids."""
    return re.sub(r'[\x00-\x1f\\/:*?"<>|~]', "-", table_id)


def destination(stem: str, tables: Iterable[AnyTable], in_play: str) -> str:
    """The id of the table that a file of this name belongs to, or else one for a new table."""
    stem = file_stem(stem)
    filed = (table.id for table in tables)
    likeliest_last = sorted(filed, key=lambda table_id: (table_id == in_play, table_id == stem))
    known = {fold(file_stem(table_id)): table_id for table_id in likeliest_last}
    uncopied = re.sub(r" ?\(\d+\)$", "", stem)  # a browser saves a second download as "name (1)"
    return known.get(fold(stem)) or known.get(fold(uncopied)) or stem


def upload(games: Games, table: AnyTable | None, file: TableFile) -> Change:
    """Make the table what the file says, but for what play has moved: a download may be stale.

    `permanent.source` stays as it was, or the table's file in the folder would take all this back.
    """
    if table is None:
        return party.begin_history(with_source(merge(games, None, file).table, None))
    game = games[table.game]
    merged = merge(games, with_source(table, _as_it_stands(game, table)), file).table
    after = party.checked(
        game, with_source(_as_played(game, merged, table), table.permanent.source)
    )
    if changes := describe(table, after):
        return Change(after, (note("upload", f"Uploaded: {', '.join(changes)}"),), "upload")
    return Change(table)


def _as_it_stands(game: AnyGame, table: AnyTable) -> FileCopy:
    """The table as a download would give it now, so that only real differences are merged."""
    sheets = tuple(
        FileSheet(id=sheet.id, kind=kind, values=party.values_of(game, sheet), gone=sheet.retired)
        for kind in KINDS
        for sheet in table.seated
        if sheet.kind == kind
    )
    return FileCopy(name=table.name, house=msgspec.to_builtins(table.house), sheets=sheets)


def _as_played(game: AnyGame, merged: AnyTable, before: AnyTable) -> AnyTable:
    for was in before.seated:
        moved = (field.key for field in game.fields(was.kind) if field.role != "fixed")
        sheet = revised(merged.sheets[was.id], {key: getattr(was, key) for key in moved})
        merged = merged.put(was if sheet == was else sheet)
    return merged
