"""Who rolls, and against whom: the Who and Fight lists."""

from collections.abc import Callable

from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.ui.lists import place_of, show
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.menus.who import who_rolls
from oddsbox.ui.moves import HOME, Moves
from oddsbox.ui.screen import GameContext, Item, Menu
from oddsbox.values import replace

Context = GameContext[Table, Intent]


def declared(ctx: Context) -> Intent:
    """What is staged, less whatever an undo, a death or an edit has since made impossible."""
    table = ctx.table
    intent = ctx.staged or Intent()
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
    # Staged dice stay, for they describe the situation; points and targets are someone's own.
    plain = ctx.stage(replace(declared(ctx), action="act", target=None, points=0))
    onward: Moves = (HOME, show(fight)) if ctx.table.foes else (HOME,)
    return who_rolls(ctx, plain, *onward)


def fight(ctx: Context, *, new_foe: int | None = None) -> Menu:
    """The cursor starts on attacking `new_foe`, who has just come on."""
    table = ctx.table
    if (roller := table.roller) is None:
        return who(ctx)
    intent = declared(ctx)

    def declare(action: Action, target: int | None) -> Moves:
        return ctx.stage(replace(intent, action=action, target=target)), HOME

    offered = actions(table, roller)
    items = action_items(table, roller, declare)
    if intent.action != "act":
        items.append(Item("Plain action", declare("act", None)))
    if not ctx.locked:
        adding = show(add_foe, then=lambda foe: (HOME, show(fight, new_foe=foe)))
        items.append(Item("Add foe", (adding,)))
    start = place_of(("attack", new_foe), offered)
    return Menu(roller.name, items, "Fight", start, ctx.tracks(roller), public=True)


def actions(table: Table, roller: Sheet) -> list[tuple[Action, int | None]]:
    """Every attack and defence open to the roller, and its target. The last foe's come first."""
    foes = sorted((foe.id for foe in table.foes), key=lambda foe: foe != roller.last_foe)
    if roller.kind == "creature":  # a character who is attacked makes the roll
        return [("attack", foe) for foe in foes if foe != roller.id]
    kinds: tuple[Action, ...] = ("attack", "defend")
    return [*((action, foe) for foe in foes for action in kinds), ("defend", None)]


def action_items(
    table: Table, roller: Sheet, chosen: Callable[[Action, int | None], Moves]
) -> list[Item]:
    def item(action: Action, target: int | None) -> Item:
        foe = table.in_play(target)
        hurt = f"Foe: {table.crossed(foe)} of {table.boxes(foe)} crossed" if foe else ""
        return Item(
            title(table, Intent(action=action, target=target)), chosen(action, target), hurt
        )

    items = [item(*offered) for offered in actions(table, roller)]
    allies = [sheet.id for sheet in table.characters if sheet.id != roller.id]
    if allies and roller.kind == "character":
        rivals = show(lambda _: Menu("Who attacks?", [item("defend", ally) for ally in allies]))
        items.append(Item("Defend vs an ally", (rivals,)))
    return items or [Item("No creature to attack")]
