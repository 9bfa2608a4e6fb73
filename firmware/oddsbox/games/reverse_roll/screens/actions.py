"""What the roller may do, as offers."""

from oddsbox.games.reverse_roll.rules import intents
from oddsbox.games.reverse_roll.rules.commands import Act, BeBoring, Declare
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Action, Intent, Sheet, Weapon
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens.next_roll import Context, modified, title, weapon_state
from oddsbox.ui.lists import place_of
from oddsbox.ui.offers import Choices, Offer, Several
from oddsbox.values import replace


class ActionList:
    """The actions open to someone. `Fix roll` offers the rolled ones again."""

    def __init__(self, table: Table, actor: Sheet, now: Intent) -> None:
        self.table, self.actor, self.now = table, actor, now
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

    def offer(self, action: Action, weapon: Weapon | None = None, *targets: Sheet) -> Offer:
        intent = self.intent(action, weapon, *(target.id for target in targets))
        if reason := intents.obstacle(self.table, self.actor, intent):
            return Offer(title(self.table, intent), None, reason)
        note = f"{intent.weapon} {weapon_state(self.actor, intent.weapon)}".strip()
        if action == "aim" and weapon and weapon.range and weapon.range <= self.actor.aim:
            note = f"No gain: range is {weapon.range}"
        command = Declare if action in ROLLED else Act  # with no dice, it is done at once
        return Offer(title(self.table, intent), command(self.actor.id, intent), note)

    def every(self) -> list[Offer]:
        return [
            *self.attacks(self.enemies),
            *self.bursts(),
            *(self.offer(*job) for job in self.upkeep()),
            *(self.offer("aim", self.gun, foe) for foe in self.enemies if self.gun),
            *self.others(),
            Offer("Being Boring", self._boring(), "Fails without a roll"),
            *([self.offer("pass")] if self.table.fight else []),
        ]

    def attacks(self, targets: list[Sheet]) -> list[Offer]:
        ways: list[tuple[Action, Weapon | None]] = [("strike", self.blade)]
        if self.gun:
            ways.insert(0 if self.gun_first else 1, ("shoot", self.gun))
        return [self.offer(action, weapon, target) for target in targets for action, weapon in ways]

    def bursts(self) -> list[Offer]:
        if not (self.gun and self.gun.burst):
            return []
        offers = [self.offer("burst", self.gun, foe) for foe in self.enemies]
        if len(self.enemies) + len(self.allies) > 1:
            offers.append(Offer("Area burst", self._area(self.gun), "One roll, several targets"))
        return offers

    def upkeep(self) -> list[tuple[Action, Weapon]]:
        """The weapons that could be pulled free, or reloaded."""
        actor = self.actor
        stuck = [weapon for weapon in actor.weapons if actor.is_impaled(weapon)]
        low = [weapon for weapon in actor.weapons if actor.loaded(weapon) < (weapon.capacity or 0)]
        return [*(("pull", weapon) for weapon in stuck), *(("reload", weapon) for weapon in low)]

    def others(self) -> list[Offer]:
        offers = [self.offer("test")]
        if self.table.task:
            offers.append(self.offer("work"))
        if self.enemies or self.allies:
            offers.append(Offer("Opposed test", self._rivals()))
        if self.enemies and self.actor.weapons:
            offers.append(Offer("Weapon", self._weapons(), "Attack with another"))
        if self.allies:
            allies = Choices("Attack an ally", lambda: self.attacks(self.allies))
            offers.append(Offer("Attack an ally", allies))
        return offers

    def _rivals(self) -> Choices:
        rivals = [*self.enemies, *self.allies]
        start = place_of(self.now.targets, [(sheet.id,) for sheet in rivals])
        return Choices(
            "Opposed test", lambda: [self.offer("oppose", None, s) for s in rivals], start=start
        )

    def _weapons(self) -> Choices:
        def attack(weapon: Weapon | None) -> Offer:
            name, foe = weapon.name if weapon else "Bare hands", self.enemies[0]
            offer = self.offer(intents.attack_with(weapon, foe).action, weapon, foe)
            note = "" if offer.does else offer.note
            return Offer(name, offer.does, note, weapon_state(self.actor, name))

        weapons = (*self.actor.weapons, None)
        start = place_of(self.actor.weapon(self.now.weapon), weapons) if self.now.targets else 0
        return Choices("Weapon", lambda: list(map(attack, weapons)), self.actor.name, start)

    def _area(self, gun: Weapon) -> Several:
        enemies = tuple(foe.id for foe in self.enemies)
        return Several(
            title="Area burst",
            command=Declare(self.actor.id, self.intent("area", gun)),
            path=("intent", "targets"),
            among=(*enemies, *(ally.id for ally in self.allies)),
            chosen=self.now.targets if self.now.action == "area" else enemies,
            verb="Fire at",
            marks=("caught", "clear"),
            note="Who is caught?",
        )

    def _boring(self) -> Choices:
        ways = [
            Offer(label, BeBoring(self.actor.id, self.now.cost, catastrophic))
            for label, catastrophic in (("Failure", False), ("Catastrophic", True))
        ]
        return Choices("Being Boring", lambda: ways, self.actor.name)


def reactions(ctx: Context, now: Intent) -> list[Offer]:
    if now.cost == "reaction" and (broken := intents.interrupted(ctx.table)):
        return [Offer("No reaction", Declare(broken[0].id, modified(ctx, broken[1])))]
    return [
        Offer(
            f"React: {sheet.name}",
            Declare(sheet.id, Intent(cost="reaction")),
            "Costs the next action",
        )
        for sheet in intents.reactors(ctx.table, now)
    ]
