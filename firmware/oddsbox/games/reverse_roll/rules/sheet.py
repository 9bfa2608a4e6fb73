"""A sheet with its weapons, and what its owner may set out to do."""

from collections import Counter
from typing import Literal, Self

import msgspec

from oddsbox.core import table
from oddsbox.core.text import fold
from oddsbox.games.reverse_roll.rules import d100, stock
from oddsbox.games.reverse_roll.rules.d100 import AVERAGE, Packed, Terms
from oddsbox.values import Value, replace

Action = Literal[
    "test", "oppose", "work", "strike", "shoot", "burst", "area",  # these are rolled
    "aim", "reload", "pull", "pass", "end",
]  # fmt: skip
Cost = Literal["turn", "reaction", "free"]

TESTS = ("test", "oppose", "work")
SHOTS = ("shoot", "burst", "area")
ATTACKS = ("strike", *SHOTS)
ROLLED = (*TESTS, *ATTACKS)


class Modifiers(Packed, frozen=True, kw_only=True):
    tn: int = 0
    percentile: int = 0
    steps: int = 0


class Intent(Value, frozen=True, kw_only=True):
    """What has been declared."""

    action: Action = "test"
    stat: str = "aim"  # a characteristic, a skill's name, "skill", or "number" for the bare TN
    bare: int = d100.SKILL
    weapon: str = ""
    targets: tuple[int, ...] = ()
    modifiers: Modifiers = Modifiers()
    their_stat: str = ""  # what an opponent resists with, where that is not the same
    their_modifiers: Modifiers = Modifiers()
    cost: Cost = "turn"

    @property
    def tested(self) -> str:
        if self.action == "strike":
            return "strike"
        return "aim" if self.action in SHOTS else self.stat

    @property
    def resistance(self) -> "Intent":
        """The opponent's side of an opposed test."""
        stat = self.their_stat or self.stat
        return Intent(stat=stat, bare=self.bare, modifiers=self.their_modifiers)

    def with_weapon_renamed(self, old: str, new: str) -> Self:
        return replace(self, weapon=new) if fold(self.weapon) == fold(old) else self

    def with_skill_renamed(self, old: str, new: str) -> Self:
        return replace(self, stat=new) if self.stat == old else self


class Weapon(Value, frozen=True, kw_only=True):
    name: str
    capacity: int | None = None
    range: int | None = None
    burst: bool = False

    @property
    def shoots(self) -> bool:
        return bool(self.capacity or self.range or self.burst)

    def rounds_for(self, action: Action) -> int:
        if not self.capacity or action not in SHOTS:
            return 0
        return 1 if action == "shoot" else (self.capacity + 1) // 2

    def could_be_renamed_to(self, other: "Weapon") -> bool:
        """Only the name may differ. A knife that gives way to a club is a swap, not a rename."""
        is_swap = fold(self.name) in stock.BLADES and fold(other.name) in stock.BLADES
        return replace(self, name=other.name) == other and not is_swap


class Skill(Value, frozen=True, kw_only=True):
    name: str
    tn: int = d100.SKILL


class Fired(Value, frozen=True, kw_only=True):
    name: str
    rounds: int


class Sheet(table.Sheet, frozen=True, kw_only=True):
    aim: int = AVERAGE
    strike: int = AVERAGE
    build: int = AVERAGE
    guts: int = AVERAGE
    intuition: int = AVERAGE
    luck: int = AVERAGE
    primary: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    sp: int | None = None
    hp: int | None = None
    av: int = 0
    weapons: tuple[Weapon, ...] = ()

    sp_lost: int = 0
    hp_lost: int = 0
    hours: int = 0  # that have passed toward a whole day
    unrested: bool = False  # whether any of them was without rest
    # These two go by the weapon's name and stand apart from the list, so that no edit resets them.
    fired: tuple[Fired, ...] = ()
    impaled: tuple[str, ...] = ()
    aimed: int | None = None  # the target
    last_intent: Intent | None = msgspec.field(default=None, name="habit")
    """The last action, on which the next turn opens."""

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if fold(weapon.name) == fold(name)), None)

    def loaded(self, weapon: Weapon) -> int:
        spent = sum(entry.rounds for entry in self.fired if self.weapon(entry.name) == weapon)
        return max(0, (weapon.capacity or 0) - spent)

    def with_loaded(self, weapon: Weapon, rounds: int) -> Self:
        others = [entry for entry in self.fired if self.weapon(entry.name) not in (None, weapon)]
        spent = (weapon.capacity or 0) - rounds
        fired = (Fired(name=weapon.name, rounds=spent),) if spent > 0 else ()
        return replace(self, fired=(*others, *fired))

    def is_impaled(self, weapon: Weapon) -> bool:
        return any(self.weapon(name) == weapon for name in self.impaled)

    def with_impaled(self, weapon: Weapon, *, stuck: bool) -> Self:
        others = [name for name in self.impaled if self.weapon(name) not in (None, weapon)]
        return replace(self, impaled=(*others, weapon.name) if stuck else tuple(others))

    def weapons_renamed_in(self, edited: "Sheet") -> list[tuple[Weapon, Weapon]]:
        """Each weapon that the edit has renamed, before and after. Any doubt makes it a new one."""
        gone = [weapon for weapon in self.weapons if not edited.weapon(weapon.name)]
        added = [weapon for weapon in edited.weapons if not self.weapon(weapon.name)]
        pairs = [(old, new) for old in gone for new in added if old.could_be_renamed_to(new)]
        mentions = Counter(weapon for pair in pairs for weapon in pair)
        return [(old, new) for old, new in pairs if mentions[old] == mentions[new] == 1]

    def skill_renamed_in(self, edited: "Sheet") -> tuple[str, str] | None:
        """The names before and after, if just one skill has given way to one of the same TN."""
        gone = [skill for skill in self.skills if skill.name not in edited.stats]
        added = [skill for skill in edited.skills if skill.name not in self.stats]
        match gone, added:
            case [old], [new] if old.tn == new.tn:
                return old.name, new.name
        return None

    @property
    def stats(self) -> tuple[str, ...]:
        """What it can test. The last is any skill that the sheet does not name."""
        return (*d100.CHARACTERISTICS, *(skill.name for skill in self.skills), "skill")

    def rating(self, stat: str, bare: int = d100.SKILL) -> int:
        if stat in d100.CHARACTERISTICS:
            return int(getattr(self, stat))
        named = (skill.tn for skill in self.skills if fold(skill.name) == fold(stat))
        return bare if stat == "number" else next(named, d100.SKILL)

    def has_aimed(self, intent: Intent) -> bool:
        return intent.action in SHOTS and intent.targets == (self.aimed,)

    def effective(self, intent: Intent) -> int:
        """The TN before conditions."""
        rating = self.rating(intent.tested, intent.bare)
        if self.has_aimed(intent):
            rating += 1
        weapon = self.weapon(intent.weapon) if intent.action in SHOTS else None
        return min(rating, weapon.range) if weapon and weapon.range else rating

    def terms(self, intent: Intent) -> Terms:
        return Terms(
            tn=d100.clamped_tn(self.effective(intent) + intent.modifiers.tn),
            may_flip=intent.tested in self.primary,
            modifier=intent.modifiers.percentile,
            steps=intent.modifiers.steps,
        )
