"""All reading of what earlier releases stored. No event or patch is ever rewritten.

A table is brought up to date as it is read, so one that cannot be read today loses nothing.
"""

from collections.abc import Callable

from oddsbox.core.table import AnyTable
from oddsbox.history.names import Names
from oddsbox.history.patch import Document
from oddsbox.storage import state_rows
from oddsbox.storage.migration import format_1, format_2, trays, turns


def table_of(document: Document, history: Callable[[], tuple[str, Names]]) -> AnyTable:
    """A stored table of any format. `history` gives its campaign and its sheets' names."""
    document = turns.upgraded(document)
    if "campaign" not in document:
        return format_1.upgraded(document, *history())
    return state_rows.to_table(trays.upgraded(format_2.upgraded(document)))
