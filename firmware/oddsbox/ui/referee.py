"""The referee's screen, as lists made of the box's own entries. So no rule is written twice."""

from typing import Literal

from msgspec import Struct

from oddsbox.core.table import Sheet
from oddsbox.core.turns import FightingTable
from oddsbox.errors import Refused
from oddsbox.ui.lists import Chooser, ListScreen, show
from oddsbox.ui.menus import main, party
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.moves import Say
from oddsbox.ui.screen import Context, Item, Later, Menu, Push, Swap
from oddsbox.values import replace

Place = Literal["play", "foes", "undo"] | int  # one of the bars, or a sheet by its id
ACTS = "Acts"


class Order(Struct, frozen=True):
    """An entry, by the labels that lead to it, as chosen when the game stood at event `seq`."""

    table: str
    seq: int
    place: Place
    path: tuple[str, ...]


def opening(place: Place) -> Push:
    return show(lambda ctx: Menu("", items_at(ctx, place)))


def items_at(ctx: Context, place: Place) -> list[Item]:
    match place:
        case "play":
            return _play(ctx)
        case "foes":
            adding = Item("Add foe", (show(add_foe, then=lambda _: ()),))
            return [adding, *party.clear_the_fallen(ctx.table)] if ctx.game.has_party else []
        case "undo":
            return main.undo_and_redo(ctx)
    sheet = ctx.table.sheets.get(place)
    return sheet_items(ctx, sheet, takers(ctx)) if sheet and not sheet.retired else []


def _play(ctx: Context) -> list[Item]:
    table = ctx.table
    if question := ctx.screens.question(ctx):
        return question.items
    acting = Item("Action and target", (show(lambda now: now.screens.actions(now) or _NONE),))
    items = [acting] if table.roller and ctx.screens.actions(ctx) else []
    return [*items, start_or_end(table)] if isinstance(table, FightingTable) else items


_NONE = Menu("", [Item("Nothing to choose")])


def takers(ctx: Context) -> dict[str, Item]:
    """How each sheet that can act is given the turn, by its name."""
    if ctx.screens.question(ctx):
        return {}
    anyone = {sheet.name: party.make_roller(sheet) for sheet in ctx.table.party if sheet.in_play}
    who = ctx.screens.who(ctx)
    return anyone | {item.label: item for item in (who.items if who else ()) if item.moves}


def sheet_items(ctx: Context, sheet: Sheet, turn_takers: dict[str, Item]) -> list[Item]:
    acts = [replace(turn_takers[sheet.name], label=ACTS)] if sheet.name in turn_takers else []
    staging = [party.on_or_off_stage(sheet)] if ctx.game.has_party else []
    care = ctx.screens.care(ctx, sheet)
    return [*staging, *care] if sheet.offstage else [*acts, *care, *staging]


def is_aside(order: Order) -> bool:
    """Whether it can be done behind whatever the panel is showing."""
    return order.place == "foes" or (isinstance(order.place, int) and order.path != (ACTS,))


def leads_to(ctx: Context, item: Item) -> object:
    """The screen that an entry only opens, or what it only says. None, if it does something."""
    moves = item.moves
    if len(moves) == 1 and isinstance(moves[0], Later):
        moves = moves[0].moves(ctx)
    match moves:
        case ():
            return Say(item.note)
        case (Push(screen) | Swap(screen),):
            return screen
        case (Say() as said,):
            return said
    return None


def menu_at(ctx: Context, place: Place, path: tuple[str, ...]) -> Menu:
    screen: object = ListScreen(lambda _: Menu("", items_at(ctx, place)))
    for label in path:
        screen = leads_to(ctx, item_called(ctx, screen, label))
    return _menu_of(ctx, screen)


def item_called(ctx: Context, screen: object, label: str) -> Item:
    item = next((item for item in _menu_of(ctx, screen).items if item.label == label), None)
    if item is None:
        raise Refused(f"{label} is no longer on offer")
    if isinstance(refusal := leads_to(ctx, item), Say):
        raise Refused(refusal.text or label)
    return item


def _menu_of(ctx: Context, screen: object) -> Menu:
    if not isinstance(screen, Chooser):
        raise Refused("There is no such list")
    menu: Menu = screen.menu(ctx)
    return menu
