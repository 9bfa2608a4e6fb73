"""The next throw, and what is known of its odds."""

from contextlib import suppress

from oddsbox.errors import Refused
from oddsbox.games.tray.rules.forecast import Forecast, forecast
from oddsbox.games.tray.rules.game import Table
from oddsbox.games.tray.rules.handful import Handful
from oddsbox.games.tray.rules.named import NamedRoll, Plan
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.screen import GameContext
from oddsbox.values import Value


class Hand(Value, frozen=True, kw_only=True):
    handful: Handful | None = None
    which: int | None = None  # the named roll that the bonuses are for
    bonuses: int = 0  # below 0, penalties


Context = GameContext[Table, Hand]


def hand(ctx: Context) -> Hand:
    return ctx.hand or Hand()


def handful(ctx: Context) -> Handful:
    return hand(ctx).handful or ctx.table.handful


def chosen(ctx: Context) -> tuple[NamedRoll, int]:
    """The named roll and its bonuses, less whatever an edit has made impossible."""
    held = hand(ctx)
    named = ctx.table.roller or ctx.table.party[0]
    with suppress(Refused):
        if named.id == held.which and named.plan.helped(held.bonuses):
            return named, held.bonuses
    return named, 0


def following(ctx: Context) -> NamedRoll:
    rolls = ctx.table.party
    return rolls[(rolls.index(chosen(ctx)[0]) + 1) % len(rolls)]


def declared(ctx: Context) -> Plan | None:
    """None for a roll whose dice have a fault."""
    if not ctx.table.party:
        return Plan(handful(ctx).expression)
    named, bonuses = chosen(ctx)
    return None if named.fault else named.plan.helped(bonuses)


def wanted(ctx: Context) -> tuple[Calculation, ...]:
    """The odds on show, and then those that the next tap of AP will show."""
    plans = [declared(ctx)]
    if ctx.table.party and not following(ctx).fault:
        plans.append(following(ctx).plan)
    return tuple(Calculation(forecast, (plan.expression, plan.goal)) for plan in plans if plan)


def forecast_of(ctx: Context) -> Forecast | None:
    plan = declared(ctx)
    odds = plan and ctx.calculated.get(Calculation(forecast, (plan.expression, plan.goal)))
    return odds if isinstance(odds, Forecast) else None


def outlook(ctx: Context) -> list[str]:
    """The chance of each outcome, where there are more than two; or else the range and the mean."""
    plan, odds = declared(ctx), forecast_of(ctx)
    if not (plan and odds):
        return ["", ""]
    if plan.goal.bands:
        return [f"{band.name} {odds.percent(chance)}" for band, chance in odds.bands.items()]
    mean = f"{float(odds.mean):.1f}".removesuffix(".0")
    if odds.trials:
        return ["Estimated odds", f"Mean ~{mean}"]
    return [f"Totals {min(odds.totals)} to {max(odds.totals)}", f"Mean {mean}"]
