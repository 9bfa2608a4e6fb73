"""Editing a sheet with four buttons. The game's fields say what there is to edit."""

from collections.abc import Callable

from oddsbox.core import names, party
from oddsbox.core.fields import (
    Choice,
    Field,
    Flag,
    Group,
    Many,
    Number,
    Text,
    entries_of,
    parts_of,
    within,
)
from oddsbox.core.table import Renamed, Sheet
from oddsbox.errors import Path
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import later, place_of, show
from oddsbox.ui.moves import Back, Do, Move, Moves, Say
from oddsbox.ui.screen import Context
from oddsbox.ui.speller import spell_it
from oddsbox.values import Values, replace, without_blanks

_REACH = 200  # of a list of numbers, from the present one


def words(
    _: Context,
    *,
    title: str,
    offered: tuple[str, ...],
    chosen: Callable[[str], Moves],
    now: str = "",
) -> Menu:
    """Words to choose from, with the speller one step up from the first."""
    items = [Item(word, later(chosen, word)) for word in offered]
    items.append(spell_it(title, chosen, now))
    return Menu(title, items, now, place_of(now, offered))


def edit(ctx: Context, *, who: int, path: Path = ()) -> Menu:
    sheet: Sheet = ctx.table.sheets[who]
    fields = ctx.game.editable(sheet.kind)
    field: Field = Group(key="sheet", parts=fields)
    whole = party.values_of(ctx.game, sheet)
    value: object = whole
    for step in path:
        value = within(value, step)
        if isinstance(field, Many):
            field = field.each
        elif isinstance(field, Group):
            field = next(part for part in field.parts if part.key == step)

    def change_to(new: object) -> Move:
        values = {str(path[0]): within(_with(whole, path, new), path[0])}
        is_entrys_name = len(path) > 1 and path[-1] == "name"
        renamed = (Renamed(str(path[0]), str(value), str(new)),) if is_entrys_name else ()
        return Do(party.Edit(who, values, renamed))

    def save(new: object) -> Moves:
        return change_to(new), Back(ctx.depth - 1)

    def deeper(step: str | int) -> Moves:
        return (show(edit, who=who, path=(*path, step)),)

    can_remove = path and value is not None and not field.required
    remove = [Item("Remove", save(None))] if can_remove else []
    title = field.title if path else f"Edit {sheet.name}"
    if isinstance(field, Many):
        entries = [
            Item(field.each.show(entry), deeper(n)) for n, entry in enumerate(entries_of(value))
        ]
        is_full = len(entries) >= field.most
        add = (Say(f"{field.most} is the limit"),) if is_full else deeper(len(entries))
        return Menu(title, [*entries, Item("Add", add)], sheet.name)
    if isinstance(field, Group) and value is not None:
        shown = (
            parts_of(value) if path else {f.key: _in_force(ctx, sheet, whole, f) for f in fields}
        )
        parts = [
            Item(p.title, deeper(p.key), value="" if p.private else p.show(shown.get(p.key)))
            for p in field.parts
        ]
        return Menu(title, [*parts, *remove], sheet.name if path else "")
    if isinstance(field, Group):  # a new entry needs only its name, and then stays open
        first, presets = field.parts[0], field.presets
        usual = next(iter(presets.values()), {})  # for a name that has no preset of its own
        needed = {p.key: usual[p.key] for p in field.parts if p.required and p.key in usual}

        def named(name: object) -> Moves:
            return change_to({first.key: name, **presets.get(str(name), needed)}), Back(ctx.depth)

        return _value(ctx, first, None, named)
    if field.key == "name" and len(path) == 1:
        offered = names.CHARACTERS if sheet.kind == "character" else names.CREATURES
        field = Text(key="name", suggestions=party.unused(ctx.table, offered))
    if value is None and len(path) == 1:
        value = _in_force(ctx, sheet, whole, field)
    menu = _value(ctx, field, value, save)
    return replace(menu, items=[*menu.items, *remove], note=menu.note or sheet.name)


def _value(ctx: Context, field: Field, now: object, chosen: Callable[[object], Moves]) -> Menu:
    if isinstance(field, Text):
        menu = words(
            ctx, title=field.title, offered=field.suggestions, chosen=chosen, now=field.show(now)
        )
        if field.chart:
            rolled = ctx.casual_dice().pick(field.suggestions)
            moves = (*chosen(rolled), Say(rolled))
            return Menu(menu.title, [Item("Roll on the chart", moves), *menu.items], menu.note)
        return menu
    options: list[object] = [False, True]
    if isinstance(field, Number):
        middle = now if isinstance(now, int) else max(0, field.low)
        options = list(range(max(field.low, middle - _REACH), min(field.high, middle + _REACH) + 1))
        now = middle if field.low < -_REACH else now
    elif isinstance(field, Choice):
        options = list(field.options)
    else:
        assert isinstance(field, Flag)
    items = [Item(field.show(option), later(chosen, option)) for option in options]
    return Menu(field.title, items, start=place_of(now, options))


def _in_force(ctx: Context, sheet: Sheet, values: Values, field: Field) -> object:
    """The value that the sheet sets, or else the one that applies to it."""
    return values.get(field.key, ctx.game.fallback(ctx.table, sheet, field.key))


def _with(value: object, path: Path, new: object) -> object:
    """A copy with one thing set, added to the end of its list or, given None, taken out."""
    if not path:
        return new
    step, changed = path[0], _with(within(value, path[0]), path[1:], new)
    if isinstance(step, str):
        return without_blanks(parts_of(value) | {step: changed})
    entries = entries_of(value)
    entries[step : step + 1] = [] if changed is None else [changed]
    return entries
