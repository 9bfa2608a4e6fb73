"""Paging back through a table's rolls. They are read from the journal in batches."""

from oddsbox.history.records import Record
from oddsbox.history.rolls import Past, PastRoll
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import TextPages, show
from oddsbox.ui.moves import BACK, Moves, ReadHistory
from oddsbox.ui.screen import Context, Push

BATCH = 39  # with `Older rolls` after them, these fill ten pages


def opening() -> Moves:
    return ReadHistory(), show(_rolls, 0)


def _rolls(ctx: Context, skipped: int) -> Menu:
    title = "History: saved rolls only" if ctx.unsaved else "History"
    if not ctx.history:
        return Menu(title, [Item("Reading…" if ctx.history is None else "No rolls yet")])
    items = [_item(past) for past in ctx.history[:BATCH]]
    if len(ctx.history) > BATCH:
        older = (ReadHistory(skipped + BATCH), BACK, show(_rolls, skipped + BATCH))
        items.append(Item("Older rolls", older))
    return Menu(title, items)


def _item(past: Past) -> Item:
    return _roll(past) if isinstance(past, PastRoll) else _death(past)


def _death(record: Record) -> Item:
    label = f"{record.fields['who']} dies"
    detail = TextPages(label, record.sentence, record.day.capitalize())
    return Item(label, (Push(detail),), record.sentence, "undone" if record.undone else "")


def _roll(past: PastRoll) -> Item:
    roll, record = past.summary, past.record
    since = "fixed" if record.type == "fix" else ""
    if record.undone:
        since = "undone"
    title = f"Roll #{roll.number}, {since}" if since else f"Roll #{roll.number}"
    detail = TextPages(title, roll.sentence, record.day.capitalize())
    label = f"#{roll.number} {roll.who or roll.pool}"
    note, score = roll.full_outcome, roll.score
    if past.dead:
        note = f"{', '.join(past.dead)} {'dies' if len(past.dead) == 1 else 'die'}"
        score += " dies" if roll.who in past.dead else " kills"
    return Item(label, (Push(detail),), note, f"{score} {since}".strip())
