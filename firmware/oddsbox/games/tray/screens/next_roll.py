"""The next throw, and what is known of its odds."""

from contextlib import suppress

from oddsbox.core.text import percent
from oddsbox.errors import Refused
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.forecast import Forecast, forecast
from oddsbox.games.tray.rules.game import Table
from oddsbox.games.tray.rules.handful import Handful
from oddsbox.games.tray.rules.named import Goal, NamedRoll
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
        if named.id == held.which and named.expression(held.bonuses):
            return named, held.bonuses
    return named, 0


def following(ctx: Context) -> NamedRoll:
    rolls = ctx.table.party
    return rolls[(rolls.index(chosen(ctx)[0]) + 1) % len(rolls)]


def declared(ctx: Context) -> tuple[Sum, Goal]:
    if not ctx.table.party:
        return handful(ctx).expression, Goal()
    named, bonuses = chosen(ctx)
    return named.expression(bonuses), named.goal


def wanted(ctx: Context) -> tuple[Calculation, ...]:
    """The odds on show, and then those that the next tap of AP will show."""
    now = Calculation(forecast, declared(ctx))
    if not ctx.table.party:
        return (now,)
    after = following(ctx)
    return now, Calculation(forecast, (after.expression(0), after.goal))


def forecast_of(ctx: Context) -> Forecast | None:
    odds = ctx.calculated.get(Calculation(forecast, declared(ctx)))
    return odds if isinstance(odds, Forecast) else None


def outlook(ctx: Context) -> list[str]:
    """The chance of each named band, or else the range and the mean."""
    expression, goal = declared(ctx)
    if not (odds := forecast_of(ctx)):
        was_refused = Calculation(forecast, (expression, goal)) in ctx.calculated
        return ["Too large for exact odds" if was_refused else ""]
    if goal.bands:
        return [f"{band.name} {percent(chance)}" for band, chance in odds.bands.items()]
    mean = f"{float(odds.mean):.1f}".removesuffix(".0")
    return [f"Totals {odds.lowest} to {odds.highest}", f"Mean {mean}"]
