"""What the referee is offered: tasks, time passing, and the care of one sheet."""

from oddsbox.core.summary import Track
from oddsbox.core.turns import SIDES
from oddsbox.games.reverse_roll.rules.referee import (
    HOURS_A_DAY,
    ChangeSides,
    Heal,
    Hurt,
    Impale,
    Rest,
    SetTask,
    Unit,
)
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens.next_roll import Context
from oddsbox.ui.offers import Amount, Choices, Offer, one_of

_HOURS = tuple(dict.fromkeys((1, 2, 4, 8, 12, *range(1, HOURS_A_DAY))))  # the usual ones first
_DAYS = range(1, 31)
_LEVELS = range(1, 51)


def last_blade(table: Table) -> list[Offer]:
    """The weapon that has just wounded someone, which the referee may rule is stuck."""
    last = table.last
    if not (last and any(hit.wounds for hit in last.hits)):
        return []
    owner = table.sheets.get(last.throw.who)
    weapon = owner.weapon(last.intent.weapon) if owner else None
    if not (owner and weapon) or weapon.capacity or owner.is_impaled(weapon):
        return []
    impale = Impale(owner.id, weapon.name)
    return [Offer(f"Impale {weapon.name}", impale, f"{owner.name} must pull it free")]


def task(table: Table) -> Offer:
    if under_way := table.task:
        return Offer(
            "Give up the task", SetTask(None), f"{under_way.levels} of {under_way.total} levels"
        )
    totals = Amount(
        "Long task",
        SetTask(1),
        "total",
        _LEVELS,
        ("level", "levels"),
        "How many to accumulate?",
        10,
    )
    return Offer("Long task", totals, "Accumulate successes")


def time_passes(who: int | None = None) -> Choices:
    def offer(unit: Unit, rested: bool) -> Offer:
        label = f"{unit.capitalize()}s" + (" of rest" if rested else "")
        boxes = 2 if rested else 1
        rate = f"{boxes} SP an hour" if unit == "hour" else f"{boxes} HP a day, and SP"
        counts, usual = (_HOURS, 8 if rested else 1) if unit == "hour" else (_DAYS, 1)
        rest = Rest(1, unit, rested, who)
        return Offer(
            label, Amount(label, rest, "count", counts, (unit, f"{unit}s"), rate, usual), rate
        )

    units: tuple[Unit, ...] = ("hour", "day")
    return Choices(
        "Time passes", lambda: [offer(unit, rested) for unit in units for rested in (False, True)]
    )


def care(ctx: Context, sheet: Sheet) -> list[Offer]:
    table, (sp, hp) = ctx.table, ctx.tracks(sheet)
    wounds = range(1, max(1, table.sp(sheet) + table.hp(sheet)) + 1)
    hurt = Amount(
        f"Hurt {sheet.name}",
        Hurt(sheet.id, 1),
        "wounds",
        wounds,
        ("wound", "wounds"),
        "SP first, then HP",
    )
    offers = [
        _healing(sheet, sp, Heal(sheet.id, "SP", 1)),
        _healing(sheet, hp, Heal(sheet.id, "HP", 1)),
        Offer("Hurt", hurt),
        Offer("Time passes", time_passes(sheet.id)),
    ]
    if free := [weapon.name for weapon in sheet.weapons if not sheet.is_impaled(weapon)]:
        weapons = one_of("Impale", free, lambda name: Impale(sheet.id, name))
        offers.append(Offer("Impale a weapon", weapons, "Useless until pulled free"))
    if table.fight and sheet.in_play:
        side = f"Now with the {SIDES[table.fight.side(sheet)].lower()}"
        offers.append(Offer("Change sides", ChangeSides(sheet.id), side))
    return offers


def _healing(sheet: Sheet, track: Track, heal: Heal) -> Offer:
    label, boxes = f"Heal {track.label}", range(1, track.crossed + 1)
    if not boxes:
        return Offer(label, None, "Nothing to heal")
    return Offer(
        label, Amount(f"Heal {sheet.name}", heal, "boxes", boxes, (track.label, track.label))
    )
