"""Paging back through a table's rolls. They are read from the journal in batches."""

from oddsbox.history import records
from oddsbox.history.ledger import LoggedRecord
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.moves import Moves, Push, ReadHistory, Swap
from oddsbox.ui.screen import Context, Item, Menu

BATCH = 39
"""With `Older rolls` after them, these fill ten pages."""


def opening() -> Moves:
    return ReadHistory(), Push(ListScreen(_rolls))


def _rolls(ctx: Context) -> Menu:
    title = "History: saved rolls only" if ctx.unsaved else "History"
    if not ctx.history:
        return Menu(title, [Item("Reading…" if ctx.history is None else "No rolls yet")])
    items = [_item(past) for past in ctx.history[:BATCH]]
    if len(ctx.history) > BATCH:
        before = ctx.history[BATCH - 1].record["seq"]
        items.append(Item("Older rolls", (ReadHistory(before), Swap(ListScreen(_rolls)))))
    return Menu(title, items)


def _item(past: LoggedRecord) -> Item:
    roll = records.summarise(past.record)
    mark = "undone" if past.undone else "fixed" if past.record["type"] == "fix" else ""
    title = f"Roll #{roll.number}, {mark}" if mark else f"Roll #{roll.number}"
    detail = TextPages(
        title, roll.sentence.removeprefix(f"#{roll.number} "), past.record["time"][:10]
    )
    label = f"#{roll.number} {roll.who or roll.pool}"
    return Item(label, (Push(detail),), roll.outcome, f"{roll.score} {mark}".strip())
