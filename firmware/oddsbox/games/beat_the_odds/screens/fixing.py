"""`Fix roll`: the right dice, thrown for the wrong character or the wrong action."""

from typing import Literal

from oddsbox.core.game import AnyCommand
from oddsbox.games.beat_the_odds.rules import fixes, ladder
from oddsbox.games.beat_the_odds.rules.commands import Declare
from oddsbox.games.beat_the_odds.screens.choosing import deed_offers, deeds, offer
from oddsbox.games.beat_the_odds.screens.next_roll import Context
from oddsbox.ui import offer_lists
from oddsbox.ui.controls import FIX_IS_GONE, NOTHING_TO_FIX, Item, Key, Menu
from oddsbox.ui.lists import TextPages, sheet_list, show
from oddsbox.ui.moves import Do, Moves, Say
from oddsbox.ui.screen import Push
from oddsbox.values import replace

_NO_POINT = (Say("No action points"),)


def fix_item(ctx: Context) -> Item:
    table = ctx.table
    if table.last is None:
        return NOTHING_TO_FIX
    return Item(f"Fix roll #{table.last.number}", (show(_whose),), "Change who, what or the pool")


def _whose(ctx: Context) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = fixes.before_last(ctx.table)
    title = f"Fix roll #{last.number}"
    menu = sheet_list(ctx, title, table.fighters, lambda who: (show(_what, who=who),), last.who)
    points = table.sheets[last.who].action_points if last.who in table.sheets else 0
    forgotten = [
        Item("Add action point", _add("point") if points > last.intent.points else _NO_POINT),
        Item("Add penalty die", _add("penalty")),
        Item("Add bonus die", _add("bonus")),
    ]
    items = [*menu.items, *(replace(item, note="The dice thrown stay") for item in forgotten)]
    return replace(menu, items=items, note="Whose was it?")


def _add(what: Literal["bonus", "penalty", "point"]) -> Moves:
    return (Do(fixes.AddToPool(what)),)


def _what(ctx: Context, *, who: int) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = fixes.before_last(ctx.table)
    roller = table.sheets[who]

    def instead(command: AnyCommand) -> Moves:
        assert isinstance(command, Declare)
        action, target = command.intent.action, command.intent.target
        fix = Do(fixes.Fix(who, action, target))
        intent = fixes.as_rolled_by(last, roller, action, target)
        right = table.pool(roller, intent).net
        if right == last.pool.net:
            return (fix,)
        text = (
            f"The right pool was {ladder.describe(right)}, not {ladder.describe(last.pool.net)}. "
            f"Keep the dice all the same?"
        )
        return (Push(TextPages("The pool would differ", text, ok=Key("keep", (fix,)))),)

    offered, rolled = deeds(table, roller), (last.intent.action, last.intent.target)
    is_plain = last.intent.action == "act"
    if not (is_plain or rolled in offered) and rolled[1] in (None, *table.sheets):
        offered.append(rolled)  # as against an ally. If the rules forbid it, choosing it says so
    offers = deed_offers(table, roller, last.intent, offered)
    items = offer_lists.items([*offers, offer(table, roller, last.intent, ("act", None))], instead)
    start = offered.index(rolled) if rolled in offered else len(items) - 1
    return Menu(f"Fix roll #{last.number}", items, f"What did {roller.name} do?", start)
