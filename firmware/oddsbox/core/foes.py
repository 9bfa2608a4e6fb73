"""Commands on the foes that are the same in every game: make, copy, bring on and clear them."""

from typing import Annotated

from msgspec import Meta

from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.core.events import Event, note
from oddsbox.core.fields import Number, clean
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.party import SetOffstage, free_name, series_of, values_of
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.core.text import fold
from oddsbox.errors import Refused
from oddsbox.values import Values, replace, without_blanks

MOST_CLEARED = 200
LARGEST_GROUP = 12
COUNT = Number(key="count", label="How many", low=1, high=LARGEST_GROUP)


class NewFoes(Command[AnyTable], frozen=True):
    values: Values  # as typed: a creature's, with a `count` for several

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        fields = {f.key: f for f in (*game.fields("creature"), *game.foe_questions(table), COUNT)}
        values = clean(list(fields.values()), without_blanks(self.values))
        count, values = COUNT.clean(values.pop(COUNT.key, 1)), game.new_foe(table, values)
        values["name"] = free_name(table, str(values["name"]))
        return _add(game, table, dice, values, count)


class CopyFoe(Command[AnyTable], frozen=True):
    """More of its kind, unhurt."""

    model: int
    count: Annotated[int, Meta(ge=1, le=LARGEST_GROUP)] = 1
    offstage: bool = False

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        if (model := table.sheet(self.model)).kind != "creature":
            raise Refused(f"{model.name} is no foe")
        fixed = {field.key for field in game.fields("creature") if field.role == "fixed"}
        values = {key: value for key, value in values_of(game, model).items() if key in fixed}
        values |= {"name": next_in_series(table, model.name), "offstage": self.offstage}
        return _add(game, table, dice, values, self.count)


class BringOn(Command[AnyTable], frozen=True):
    group: tuple[int, ...]

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        events = list[Event]()
        for who in reversed(self.group):  # so that the first of them is the newest foe
            change = SetOffstage(who, offstage=False).run(game, table, dice)
            table = change.table
            events[:0] = change.events
        return Change(table, tuple(events), f"{len(events)} on stage")


class ClearFallen(Command[AnyTable], frozen=True):
    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        if not (cleared := fallen(table)):
            raise Refused("Nobody has fallen")
        for sheet in cleared:
            table = table.put(replace(sheet, retired=True)).without_fix_for(sheet.id)
        gone, brief = [sheet.name for sheet in cleared], "The fallen are cleared"
        event = note("clear", f"{brief}: {', '.join(gone)}", cleared=gone)
        return Change(_without_old_copies(table), (event,), "clear the fallen", brief=brief)


def _add(game: AnyGame, table: AnyTable, dice: Dice, values: Values, count: int) -> Change:
    """Several are numbered. Those who wait off stage are not the newest foe."""
    if count == 1 and not values.get("offstage"):
        return party.Add("creature", values).run(game, table, dice)
    stem, events = series_of(str(values["name"])), list[Event]()
    newest = table.newest_foe if values.get("offstage") else table.permanent.last_id + 1
    for _ in range(count):
        name = next_in_series(table, stem)
        name = f"{stem} 1" if name == stem and count > 1 else name
        change = party.Add("creature", values | {"name": name}).run(game, table, dice)
        table = replace(change.table, newest_foe=newest)
        events += change.events
    brief = f"{count} ready, off stage" if values.get("offstage") else f"{count} × {stem} come on"
    return Change(table, tuple(events), f"add {count} × {stem}", brief=brief)


def fallen(table: AnyTable) -> list[Sheet]:
    return [sheet for sheet in table.party if sheet.kind == "creature" and sheet.dead]


def _without_old_copies(table: AnyTable) -> AnyTable:
    """Years of dead goblins would slow the box. The oldest go, but never the last of a kind."""
    cleared = [sheet for sheet in table.every_sheet if sheet.cleared]
    last_of_kind = {fold(series_of(sheet.name)): sheet.id for sheet in cleared}
    filed = {sheet.id for base in table.permanent.files[-1:] for sheet in base.sheets}
    spare = {sheet.id for sheet in cleared[:-MOST_CLEARED]} - {*last_of_kind.values(), *filed}
    order = tuple(who for who in table.order if who not in spare)
    return replace(table, order=order, sheets={who: table.sheets[who] for who in order})


def kinds(table: AnyTable) -> list[Sheet]:
    """A model of each kind of foe that the table has known. The one that came on last is first."""
    creatures = [sheet for sheet in table.every_sheet if sheet.kind == "creature"]
    creatures.sort(key=lambda s: (s.id == table.newest_foe, not (s.offstage or s.retired)))
    models: dict[str, Sheet] = {}
    for sheet in reversed(creatures):
        models.setdefault(fold(series_of(sheet.name)), sheet)
    return list(models.values())


def next_in_series(table: AnyTable, name: str) -> str:
    """Goblin if no goblin is at the table, or else the number after the highest."""
    stem = series_of(name)
    alike = (sheet.name for sheet in table.party if fold(series_of(sheet.name)) == fold(stem))
    return free_name(table, next(alike, stem))
