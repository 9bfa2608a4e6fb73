"""Formats 1 and 2 saved only the roller of a turn, and did not always save a new round."""

from oddsbox.core.table import AnyTable, Change
from oddsbox.core.turns import FightingTable
from oddsbox.history.patch import Document
from oddsbox.values import replace


def upgraded(document: Document) -> Document:
    kept = dict(document.get("kept", {}))
    if not (roller := kept.pop("roller", None)):
        return document
    return document | {"kept": kept | {"turn": {"actor": roller, "roller": roller}}}


def caught_up(stored: AnyTable) -> AnyTable:
    """The table, in the round that those formats worked out whenever they showed it.

    This is not saved by itself, since their patches count on the fight as they left it.
    """
    return stored.settled()[0] if isinstance(stored, FightingTable) and stored.fight else stored


def catching_up(stored: AnyTable | None, change: Change) -> Change:
    """The change, which also saves that round if it has a patch to undo it by."""
    table = change.table
    if not (isinstance(stored, FightingTable) and isinstance(table, FightingTable)):
        return change
    if not change.events:
        return replace(change, table=replace(table, fight=stored.fight))
    if table.fight is stored.fight:
        return replace(change, table=replace(table, fight=stored.settled()[0].fight))
    return change
