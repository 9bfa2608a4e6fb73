"""The next throw, and what is known of its odds."""

from functools import partial
from itertools import takewhile

from oddsbox.errors import Refused
from oddsbox.games.tray.rules.bonus import Plan
from oddsbox.games.tray.rules.forecast import Forecast, forecast
from oddsbox.games.tray.rules.handful import Handful
from oddsbox.games.tray.rules.table import Intent, Table
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.moves import HOME, Moves, SetHand
from oddsbox.ui.offer_lists import filled
from oddsbox.ui.offers import Dial
from oddsbox.ui.screen import GameContext, Later
from oddsbox.values import replace

_REACH = 5

Hand = Handful | Intent  # of an intent, only the bonuses, the modifier and what it needs count
Context = GameContext[Table, Hand]


def handful(ctx: Context) -> Handful:
    return ctx.hand if isinstance(ctx.hand, Handful) else ctx.table.handful


def declared(ctx: Context) -> Intent | None:
    """The table's turn, with what has been tapped in for it unless an edit has ruled that out."""
    opening, held = ctx.table.opening(), ctx.hand
    if opening and isinstance(held, Intent) and held.who == opening.who:
        tapped = replace(held, target=opening.target)
        if held.roll == opening.roll and plan_of(ctx.table, tapped):
            return tapped
    return opening


def tapping(intent: Intent) -> Moves:
    """The moves that make this the next throw, or else say why it cannot be."""

    def checked(ctx: Context) -> Moves:
        ctx.table.plan(intent)
        return (SetHand(intent),)

    return HOME, Later(checked)


def dial(table: Table, now: Intent, label: str, key: str) -> Dial:
    """It reaches a few steps either way, as far as the roll can still be thrown."""
    value: int = getattr(now, key)

    def steps(way: int) -> int:
        further = (filled(now, (key,), value + way * n) for n in range(1, _REACH + 1))
        return len(list(takewhile(partial(plan_of, table), further)))

    values = range(value - steps(-1), value + steps(1) + 1)
    return Dial(label, value, values, lambda n: SetHand(filled(now, (key,), n)))


def following(ctx: Context, intent: Intent) -> Intent:
    """What AP turns to: a person's next roll, or the next of those that are anyone's."""
    table, roller = ctx.table, ctx.table.sheets[intent.who]
    sheets = table.anyones if roller.kind == "roll" else [roller]
    ring = [(sheet, named) for sheet in sheets for named in sheet.every_roll]
    place = ring.index((roller, table.roll_of(intent)))
    return table.aimed(*ring[(place + 1) % len(ring)], intent.target)


def plan(ctx: Context) -> Plan | None:
    """None if the roller has no rolls, or the dice have a fault."""
    return plan_of(ctx.table, declared(ctx)) if ctx.table.roller else Plan(handful(ctx).expression)


def plan_of(table: Table, intent: Intent | None) -> Plan | None:
    try:
        return table.plan(intent) if intent else None
    except Refused:
        return None


def calculation(plan: Plan) -> Calculation:
    return Calculation(forecast, (plan.expression, plan.goal))


def odds_of(ctx: Context, plan: Plan | None) -> Forecast | None:
    odds = plan and ctx.calculated.get(calculation(plan))
    return odds if isinstance(odds, Forecast) else None


def outlook(plan: Plan | None, odds: Forecast | None) -> list[str]:
    """The chance of each named band, or else the range and the mean."""
    if not (plan and odds):
        return ["", ""]
    if plan.goal.bands:
        return [f"{band.name} {odds.percent(chance)}" for band, chance in odds.bands.items()]
    mean = f"{float(odds.mean):.1f}".removesuffix(".0")
    if odds.trials:
        return ["Estimated odds", f"Mean ~{mean}"]
    return [f"Totals {min(odds.totals)} to {max(odds.totals)}", f"Mean {mean}"]
