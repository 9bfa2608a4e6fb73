"""Setting up a handful of like dice with the buttons."""

from oddsbox.games.tray.rules.commands import ThrowHandful
from oddsbox.games.tray.rules.handful import MOST_DICE, MOST_MODIFIER, SIDES, Handful, Keep
from oddsbox.games.tray.rules.throwing import throw
from oddsbox.games.tray.rules.verdicts import TITLE
from oddsbox.games.tray.screens import next_roll
from oddsbox.games.tray.screens.next_roll import Context
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import pick, place_of, show
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.screen import Push
from oddsbox.values import replace


def draw(ctx: Context) -> Picture:
    handful = next_roll.handful(ctx)
    plan = next_roll.plan(ctx)
    _, mean = next_roll.outlook(plan, next_roll.odds_of(ctx, plan))
    least, most = sorted(throw(handful.expression, end).total for end in (min, max))
    return (
        *layout.line(0, TITLE, mean),
        *layout.line(LINE, f"Totals {least} to {most}"),
        layout.centred(TOP + LINE, handful.dice, BOLD),
        layout.centred(TOP + 3 * LINE, handful.keeping and f"keep {handful.keeping}", BODY),
    )


def keys(ctx: Context) -> Keys:
    handful = next_roll.handful(ctx)
    more, fewer = (_taking(ctx, replace(handful, count=handful.count + by)) for by in (1, -1))
    if handful.count == MOST_DICE:
        more = HOME, Say(f"{MOST_DICE} dice is the limit")
    elif handful.count == 1:
        fewer = HOME, Say("One die is the fewest")
    modifier = pick(
        "Modifier",
        range(MOST_MODIFIER, -MOST_MODIFIER - 1, -1),
        lambda by: _taking(ctx, replace(handful, modifier=by)),
        current=handful.modifier,
        label=lambda by: f"{by:+}" if by else "None",
    )
    other_die = replace(handful, sides=SIDES[(SIDES.index(handful.sides) + 1) % len(SIDES)])
    return (
        Key("+die", more, "Mod", (HOME, modifier)),
        Key("-die", fewer, "Pool", (HOME, show(_pool))),
        Key("sides", _taking(ctx, other_die), "Menu", (HOME, Push(ctx.menu))),
        Key("ROLL", (Do(ThrowHandful(handful)),)),
    )


def _taking(ctx: Context, handful: Handful) -> Moves:
    return HOME, ctx.with_hand(handful)


def _pool(ctx: Context) -> Menu:
    """Which dice to keep. The cursor starts on any `Recent`, and `How many` is one step up."""
    handful = next_roll.handful(ctx)
    ends: tuple[Keep, ...] = ("highest", "lowest")
    counts = range(1, max(2, handful.count))
    ways: list[tuple[Keep, int]] = [("all", 1), *((end, n) for n in counts for end in ends)]
    items = [
        Item(
            "All" if end == "all" else f"{end.capitalize()} {count}",
            _taking(ctx, replace(handful, keep=end, keep_count=count)),
        )
        for end, count in ways
    ]
    sizes = [Item(str(n), _taking(ctx, replace(handful, count=n))) for n in range(1, MOST_DICE + 1)]
    place = place_of((handful.keep, handful.keep_count), ways)
    if recent := ctx.table.other_handfuls(handful):
        columns = tuple(Item(_briefly(each), _taking(ctx, each)) for each in recent)
        items.insert(place, Item("Recent", (Push(Quarters("Which handful?", columns)),)))
    items.insert(place, Item("How many", (Push(Quarters("How many dice?", tuple(sizes))),)))
    return Menu("Pool", items, "Keep which dice?", place + 1)


def _briefly(handful: Handful) -> str:
    """In words that each fit a column."""
    dice = replace(handful, modifier=0).dice
    modifier = f"{handful.modifier:+}" if handful.modifier else ""
    return f"{dice} {modifier} {handful.keeping.replace('est', '')}".strip()
