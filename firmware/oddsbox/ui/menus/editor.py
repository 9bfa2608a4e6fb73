"""Editing a sheet with four buttons. The game's fields say what there is to edit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from oddsbox.core import names, party
from oddsbox.core.fields import Choice, Field, Flag, Group, Many, Number, Text
from oddsbox.core.table import Sheet
from oddsbox.ui.lists import later, show
from oddsbox.ui.moves import Back, Do, Moves, Push, Say
from oddsbox.ui.screen import Context, Item, Menu
from oddsbox.ui.speller import Speller

Path = tuple[str | int, ...]
"""From the sheet down to one value: ("props", 0, "role")."""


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
    items.append(Item("Spell it", (Push(Speller(title, chosen, now)),), "Letter by letter"))
    return Menu(title, items, now, offered.index(now) if now in offered else 0)


def edit(ctx: Context, *, who: int, path: Path = ()) -> Menu:
    sheet: Sheet = ctx.table.sheets[who]
    fields = tuple(f for f in ctx.game.fields(sheet.kind) if f.role != "starting")
    field: Field = Group(key="sheet", parts=fields)
    whole = party.values_of(ctx.table, sheet)
    value: Any = whole
    for step in path:
        if isinstance(field, Many):
            field, value = field.each, _entry(value, step)
        elif isinstance(field, Group):
            field, value = next(p for p in field.parts if p.key == step), (value or {}).get(step)

    def save(new: Any, at: Path = path) -> Moves:
        key = str(at[0])
        values = {key: _with(whole, at, new).get(key)}
        return Do(partial(party.edit, who=who, values=values)), Back(ctx.depth - 1)

    def deeper(step: str | int) -> Moves:
        return (show(edit, who=who, path=(*path, step)),)

    remove = (
        [Item("Remove", save(None))] if path and value is not None and not field.required else []
    )
    title = field.title if path else f"Edit {sheet.name}"
    if isinstance(field, Many):
        entries = [Item(field.each.show(entry), deeper(n)) for n, entry in enumerate(value or ())]
        add = (
            deeper(len(entries))
            if len(entries) < field.most
            else (Say(f"{field.most} is the limit"),)
        )
        return Menu(title, [*entries, Item("Add", add)], sheet.name)
    if isinstance(field, Group) and value is not None:
        parts = [
            Item(p.title, deeper(p.key), value=p.show(_or_usual(ctx, sheet, value, p, path)))
            for p in field.parts
        ]
        return Menu(title, [*parts, *remove], sheet.name if path else "")
    if isinstance(
        field, Group
    ):  # a new entry needs only its name, and then stays open for the rest
        first = field.parts[0]
        return _value(ctx, first, None, lambda name: (save({first.key: name})[0], Back(ctx.depth)))
    if field.key == "name" and len(path) == 1:
        offered = names.CHARACTERS if sheet.kind == "character" else names.CREATURES
        field = Text(key="name", suggestions=party.unused(ctx.table, offered))
    if value is None and len(path) == 1:
        value = _or_usual(ctx, sheet, whole, field, ())
    menu = _value(ctx, field, value, save)
    return Menu(menu.title, [*menu.items, *remove], menu.note or sheet.name, menu.start)


def _value(ctx: Context, field: Field, now: Any, chosen: Callable[[Any], Moves]) -> Menu:
    if isinstance(field, Text):
        menu = words(
            ctx, title=field.title, offered=field.suggestions, chosen=chosen, now=now or ""
        )
        if field.chart:
            rolled = ctx.casual_dice().pick(field.suggestions)
            moves = (*chosen(rolled), Say(rolled))
            return Menu(menu.title, [Item("Roll on the chart", moves), *menu.items], menu.note)
        return menu
    options: list[Any] = [False, True]
    if isinstance(field, Number):
        options = list(range(field.low, field.high + 1))
    elif isinstance(field, Choice):
        options = list(field.options)
    else:
        assert isinstance(field, Flag)
    items = [Item(field.show(option), later(chosen, option)) for option in options]
    return Menu(field.title, items, start=options.index(now) if now in options else 0)


def _or_usual(ctx: Context, sheet: Sheet, values: Any, field: Field, path: Path) -> Any:
    """The value that is set or else, for a field of the sheet itself, the one in force."""
    if field.key in values or path:
        return values.get(field.key)
    usual = ctx.game.fallback(ctx.table, sheet, field.key)
    return getattr(sheet, field.key) or None if usual is None else usual


def _entry(entries: Any, index: str | int) -> Any:
    return dict(enumerate(entries or ())).get(int(index))


def _with(value: Any, path: Path, new: Any) -> Any:
    """A copy with one thing set, added to the end of its list or, given None, taken out."""
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        changed = {**(value or {}), step: _with((value or {}).get(step), rest, new)}
        return {key: part for key, part in changed.items() if part is not None}
    entries, entry = list(value or ()), _with(_entry(value, step), rest, new)
    entries[step : step + 1] = [] if entry is None else [entry]
    return entries
