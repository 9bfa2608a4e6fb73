"""Commands on the party that are the same in every game: make, edit, move and retire sheets."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from oddsbox.core import names
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.fields import Field, Number, clean, differing, refuse, values_in
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.table import LONGEST_NAME, MOST_SHEETS, AnyTable, Change, Kind, Renamed, Sheet
from oddsbox.core.text import fold, repeated
from oddsbox.errors import Mistake, Refused
from oddsbox.values import V, Values, replace, revised, without_blanks


def with_players(game: AnyGame, table: AnyTable, players: int, casual_dice: Dice) -> AnyTable:
    for _ in range(players):
        table, _sheet = add_sheet(game, table, "character", invent(game, table, casual_dice))
    return table


def begin_history(table: AnyTable) -> Change:
    """The change that begins a table's history."""
    return Change(table, (note("table", f"New table: {table.name}", game=table.game),))


def rename_table(table: AnyTable, name: str) -> Change:
    if name == table.name:
        return Change(table)
    event = note("rename", f"{table.name} is now called {name}", name=name)
    return Change(replace(table, name=name), (event,), "rename table")


def invent(game: AnyGame, table: AnyTable, casual_dice: Dice) -> Values:
    """A whole random character."""
    name = casual_dice.pick(unused(table, names.CHARACTERS) or names.CHARACTERS)
    return {"name": free_name(table, name), **game.invent(casual_dice)}


def unused(table: AnyTable, offered: tuple[str, ...]) -> tuple[str, ...]:
    taken = {fold(sheet.name) for sheet in table.party}
    return tuple(name for name in offered if fold(name) not in taken)


def series_of(name: str) -> str:
    """Goblin, for Goblin 2. It leaves room for any number after it."""
    return re.sub(r" \d+$", "", name)[: LONGEST_NAME - 5].rstrip()


def free_name(table: AnyTable, name: str) -> str:
    """The name if nobody has it, or else the next of its series: Goblin 2, Goblin 3."""
    taken = [fold(sheet.name) for sheet in table.party]
    if fold(name) not in taken:
        return name
    stem = series_of(name)
    series = (re.fullmatch(re.escape(fold(stem)) + r" (\d{1,3})", other) for other in taken)
    return f"{stem} {max((int(found[1]) for found in series if found), default=1) + 1}"


def values_of(game: AnyGame, sheet: Sheet) -> Values:
    """The sheet's fields as a file would give them: those that are set, and every stat."""
    values: Values = msgspec.json.decode(msgspec.json.encode(sheet))
    fields = game.fields(sheet.kind)
    for field in fields:  # a stat that equals its type's default is not stored
        if isinstance(field, Number) and field.is_editable:
            values[field.key] = getattr(sheet, field.key)
    return {field.key: values[field.key] for field in fields if values.get(field.key) is not None}


def stated(game: AnyGame, sheet: Sheet) -> list[tuple[Field, object]]:
    """What there is to read on a sheet: each of the game's own fields that it fills in."""
    values = values_of(game, sheet)
    return [(f, values[f.key]) for f in game.sheet_fields if f.is_editable and f.key in values]


def report(game: AnyGame, table: AnyTable, sheet: Sheet) -> Values:
    """A sheet as it stands in play."""
    kind = game.kinds[sheet.kind]
    where = {"name": sheet.name, "kind": kind, "dead": sheet.dead, "offstage": sheet.offstage}
    return where | values_of(game, sheet) | game.status(table, sheet)


def new_sheet(game: AnyGame, table: AnyTable, kind: Kind, values: Values) -> Sheet:
    place = {"id": table.permanent.last_id + 1, "kind": kind}
    return msgspec.convert(game.starting_values(kind) | values | place, game.sheet_type)


def blank_sheet(game: AnyGame, table: AnyTable, kind: Kind) -> Sheet:
    return new_sheet(game, table, kind, {"name": ""})


def add_sheet(game: AnyGame, table: AnyTable, kind: Kind, values: Values) -> tuple[AnyTable, Sheet]:
    sheet = new_sheet(game, table, kind, values)
    permanent = replace(table.permanent, last_id=sheet.id)
    return replace(table.put(sheet), order=(*table.order, sheet.id), permanent=permanent), sheet


def mistakes_at(game: AnyGame, table: AnyTable) -> Iterator[Mistake]:
    """Those of the house rules, and of every sheet, by its name."""
    yield from (mistake.under("house") for mistake in game.house_mistakes(table))
    for sheet in table.party:
        yield from (mistake.under(sheet.name) for mistake in game.sheet_mistakes(table, sheet))


