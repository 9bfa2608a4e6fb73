"""Who rolls, and against whom: the Who and Fight lists."""

from collections.abc import Callable, Iterable
from functools import partial

from oddsbox.core.turns import give_turn
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.games.beat_the_odds.screens.staging import Context, declared, set_up, title
from oddsbox.ui.lists import later, place_of, sheet_item, show
from oddsbox.ui.menus.fights import start_or_end, turn_note
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.menus.who import who_rolls
from oddsbox.ui.moves import HOME, Do, Moves, Stage, done
from oddsbox.ui.screen import Item, Menu
from oddsbox.values import replace


def who(ctx: Context) -> Menu:
    table = ctx.table
    if not (turn := table.fight):
        return who_rolls(ctx, HOME, show(fight)) if table.foes else who_rolls(ctx, HOME)

    def take_turn(actor: Sheet) -> Moves:
        return Do(partial(give_turn, who=actor.id)), HOME

    fighters, due = table.fighters, table.due
    items = [sheet_item(ctx, s, later(take_turn, s), turn_note(turn, due, s)) for s in fighters]
    # The likeliest override is another of the same side.
    waiting = (
        s for s in fighters if due and s.kind == due.kind and s.id not in (*turn.acted, due.id)
    )
    start = place_of(next(waiting, due), fighters)
    heading = f"Round {turn.round}: who acts?"
    return Menu(heading, items or [Item("Nobody is left")], start=start, public=True)


def fight(ctx: Context, *, new_foe: int | None = None) -> Menu:
    """The cursor starts on attacking `new_foe`, who has just come on."""
    table = ctx.table
    if (declaration := declared(ctx)) is None:
        return who(ctx)
    roller, intent = declaration

    def declare(action: Action, target: int | None) -> Moves:
        return *set_up(roller.id, replace(intent, action=action, target=target)), HOME

    def after_adding(foe: int) -> Moves:
        is_struck = table.fight and intent.action == "defend"  # so it is no time to attack
        return (HOME,) if is_struck else (HOME, show(fight, new_foe=foe))

    offered, others = actions(table, roller), list[Item]()
    start = place_of(("attack", new_foe), offered)
    if table.fight and new_foe is None:
        others = _other_targets(ctx, roller, intent)
        start = 1 if len(others) > 2 else 0  # so that three are within one step
        if intent.action == "attack":
            offered = [each for each in offered if each[0] != "attack" or each[1] == intent.target]
    items = [*others, *action_items(table, roller, offered, declare)]
    if intent.action != "act":
        items.append(Item("Plain action", declare("act", None)))
    if table.fight:
        actor = table.whose_turn(roller, intent) or roller
        passing = done(partial(commands.pass_turn, who=actor.id), Stage(), HOME)
        items.append(Item("Pass", passing, f"{actor.name}'s turn"))
    if not ctx.locked:
        items.append(Item("Add foe", (show(add_foe, then=after_adding),)))
        if table.fight or table.foes:
            items.append(start_or_end(table))
    if table.fight and not table.enemies(roller):
        start = len(items) - 1
    note = f"Round {table.round}" if table.fight else "Fight"
    return Menu(roller.name, items, note, start, ctx.tracks(roller), public=True)


def _other_targets(ctx: Context, roller: Sheet, intent: Intent) -> list[Item]:
    """The same turn against someone else: another foe to attack, or another character struck."""
    table, attacker = ctx.table, ctx.table.in_play(intent.target)
    if intent.action == "attack":
        others = [foe for foe in table.foes if foe.id not in (intent.target, roller.id)]
        attacks = (replace(intent, target=foe.id) for foe in others)
        return [_item(table, each, (*set_up(roller.id, each), HOME)) for each in attacks]
    if not (attacker and attacker.kind == "creature"):
        return []
    return [
        Item(
            f"{sheet.name} defends",
            (*set_up(sheet.id, replace(intent, points=0)), HOME),
            f"{attacker.name} strikes {sheet.name}",
        )
        for sheet in table.characters
        if sheet.id != roller.id
    ]


def actions(table: Table, roller: Sheet) -> list[tuple[Action, int | None]]:
    """Every attack and defence open to the roller, and its target. The last foe's come first."""
    foes = sorted((foe.id for foe in table.foes), key=lambda foe: foe != roller.last_foe)
    if roller.kind == "creature":  # a character who is attacked makes the roll
        return [("attack", foe) for foe in foes if foe != roller.id]
    kinds: tuple[Action, ...] = ("attack", "defend")
    return [*((action, foe) for foe in foes for action in kinds), ("defend", None)]


def action_items(
    table: Table,
    roller: Sheet,
    offered: Iterable[tuple[Action, int | None]],
    chosen: Callable[[Action, int | None], Moves],
) -> list[Item]:
    def item(action: Action, target: int | None) -> Item:
        return _item(table, Intent(action=action, target=target), chosen(action, target))

    items = [item(*each) for each in offered]
    allies = [sheet.id for sheet in table.characters if sheet.id != roller.id]
    if allies and roller.kind == "character":
        rivals = show(lambda _: Menu("Who attacks?", [item("defend", ally) for ally in allies]))
        items.append(Item("Defend vs an ally", (rivals,)))
    return items or [Item("No creature to attack")]


def _item(table: Table, intent: Intent, moves: Moves) -> Item:
    foe = table.in_play(intent.target)
    hurt = f"Foe: {table.crossed(foe)} of {table.boxes(foe)} crossed" if foe else ""
    return Item(title(table, intent), moves, hurt)
