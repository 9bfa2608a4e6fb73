"""Who rolls, and against whom: the Who and Fight lists."""

from collections.abc import Callable
from functools import partial

from oddsbox.core import party
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.ui.lists import sheet_item, show
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.moves import HOME, Do, Moves, Stage
from oddsbox.ui.screen import Context, Item, Menu
from oddsbox.values import replace


def declared(ctx: Context) -> Intent:
    """What is staged, less whatever an undo, a death or an edit has since made impossible."""
    table: Table = ctx.table
    intent: Intent = ctx.staged or Intent()
    roller, target = table.roller, table.in_play(intent.target)
    if roller is None:
        return Intent()
    gone = intent.target is not None and (target is None or target is roller)
    defenceless = intent.action == "defend" and roller.kind == "creature"
    if gone or defenceless or (intent.action == "attack" and target and target.kind != "creature"):
        intent = replace(intent, action="act", target=None)
    return replace(intent, points=min(intent.points, roller.action_points))


def title(table: Table, intent: Intent) -> str:
    if intent.action == "act":
        return "Plain action"
    if intent.target is None:
        return "Defend"
    verb = "Attack" if intent.action == "attack" else "Defend vs"
    return f"{verb} {table.sheets[intent.target].name}"


def who(ctx: Context) -> Menu:
    table: Table = ctx.table
    # Staged dice stay, for they describe the situation; points and targets are someone's own.
    plain = Stage(replace(declared(ctx), action="act", target=None, points=0))
    onward: Moves = (HOME, show(fight)) if table.foes else (HOME,)
    characters = table.characters
    items = [
        sheet_item(ctx, sheet, (Do(partial(party.choose_roller, who=sheet.id)), plain, *onward))
        for sheet in characters
    ]
    after = characters.index(table.roller) + 1 if table.roller in characters else 0
    return Menu("Who rolls?", items or [Item("Nobody is left")], start=after % max(1, len(items)))


def fight(ctx: Context) -> Menu:
    table: Table = ctx.table
    if (roller := table.roller) is None:
        return who(ctx)
    intent = declared(ctx)

    def declare(action: Action, target: int | None) -> Moves:
        return Stage(replace(intent, action=action, target=target)), HOME

    items = actions(ctx, table, roller, declare)
    if intent.action != "act":
        items.append(Item("Plain action", declare("act", None)))
    if not ctx.locked:
        items.append(Item("Add foe", (show(add_foe, then=_meet),)))
    return Menu(roller.name, items, "Fight", tracks=ctx.tracks(roller))


def _meet(foe: int) -> Moves:
    """Back to the Fight list, with the cursor on the foe who has just come on."""

    def build(ctx: Context) -> Menu:
        menu, wanted = fight(ctx), title(ctx.table, Intent(action="attack", target=foe))
        start = next((n for n, item in enumerate(menu.items) if item.label == wanted), 0)
        return Menu(menu.title, menu.items, menu.note, start, menu.tracks)

    return HOME, show(build)


def actions(
    ctx: Context, table: Table, roller: Sheet, chosen: Callable[[Action, int | None], Moves]
) -> list[Item]:
    """Every attack and defence open to the roller, the last foe's first."""

    def item(action: Action, target: Sheet | None) -> Item:
        target_id = target.id if target else None
        label = title(table, Intent(action=action, target=target_id))
        hurt = f"Foe: {table.crossed(target)} of {table.boxes(target)} crossed" if target else ""
        return Item(label, chosen(action, target_id), hurt)

    foes = sorted(table.foes, key=lambda foe: foe.id != roller.last_foe)
    if roller.kind == "creature":  # a character who is attacked makes the roll
        others = [item("attack", foe) for foe in foes if foe.id != roller.id]
        return others or [Item("No creature to attack")]
    kinds: tuple[Action, ...] = ("attack", "defend")
    items = [item(action, foe) for foe in foes for action in kinds] + [item("defend", None)]
    if allies := [sheet for sheet in table.characters if sheet.id != roller.id]:
        rivals = show(lambda _: Menu("Who attacks?", [item("defend", ally) for ally in allies]))
        items.append(Item("Defend vs an ally", (rivals,)))
    return items
