"""Playing a table of named rolls."""

from oddsbox.core.text import counted
from oddsbox.core.turns import GiveTurn
from oddsbox.frames import WIDTH
from oddsbox.games.tray.rules.forecast import Forecast
from oddsbox.games.tray.rules.game import ThrowNamed
from oddsbox.games.tray.rules.goal import CRITICAL, FUMBLE
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.screens import next_roll
from oddsbox.games.tray.screens.next_roll import Context, Hand
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, SMALL, largest, measure
from oddsbox.ui.drawing.layout import CHANCE, FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Gauge, Label, Picture
from oddsbox.ui.lists import show
from oddsbox.ui.moves import HOME, Do, Moves
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.screen import Later, Push

_GAUGE = 32
_PERCENT = 26
_ROWS = (FOOTER - TOP) // LINE


def draw(ctx: Context) -> Picture:
    (named, bonuses), rolls = next_roll.chosen(ctx), ctx.table.party
    shapes = layout.line(0, named.name, f"{rolls.index(named) + 1}/{len(rolls)}")
    if not (plan := next_roll.declared(ctx)):
        return *shapes, *layout.paragraph(TOP, named.fault)
    dice, goal, odds = str(plan.expression), plan.goal, next_roll.forecast_of(ctx)
    if len(rolls) > 1 and not (goal.bands and len(goal.outcomes) >= _ROWS):
        shapes += layout.line(FOOTER - LINE, f"next: {next_roll.following(ctx).name}")
    if odds and goal.bands:
        return *shapes, *layout.line(LINE, dice, _in_words(bonuses)), *_bands(odds)

    needs = f"Needs {goal.words}" if goal.words else ""
    chance = _chance(odds) if odds else ()
    room = WIDTH if goal.target is None else WIDTH - CHANCE - 3 * layout.GAP
    lines = next_roll.outlook(ctx)
    for row, band in enumerate((CRITICAL, FUMBLE)):
        share = (
            f"{band.name} {odds.percent(odds.bands[band])}" if odds and band in odds.bands else ""
        )
        shapes += layout.line(TOP + (2 + row) * LINE, share or lines[row])
    return (
        *shapes,
        *layout.line(LINE, needs, _in_words(bonuses)),
        Label(0, TOP + 2, room, dice, largest(dice, room, BOLD, BODY, SMALL)),
        *chance,
    )


def _chance(odds: Forecast) -> Picture:
    if odds.chance is None:
        return ()
    figures = layout.chance(odds.chance)
    return (Label(figures.x - 7, TOP + 4, 6, "~", BODY), figures) if odds.trials else (figures,)


def _bands(odds: Forecast) -> Picture:
    """With gauges if each can have a line, and otherwise in two columns."""
    shapes: Picture = ()
    width = WIDTH if len(odds.bands) <= _ROWS else WIDTH // 2 - 2
    for place, (band, chance) in enumerate(odds.bands.items()):
        rows = _ROWS if width == WIDTH else (len(odds.bands) + 1) // 2
        x, y = place // rows * (WIDTH - width), TOP + place % rows * LINE
        words = odds.percent(chance)
        edge = x + width - (_PERCENT if width == WIDTH else measure(words))
        shapes += (Label(edge, y, x + width - edge, words, align="right"),)
        if width == WIDTH:
            edge -= _GAUGE
            shapes += (Gauge(edge, y + 1, _GAUGE, 6, float(chance)),)
        shapes += (Label(x, y, edge - x - 2, band.name),)
    return shapes


def _in_words(bonuses: int) -> str:
    if bonuses > 0:
        return counted(bonuses, "bonus", "bonuses")
    return counted(-bonuses, "penalty", "penalties") if bonuses else ""


def keys(ctx: Context) -> Keys:
    (named, bonuses), odds = next_roll.chosen(ctx), next_roll.forecast_of(ctx)
    better, worse = ("", "") if named.fault else named.plan.labels

    def with_bonuses(count: int) -> Moves:
        def checked(_: Context) -> Moves:
            named.plan.helped(count)  # which may refuse
            return (ctx.with_hand(Hand(which=named.id, bonuses=count)),)

        return HOME, Later(checked)

    def picking(now: Context) -> Moves:
        return (Push(Quarters("Which roll?", tuple(every_roll(now).items))),)

    roll = ThrowNamed(named.id, bonuses, odds.exact_chance if odds else None)
    return (
        Key(better, with_bonuses(bonuses + 1), "Pick", (HOME, Later(picking))),
        Key(worse, with_bonuses(bonuses - 1), "List", (HOME, show(every_roll))),
        Key("next", _turn_to(ctx, next_roll.following(ctx)), "Menu", (HOME, Push(ctx.menu))),
        Key("ROLL", (Do(roll),)),
    )


def every_roll(ctx: Context) -> Menu:
    rolls = ctx.table.party
    items = [Item(named.name, _turn_to(ctx, named), named.dice) for named in rolls]
    start = rolls.index(next_roll.chosen(ctx)[0]) if rolls else 0
    return Menu("Which roll?", items or [Item("None is left")], start=start)


def _turn_to(ctx: Context, named: NamedRoll) -> Moves:
    return (Do(GiveTurn(named.id)),)
