"""Journal format 1: a table in one row, with luck by name and no path for its file."""

import sys
from collections.abc import Sequence

from oddsbox.core.fields import values_in
from oddsbox.core.luck import PlayerLuck
from oddsbox.core.table import AnyTable, Base, FileSheet, Lines
from oddsbox.core.text import fold, tidy
from oddsbox.games.registry import GAMES
from oddsbox.history.names import Names
from oddsbox.history.patch import Document
from oddsbox.storage import state_rows
from oddsbox.tablefile.bases import paths_of
from oddsbox.tablefile.contents import Entry, Source, TableFile
from oddsbox.tablefile.export_line import recovered
from oddsbox.tablefile.reading import in_plain_form
from oddsbox.values import Values, replace, revised


def upgraded(document: Document, campaign: str, names: Names) -> AnyTable:
    table = replace(state_rows.to_table(document), campaign=campaign)
    held = ((sheet, names.held(table.id, sheet.id)) for sheet in table.every_sheet)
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
    files = () if source is None else (_base(table, source),)
    luck = replace(luck, sheets=sheets, players=strangers)
    return replace(table, permanent=replace(table.permanent, luck=luck, files=files))


def _base(table: AnyTable, source: Document) -> Base:
    game, sheets = GAMES[table.game], []
    for filed in source.get("sheets", ()):
        entry, _ = in_plain_form(game, table, Entry(filed["kind"], filed["values"]))
        sheet = FileSheet(id=filed["id"], kind=entry.kind, values=entry.values)
        sheets.append(
            replace(sheet, left_at=-1, retired_by_file=True) if filed.get("gone") else sheet
        )
    house = source.get("house", {})
    if table.house:
        house = values_in(
            (f for f in game.house_fields if f.key in house), revised(table.house, house)
        )
    heading = Lines(values={"name": source["name"]} if source.get("name") else {})
    return Base(place="", heading=heading, house=Lines(values=house), sheets=tuple(sheets))


def with_its_file(tables: Sequence[AnyTable], file: TableFile, source: Source) -> AnyTable | None:
    """A table that has not met its file since format 1, if this is that file, with its path.

    Format 1 knew a file by its name alone, so that and one of its sheets will do. It also read
    line breaks as spaces. They are put back here, since finding them is nobody's edit.
    """
    table = next((each for each in tables if fold(each.id) == fold(file.id)), None)
    if not table or not source.path or table.game != file.game or paths_of(table):
        return None
    if any(source.path in paths_of(each) for each in tables):
        return None
    old = next((base for base in reversed(table.permanent.files) if not base.place), None)
    stated = {entry.name: entry.values for entry in file.entries}
    if not old or stated.keys().isdisjoint(filed.name for filed in old.sheets):
        return None
    sheets = []
    for filed in old.sheets:
        values = stated.get(filed.name, {})
        flat: Values = {k: tidy(v) for k, v in values.items() if isinstance(v, str) and "\n" in v}
        was = recovered(filed.values, flat)
        broken = {key: values[key] for key in flat if was.get(key) == flat[key]}
        sheets.append(replace(filed, values=was | broken))
        if sheet := table.sheets.get(filed.id):
            unedited = {key: broken[key] for key in broken if getattr(sheet, key) == flat[key]}
            table = table.put(revised(sheet, unedited))
    placed = replace(old, place=source.path, digest="", sheets=tuple(sheets))
    files = (*(base for base in table.permanent.files if base.place), placed)
    return replace(table, permanent=replace(table.permanent, files=files))
