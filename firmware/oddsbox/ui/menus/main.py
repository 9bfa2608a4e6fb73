"""The menu. It wraps, so its end is as near as its beginning: `Sheets` is one step up."""

from oddsbox.core.turns import FightingTable, SetTurn, Turns
from oddsbox.history.ledger import UndoStep
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import ListScreen, TextPages, show
from oddsbox.ui.menus import box, history, luck, party, sheets, tables
from oddsbox.ui.menus.questions import question_items
from oddsbox.ui.moves import HOME, Do, Moves, Open, Say, SetHand, Undo
from oddsbox.ui.screen import Context, Later, Push

_HELP = """\
Hold AP: the menu. Undo is its first line; hold ROLL to confirm.
In a list the buttons are up, down, back and OK. Hold back to go home."""


def _build(ctx: Context) -> Menu:
    undo, *redo = undo_and_redo(ctx)
    past = Item("History", history.opening())
    report = Item("Luck", (show(luck.report),))
    guide = Item("Help", (Push(TextPages("Help", f"{ctx.screens.help}\n{_HELP}", ctx.game.title)),))
    home = ctx.ledger.campaigns[ctx.ledger.box_state.table].table
    if home.id != ctx.table.id:
        back = Item(f"Back to {home.name}", (Open(home.id),))
        return Menu("Menu", [back, undo, *redo, past, report, guide], ctx.table.name)

    own, fix = ctx.screens.menu(ctx), ctx.screens.fix(ctx)
    items = [
        undo,
        *([fix] if fix else []),
        *own[:1],
        *redo,
        *question_items(ctx),
        Item("Party", (show(party.everyone),)),
        *own[1:],
        past,
        *tables.trays(ctx),
        report,
        Item("Tables", (show(tables.every_table),)),
        Item("Settings", (show(box.settings),)),
        guide,
        *box.night(ctx),
        *box.page(ctx),
        *box.back_up(ctx),
        *box.kiosk(ctx),
        box.shut_down(ctx),
        *([Item("Sheets", sheets.opening(ctx))] if ctx.table.people else []),
    ]
    return Menu("Menu", items, ctx.table.name)


def undo_and_redo(ctx: Context) -> list[Item]:
    done, undone = ctx.campaign.done, ctx.campaign.undone
    undo = _step(ctx, done[-1], redo=False) if done else Item("Undo", (Say("Nothing to undo"),))
    return [undo, _step(ctx, undone[-1], redo=True)] if undone else [undo]


def _step(ctx: Context, step: UndoStep, *, redo: bool) -> Item:
    first = next((record for record in ctx.recent if record.seq == step.seqs[0]), None)
    note = ""
    if first:
        note = roll.title if (roll := first.summary) else first.sentence
    verb, past = ("Redo", "Redone") if redo else ("Undo", "Undone")

    def set_up(after: Context) -> Moves:
        if not redo and (again := after.screens.after_undo(after, ctx.table)):
            return again
        moves: Moves = (SetHand(),) if redo else ()
        # A turn that was chosen at one point in the order would be out of place at another.
        has_moved = _order(after) not in (None, _order(ctx))
        if (roller := after.table.roller) and (redo or has_moved):
            moves += (Do(SetTurn(after.table.after_acting(roller.id).turn)),)
        return moves

    moves = (Undo(redo), HOME, Later(set_up), Say(f"{past}: {step.label}"))
    return Item(f"{verb} {step.label}", moves, note, confirm=True)


def _order(ctx: Context) -> Turns | None:
    return ctx.table.fight if isinstance(ctx.table, FightingTable) else None


MENU = ListScreen(_build)
