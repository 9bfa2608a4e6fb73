"""What the referee does outside anyone's turn: healing, hurting, tasks, sides and stuck blades."""

from typing import Literal

from oddsbox.core.care import by_referee
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.table import Change
from oddsbox.core.text import counted
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import intents
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Table, Task
from oddsbox.values import replace

Unit = Literal["hour", "day"]
HOURS_A_DAY = 24


def hurt(table: Table, _: Dice, *, who: int, wounds: int) -> Change:
    sheet = table.sheets[who]
    if sheet.dead:
        raise Refused(f"{sheet.name} is dead")
    table = table.wound(sheet, wounds, f"hurt {sheet.name}")[0]
    sheet, what = table.sheets[who], f"takes {counted(wounds, 'wound')}"
    return by_referee(table, sheet, "hurt", what, table.condition(sheet))


def heal(table: Table, _: Dice, *, who: int, sp: int = 0, hp: int = 0) -> Change:
    sheet = _healed(table, table.sheets[who], sp, hp)
    amounts = " and ".join(f"{boxes} {track}" for boxes, track in ((sp, "SP"), (hp, "HP")) if boxes)
    table = table.without_ruling(who) if hp else table
    return by_referee(table, sheet, "heal", f"heals {amounts}", table.condition(sheet))


def rest(
    table: Table, _: Dice, *, count: int, unit: Unit, rested: bool, who: int | None = None
) -> Change:
    """Time passes for one sheet, or else for every living character."""
    table = table.ready()
    hours = count * HOURS_A_DAY if unit == "day" else count
    chosen = [table.sheets[who]] if who else [s for s in table.party if s.kind == "character"]
    healed = [_after_hours(table, s, hours, rested=rested) for s in chosen if not s.dead]
    name = chosen[0].name if who else None
    text = f"{counted(count, unit)}{' of rest' if rested else ''} for {name or 'everyone'}"
    event = note("rest", text, who=name, hours=hours, rested=rested)
    return Change(replace(table.put(*healed), last=None), (event,), counted(count, unit))


def set_task(table: Table, _: Dice, *, total: int | None) -> Change:
    """Begin accumulating successes toward a total or, given none, give up."""
    text = f"A task needs {counted(total, 'level')}" if total else "The task is given up"
    table = replace(table.ready(), task=Task(total=total) if total else None, last=None)
    if total and not table.fight and (declared := intents.declared(table)):
        roller, now = declared
        table = table.with_turn(
            Intent(action="work", stat=now.stat, bare=now.bare).as_turn(roller.id)
        )
    return Change(table, (note("task", text, total=total),), "new task" if total else "giving up")


def impale(table: Table, _: Dice, *, who: int, name: str) -> Change:
    sheet = table.sheets[who]
    if not (weapon := sheet.weapon(name)):
        raise Refused("Choose a weapon")
    text = f"{sheet.name}'s {weapon.name} is impaled"
    event = note("impale", text, who=sheet.name, weapon=weapon.name)
    return Change(table.put(sheet.with_impaled(weapon, stuck=True)), (event,), f"impale {name}")


def change_sides(table: Table, _: Dice, *, who: int) -> Change:
    if not table.fight:
        raise Refused("No fight is running")
    sheet = table.acting(who)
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
    return replace(
        sheet,
        sp_lost=max(0, table.most_sp(sheet) - table.sp(sheet) - sp),
        hp_lost=max(0, table.most_hp(sheet) - table.hp(sheet) - hp),
    )
