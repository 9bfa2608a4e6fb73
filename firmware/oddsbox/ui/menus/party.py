"""`Party`: everyone's track, and what the referee can do about each."""

from functools import partial

from oddsbox.core import names, party
from oddsbox.core.dice import Dice
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.core.turns import choose_roller
from oddsbox.ui.lists import TextPages, sheet_item, show
from oddsbox.ui.menus import editor, sheets
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.moves import BACK, HOME, Back, Do, Moves, Say, Stage
from oddsbox.ui.screen import Context, Item, Menu, Push
from oddsbox.values import Values


def everyone(ctx: Context) -> Menu:
    table, here = ctx.table, Back(ctx.depth)
    items = [sheet_item(ctx, sheet, (show(_one, who=sheet.id),)) for sheet in table.party]
    items += clear_the_fallen(table)
    if retired := [s.id for s in sorted(table.seated, key=lambda s: s.cleared) if s.retired]:
        items.append(Item("Retired", (show(_retired, ids=retired),)))
    items += (
        Item("Add foe", (show(add_foe, then=lambda _: (here, Say("A foe comes on"))),)),
        Item("New character", (show(_new_character, back=here),)),
    )
    return Menu("Party", items, table.name)


def _one(ctx: Context, *, who: int) -> Menu:
    sheet: Sheet = ctx.table.sheets[who]
    items = ctx.screens.care(ctx, sheet)
    items += [make_roller(sheet)] if sheet.in_play else []
    retire = Do(partial(party.set_retired, ctx.game, who=who, retired=True))
    items += (
        on_or_off_stage(sheet),
        Item("Sheet", (sheets.read(who),)),
        *([Item("Notes", (Push(TextPages(sheet.name, sheet.notes)),))] if sheet.notes else []),
        Item("Edit", (show(editor.edit, who=who),)),
        Item("Rename", (show(editor.edit, who=who, path=("name",)),)),
        Item("Retire", (retire, BACK, Say(f"{sheet.name} retires"))),
    )
    return Menu(sheet.name, items, "Dead" if sheet.dead else "", tracks=ctx.tracks(sheet))


def make_roller(sheet: Sheet) -> Item:
    choose = Do(partial(choose_roller, who=sheet.id))
    return Item("Roll", (choose, Stage(), HOME), "Make this the roller")


def on_or_off_stage(sheet: Sheet) -> Item:
    move = Do(partial(party.set_offstage, who=sheet.id, offstage=not sheet.offstage))
    return Item("Bring on stage" if sheet.offstage else "Send off stage", (move, BACK))


def clear_the_fallen(table: AnyTable) -> list[Item]:
    moves = (Do(party.clear_fallen), Say("The fallen are cleared"))
    return [Item("Clear the fallen", moves)] if party.fallen(table) else []


def _retired(ctx: Context, *, ids: list[int]) -> Menu:
    items = [
        Item(
            ctx.table.sheets[who].name,
            (Do(partial(party.set_retired, ctx.game, who=who, retired=False)), BACK),
        )
        for who in ids
    ]
    return Menu("Retired", items, "Bring back whom?")


def _new_character(ctx: Context, *, back: Back) -> Menu:
    def named(name: str) -> Moves:
        values: Values = {"name": name}
        return (Do(partial(party.add, ctx.game, kind="character", values=values), fill_in),)

    def fill_in(change: Change) -> Moves:
        return back, show(editor.edit, who=change.table.permanent.last_id)

    def meet(change: Change) -> Moves:
        who = change.table.permanent.last_id
        return back, sheets.read(who)

    def at_random(table: AnyTable, dice: Dice) -> Change:
        values = party.invent(ctx.game, table, ctx.casual_dice())
        return party.add(ctx.game, table, dice, kind="character", values=values)

    offered = party.unused(ctx.table, names.CHARACTERS)
    return Menu(
        "New character",
        [
            Item("Random character", (Do(at_random, meet),), "A whole sheet at once"),
            Item(
                "Choose a name", (show(editor.words, title="Name", offered=offered, chosen=named),)
            ),
        ],
    )
