"""The earlier versions of a table's files, and which of them a new one is compared with."""

from collections import Counter
from functools import partial

from msgspec import Struct

from oddsbox.core.table import AnyTable, FileCopy
from oddsbox.core.table_file import ABSENT, Source, TableFile, copy_of
from oddsbox.core.text import digest
from oddsbox.values import replace

_MOST_COPIES = 12
_MOST_PATHS = 4  # whose last copies outlive any number of uploads


class Versions(Struct, frozen=True):
    base: FileCopy  # what the file is taken to be an edit of; empty if nothing is known
    since: tuple[FileCopy, ...]  # other versions of it that have been merged meanwhile
    replaced: FileCopy  # whatever last came the same way, even a quite different file


def versions_of(table: AnyTable, file: TableFile, source: Source) -> Versions:
    # An upload that was undone is forgotten, so that making it again works.
    standing = [copy for copy in table.permanent.files if (copy.upload or 0) <= table.uploads]
    replaced = next((c for c in reversed(standing) if _came_the_same_way(c, source)), FileCopy())
    export = file.exported.export if file.exported else ""
    earlier = [copy for copy in standing if copy.export == export]
    uids = {entry.uid for entry in file.entries} & {table.uid(sheet) for sheet in table.seated}
    if uids and not export:  # an export that has lost its stamp is no edit of a typed file
        earlier = [copy for copy in earlier if any(sheet.uid in uids for sheet in copy.sheets)]

    stamp = file.exported
    ours = [_with_own_ids(table, stamp)] if stamp and stamp.campaign == table.campaign else []
    own = [place for place, copy in enumerate(earlier) if _came_the_same_way(copy, source)]
    if own:
        first, since = [earlier[own[-1]]], earlier[own[-1] + 1 :]
    else:
        on_disk = [copy for copy in earlier if copy.upload is None and not source.uploaded]
        first, since = ours or on_disk[-1:], earlier
    # One text can come both as a file and as an upload. It is an edit of whichever is nearer.
    said = _said(file)
    base = min((*first, *since[-1:]), key=partial(_distance, said), default=FileCopy())
    if own and since and base is since[-1]:
        since = []
    # An unedited export counts as seen already, so that it gives back no point spent since.
    unedited = [copy for copy in ours if _lines(copy) == said]
    return Versions(base, (*since, *unedited), replaced)


def _with_own_ids(table: AnyTable, stamp: FileCopy) -> FileCopy:
    """An export can come from another box, or from after the backup that was restored here."""
    ids, sheets = {table.uid(sheet): sheet.id for sheet in table.seated}, []
    for filed in stamp.sheets:
        if filed.uid in ids:
            sheets.append(replace(filed, id=ids[filed.uid]))
        elif filed.id <= table.permanent.last_id and filed.id not in table.sheets:
            sheets.append(filed)  # it was here, until its arrival was undone
    return replace(stamp, sheets=tuple(sheets))


def is_unedited(file: TableFile, base: FileCopy) -> bool:
    return _said(file) == _lines(base)


def remember(table: AnyTable, copy: FileCopy, source: Source, *, changed: bool) -> AnyTable:
    upload = table.uploads if source.uploaded else None
    copy, copies = replace(copy, path=source.path, upload=upload), list(table.permanent.files)
    if copies and replace(copies[-1], size=0, digest="") == copy:  # only its comments differ
        return table
    if upload is not None and changed:  # those that were undone can no longer be redone
        copies = [each for each in copies if each.upload is None or each.upload < upload]
    if len(copies) >= _MOST_COPIES:
        copies.remove(_least_needed(copies))
    copy = replace(copy, size=len(source.data), digest=digest(source.data))
    return replace(table, permanent=replace(table.permanent, files=(*copies, copy)))


def _least_needed(copies: list[FileCopy]) -> FileCopy:
    """The oldest that a later version has replaced, or else the oldest that is of no live file."""
    latest = {(copy.export, copy.path, copy.upload is None): copy for copy in copies}.values()
    on_disk = list({copy.path: copy for copy in copies if copy.upload is None}.values())
    return min(copies, key=lambda copy: (copy in on_disk[-_MOST_PATHS:], copy in latest))


def _came_the_same_way(copy: FileCopy, source: Source) -> bool:
    return (copy.upload is not None, copy.path) == (source.uploaded, source.path)


def _said(file: TableFile) -> set[tuple[str, str, str]]:
    return _lines(copy_of(file, range(len(file.entries))))


def _lines(copy: FileCopy) -> set[tuple[str, str, str]]:
    """Each thing that a version states, and of whom."""
    sections = [("", copy.house), *((s.uid or s.name, s.marks) for s in copy.sheets if not s.gone)]
    stated = ((whose, key, mark) for whose, marks in sections for key, mark in marks.items())
    return {line for line in stated if not line[2].startswith(ABSENT)}


def _distance(lines: set[tuple[str, str, str]], copy: FileCopy) -> int:
    """How many lines differ. Whose they are is left out, so that a rename counts as one."""
    one, other = (Counter(line[1:] for line in each) for each in (lines, _lines(copy)))
    return (one - other).total() + (other - one).total()
