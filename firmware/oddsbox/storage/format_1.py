"""Bringing a table from journal format 1 up to date. Events and patches need no change."""

import sys

from oddsbox.core.luck import PlayerLuck
from oddsbox.core.table import AnyTable, FileCopy
from oddsbox.core.table_file import TableFile, copy_of
from oddsbox.games.registry import GAMES
from oddsbox.history.names import Names
from oddsbox.history.patch import Document
from oddsbox.storage import state_rows, table_files
from oddsbox.values import replace


def upgraded(document: Document, campaign: str, names: Names) -> AnyTable:
    table = replace(state_rows.to_table(document), campaign=campaign)
    held = ((sheet, names.held(table.id, sheet.id)) for sheet in table.seated)
    table = table.put(*(sheet.once_called(*its) for sheet, its in held if len(set(its)) > 1))
    luck = table.permanent.luck
    sheets: dict[int, PlayerLuck] = {}
    strangers = {}
    for name, its_luck in luck.players.items():  # it went by name, and so was split by a rename
        if (sheet := names.sheet(table.id, name, sys.maxsize)) and sheet in table.sheets:
            sheets[sheet] = its_luck + sheets.get(sheet)
        else:
            strangers[name] = its_luck
    source = document.get("kept", {}).get("source")
    files = () if source is None else (_file_copy(table, source),)
    luck = replace(luck, sheets=sheets, players=strangers)
    return replace(table, permanent=replace(table.permanent, luck=luck, files=files))


def _file_copy(table: AnyTable, source: Document) -> FileCopy:
    """It held the file's values, where there are now only their marks."""
    game, filed = GAMES[table.game], source.get("sheets", ())
    entries = (table_files.entry(game, table, each["kind"], each["values"])[0] for each in filed)
    house = table_files.plain_house(table, source.get("house", {}))
    name = source.get("name", "")
    file = TableFile(id=table.id, name=name, game=game.id, house=house, entries=tuple(entries))
    copy = copy_of(file, (each["id"] for each in filed))
    sheets = (
        replace(sheet, gone=2, retired_by_file=True) if each.get("gone") else sheet
        for sheet, each in zip(copy.sheets, filed, strict=True)
    )
    return replace(copy, sheets=tuple(sheets))
