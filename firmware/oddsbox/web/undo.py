"""Undo and redo from the page, for any table. A request names its step, so none goes unseen."""

from functools import partial

from msgspec import Struct

from oddsbox.daemon.box import Box
from oddsbox.errors import Refused
from oddsbox.history.ledger import Ledger, UndoStep
from oddsbox.ui import moves
from oddsbox.ui.menus import main
from oddsbox.ui.screen import Context, Later
from oddsbox.web import shapes


class Undo(Struct, tag="undo"):
    table: str
    step: int
    redo: bool = False


def on_offer(box: Box, table: str) -> list[shapes.Step]:
    """The step that undo would take back, and the one that redo would put back, where they are."""
    steps = {redo: _next_step(box.ledger, table, redo=redo) for redo in (False, True)}
    return [_described(box, step, redo) for redo, step in steps.items() if step]


def _described(box: Box, step: UndoStep, redo: bool) -> shapes.Step:
    told = (record.sentence for record in box.recent if record.seq == step.seqs[0])
    return {"step": step.seqs[-1], "label": step.label, "text": next(told, ""), "redo": redo}


def named_step(ledger: Ledger, asked: Undo) -> UndoStep:
    step = _next_step(ledger, asked.table, redo=asked.redo)
    if step is None or step.seqs[-1] != asked.step:
        raise Refused("The table has moved on; look again")
    return step


def moves_for(ctx: Context, asked: Undo) -> moves.Moves:
    """If the table is in play, the panel goes where its own Undo would take it."""
    named_step(ctx.ledger, asked)
    if ctx.table.id != asked.table == ctx.ledger.box_state.table:
        return moves.Open(asked.table), Later(partial(moves_for, asked=asked))
    if ctx.table.id != asked.table:
        return (moves.Undo(asked.redo, asked.table),)
    undo, *redo = main.undo_and_redo(ctx)
    return redo[0].moves if asked.redo else undo.moves


def _next_step(ledger: Ledger, table: str, *, redo: bool) -> UndoStep | None:
    if (campaign := ledger.campaigns.get(table)) is None:
        return None
    steps = campaign.undone if redo else campaign.done
    return steps[-1] if steps else None
