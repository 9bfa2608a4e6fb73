"""Which table a file belongs to."""

from collections.abc import Sequence

from oddsbox.core.table import AnyTable, Base
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.tablefile.bases import last_at, own_base, paths_of
from oddsbox.tablefile.contents import Source, TableFile, file_stem
from oddsbox.tablefile.export_line import recovered
from oddsbox.tablefile.questions import Answers, Question

WHICH = "which table"  # the question's key. Its answer is a table's id, or empty for a new one


def table_for(
    tables: Sequence[AnyTable], file: TableFile, source: Source, answers: Answers
) -> AnyTable | None:
    """None means a new table. Raises `Question` where only the referee can tell."""
    if WHICH in answers:
        chosen = next((table for table in tables if table.id == answers[WHICH]), None)
        if answers[WHICH] and not chosen:
            raise BadInput("cannot go to a table that is not on this box; choose another")
        return chosen

    export = file.exported.base.export if file.exported else ""
    bases = ((table, own_base(table, file, source)) for table in tables)
    own = [(table, base) for table, base in bases if base and base.export == export]
    current = [(table, base) for table, base in own if not base.superseded]
    unchanged = [table for table, base in current if base.digest == source.digest]
    left_over = [table for table, base in own if base.superseded and base.digest == source.digest]
    at_path = [table for table in tables if source.path in paths_of(table)]

    def is_an_edit(table: AnyTable, base: Base | None) -> bool:
        """It is taken on trust, unless play is at stake or the path has had two tables."""
        is_doubted = table.permanent.rolls or len(at_path) > 1
        return not (base and is_doubted and _may_be_another(file, base))

    merged_before = [table for table, base in current if is_an_edit(table, base)]
    # An export that is saved over another table's file is not that table's for being there.
    if file.exported:
        claimed = [table for table in tables if _has_exported(table, file)]
    else:
        claimed = [table for table in at_path if is_an_edit(table, last_at(table, source))]
    for owners in (unchanged, merged_before, claimed, left_over):
        if len(owners) == 1:
            return owners[0]

    named = (table for table in tables if _has_the_name(table, file))
    left = (table for table in tables if _has_just_lost_its_file(table, tables, source))
    if not (doubtful := [*(table for table, _ in own), *at_path, *named, *left]):
        return None
    raise Question(WHICH, "Which table is this?", choices(doubtful, file))


def choices(tables: Sequence[AnyTable], file: TableFile) -> dict[str, str]:
    """The answers to `WHICH`, among these tables."""
    same_game = {table.id: table.name for table in tables if table.game == file.game}
    return same_game | {"": "A new table"}


def _may_be_another(file: TableFile, base: Base) -> bool:
    """Whether a typed file has lost every sheet or, under a new `name`, any."""
    name = recovered(base.heading.values, {"name": file.name}).get("name")
    if file.exported or not file.entries or file.name == name:
        return False
    known = {fold(key) for e in file.entries for key in (e.uid, e.group, e.name) if key}
    listed = (filed for filed in base.sheets if filed.left_at is None)
    gone = [known.isdisjoint(map(fold, (f.uid, f.group, f.name))) for f in listed]
    return any(gone) if name and file.name else len(gone) > 1 and all(gone)


def _has_exported(table: AnyTable, file: TableFile) -> bool:
    """Under a file name of its own, a sample's export is the start of a campaign."""
    assert file.exported
    is_meant = not _is_sample(table) or fold(file.id) == fold(file_stem(table.id))
    return file.exported.campaign == table.campaign and is_meant


def _has_the_name(table: AnyTable, file: TableFile) -> bool:
    names = {fold(file_stem(table.id))} | (set() if _is_sample(table) else {fold(table.name)})
    return not names.isdisjoint({fold(file.id), fold(file.name)})


def _is_sample(table: AnyTable) -> bool:
    return table.id.startswith("sample/")


def _has_just_lost_its_file(table: AnyTable, tables: Sequence[AnyTable], source: Source) -> bool:
    """Not if its file had already gone when a new table was declared, before this one came."""
    paths = paths_of(table)
    if not paths or not source.has_lost(paths[-1]):
        return False
    folders = (base.beside for each in tables for base in each.permanent.files if base.beside)
    return not any(folder.isdisjoint({paths[-1], source.path}) for folder in folders)
