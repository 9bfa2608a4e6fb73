"""The referee's lists: starting a fight, tasks, time passing, and the care of one sheet."""

from collections.abc import Callable
from functools import partial

from oddsbox.core.dice import Dice
from oddsbox.core.summary import Track
from oddsbox.core.table import Change
from oddsbox.core.text import counted
from oddsbox.core.turns import SIDES
from oddsbox.games.reverse_roll.rules import referee
from oddsbox.games.reverse_roll.rules.referee import HOURS_A_DAY, Unit
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens.staging import Context
from oddsbox.ui.lists import pick, show
from oddsbox.ui.menus.care import revive_item
from oddsbox.ui.moves import BACK, HOME, Back, Do, Moves, Say, done
from oddsbox.ui.screen import Item, Later, Menu

Command = Callable[[Table, Dice], Change]

_HOURS = tuple(dict.fromkeys((1, 2, 4, 8, 12, *range(1, HOURS_A_DAY))))  # the usual ones first
_MOST_DAYS = 30
_MOST_LEVELS = 50


def last_blade(table: Table) -> list[Item]:
    """The weapon that has just wounded someone, which the referee may rule is stuck."""
    last = table.last
    if not (last and any(hit.wounds for hit in last.hits)):
        return []
    owner = table.sheets.get(last.throw.who)
    weapon = owner.weapon(last.intent.weapon) if owner else None
    if not (owner and weapon) or weapon.capacity or owner.is_impaled(weapon):
        return []
    impale = done(partial(referee.impale, who=owner.id, name=weapon.name), HOME)
    return [Item(f"Impale {weapon.name}", impale, f"{owner.name} must pull it free")]


def task(ctx: Context) -> Item:
    if under_way := ctx.table.task:
        give_up = done(partial(referee.set_task, total=None), HOME)
        return Item("Give up the task", give_up, f"{under_way.levels} of {under_way.total} levels")
    totals = pick(
        "Long task",
        range(1, _MOST_LEVELS + 1),
        lambda total: done(partial(referee.set_task, total=total), HOME),
        current=10,
        label=lambda total: counted(total, "level"),
        note="How many to accumulate?",
    )
    return Item("Long task", (totals,), "Accumulate successes")


def time_passes(_: Context, *, who: int | None = None, back: Back = HOME) -> Menu:
    def item(unit: Unit, rested: bool) -> Item:
        rest = partial(referee.rest, unit=unit, rested=rested, who=who)
        label = f"{unit.capitalize()}s" + (" of rest" if rested else "")
        boxes = 2 if rested else 1
        rate = f"{boxes} SP an hour" if unit == "hour" else f"{boxes} HP a day, and SP"
        counts = pick(
            label,
            _HOURS if unit == "hour" else range(1, _MOST_DAYS + 1),
            lambda count: done(partial(rest, count=count), back),
            current=8 if unit == "hour" and rested else 1,
            label=lambda count: counted(count, unit),
            note=rate,
        )
        return Item(label, (counts,), rate)

    units: tuple[Unit, ...] = ("hour", "day")
    return Menu("Time passes", [item(unit, rested) for unit in units for rested in (False, True)])


def care(ctx: Context, sheet: Sheet) -> list[Item]:
    table = ctx.table
    if sheet.dead:
        return [revive_item(ctx, sheet)]

    wounds = pick(
        f"Hurt {sheet.name}",
        range(1, max(1, table.sp(sheet) + table.hp(sheet)) + 1),
        lambda wounds: (Do(partial(referee.hurt, who=sheet.id, wounds=wounds)), Later(_after_hurt)),
        label=lambda wounds: counted(wounds, "wound"),
        note="SP first, then HP",
    )
    heal = partial(referee.heal, who=sheet.id)
    sp, hp = ctx.tracks(sheet)
    items = [
        _healing(sheet, sp, lambda boxes: partial(heal, sp=boxes)),
        _healing(sheet, hp, lambda boxes: partial(heal, hp=boxes)),
        Item("Hurt", (wounds,)),
        Item("Time passes", (show(time_passes, who=sheet.id, back=Back(ctx.depth)),)),
    ]
    if free := [weapon.name for weapon in sheet.weapons if not sheet.is_impaled(weapon)]:
        impale = partial(referee.impale, who=sheet.id)
        weapons = pick("Impale", free, lambda name: done(partial(impale, name=name), BACK))
        items.append(Item("Impale a weapon", (weapons,), "Useless until pulled free"))
    if table.fight and sheet.in_play:
        side = f"Now with the {SIDES[table.fight.side(sheet)].lower()}"
        items.append(Item("Change sides", done(partial(referee.change_sides, who=sheet.id)), side))
    return items


def _after_hurt(ctx: Context) -> Moves:
    return (HOME if ctx.table.ruling else BACK,)


def _healing(sheet: Sheet, track: Track, heal: Callable[[int], Command]) -> Item:
    amounts = pick(
        f"Heal {sheet.name}",
        range(1, track.crossed + 1),
        lambda boxes: (Do(heal(boxes)), BACK),
        label=lambda boxes: f"{boxes} {track.label}",
    )
    return Item(f"Heal {track.label}", (amounts if track.crossed else Say("Nothing to heal"),))
