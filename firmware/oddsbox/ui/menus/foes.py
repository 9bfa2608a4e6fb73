"""`Add foe`: another of the last, one who waits off stage, or a new one."""

from collections.abc import Callable
from functools import partial

from oddsbox.core import names, party
from oddsbox.core.fields import Number
from oddsbox.core.table import Change
from oddsbox.ui.lists import pick, sheet_item, show
from oddsbox.ui.menus.editor import words
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import Context, Item, Menu
from oddsbox.values import Values


def add_foe(ctx: Context, *, then: Callable[[int], Moves]) -> Menu:
    """`then` is given the id of the foe who came on."""
    table = ctx.table

    def arrived(change: Change) -> Moves:
        assert change.table.newest_foe is not None
        return then(change.table.newest_foe)

    def add(values: Values) -> Moves:
        return (Do(partial(party.add, ctx.game, kind="creature", values=values), arrived),)

    def named(name: str) -> Moves:
        name = party.free_name(table, name)
        field = next(f for f in ctx.game.fields("creature") if f.key == ctx.game.foe_field)
        assert isinstance(field, Number)
        model = party.new_sheet(ctx.game, table, "creature", {"name": name})
        usual = ctx.game.fallback(table, model, field.key) or getattr(model, field.key)
        sizes = range(field.low, field.high + 1)
        return (
            pick(
                name,
                sizes,
                lambda n: add({"name": name, field.key: n}),
                current=usual,
                note=field.title,
            ),
        )

    items = []
    if another := party.another(ctx.game, table):
        items.append(Item(str(another["name"]), add(another), "Another of the last"))
    for sheet in table.party:
        if sheet.kind == "creature" and sheet.offstage and not sheet.dead:
            enter = Do(partial(party.set_offstage, who=sheet.id, offstage=False), arrived)
            items.append(sheet_item(ctx, sheet, (enter,), "Bring on stage"))
    name_list = show(words, title="New foe", offered=names.CREATURES, chosen=named)
    return Menu("Add foe", [*items, Item("New foe", (name_list,))])
