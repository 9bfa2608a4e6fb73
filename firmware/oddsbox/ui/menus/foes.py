"""`Add foe`: a fresh copy of any kind, those who wait off stage, or new ones."""

from collections.abc import Callable
from functools import partial

from oddsbox.core import names, party
from oddsbox.core.fields import Number
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.ui.lists import later, pick, sheet_item, show
from oddsbox.ui.menus.editor import words
from oddsbox.ui.moves import BACK, Back, Do, Moves, Say
from oddsbox.ui.screen import Context, Item, Menu
from oddsbox.ui.speller import spell_it
from oddsbox.values import Values

_NAMES_A_LIST = 5  # so that each is within two steps of the first
_LARGEST_GROUP = 12


def add_foe(ctx: Context, *, then: Callable[[int], Moves], prepared: str = "") -> Menu:
    """`then` is given the id of the foe who came on. It opens on any kind just `prepared`."""
    table = ctx.table

    def arrived(change: Change) -> Moves:
        assert change.table.newest_foe is not None
        return then(change.table.newest_foe)

    def add(values: Values) -> Moves:
        return (Do(partial(party.add, ctx.game, kind="creature", values=values), arrived),)

    def copy(model: Sheet) -> Item:
        name = party.next_in_series(table, model.name)
        values = later(lambda sheet: add(party.fresh_copy(ctx.game, sheet) | {"name": name}), model)
        return Item(name, values, "A fresh copy")

    def named(name: str) -> Moves:
        return _ask_size(ctx, party.free_name(table, name), add)

    models = party.kinds(table)
    last_met = models[:1] if models and not models[0].offstage else []
    items = [copy(model) for model in last_met]
    start = 0
    for series, group in _waiting_off_stage(table).items():
        if series == prepared:
            start = len(items)
        if len(group) > 1:
            enter = Do(partial(party.bring_on, group=[sheet.id for sheet in group]), arrived)
            items.append(Item(f"All {len(group)}: {series}", (enter,), "Bring on stage"))
        for sheet in group:
            enter = Do(partial(party.set_offstage, who=sheet.id, offstage=False), arrived)
            items.append(sheet_item(ctx, sheet, (enter,), "Bring on stage"))

    def reopen(kind: str) -> Moves:
        return Back(ctx.depth), BACK, show(add_foe, then=then, prepared=kind)

    name_list = show(words, title="New foe", offered=names.CREATURES, chosen=named)
    items += [
        *map(copy, models[len(last_met) :]),
        Item("New foe", (name_list,)),
        Item("Prepare a group", (show(_prepare, then=reopen),), "To wait off stage"),
    ]
    return Menu("Add foe", items, start=start)


def _waiting_off_stage(table: AnyTable) -> dict[str, list[Sheet]]:
    """By the name that they share."""
    waiting: dict[str, list[Sheet]] = {}
    for sheet in table.party:
        if sheet.kind == "creature" and sheet.offstage and not sheet.dead:
            waiting.setdefault(party.series_of(sheet.name), []).append(sheet)
    return waiting


def _prepare(ctx: Context, *, then: Callable[[str], Moves]) -> Menu:
    """The names come in short lists, since one long one takes twice the presses."""

    def how_many(values: Values) -> Moves:
        def make(count: int) -> Moves:
            adding = Do(partial(party.add_group, ctx.game, values=values, count=count))
            return (
                adding,
                *then(party.series_of(str(values["name"]))),
                Say(f"{count} ready, off stage"),
            )

        counts = range(1, _LARGEST_GROUP + 1)
        return (pick(str(values["name"]), counts, make, current=3, note="How many?"),)

    def named(name: str) -> Moves:
        return _ask_size(ctx, name, how_many)

    every = sorted(names.CREATURES)
    lists = (every[first : first + _NAMES_A_LIST] for first in range(0, len(every), _NAMES_A_LIST))
    items = [
        Item(f"{some[0]} to {some[-1]}", (pick("New foe", some, named),), ", ".join(some[1:-1]))
        for some in lists
    ]
    items.append(spell_it("New foe", named))
    if models := party.kinds(ctx.table):
        known = pick(
            "A kind met before",
            models,
            lambda model: how_many(party.fresh_copy(ctx.game, model)),
            label=lambda model: party.series_of(model.name),
        )
        items.append(Item("A kind met before", (known,)))
    return Menu("Prepare a group", items, start=1)


def _ask_size(ctx: Context, name: str, chosen: Callable[[Values], Moves]) -> Moves:
    field = {each.key: each for each in ctx.game.fields("creature")}.get(ctx.game.foe_field)
    assert isinstance(field, Number), "the game's foe_field must name one of a creature's numbers"
    model = party.new_sheet(ctx.game, ctx.table, "creature", {"name": name})
    usual = ctx.game.fallback(ctx.table, model, field.key) or getattr(model, field.key)

    def sized(size: int) -> Moves:
        return chosen({"name": name, field.key: size})

    return (pick(name, range(field.low, field.high + 1), sized, current=usual, note=field.title),)
