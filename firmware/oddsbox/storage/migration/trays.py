"""Before a tray had people, its rolls were filed as characters."""

from oddsbox.core.table import AnyTable, FileSheet
from oddsbox.values import replace


def upgraded(table: AnyTable) -> AnyTable:
    """The sheets put themselves right as they are read, which leaves what their files said."""

    def refiled(filed: FileSheet) -> FileSheet:
        return replace(filed, kind="roll") if "dice" in filed.values else filed

    if table.game != "tray":
        return table
    files = (replace(b, sheets=tuple(map(refiled, b.sheets))) for b in table.permanent.files)
    return replace(table, permanent=replace(table.permanent, files=tuple(files)))
