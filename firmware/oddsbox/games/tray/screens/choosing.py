"""Choosing who rolls, which roll, against whom, and with what change for one throw."""

from collections.abc import Callable, Iterable, Sequence

from oddsbox.core.turns import GiveTurn
from oddsbox.games.tray.rules.commands import Declare, Pass
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.table import Intent, Table
from oddsbox.games.tray.screens import next_roll, refereeing
from oddsbox.games.tray.screens.next_roll import Context, tapping
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import later, pick, place_of, sheet_item, show
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.menus.who import turn_items, who_acts
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.offer_lists import items
from oddsbox.ui.offers import Offer
from oddsbox.ui.quarters import Quarters
from oddsbox.ui.screen import Later, Push
from oddsbox.values import replace

_NEARBY = 15  # with one way to the rest, two presses reach any of these
_FARTHEST = 100


def who(ctx: Context) -> Menu:
    """The cursor starts on whoever comes after the roller."""
    table, people = ctx.table, ctx.table.on_stage
    rows = turn_items(ctx, people)
    if table.anyones:
        rows.append(Item("Anyone", (show(anyones),), "The rolls that are on no sheet"))
    return who_acts(ctx, rows, _after(table.roller, people))


def anyones(ctx: Context) -> Menu:
    rolls = ctx.table.anyones
    rows = [Item(sheet.name, (Do(GiveTurn(sheet.id)),), sheet.dice) for sheet in rolls]
    start = place_of(ctx.table.roller, rolls)
    return Menu("Which roll?", rows or [Item("None is left")], start=start)


def anyones_by_columns(ctx: Context) -> Moves:
    return (Push(Quarters("Which roll?", tuple(anyones(ctx).items))),)


def anyones_or_a_change(ctx: Context) -> Menu:
    """For a table with no people. The changes stand where the cursor starts."""
    menu, changes = anyones(ctx), _changes()[::-1]
    rows = [*menu.items[: menu.start + 1], *changes, *menu.items[menu.start + 1 :]]
    return replace(menu, items=rows, start=menu.start + len(changes))


def this_throw(ctx: Context) -> Moves:
    others = Item("More", (show(more),), within=tuple(more(ctx).items))
    choices = Item("Target", (show(_targets),)), *_changes(), others
    return (Push(Quarters("For this throw", choices)),)


def _changes() -> tuple[Item, Item]:
    return (
        Item("Needs", (Later(_needs),), "Another target number, once"),
        Item("Add", (Later(_modifier),), "A modifier, once"),
    )


def _needs(ctx: Context) -> Moves:
    """The numbers round the present one. For a d100, they go up in fives."""
    intent, plan = next_roll.declared(ctx), next_roll.plan(ctx)
    if not (intent and plan):
        return (Say("There is no roll"),)
    odds, usual = next_roll.odds_of(ctx, plan), plan.goal.target
    middle = (round(odds.mean) if odds else 10) if usual is None else usual
    step = 5 if plan.expression.dice[0].sides >= 100 else 1
    first = middle - middle % step - _NEARBY // 2 * step
    first = max(first, step) if middle > 0 else first

    def chosen(needs: int) -> Moves:
        return tapping(replace(intent, needs=needs))

    rows = [Item(str(n), later(chosen, n)) for n in range(first, first + _NEARBY * step, step)]
    others = pick("Needs", range(middle - _FARTHEST, middle + _FARTHEST), chosen, current=middle)
    return (Push(Quarters("What does it need?", (*rows, Item("Other", (others,))))),)


def _modifier(ctx: Context) -> Moves:
    if not (intent := next_roll.declared(ctx)):
        return (Say("There is no roll"),)

    def adding(by: int) -> Moves:
        return tapping(replace(intent, modifier=intent.modifier + by))

    down, up = _steps("Less", range(-1, -20, -1), adding), _steps("More", range(3, 22), adding)
    return (Push(Quarters("Add what?", (down, *_numbers((1, 2), adding), up))),)


def _steps(label: str, values: range, chosen: Callable[[int], Moves]) -> Item:
    """The first three take one more press, and the rest three."""
    rest = Quarters("Add what?", _numbers(values[3:], chosen))
    nearest = (*_numbers(values[:3], chosen), Item(label, (Push(rest),)))
    return Item(label, (Push(Quarters("Add what?", nearest)),))


def _numbers(values: Iterable[int], chosen: Callable[[int], Moves]) -> tuple[Item, ...]:
    return tuple(Item(f"{value:+}", later(chosen, value)) for value in values)


def _targets(ctx: Context) -> Menu:
    """The cursor starts on the enemy after the present target."""
    table, intent = ctx.table, next_roll.declared(ctx)
    if not (intent and table.roll_of(intent).is_attack):
        return Menu("Target", [Item("This is no attack")])
    others = table.targets(intent)
    rows = [sheet_item(ctx, s, (Do(Declare(intent.who, intent.roll, s.id)),)) for s in others]
    target = table.in_play(intent.target)
    start = _after(target, [s for s in others if target and s.kind == others[0].kind])
    return Menu("Target", rows or [Item("Nobody is left")], intent.roll, start, public=True)


def _after(sheet: Sheet | None, sheets: Sequence[Sheet]) -> int:
    return (sheets.index(sheet) + 1) % len(sheets) if sheet and sheet in sheets else 0


def more(ctx: Context) -> Menu:
    table, intent = ctx.table, next_roll.declared(ctx)
    rows = [
        *items(passing(table)),
        *items(other_rolls(table, intent) if intent else []),
        Item("Add foe", (show(add_foe, then=lambda _: (HOME,)),)),
        *refereeing.menu(ctx),
    ]
    return Menu(table.roller.name if table.roller else "More", rows, public=True)


def other_rolls(table: Table, now: Intent) -> list[Offer]:
    roller = table.sheets[now.who]
    return [
        Offer(each.name, Declare(now.who, each.name, table.aimed(roller, each, now.target).target))
        for each in roller.rolls
        if each.name != now.roll
    ]


def other_targets(table: Table, now: Intent) -> list[Offer]:
    return [
        Offer(f"Attack {sheet.name}", Declare(now.who, now.roll, sheet.id), now.roll)
        for sheet in table.targets(now)
        if sheet.id != now.target
    ]


def passing(table: Table) -> list[Offer]:
    if not (table.fight and (roller := table.roller) and roller.kind != "roll"):
        return []
    return [Offer("Pass", Pass(roller.id), f"Ends {roller.name}'s turn")]
