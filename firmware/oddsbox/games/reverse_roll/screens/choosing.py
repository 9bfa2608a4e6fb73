"""Who acts, and what they do: the Who and Fight lists."""

from collections.abc import Callable
from functools import partial

from oddsbox.core import party
from oddsbox.core.table import Change
from oddsbox.games.reverse_roll.rules import commands, intents
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Action, Intent, Sheet, Weapon
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens import refereeing, staging
from oddsbox.games.reverse_roll.screens.more import more
from oddsbox.games.reverse_roll.screens.staging import Plan, declared, plan, title, weapon_state
from oddsbox.ui.lists import ListScreen, sheet_item, show
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.moves import HOME, Do, Moves, Say, Stage, Swap
from oddsbox.ui.screen import Context, Item, Menu
from oddsbox.values import replace


def who(ctx: Context) -> Menu:
    table: Table = ctx.table
    fighters, turn, due = table.fighters, table.turn, table.due
    # The characteristic and modifiers stay, for they describe the situation.
    anyone = Stage(Plan(intent=plan(ctx).intent))
    onward: Moves = (HOME, show(fight)) if table.foes and not turn else (HOME,)

    def item(sheet: Sheet) -> Item:
        note = ""
        if turn:
            note = "Has acted" if sheet.id in turn.acted else "Yet to act"
            note = "Is due now" if sheet is due else note
            if sheet.id in turn.owing:
                note += "; owes an action"
        choose = Do(partial(party.choose_roller, who=sheet.id))
        return sheet_item(ctx, sheet, (choose, anyone, *onward), note)

    usual, roller = fighters, table.roller
    if roller and turn:  # the likeliest override is another of the same side
        waiting = (s for s in fighters if s.id not in turn.acted or s is roller)
        usual = [sheet for sheet in waiting if turn.side(sheet) == turn.side(roller)]
    elif table.characters:
        usual = table.characters
    after = usual.index(roller) + 1 if roller in usual else 0
    start = fighters.index(usual[after % len(usual)]) if usual else 0
    heading = f"Round {turn.round}: who acts?" if turn else "Who rolls?"
    return Menu(heading, [*map(item, fighters)] or [Item("Nobody is left")], start=start)


def doing(ctx: Context, actor: Sheet, intent: Intent) -> Moves:
    """Take an action that needs no dice."""
    return _told(ctx, intent, partial(commands.perform, who=actor.id, intent=intent))


def _told(ctx: Context, intent: Intent, command: Callable[..., Change]) -> Moves:
    def tell(change: Change) -> Moves:
        text = staging.forgone(change.events) or change.events[0]["text"]
        return staging.after_action(ctx, intent), HOME, Say(text)

    return (Do(command, tell),)


