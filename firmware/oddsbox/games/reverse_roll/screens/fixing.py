"""`Fix roll`: the right dice, flipped against the player's wish or thrown for the wrong action."""

from oddsbox.core.game import AnyCommand
from oddsbox.games.reverse_roll.rules import fixes, words
from oddsbox.games.reverse_roll.rules.commands import Declare
from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, SHOTS, TESTS, Intent
from oddsbox.games.reverse_roll.rules.table import LastAction, Table, Throw
from oddsbox.games.reverse_roll.screens.actions import ActionList
from oddsbox.games.reverse_roll.screens.next_roll import Context
from oddsbox.ui import offer_lists
from oddsbox.ui.controls import FIX_IS_GONE, NOTHING_TO_FIX, Item, Key, Menu
from oddsbox.ui.lists import TextPages, pick, place_of, sheet_item, show
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import Push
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
        lambda tn: (Do(fixes.ChangeTn(tn)),),
        current=last.throw.terms.tn,
    )
    every = [*items, Item("Change TN", (tns,), "The dice thrown stay"), *flips]
    return Menu(f"Fix roll #{last.throw.number}", every, start=start)


def _flips(table: Table, last: LastAction) -> list[Item]:
    def item(throw: Throw) -> Item:
        now, toggled = table.read(throw), table.read(fixes.toggled(throw))
        label = f"{'Unflip' if now.flipped else 'Flip'} to {words.digits(toggled.rolled)}"
        note = f"{table.sheets[throw.who].name}: {words.outcome(toggled.outcome)}"
        return Item(label, (Do(fixes.ToggleFlip(throw.number)),), note)

    return [item(throw) for throw in fixes.flippable(table, last)]


def _what(ctx: Context, *, who: int) -> Menu:
    if not ctx.table.last:
        return FIX_IS_GONE
    table, last = fixes.before_last(ctx.table)
    actor = table.sheets[who]

    def fix(intent: Intent) -> Moves:
        move = Do(fixes.Fix(who, intent))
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

    def instead(command: AnyCommand) -> Moves:
        assert isinstance(command, Declare)
        intent = command.intent

        def tested(stat: str) -> Moves:
            return fix(replace(intent, stat=stat))

        if intent.action not in TESTS:
            return fix(intent)
        stats = dict.fromkeys((*actor.stats, intent.stat))
        return (pick("Testing what?", stats, tested, current=intent.stat, label=str.capitalize),)

    actions = ActionList(table, actor, last.intent)
    offers = actions.attacks(actions.enemies)
    # The same action at the same targets, with what this roller has to do it with.
    usual = actions.gun if last.intent.action in SHOTS else actions.blade
    weapon = (actor.weapon(last.intent.weapon) or usual) if last.intent.weapon else None
    weapon = weapon or (usual if who != last.throw.who and last.intent.action in ATTACKS else None)
    rolled = actions.intent(last.intent.action, weapon, *last.intent.targets)
    commands = [offer.does for offer in offers]
    start = place_of(Declare(who, rolled), commands)
    offers += (*actions.bursts(actions.enemies), *actions.area_burst())
    offers += (*actions.tests(), *actions.others())
    if Declare(who, rolled) not in commands and all(
        each in table.sheets for each in rolled.targets
    ):
        start = len(offers)
        offers.append(actions.offer(rolled.action, weapon, *map(table.sheet, rolled.targets)))
    rows = offer_lists.items(offers, instead)
    return Menu(f"Fix roll #{last.throw.number}", rows, f"What did {actor.name} do?", start)
