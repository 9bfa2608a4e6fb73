"""Bring a table up to date with its file, changing only what changed in the file."""

from msgspec import Struct

from oddsbox.core import party, renaming
from oddsbox.core.events import note
from oddsbox.core.game import AnyGame, Games
from oddsbox.core.table import AnyTable, Change, FileCopy, FileSheet, Kind
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.values import Values, replace, revised


class Entry(Struct, frozen=True):
    kind: Kind
    values: Values

    @property
    def name(self) -> str:
        return str(self.values["name"])


class TableFile(Struct, frozen=True, kw_only=True):
    """A table file that has been read and checked."""

    id: str
    name: str
    game: str
    house: Values
    entries: tuple[Entry, ...]


def merge(games: Games, table: AnyTable | None, file: TableFile) -> Change:
    game = games[file.game]
    before = table or game.new_table(file.id, file.name)
    if before.game != file.game:
        raise BadInput(
            f"this table was begun as {games[before.game].title}; "
            f"for {game.title}, save the file under a new name"
        )
    last = before.permanent.source or FileCopy()
    after = replace(before, name=file.name) if file.name != last.name else before
    if after.house:
        after = replace(after, house=revised(after.house, _differences(last.house, file.house)))

    known = _match(after, last, file.entries)
    claimed = {filed.id for filed in known.values()}
    gone = [filed for filed in last.sheets if filed.id not in claimed and filed.id in after.sheets]
    after = after.put(*(replace(after.sheets[f.id], retired=True) for f in gone if not f.gone))
    listed = []
    for index, entry in enumerate(file.entries):
        after, sheet_id = _apply(game, after, entry, known.get(index))
        listed.append(FileSheet(id=sheet_id, kind=entry.kind, values=entry.values))
    order = [filed.id for filed in listed]
    if order != [filed.id for filed in last.sheets if not filed.gone]:
        after = _reseat(after, order)
    sheets = (*listed, *(replace(filed, gone=True) for filed in gone))
    after = party.checked(
        game, with_source(after, FileCopy(name=file.name, house=file.house, sheets=sheets))
    )

    if table is None:
        return party.begin_history(after)
    if changes := describe(before, after):
        event = note("load", f"The file changed: {', '.join(changes)}")
        return Change(after, (event,), "file edit")
    return Change(after)


def with_source(table: AnyTable, source: FileCopy | None) -> AnyTable:
    return replace(table, permanent=replace(table.permanent, source=source))


def _differences(old: Values, new: Values) -> Values:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def _match(table: AnyTable, last: FileCopy, entries: tuple[Entry, ...]) -> dict[int, FileSheet]:
    """For each entry that is a sheet we know, what the file last said of that sheet."""
    filed_ids = {filed.id for filed in last.sheets}
    cleared = {sheet.id for sheet in table.seated if sheet.retired and sheet.kind == "creature"}
    made_here = [
        FileSheet(id=sheet.id, kind=sheet.kind, values={"name": sheet.name}, gone=True)
        for sheet in sorted(table.seated, key=lambda sheet: not sheet.retired)
        if sheet.id not in filed_ids | cleared
    ]
    candidates = [*made_here, *sorted(last.sheets, key=lambda filed: not filed.gone)]
    by_name = {fold(filed.name): filed for filed in candidates}  # the later, the likelier
    known = {
        index: by_name[name]
        for index, entry in enumerate(entries)
        if (name := fold(entry.name)) in by_name
    }
    claimed = {filed.id for filed in known.values()}
    missing = [
        (filed, table.sheets[filed.id])
        for filed in last.sheets
        if not filed.gone and filed.id not in claimed and filed.id in table.sheets
    ]
    pairs = [
        (likeness, index, filed)
        for index, entry in enumerate(entries)
        if index not in known
        for filed, sheet in missing
        if (likeness := renaming.likeness(sheet, filed.values, entry.kind, entry.values))
    ]
    for _, index, filed in sorted(pairs, key=lambda pair: -pair[0]):
        if index not in known and filed.id not in claimed:
            known[index] = filed
            claimed.add(filed.id)
    return known


def _apply(
    game: AnyGame, table: AnyTable, entry: Entry, filed: FileSheet | None
) -> tuple[AnyTable, int]:
    if filed is None or filed.id not in table.sheets:
        if filed and not filed.gone and filed.values == entry.values:
            return table, filed.id  # its arrival was undone, and the file says nothing new
        name = party.free_name(table, entry.name)
        table, sheet = party.seat(game, table, entry.kind, entry.values | {"name": name})
        return table, sheet.id
    roles = {field.key: field.role for field in game.fields(entry.kind)}
    changes = {
        key: value
        for key, value in _differences(filed.values, entry.values).items()
        if roles.get(key, "fixed") == "fixed"
        or (roles[key] == "running" and value is not None and not filed.gone)
    }
    if filed.kind != entry.kind:
        changes["kind"] = entry.kind
    if filed.gone:
        changes["retired"] = False
    if not changes:
        return table, filed.id
    sheet = revised(table.sheets[filed.id], changes)
    others = table.put(replace(sheet, retired=True))
    return table.put(replace(sheet, name=party.free_name(others, sheet.name))), filed.id


def _reseat(table: AnyTable, order: list[int]) -> AnyTable:
    """Put the file's sheets in its order, leaving those made on the box where they are."""
    moving = iter(sheet_id for sheet_id in order if sheet_id in table.sheets)
    return replace(table, seats=tuple(next(moving) if s in order else s for s in table.seats))


def describe(before: AnyTable, after: AnyTable) -> list[str]:
    """What differs, in a few words for each sheet."""
    changes = []
    for sheet in after.seated:
        was = before.sheets.get(sheet.id)
        if was is None or was.retired != sheet.retired:
            changes.append(f"{sheet.name} {'retires' if sheet.retired else 'joins'}")
        elif was != sheet:
            keys = [
                key for key in sheet.__struct_fields__ if getattr(was, key) != getattr(sheet, key)
            ]
            changes.append(f"{sheet.name} ({', '.join(keys)})")
    if after.house != before.house:
        changes.append("house rules")
    if after.name != before.name:
        changes.append("the table's name")
    return changes or (["the order of the sheets"] if after.seats != before.seats else [])
