"""What the referee does outside anyone's turn: healing, hurting, tasks, sides and stuck blades."""

from collections.abc import Sequence
from typing import Literal

from oddsbox.core import care
from oddsbox.core.care import Amount, by_referee
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.game import AnyCommand, AnyGame, Command
from oddsbox.core.summary import Track
from oddsbox.core.table import Change
from oddsbox.core.table import Sheet as AnySheet
from oddsbox.core.text import counted
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import intents
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Table, Task
from oddsbox.values import replace

Unit = Literal["hour", "day"]
HOURS_A_DAY = 24


class Hurt(Command[Table], frozen=True):
    who: int
    wounds: Amount

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        sheet = table.living(self.who)
        table = table.wound(sheet, self.wounds, f"hurt {sheet.name}")[0]
        sheet, what = table.sheets[self.who], f"takes {counted(self.wounds, 'wound')}"
        return by_referee(table, sheet, "hurt", what, table.condition(sheet))


class Heal(Command[Table], frozen=True):
    who: int
    track: Literal["SP", "HP"]
    boxes: Amount

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        sheet, is_hp = table.living(self.who), self.track == "HP"
        lost = table.tracks(sheet)[1 if is_hp else 0].crossed
        if not (healed := min(self.boxes, lost)):
            raise Refused("Nothing to heal")
        sheet = _healed(table, sheet, sp=0 if is_hp else healed, hp=healed if is_hp else 0)
        table = table.without_ruling(self.who) if is_hp else table
        return by_referee(
            table, sheet, "heal", f"heals {healed} {self.track}", table.condition(sheet)
        )


class HealEveryone(care.HealEveryone, frozen=True):
    """HP first, and then SP."""

    def healings(self, sheet: AnySheet, tracks: Sequence[Track]) -> list[AnyCommand]:
        sp, hp = (track.crossed for track in tracks)
        boxes = min(self.boxes or sp + hp, sp + hp)
        healings = Heal(sheet.id, "HP", min(hp, boxes)), Heal(sheet.id, "SP", boxes - hp)
        return [healing for healing in healings if healing.boxes > 0]


class Rest(Command[Table], frozen=True):
    """Time passes for one sheet, or else for every living character."""

    count: Amount
    unit: Unit
    rested: bool
    who: int | None = None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table = table.ready()
        hours = self.count * HOURS_A_DAY if self.unit == "day" else self.count
        chosen = [table.sheet(self.who)] if self.who else care.patients(table)
        healed = [_after_hours(table, s, hours, rested=self.rested) for s in chosen if not s.dead]
        name = chosen[0].name if self.who else None
        time = counted(self.count, self.unit)
        text = f"{time}{' of rest' if self.rested else ''} for {name or 'everyone'}"
        event = note("rest", text, who=name, hours=hours, rested=self.rested)
        return Change(replace(table.put(*healed), last=None), (event,), time)


class SetTask(Command[Table], frozen=True):
    """Begin accumulating successes toward a total or, given none, give up."""

    total: Amount | None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, total = replace(table.ready(), last=None), self.total
        if not total:
            event = note("task", "The task is given up", total=total)
            return Change(replace(table, task=None), (event,), "giving up")
        table = replace(table, task=Task(total=total))
        if not table.fight and (declared := intents.declared(table)):
            roller, now = declared
            work = Intent(action="work", stat=now.stat, bare=now.bare)
            table = table.with_turn(work.as_turn(roller.id))
        event = note("task", f"A task needs {counted(total, 'level')}", total=total)
        return Change(table, (event,), "new task")


class Impale(Command[Table], frozen=True):
    who: int
    name: str

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        sheet = table.sheet(self.who)
        if not (weapon := sheet.weapon(self.name)):
            raise Refused("Choose a weapon")
        text = f"{sheet.name}'s {weapon.name} is impaled"
        event = note("impale", text, who=sheet.name, weapon=weapon.name)
        return Change(
            table.put(sheet.with_impaled(weapon, stuck=True)), (event,), f"impale {weapon.name}"
        )


class ChangeSides(Command[Table], frozen=True):
    who: int

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if not table.fight:
            raise Refused("No fight is running")
        sheet = table.acting(self.who)
        fight = table.fight.after_changing_sides(sheet)
        event = note("side", f"{sheet.name} changes sides", who=sheet.name, side=fight.side(sheet))
        table = replace(table.ready().put(replace(sheet, last_intent=None)), fight=fight, last=None)
        return Change(table, (event,), f"{sheet.name}'s side")


def _after_hours(table: Table, sheet: Sheet, hours: int, *, rested: bool) -> Sheet:
    """Hours add up to days, and a day is fully rested only if all of its hours were."""
    rate = 2 if rested else 1
    days, left = divmod(sheet.hours + hours, HOURS_A_DAY)
    first_day = 1 if sheet.unrested else rate
    hp = first_day + (days - 1) * rate if days else 0
    sheet = _healed(table, sheet, sp=hours * rate, hp=hp)
    unrested = not rested or (sheet.unrested and not days)
    return replace(sheet, hours=left, unrested=unrested and left > 0)


def _healed(table: Table, sheet: Sheet, sp: int, hp: int) -> Sheet:
    sp_lost, hp_lost = (track.crossed for track in table.tracks(sheet))
    return replace(sheet, sp_lost=max(0, sp_lost - sp), hp_lost=max(0, hp_lost - hp))
