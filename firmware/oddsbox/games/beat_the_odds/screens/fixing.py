"""`Fix roll`: the right dice, thrown for the wrong character or the wrong action."""

from functools import partial

from oddsbox.games.beat_the_odds.rules import commands, ladder
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.screens.choosing import Context, action_items
from oddsbox.games.beat_the_odds.screens.play import Result
from oddsbox.ui.lists import TextPages, sheet_list, show
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import FIX_IS_GONE, NOTHING_TO_FIX, Item, Key, Menu, Push
from oddsbox.values import replace


def fix_item(ctx: Context) -> Item:
    table = ctx.table
    if table.last is None:
        return NOTHING_TO_FIX
    return Item(f"Fix roll #{table.last.number}", (show(_whose),), "Change who, or at what")


def _whose(ctx: Context) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = commands.before_last(ctx.table)
    title, rollers = f"Fix roll #{last.number}", [*table.characters, *table.foes]
    menu = sheet_list(ctx, title, rollers, lambda who: (show(_what, who=who),), last.who)
    return replace(menu, note="Whose was it?")


def _what(ctx: Context, *, who: int) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = commands.before_last(ctx.table)
    roller = table.sheets[who]

    def chosen(action: Action, target: int | None) -> Moves:
        fix = Do(partial(commands.fix, who=who, action=action, target=target), then=Result.after)
        intent = commands.as_rolled_by(last, roller, action, target)
        right = table.pool(roller, intent).net
        if right == last.pool.net:
            return (fix,)
        outcome = ladder.OUTCOMES[ladder.keep(last.dice, last.pool.net)[0]].replace("-", " ")
        text = (
            f"The right pool was {ladder.describe(right)}, not {ladder.describe(last.pool.net)}. "
            f"Keep the {outcome} all the same?"
        )
        return (Push(TextPages("The pool would differ", text, ok=Key("keep", (fix,)))),)

    items = [*action_items(table, roller, chosen), Item("Plain action", chosen("act", None))]
    return Menu(f"Fix roll #{last.number}", items, f"What did {roller.name} do?")
