"""`Fix roll`: the right dice, thrown for the wrong character or the wrong deed."""

from functools import partial

from oddsbox.games.beat_the_odds.rules import commands, ladder
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.table import Table
from oddsbox.games.beat_the_odds.screens.choosing import actions
from oddsbox.games.beat_the_odds.screens.play import show_result
from oddsbox.ui.lists import TextPages, sheet_item, show
from oddsbox.ui.moves import Do, Moves, Push
from oddsbox.ui.screen import NOTHING_TO_FIX, Context, Item, Key, Menu


def fix_item(ctx: Context) -> Item:
    table: Table = ctx.table
    if table.last is None:
        return NOTHING_TO_FIX
    return Item(f"Fix roll #{table.last.number}", (show(_whose),), "Change who, or at what")


def _whose(ctx: Context) -> Menu:
    table, last = commands.before_last(ctx.table)
    rollers = [*table.characters, *table.foes]
    items = [sheet_item(ctx, sheet, (show(_deed, who=sheet.id),)) for sheet in rollers]
    start = next((n for n, sheet in enumerate(rollers) if sheet.id == last.who), 0)
    return Menu(
        f"Fix roll #{last.number}", items or [Item("Nobody is left")], "Whose was it?", start
    )


def _deed(ctx: Context, *, who: int) -> Menu:
    table, last = commands.before_last(ctx.table)
    roller = table.sheets[who]

    def chosen(action: Action, target: int | None) -> Moves:
        fix = Do(partial(commands.fix, who=who, action=action, target=target), then=show_result)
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

    items = [*actions(ctx, table, roller, chosen), Item("Plain action", chosen("act", None))]
    return Menu(f"Fix roll #{last.number}", items, f"What did {roller.name} do?")
