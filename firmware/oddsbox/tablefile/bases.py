"""Which earlier version a file is an edit of. A table has a base for each of its files."""

from itertools import chain
from typing import TypeVar

from oddsbox.core.table import AnyTable, Base, Lines
from oddsbox.core.text import fold
from oddsbox.tablefile.contents import Export, Source, TableFile
from oddsbox.values import replace

L = TypeVar("L", bound=Lines)

_MOST_BASES = 12


def place_of(file: TableFile, source: Source) -> str:
    """An upload's name does for its path. An export's does not count, as browsers change it."""
    if source.uploaded:
        return upload_place("" if file.exported else file.id)
    return source.path


def upload_place(file_id: str) -> str:
    return f"upload:{fold(file_id)}"


def paths_of(table: AnyTable) -> list[str]:
    """Of the files on disk that it has been read from, the latest last."""
    on_disk = (base for base in table.permanent.files if base.place and base.upload is None)
    return [base.place for base in on_disk if not base.superseded]


def own_base(table: AnyTable, file: TableFile, source: Source) -> Base | None:
    """What this very file said when it was last merged."""
    place = place_of(file, source)
    return next((base for base in _could_be_of(table, file) if base.place == place), None)


def last_at(table: AnyTable, source: Source) -> Base | None:
    """What last lay at this file's place, even if that was quite another file."""
    there = (base for base in reversed(table.permanent.files) if base.place == source.path)
    return next(there, None) if source.path else None


def base_for(table: AnyTable, file: TableFile, source: Source) -> Base:
    """Its own; or else, for an export, its `export` line; and for a typed file, the last one's."""
    earlier = [base for base in _could_be_of(table, file) if not base.forgotten]
    own = (base for base in earlier if base.place == place_of(file, source))
    moved = (base for base in earlier if source.has_lost(base.place))
    base = next(chain(own, moved), None)
    if base is None and file.exported:
        base = _with_own_ids(table, file.exported)
    elif base is None:
        base = next((each for each in earlier if not each.export), Base(place=""))
    replaced = last_at(table, source)
    return _with_deletions(base, replaced) if replaced and replaced is not base else base


def _could_be_of(table: AnyTable, file: TableFile) -> list[Base]:
    """Newest first. An upload that was undone is left out, so that making it again works."""
    standing = [b for b in reversed(table.permanent.files) if (b.upload or 0) <= table.uploads]
    if file.exported:
        return [base for base in standing if base.export == file.exported.base.export]
    return sorted(standing, key=lambda base: bool(base.export))  # an export may lose its line


def _with_deletions(base: Base, replaced: Base) -> Base:
    """What the last file at a path took away comes back, if the one saved over it has it."""

    def with_resets(lines: L, old: Lines) -> L:
        resets = {key: True for key, was_reset in old.missing.items() if was_reset}
        return replace(lines, missing=lines.missing | resets)

    old_sheets, sheets = {filed.id: filed for filed in replaced.sheets}, []
    for filed in base.sheets:
        if (old := old_sheets.get(filed.id, filed)).retired_by_file:
            filed = replace(filed, left_at=old.left_at, retired_by_file=True)
        sheets.append(with_resets(filed, old))
    return replace(base, house=with_resets(base.house, replaced.house), sheets=tuple(sheets))


def sheets_by_uid(table: AnyTable) -> dict[str, int]:
    """A sheet that has been given an `id` still answers to the one in its earlier exports."""
    forms = (form for sheet in table.every_sheet for form in (replace(sheet, uid=""), sheet))
    return {table.uid(sheet): sheet.id for sheet in forms}


def _with_own_ids(table: AnyTable, exported: Export) -> Base:
    """An export can come from another box, or from after the backup that was restored here."""
    if exported.campaign != table.campaign:
        return Base(place="")
    ids, sheets = sheets_by_uid(table), []
    for filed in exported.base.sheets:
        if filed.uid in ids:
            sheets.append(replace(filed, id=ids[filed.uid]))
        elif filed.id <= table.permanent.last_id and filed.id not in table.sheets:
            sheets.append(filed)  # it was here, until its arrival was undone
    return replace(exported.base, sheets=tuple(sheets))


def with_base(table: AnyTable, new: Base, source: Source, *, changed: bool) -> AnyTable:
    def is_spent(old: Base) -> bool:
        if old.upload is None:
            return (old.place, old.export) == (new.place, new.export) or source.has_lost(old.place)
        # An older upload's is kept for undo to go back to, unless it can no longer be redone.
        return changed and new.upload is not None and old.upload >= new.upload

    bases = [*(old for old in table.permanent.files if not is_spent(old)), new]
    return replace(table, permanent=replace(table.permanent, files=_thinned(bases)))


def _thinned(bases: list[Base]) -> tuple[Base, ...]:
    """Past the limit one is forgotten, but never that of a file which is still on disk."""
    on_disk = {b.place: n for n, b in enumerate(bases) if b.upload is None}.values()
    latest = {(b.place, b.export): n for n, b in enumerate(bases)}.values()
    spare = [n for n, base in enumerate(bases) if not (base.forgotten or n in on_disk)]
    if len(spare) > _MOST_BASES:
        oldest = min(spare[:-1], key=lambda n: n in latest)
        bases[oldest] = replace(
            bases[oldest], forgotten=True, heading=Lines(), house=Lines(), sheets=()
        )
    return tuple(bases)
