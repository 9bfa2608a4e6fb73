"""Which earlier version a file is an edit of. A table has a base for each of its files."""

from oddsbox.core.table import AnyTable, Base
from oddsbox.core.text import fold
from oddsbox.tablefile.contents import Source, TableFile
from oddsbox.values import replace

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
    return [base.place for base in table.permanent.files if base.place and base.upload is None]


def own_base(table: AnyTable, file: TableFile, source: Source) -> Base | None:
    """What this very file said when it was last merged."""
    place = place_of(file, source)
    return next((base for base in _relatives(table, file) if base.place == place), None)


def base_for(table: AnyTable, file: TableFile, source: Source) -> Base:
    """Its own; or else, for a typed file, the last one's; and for an export, its `export` line."""
    if own := own_base(table, file, source):
        return own
    relatives = _relatives(table, file)
    if moved := [base for base in relatives if source.has_lost(base.place)]:
        return moved[0]
    if file.exported:
        return _with_own_ids(table, file.exported)
    return relatives[0] if relatives else Base(place="")


def _relatives(table: AnyTable, file: TableFile) -> list[Base]:
    """The bases that began as the same export, or that were typed as it was. Newest first.

    An upload that was undone is left out, so that making it again works.
    """
    export = file.exported.export if file.exported else ""
    standing = (b for b in reversed(table.permanent.files) if (b.upload or 0) <= table.uploads)
    return [base for base in standing if base.export == export]


def _with_own_ids(table: AnyTable, exported: Base) -> Base:
    """An export can come from another box, or from after the backup that was restored here."""
    if exported.campaign != table.campaign:
        return Base(place="")
    ids, sheets = {table.uid(sheet): sheet.id for sheet in table.seated}, []
    for filed in exported.sheets:
        if filed.uid in ids:
            sheets.append(replace(filed, id=ids[filed.uid]))
        elif filed.id <= table.permanent.last_id and filed.id not in table.sheets:
            sheets.append(filed)  # it was here, until its arrival was undone
    return replace(exported, sheets=tuple(sheets))


def with_base(table: AnyTable, new: Base, source: Source, *, changed: bool) -> AnyTable:
    def is_spent(old: Base) -> bool:
        if old.upload is None:
            return (old.place, old.export) == (new.place, new.export) or source.has_lost(old.place)
        # An older upload's is kept for undo to go back to, unless it can no longer be redone.
        return changed and new.upload is not None and old.upload >= new.upload

    bases = [*(old for old in table.permanent.files if not is_spent(old)), new]
    if len(bases) > _MOST_BASES:
        on_disk = {base.place: base for base in bases if base.upload is None}.values()
        latest = {(base.place, base.export): base for base in bases}.values()
        bases.remove(min(bases[:-1], key=lambda base: (base in on_disk, base in latest)))
    return replace(table, permanent=replace(table.permanent, files=tuple(bases)))
