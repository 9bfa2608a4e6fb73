"""Who acts, and what they do: the Who and Fight lists."""

from collections.abc import Callable
from functools import partial

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change
from oddsbox.core.turns import give_turn
from oddsbox.games.reverse_roll.rules import commands, intents
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, ROLLED, Action, Intent, Sheet, Weapon
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens import refereeing, staging
from oddsbox.games.reverse_roll.screens.more import more
from oddsbox.games.reverse_roll.screens.staging import (
    Context,
    declared,
    title,
    weapon_state,
)
from oddsbox.ui.lists import ListScreen, place_of, sheet_item, show
from oddsbox.ui.menus.fights import start_or_end, turn_note
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.screen import Item, Menu, Swap
from oddsbox.values import replace


def who(ctx: Context) -> Menu:
    table = ctx.table
    fighters, turn, due = table.fighters, table.fight, table.due
    onward: Moves = (HOME, show(fight)) if table.foes and not turn else (HOME,)

    def item(sheet: Sheet) -> Item:
        note = ""
        if turn:
            note = turn_note(turn, due, sheet)
            if sheet.id in turn.owing:
                note += "; owes an action"
        choose = Do(partial(give_turn, who=sheet.id))
        return sheet_item(ctx, sheet, (choose, *onward), note)

    usual, roller = fighters, table.actor
    if roller and turn:  # the likeliest override is another of the same side
        waiting = (s for s in fighters if s.id not in turn.acted or s is roller)
        usual = [sheet for sheet in waiting if turn.side(sheet) == turn.side(roller)]
    elif table.characters:
        usual = table.characters
    after = usual.index(roller) + 1 if roller in usual else 0
    start = fighters.index(usual[after % len(usual)]) if usual else 0
    heading = f"Round {turn.round}: who acts?" if turn else "Who rolls?"
    return Menu(
        heading,
        [*map(item, fighters)] or [Item("Nobody is left")],
        start=start,
        plain_rows=not turn,
        public=True,
    )


def doing(ctx: Context, actor: Sheet, intent: Intent) -> Moves:
    """Take an action that needs no dice."""
    return _with_message(ctx, intent, partial(commands.perform, who=actor.id, intent=intent))


def _with_message(ctx: Context, intent: Intent, command: Callable[[Table, Dice], Change]) -> Moves:
    def tell(change: Change) -> Moves:
        text = staging.forgone(change) or change.text
        return staging.after_action(ctx, intent), HOME, Say(text)

    return (Do(command, tell),)


class ActionList:
    """The actions open to someone, as rows of a list. `Fix roll` offers the rolled ones again."""

    def __init__(
        self, table: Table, actor: Sheet, now: Intent, chosen: Callable[[Intent], Moves]
    ) -> None:
        self.table, self.actor, self.now, self.chosen = table, actor, now, chosen
        self.offered: list[Intent] = []  # for each entry made so far
        last_intent = actor.last_intent or Intent()
        recent = (*now.targets, *last_intent.targets)
        self.enemies = sorted(table.enemies(actor), key=lambda foe: foe.id not in recent)
        self.allies = [s for s in table.fighters if s is not actor and s not in self.enemies]
        self.allies.sort(key=lambda ally: ally.id not in now.targets)
        held = [*filter(None, map(actor.weapon, (now.weapon, last_intent.weapon))), *actor.weapons]
        self.gun = next((weapon for weapon in held if weapon.shoots), None)
        self.blade = next((w for w in held if not (w.shoots or actor.is_impaled(w))), None)
        usual = actor.weapon((actor.last_intent or now).weapon) or next(iter(actor.weapons), None)
        self.gun_first = bool(usual and usual.shoots)

    def intent(self, action: Action, weapon: Weapon | None, *targets: int) -> Intent:
        return replace(
            self.now, action=action, weapon=weapon.name if weapon else "", targets=targets
        )

    def item(self, action: Action, weapon: Weapon | None = None, *targets: Sheet) -> Item:
        intent = self.intent(action, weapon, *(target.id for target in targets))
        self.offered.append(intent)
        if reason := intents.obstacle(self.table, self.actor, intent):
            return Item(title(self.table, intent), (Say(reason),), reason)
        note = f"{intent.weapon} {weapon_state(self.actor, intent.weapon)}".strip()
        if action == "aim" and weapon and weapon.range and weapon.range <= self.actor.aim:
            note = f"No gain: range is {weapon.range}"
        return Item(title(self.table, intent), self.chosen(intent), note)

    def attacks(self, targets: list[Sheet]) -> list[Item]:
        ways: list[tuple[Action, Weapon | None]] = [("strike", self.blade)]
        if self.gun:
            ways.insert(0 if self.gun_first else 1, ("shoot", self.gun))
        return [self.item(action, weapon, target) for target in targets for action, weapon in ways]

    def bursts(self) -> list[Item]:
        if not (self.gun and self.gun.burst):
            return []
        items = [self.item("burst", self.gun, foe) for foe in self.enemies]
        if len(self.enemies) + len(self.allies) > 1:
            now, enemies = self.now, tuple(foe.id for foe in self.enemies)
            caught = show(self._area, caught=now.targets if now.action == "area" else enemies)
            items.append(Item("Area burst", (caught,), "One roll, several targets"))
        return items

    def upkeep(self) -> list[tuple[Action, Weapon]]:
        """The weapons that could be pulled free, or reloaded."""
        actor = self.actor
        stuck = [weapon for weapon in actor.weapons if actor.is_impaled(weapon)]
        low = [weapon for weapon in actor.weapons if actor.loaded(weapon) < (weapon.capacity or 0)]
        return [*(("pull", weapon) for weapon in stuck), *(("reload", weapon) for weapon in low)]

    def others(self) -> list[Item]:
        items = [self.item("test")]
        if self.table.task:
            items.append(self.item("work"))
        if rivals := [*self.enemies, *self.allies]:
            opposing = show(self._rivals, rivals)
            items.append(Item("Opposed test", (opposing,)))
        if self.enemies and self.actor.weapons:
            items.append(Item("Weapon", (show(self._weapons),), "Attack with another"))
        if self.allies:
            allies = show(lambda _: Menu("Attack an ally", self.attacks(self.allies)))
            items.append(Item("Attack an ally", (allies,)))
        return items

    def _rivals(self, _: Context, rivals: list[Sheet]) -> Menu:
        start = place_of(self.now.targets, [(sheet.id,) for sheet in rivals])
        return Menu("Opposed test", [self.item("oppose", None, s) for s in rivals], start=start)

    def _weapons(self, _: Context) -> Menu:
        items = []
        for weapon in (*self.actor.weapons, None):
            action = intents.attack_with(weapon, self.enemies[0]).action
            name = weapon.name if weapon else "Bare hands"
            moves = self.item(action, weapon, self.enemies[0]).moves
            items.append(Item(name, moves, value=weapon_state(self.actor, name)))
        in_hand = self.actor.weapon(self.now.weapon)
        start = place_of(in_hand, (*self.actor.weapons, None)) if self.now.targets else 0
        return Menu("Weapon", items, self.actor.name, start)

    def _area(self, _: Context, *, caught: tuple[int, ...]) -> Menu:
        intent = self.intent("area", self.gun, *caught)
        reason = intents.obstacle(self.table, self.actor, intent)
        items = [Item(f"Fire at {len(caught)}", (Say(reason),) if reason else self.chosen(intent))]
        for row, sheet in enumerate((*self.enemies, *self.allies), 1):
            inside = sheet.id in caught
            toggled = tuple(c for c in caught if c != sheet.id) if inside else (*caught, sheet.id)
            again = ListScreen(partial(self._area, caught=toggled), cursor=row)
            items.append(Item(sheet.name, (Swap(again),), value="caught" if inside else "clear"))
        return Menu("Area burst", items, "Who is caught?")


