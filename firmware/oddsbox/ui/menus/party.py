"""`Party`: everyone's track, and what the referee can do about each."""

from oddsbox.core import names, party
from oddsbox.core.table import Change, Sheet
from oddsbox.core.turns import ChooseRoller
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import TextPages, sheet_item, show
from oddsbox.ui.menus import editor, sheets
from oddsbox.ui.menus.care import care, care_for_everyone, on_or_off_stage
from oddsbox.ui.menus.foes import add_foe, clear_the_fallen
from oddsbox.ui.moves import BACK, Back, Do, Moves, Say, done
from oddsbox.ui.offer_lists import item, items, telling
from oddsbox.ui.screen import Context, Later, Push


def everyone(ctx: Context) -> Menu:
    table, here = ctx.table, Back(ctx.depth)
    rows = [sheet_item(ctx, sheet, (show(_one, who=sheet.id),)) for sheet in table.people]
    rows += items(clear_the_fallen(table), telling())
    if retired := [s.id for s in sorted(table.every_sheet, key=lambda s: s.cleared) if s.retired]:
        rows.append(Item("Retired", (show(_retired, ids=retired),)))
    if ctx.game.has_foes:
        rows.append(Item("Add foe", (show(add_foe, then=lambda _: (here, Say("A foe comes on"))),)))
    rows.append(Item("New character", (show(_new_character, back=here),)))
    rows += items(care_for_everyone(ctx), telling(here))
    return Menu("Party", rows, table.name)


def _one(ctx: Context, *, who: int) -> Menu:
    sheet: Sheet = ctx.table.sheets[who]
    rows = [
        *items(care(ctx, sheet), telling(Back(ctx.depth))),
        *(
            [Item("Roll", (Do(ChooseRoller(who)),), "Make this the roller")]
            if sheet.in_play
            else []
        ),
        item(on_or_off_stage(sheet), lambda command: (Do(command), BACK)),
        Item("Sheet", (sheets.read(who),)),
        *([Item("Notes", (Push(TextPages(sheet.name, sheet.notes)),))] if sheet.notes else []),
        Item("Edit", (show(editor.edit, who=who),)),
        Item("Rename", (show(editor.edit, who=who, path=("name",)),)),
        Item("Retire", done(party.Retire(who), BACK)),
    ]
    return Menu(sheet.name, rows, "Dead" if sheet.dead else "", tracks=ctx.tracks(sheet))


def _retired(ctx: Context, *, ids: list[int]) -> Menu:
    rows = [
        Item(ctx.table.sheets[who].name, (Do(party.Retire(who, retired=False)), BACK))
        for who in ids
    ]
    return Menu("Retired", rows, "Bring back whom?")


def _new_character(ctx: Context, *, back: Back) -> Menu:
    def named(name: str) -> Moves:
        return (Do(party.Add("character", {"name": name}), fill_in),)

    def fill_in(change: Change) -> Moves:
        return back, show(editor.edit, who=change.table.permanent.last_id)

    def meet(change: Change) -> Moves:
        who = change.table.permanent.last_id
        return back, sheets.read(who)

    def at_random(now: Context) -> Moves:
        values = party.invent(now.game, now.table, now.casual_dice())
        return (Do(party.Add("character", values), meet),)

    offered = party.unused(ctx.table, names.CHARACTERS)
    return Menu(
        "New character",
        [
            Item("Random character", (Later(at_random),), "A whole sheet at once"),
            Item(
                "Choose a name", (show(editor.words, title="Name", offered=offered, chosen=named),)
            ),
        ],
    )
