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
        self.enemies = sorted(
            table.enemies(actor),
            key=lambda foe: (foe.id not in now.targets, foe.id not in last_intent.targets),
        )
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
        no_gain = action == "aim" and self._why_aiming_is_no_gain(weapon, targets[0])
        command = Declare if action in ROLLED else Act  # with no dice, it is done at once
        offer = Offer(title(self.table, intent), command(self.actor.id, intent), note)
        return replace(offer, note=f"No gain: {no_gain}", value="no gain") if no_gain else offer

    def _why_aiming_is_no_gain(self, gun: Weapon | None, target: Sheet) -> str:
        if gun and gun.range and gun.range <= self.actor.aim:
            return f"range is {gun.range}"
        return "already aimed" if self.actor.aimed == target.id else ""

    def every(self) -> list[Offer]:
        """For a page, which folds away what the panel does."""
        elsewhere = [offer for foe in self.enemies[1:] for offer in self.at([foe])]
        return [
            *self.in_brief(*_folded("Other target", elsewhere)),
            *_folded("Other action", self.seldom()),
        ]

    def in_brief(self, *more: Offer) -> list[Offer]:
        """However many foes there are, only the likeliest has an entry for each action."""
        return [*self.at(self.enemies[:1]), *more, *self._usual()]

    def at(self, foes: list[Sheet]) -> list[Offer]:
        """Each thing that can be done to one foe."""
        aims = [self.offer("aim", self.gun, foe) for foe in foes if self.gun]
        return [*self.attacks(foes), *self.bursts(foes), *aims]

    def _usual(self) -> list[Offer]:
        return [
            *self.area_burst(),
            *(self.offer(*job) for job in self.upkeep()),
            *self.tests(),
            *([self.offer("pass")] if self.table.fight else []),
        ]

    def seldom(self) -> list[Offer]:
        return [*self.others(), Offer("Being Boring", self._boring(), "Fails without a roll")]

    def attacks(self, targets: list[Sheet]) -> list[Offer]:
        ways: list[tuple[Action, Weapon | None]] = [("strike", self.blade)]
        if self.gun:
            ways.insert(0 if self.gun_first else 1, ("shoot", self.gun))
        return [self.offer(action, weapon, target) for target in targets for action, weapon in ways]

    def bursts(self, foes: list[Sheet]) -> list[Offer]:
        return [self.offer("burst", self.gun, foe) for foe in foes if self.gun and self.gun.burst]

    def area_burst(self) -> list[Offer]:
        if self.gun and self.gun.burst and len(self.enemies) + len(self.allies) > 1:
            return [Offer("Area burst", self._area(self.gun), "One roll, several targets")]
        return []

    def upkeep(self) -> list[tuple[Action, Weapon]]:
        """The weapons that could be pulled free, or reloaded."""
        actor = self.actor
        stuck = [weapon for weapon in actor.weapons if actor.is_impaled(weapon)]
        low = [weapon for weapon in actor.weapons if actor.loaded(weapon) < (weapon.capacity or 0)]
        return [*(("pull", weapon) for weapon in stuck), *(("reload", weapon) for weapon in low)]

    def tests(self) -> list[Offer]:
        return [self.offer("test"), *([self.offer("work")] if self.table.task else [])]

    def others(self) -> list[Offer]:
        offers = []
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
            labels=("caught", "clear"),
            note="Who is caught?",
        )

    def _boring(self) -> Choices:
        ways = [
            Offer(label, BeBoring(self.actor.id, self.now.cost, catastrophic))
            for label, catastrophic in (("Failure", False), ("Catastrophic", True))
        ]
        return Choices("Being Boring", lambda: ways, self.actor.name)


def _folded(label: str, offers: list[Offer]) -> list[Offer]:
    return [Offer(label, Choices(label, lambda: offers))] if len(offers) > 1 else offers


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