class ActionList:
    """The actions open to someone, as rows of a list. `Fix roll` offers the rolled ones again."""

    def __init__(
        self, table: Table, actor: Sheet, now: Intent, chosen: Callable[[Intent], Moves]
    ) -> None:
        self.table, self.actor, self.now, self.chosen = table, actor, now, chosen
        habit = actor.habit or Intent()
        recent = (*now.targets, *habit.targets)
        self.enemies = sorted(table.enemies(actor), key=lambda foe: foe.id not in recent)
        self.allies = [s for s in table.fighters if s is not actor and s not in self.enemies]
        held = [*filter(None, map(actor.weapon, (now.weapon, habit.weapon))), *actor.weapons]
        self.gun = next((weapon for weapon in held if weapon.shoots), None)
        self.blade = next((w for w in held if not (w.shoots or actor.is_impaled(w))), None)

    def intent(self, action: Action, weapon: Weapon | None, *targets: int) -> Intent:
        return replace(
            self.now, action=action, weapon=weapon.name if weapon else "", targets=targets
        )

    def item(self, action: Action, weapon: Weapon | None = None, *targets: Sheet) -> Item:
        intent = self.intent(action, weapon, *(target.id for target in targets))
        if reason := intents.obstacle(self.table, self.actor, intent):
            return Item(title(self.table, intent), (Say(reason),), reason)
        note = f"{intent.weapon} {weapon_state(self.actor, intent.weapon)}".strip()
        if action == "aim" and weapon and (weapon.range or 99) <= self.actor.aim:
            note = f"No gain: range is {weapon.range}"
        return Item(title(self.table, intent), self.chosen(intent), note)

    def attacks(self, targets: list[Sheet]) -> list[Item]:
        ways: list[tuple[Action, Weapon | None]] = [("strike", self.blade)]
        if self.gun:
            last = (self.actor.habit or self.now).weapon
            usual = self.actor.weapon(last) or self.actor.weapons[0]
            ways.insert(0 if usual.shoots else 1, ("shoot", self.gun))
        return [self.item(action, weapon, target) for target in targets for action, weapon in ways]

    def bursts(self) -> list[Item]:
        if not (self.gun and self.gun.burst):
            return []
        items = [self.item("burst", self.gun, foe) for foe in self.enemies]
        if len(self.enemies) + len(self.allies) > 1:
            caught = show(self._area, caught=tuple(foe.id for foe in self.enemies))
            items.append(Item("Area burst", (caught,), "One roll, several targets"))
        return items

    def chores(self) -> list[Item]:
        actor = self.actor
        stuck = [weapon for weapon in actor.weapons if actor.is_impaled(weapon)]
        low = [weapon for weapon in actor.weapons if actor.loaded(weapon) < (weapon.capacity or 0)]
        return [
            *(self.item("pull", weapon) for weapon in stuck),
            *(self.item("reload", weapon) for weapon in low),
            *(self.item("aim", self.gun, foe) for foe in self.enemies if self.gun),
        ]

    def others(self) -> list[Item]:
        items = [self.item("test"), *([self.item("work")] if self.table.task else [])]
        if rivals := [*self.enemies, *self.allies]:
            opposing = show(
                lambda _: Menu("Opposed test", [self.item("oppose", None, s) for s in rivals])
            )
            items.append(Item("Opposed test", (opposing,)))
        if self.enemies and self.actor.weapons:
            items.append(Item("Weapon", (show(self._weapons),), "Attack with another"))
        if self.allies:
            allies = show(lambda _: Menu("Attack an ally", self.attacks(self.allies)))
            items.append(Item("Attack an ally", (allies,)))
        return items

    def _weapons(self, _: Context) -> Menu:
        items = []
        for weapon in (*self.actor.weapons, None):
            action = intents.attack_with(weapon, self.enemies[0]).action
            name = weapon.name if weapon else "Bare hands"
            moves = self.item(action, weapon, self.enemies[0]).moves
            items.append(Item(name, moves, value=weapon_state(self.actor, name)))
        return Menu("Weapon", items, self.actor.name)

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


def fight(ctx: Context, *, meeting: int | None = None) -> Menu:
    """`meeting` is a foe who has just come on, to whom the cursor goes."""
    if not (declaration := declared(ctx)):
        return who(ctx)
    table: Table = ctx.table
    actor, now = declaration

    def chosen(intent: Intent) -> Moves:
        if intent.action in ROLLED:
            return staging.stage(ctx, actor, intent), HOME
        return doing(ctx, actor, intent)

    actions = ActionList(table, actor, now, chosen)
    actions.enemies.sort(key=lambda foe: foe.id != meeting)
    foes = show(add_foe, then=lambda foe: (HOME, show(fight, meeting=foe)))
    items = [
        *actions.attacks(actions.enemies),
        *actions.bursts(),
        *actions.chores(),
        *actions.others(),
        Item("Being Boring", (show(_boring, actor=actor, intent=now),), "Fails without a roll"),
        *([actions.item("pass")] if table.fight else []),
        Item("Add foe", (foes,)),
        refereeing.start_or_end(table),
        *refereeing.last_blade(table),
        *_reactions(ctx, actor, now),
        Item("More", (show(more),), "Rarer modifiers"),
    ]
    note = "Reaction" if now.cost == "reaction" else "Fight"
    start = 0
    if actions.gun and items[0].label.startswith("Shoot") and isinstance(items[0].moves[0], Say):
        reload = actions.item("reload", actions.gun).label  # open on the remedy, not on the refusal
        start = next((place for place, item in enumerate(items) if item.label == reload), 0)
    return Menu(actor.name, items, note, start, ctx.tracks(actor))


def _reactions(ctx: Context, actor: Sheet, now: Intent) -> list[Item]:
    if now.cost == "reaction":
        return [Item("No reaction", (Stage(plan(ctx).interrupted), HOME))]
    interrupted = Plan(who=actor.id, intent=now)

    def item(sheet: Sheet) -> Item:
        reaction = Plan(who=sheet.id, intent=Intent(cost="reaction"), interrupted=interrupted)
        moves = (Stage(reaction), HOME, show(fight))
        return Item(f"React: {sheet.name}", moves, "Costs the next action")

    return [item(sheet) for sheet in intents.reactors(ctx.table, now)]


def _boring(ctx: Context, *, actor: Sheet, intent: Intent) -> Menu:
    be_boring = partial(commands.be_boring, who=actor.id, cost=intent.cost)
    items = [
        Item(label, _told(ctx, intent, partial(be_boring, catastrophic=worst)))
        for label, worst in (("Failure", False), ("Catastrophic", True))
    ]
    return Menu("Being Boring", items, actor.name)