def checked(game: AnyGame, table: AnyTable) -> AnyTable:
    if len(table.party) > MOST_SHEETS:
        raise Refused(f"{MOST_SHEETS} sheets is the limit")
    refuse(mistakes_at(game, table))
    return table


def _checked_with(game: AnyGame, table: AnyTable, sheet: Sheet) -> AnyTable:
    """For a sheet that has just been typed, so that each mistake leads to one of its fields."""
    for name in repeated(each.name for each in table.party).values():
        raise Refused(f"{name} is taken", mistakes=[Mistake(("name",), "is taken; choose another")])
    refuse(game.sheet_mistakes(table, sheet))
    return checked(game, table)


class Add(Command[AnyTable], frozen=True):
    kind: Kind
    values: Values
    uid: str = ""

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        if (kind := self.kind) not in game.kinds:
            raise Refused(f"{game.title} has no {kind}s")
        values = clean(game.fields(kind), without_blanks(self.values))
        table, sheet = add_sheet(game, table, kind, values | {"uid": self.uid})
        if kind == "creature":
            table = replace(table, newest_foe=sheet.id)
        event = note("add", f"{sheet.name} joins the table", who=sheet.name, kind=game.kinds[kind])
        return Change(_checked_with(game, table, sheet), (event,), f"add {sheet.name}")


class Edit(Command[AnyTable], frozen=True):
    """Set the fields that are given and no others, so that a wound taken meanwhile stands."""

    who: int
    values: Values
    renamed: tuple[Renamed, ...] = ()

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        before = table.sheet(self.who)
        fields = game.editable(before.kind)
        after = with_typed(before, fields, self.values)
        if not (changed := differing(fields, before, after)):
            return Change(table)
        details, changes = _for_the_log(changed, values_of(game, after))
        event = note("edit", f"{before.name} edited: {details}", who=before.name, changes=changes)
        table = _checked_with(game, table.put_edited(after, self.renamed), after)
        return Change(table, (event,), f"edit {before.name}")


class EditHouse(Command[AnyTable], frozen=True):
    """Set the house rules that are given, and no others."""

    values: Values

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        if table.house is None:
            raise Refused(f"{game.title} has no house rules")
        after = replace(table, house=with_typed(table.house, game.house_fields, self.values))
        if not (changed := differing(game.house_fields, table.house, after.house)):
            return Change(table)
        refuse(game.house_mistakes(after))
        details, changes = _for_the_log(changed, values_in(changed, after.house))
        event = note("house", f"House rules edited: {details}", changes=changes)
        return Change(checked(game, after), (event,), "house rules")


def with_typed(holder: V, fields: Sequence[Field], typed: Values) -> V:
    """A sheet or the house rules, with these values checked and set. None clears a field."""
    given = without_blanks(typed)
    cleared = {f.key: None for f in fields if f.key in typed and f.key not in given}
    needed = {
        f.key: "" if f.key in cleared else getattr(holder, f.key) for f in fields if f.required
    }
    return revised(holder, cleared | clean(fields, needed | given))


def _for_the_log(changed: Sequence[Field], now: Values) -> tuple[str, Values]:
    """An edit in words, and as values. A private field is only named."""
    values = {field.key: now.get(field.key) for field in changed if not field.private}
    words = (
        f.title.lower() + ("" if f.private else f" {f.show(values[f.key]) or 'cleared'}")
        for f in changed
    )
    return ", ".join(words), values


class SetOffstage(Command[AnyTable], frozen=True):
    who: int
    offstage: bool

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        sheet = replace(table.sheet(self.who), offstage=self.offstage)
        if sheet.kind == "roll":
            raise Refused("Only people go off stage")
        if sheet == table.sheets[self.who]:
            return Change(table)
        if sheet.kind == "creature" and not self.offstage:
            table = replace(table, newest_foe=self.who)
        where = "off stage" if self.offstage else "on stage"
        event = note("stage", f"{sheet.name} goes {where}", who=sheet.name, offstage=self.offstage)
        return Change(table.put(sheet), (event,), f"{sheet.name} {where}")


class Retire(Command[AnyTable], frozen=True):
    who: int
    retired: bool = True

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        sheet = replace(table.sheet(self.who), retired=self.retired)
        if sheet == table.sheets[self.who]:
            return Change(table)
        if not self.retired:
            sheet = replace(sheet, name=free_name(table, sheet.name))
        text = f"{sheet.name} {'retires' if self.retired else 'comes back'}"
        event = note("retire", text, who=sheet.name, retired=self.retired)
        label = f"{'retire' if self.retired else 'bring back'} {sheet.name}"
        return Change(checked(game, table.put(sheet)), (event,), label)
