"""Playing a table of named rolls."""

from oddsbox.core.text import counted, percent
from oddsbox.core.turns import GiveTurn
from oddsbox.frames import WIDTH
from oddsbox.games.tray.rules.game import ThrowNamed
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.screens import next_roll
from oddsbox.games.tray.screens.next_roll import Context, Hand
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, SMALL, largest
from oddsbox.ui.drawing.layout import CHANCE, FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Gauge, Label, Picture
from oddsbox.ui.lists import show
from oddsbox.ui.moves import HOME, Do, Moves
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.screen import Later, Push

_LABELS = {"advantage": ("adv", "disadv"), "die": ("+die", "-die"), "+1": ("+1", "-1")}
_GAUGE = 32
_PERCENT = 22


def draw(ctx: Context) -> Picture:
    (named, bonuses), rolls = next_roll.chosen(ctx), ctx.table.party
    dice, odds = str(named.expression(bonuses)), next_roll.forecast_of(ctx)
    shapes = layout.line(0, named.name, f"{rolls.index(named) + 1}/{len(rolls)}")
    is_next_shown = len(rolls) > 1 and len(named.bands) * LINE < FOOTER - TOP
    if is_next_shown:
        shapes += layout.line(FOOTER - LINE, f"next: {next_roll.following(ctx).name}")
    if odds and named.bands:
        for row, (band, chance) in enumerate(odds.bands.items()):
            y, x = TOP + row * LINE, WIDTH - _PERCENT - _GAUGE
            shapes += (
                Label(0, y, x - layout.GAP, band.name),
                Gauge(x, y + 1, _GAUGE, 6, float(chance)),
                Label(WIDTH - _PERCENT, y, _PERCENT, percent(chance), align="right"),
            )
        return *shapes, *layout.line(LINE, dice, _in_words(bonuses))

    room = WIDTH if named.target is None else WIDTH - CHANCE - layout.GAP
    needs = f"Needs {named.goal.words}" if named.goal.words else ""
    totals, *mean = next_roll.outlook(ctx)
    return (
        *shapes,
        *layout.line(LINE, needs, _in_words(bonuses)),
        Label(0, TOP + 2, room, dice, largest(dice, room, BOLD, BODY, SMALL)),
        *([layout.chance(odds.chance)] if odds and odds.chance is not None else []),
        *layout.line(TOP + 2 * LINE, totals),
        *layout.line(TOP + 3 * LINE, "".join(mean)),
    )


def _in_words(bonuses: int) -> str:
    if bonuses > 0:
        return counted(bonuses, "bonus", "bonuses")
    return counted(-bonuses, "penalty", "penalties") if bonuses else ""


def keys(ctx: Context) -> Keys:
    (named, bonuses), odds = next_roll.chosen(ctx), next_roll.forecast_of(ctx)
    better, worse = _LABELS[named.bonus_is]
    if named.under and named.bonus_is != "advantage":
        better, worse = worse, better

    def with_bonuses(count: int) -> Moves:
        def checked(_: Context) -> Moves:
            named.expression(count)  # which may refuse
            return (ctx.with_hand(Hand(which=named.id, bonuses=count)),)

        return HOME, Later(checked)

    def picking(now: Context) -> Moves:
        return (Push(Quarters("Which roll?", tuple(every_roll(now).items))),)

    roll = ThrowNamed(named.id, bonuses, odds.chance if odds else None)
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
