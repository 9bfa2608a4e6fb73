"""`Fix roll`: the right dice, flipped against the player's wish or thrown for the wrong action."""

from functools import partial

from oddsbox.games.reverse_roll.rules import fixes, words
from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, SHOTS, TESTS, Intent
from oddsbox.games.reverse_roll.rules.table import LastAction, Table
from oddsbox.games.reverse_roll.screens.choosing import ActionList
from oddsbox.games.reverse_roll.screens.play import show_result
from oddsbox.games.reverse_roll.screens.staging import Context
from oddsbox.ui.lists import TextPages, pick, place_of, sheet_item, show
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import FIX_IS_GONE, NOTHING_TO_FIX, Item, Key, Menu, Push
from oddsbox.values import replace


def fix_item(ctx: Context) -> Item:
    last = ctx.table.last
    if last is None:
        return NOTHING_TO_FIX
    return Item(f"Fix roll #{last.throw.number}", (show(_whose),), "Who, what, the TN or a flip")


def _whose(ctx: Context) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = fixes.before_last(ctx.table)
    flips = _flips(table, last)
    items = [sheet_item(ctx, s, (show(_what, who=s.id),), "Whose was it?") for s in table.fighters]
    start = place_of(last.throw.who, [sheet.id for sheet in table.fighters])
    tns = pick(
        "The right TN",
        range(MOST_TN, 0, -1),
        lambda tn: (Do(partial(fixes.change_tn, tn=tn), show_result),),
        current=last.throw.terms.tn,
    )
    every = [*items, Item("Change TN", (tns,), "The dice thrown stay"), *flips]
    return Menu(f"Fix roll #{last.throw.number}", every, start=start)


def _flips(table: Table, last: LastAction) -> list[Item]:
    intent = last.intent
    answered_with = intent.resistance.stat if intent.action == "oppose" else "strike"
    items = []
    for throw, stat in ((last.throw, intent.tested), (last.answer, answered_with)):
        if not throw or not (sheet := table.sheets.get(throw.who)):
            continue
        now, toggled = table.read(throw), table.read(fixes.toggled(throw))
        if now.flipped or (toggled.flipped and stat in sheet.primary):
            label = f"{'Unflip' if now.flipped else 'Flip'} to {words.digits(toggled.rolled)}"
            turn = Do(partial(fixes.toggle_flip, number=throw.number), show_result)
            items.append(Item(label, (turn,), f"{sheet.name}: {words.outcome(toggled.outcome)}"))
    return items


def _what(ctx: Context, *, who: int) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = fixes.before_last(ctx.table)
    actor = table.sheets[who]

    def fix(intent: Intent) -> Moves:
        move = Do(partial(fixes.fix, who=who, intent=intent), show_result)
        right = fixes.as_rolled_by(last, actor, intent)
        was, now = table.read(last.throw), table.read(right)
        if right.terms.tn == last.throw.terms.tn and now == was:
            return (move,)
        text = (
            f"Was {words.digits(was.rolled)} at TN {last.throw.terms.tn}: {was.outcome}\n"
            f"Now {words.digits(now.rolled)} at TN {right.terms.tn}: {now.outcome}\n"
            "Keep the dice all the same?"
        )
        return (Push(TextPages("The test would differ", text, ok=Key("keep", (move,)))),)

    def chosen(intent: Intent) -> Moves:
        def tested(stat: str) -> Moves:
            return fix(replace(intent, stat=stat))

        if intent.action not in TESTS:
            return fix(intent)
        stats = dict.fromkeys((*actor.stats, intent.stat))
        return (pick("Testing what?", stats, tested, current=intent.stat, label=str.capitalize),)

    actions = ActionList(table, actor, last.intent, chosen)
    items = actions.attacks(actions.enemies)
    # The same action at the same targets, with what this roller has to do it with.
    usual = actions.gun if last.intent.action in SHOTS else actions.blade
    weapon = (actor.weapon(last.intent.weapon) or usual) if last.intent.weapon else None
    weapon = weapon or (usual if who != last.throw.who and last.intent.action in ATTACKS else None)
    rolled = actions.intent(last.intent.action, weapon, *last.intent.targets)
    start = actions.offered.index(rolled) if rolled in actions.offered else None
    items += (*actions.bursts(), *actions.others())
    if start is None and all(target in table.sheets for target in rolled.targets):
        start = len(items)
        items.append(
            actions.item(rolled.action, weapon, *(table.sheets[t] for t in rolled.targets))
        )
    return Menu(f"Fix roll #{last.throw.number}", items, f"What did {actor.name} do?", start or 0)