def fight(ctx: Context, *, new_foe: int | None = None) -> Menu:
    """`new_foe` is a foe who has just come on, to whom the cursor goes."""
    if not (declaration := declared(ctx)):
        return who(ctx)
    table = ctx.table
    actor, now = declaration

    def chosen(intent: Intent) -> Moves:
        if intent.action in ROLLED:
            return *staging.set_up(ctx, actor.id, intent), HOME
        return doing(ctx, actor, intent)

    actions = ActionList(table, actor, now, chosen)
    actions.enemies.sort(key=lambda foe: foe.id != new_foe)
    attacks = [*actions.attacks(actions.enemies), *actions.bursts()]
    foes = show(add_foe, then=lambda foe: (HOME, show(fight, new_foe=foe)))
    items = [
        *attacks,
        *(actions.item(*job) for job in actions.upkeep()),
        *(actions.item("aim", actions.gun, foe) for foe in actions.enemies if actions.gun),
        *actions.others(),
        Item("Being Boring", (show(_boring, actor=actor, intent=now),), "Fails without a roll"),
        *([actions.item("pass")] if table.fight else []),
        Item("Add foe", (foes,)),
        start_or_end(table),
        *refereeing.last_blade(table),
        *_reactions(ctx, actor, now),
        Item("More", (show(more),), "Rarer modifiers"),
    ]
    note = "Reaction" if now.cost == "reaction" else "Fight"
    start, gun = 0, actions.gun
    targets = [(enemy.id,) for enemy in table.enemies(actor)]
    if table.fight and new_foe is None and len(targets) > 2 and now.targets in targets:
        # A tap of AP gives the next target, so this opens on the one that is farthest that way.
        previous = replace(now, targets=targets[targets.index(now.targets) - 1])
        start = place_of(previous, actions.offered[: len(attacks)]) if now.action in ATTACKS else 0
    if actions.enemies and actions.gun_first and gun and gun.capacity and not actor.loaded(gun):
        start = len(attacks) + actions.upkeep().index(("reload", gun))  # not on the refusal
    return Menu(actor.name, items, note, start, ctx.tracks(actor))


def _reactions(ctx: Context, actor: Sheet, now: Intent) -> list[Item]:
    if now.cost == "reaction" and (broken := intents.interrupted(ctx.table)):
        resume = staging.set_up(ctx, broken[0].id, staging.modified(ctx, broken[1]))
        return [Item("No reaction", (*resume, HOME))]

    def item(sheet: Sheet) -> Item:
        moves = (*staging.set_up(ctx, sheet.id, Intent(cost="reaction")), HOME, show(fight))
        return Item(f"React: {sheet.name}", moves, "Costs the next action")

    return [item(sheet) for sheet in intents.reactors(ctx.table, now)]


def _boring(ctx: Context, *, actor: Sheet, intent: Intent) -> Menu:
    be_boring = partial(commands.be_boring, who=actor.id, cost=intent.cost)
    items = [
        Item(label, _with_message(ctx, intent, partial(be_boring, catastrophic=worst)))
        for label, worst in (("Failure", False), ("Catastrophic", True))
    ]
    return Menu("Being Boring", items, actor.name)
