"""Who acts, and what they do: the Who and Fight lists."""

from oddsbox.core.game import AnyCommand
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS
from oddsbox.games.reverse_roll.screens import refereeing
from oddsbox.games.reverse_roll.screens.actions import ActionList, reactions
from oddsbox.games.reverse_roll.screens.more import more
from oddsbox.games.reverse_roll.screens.next_roll import (
    Context,
    declared,
)
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import folded, place_of, show
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.menus.who import turn_items, who_acts
from oddsbox.ui.moves import HOME, Do, Moves
from oddsbox.ui.offer_lists import item, items, telling
from oddsbox.values import replace


def who(ctx: Context) -> Menu:
    table = ctx.table
    fighters, turn = table.fighters, table.fight
    onward: Moves = (show(fight),) if table.foes and not turn else ()
    rows = [
        row if table.may_react(sheet) else replace(row, note=f"{row.note}; owes an action")
        for sheet, row in zip(fighters, turn_items(ctx, fighters, *onward), strict=True)
    ]
    usual, roller = fighters, table.actor
    if roller and turn:  # the likeliest override is another of the same side
        waiting = (s for s in fighters if s.id not in turn.acted or s is roller)
        usual = [sheet for sheet in waiting if turn.side(sheet) == turn.side(roller)]
    elif table.characters:
        usual = table.characters
    after = usual.index(roller) + 1 if roller in usual else 0
    start = fighters.index(usual[after % len(usual)]) if usual else 0
    return who_acts(ctx, rows, start)


def fight(ctx: Context, *, new_foe: int | None = None) -> Menu:
    """`new_foe` is a foe who has just come on, to whom the cursor goes."""
    if not (declaration := declared(ctx)):
        return who(ctx)
    table = ctx.table
    actor, now = declaration

    def react(command: AnyCommand) -> Moves:
        return (Do(command),) if now.cost == "reaction" else (Do(command), show(fight))

    actions = ActionList(table, actor, now)
    actions.enemies.sort(key=lambda foe: foe.id != new_foe)
    start, gun = None, actions.gun
    targets = [(enemy.id,) for enemy in table.enemies(actor)]
    shown = actions.attacks(actions.enemies[1:2])[:1]
    if table.fight and new_foe is None and len(targets) > 2 and now.targets in targets:
        # A tap of AP gives the next target, so this opens on the one that is farthest that way.
        (farthest,) = targets[targets.index(now.targets) - 1]
        if now.action in ATTACKS and now.action != "area":
            start = actions.offer(now.action, actor.weapon(now.weapon), table.sheets[farthest])
            shown = [start]
    if actions.enemies and actions.gun_first and gun and gun.capacity and not actor.loaded(gun):
        start = actions.offer("reload", gun)  # and not on the refusal
    offers = actions.in_brief(*shown)
    elsewhere = [offer for offer in actions.at(actions.enemies[1:]) if offer not in shown]
    rows = [
        *items(offers),
        *folded("Other target", items(elsewhere)),
        *folded("Other action", items(actions.seldom())),
        Item("Add foe", (show(add_foe, then=lambda foe: (HOME, show(fight, new_foe=foe))),)),
        item(start_or_end(table)),
        *items(refereeing.last_blade(table), telling(HOME)),
        *items(reactions(ctx, now), react),
        item(more(table, actor, now)),
    ]
    note = "Reaction" if now.cost == "reaction" else "Fight"
    return Menu(actor.name, rows, note, place_of(start, offers), ctx.tracks(actor))
