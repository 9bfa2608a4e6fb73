"""A sheet with its weapons, and what its owner may set out to do."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

import msgspec

from oddsbox.core import table
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.core.text import fold
from oddsbox.games.reverse_roll.rules import d100, stock
from oddsbox.games.reverse_roll.rules.d100 import (
    AVERAGE,
    CHARACTERISTICS,
    MOST_BOXES,
    MOST_ROUNDS,
    MOST_TN,
    MOST_WEAPONS,
    Packed,
    Terms,
)
from oddsbox.values import Value, Values, replace

Action = Literal[
    "test", "oppose", "work", "strike", "shoot", "burst", "area",  # these are rolled
    "aim", "reload", "pull", "pass", "end",
]  # fmt: skip
Cost = Literal["turn", "reaction", "free"]

TESTS = ("test", "oppose", "work")
SHOTS = ("shoot", "burst", "area")
ATTACKS = ("strike", *SHOTS)
ROLLED = (*TESTS, *ATTACKS)

MOST_PERCENTILE, MOST_STEPS, LONGEST_SKILL = 50, 4, 30
_MOST_SKILLS = 12
_WEAPON_NAME = Text(
    key="name",
    required=True,
    longest=table.LONGEST_NAME,
    suggestions=tuple(sorted((*stock.BLADES, *stock.GUNS))),
)
Characteristic = Annotated[int, Number(hint="Higher is better.", low=1, high=MOST_TN)]


class Modifiers(Packed, frozen=True, kw_only=True):
    tn: int = 0
    percentile: int = 0
    steps: int = 0

    @property
    def are_possible(self) -> bool:
        return (
            abs(self.tn) <= MOST_TN
            and abs(self.percentile) <= MOST_PERCENTILE
            and abs(self.steps) <= MOST_STEPS
        )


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

    @classmethod
    def of(cls, turn: table.Turn) -> Self:
        said = {"action": turn.action or "test", "targets": turn.targets}
        return msgspec.convert(turn.details | said, cls)

    def as_turn(self, who: int) -> table.Turn:
        return table.Turn(
            actor=who, roller=who, action=self.action, targets=self.targets, details=self.details
        )

    @property
    def unmodified(self) -> Self:
        return replace(self, modifiers=Modifiers(), their_modifiers=Modifiers())

    @property
    def details(self) -> Values:
        """What a turn saves of it, besides the action and the targets."""
        details: Values = msgspec.to_builtins(self.unmodified)
        return {key: value for key, value in details.items() if key not in ("action", "targets")}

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

    def following(self, renamed: Sequence[table.Renamed]) -> Self:
        """With its weapon and its skill under their new names."""
        names = {(entry.key, fold(entry.old)): entry.new for entry in renamed}
        weapon = names.get(("weapons", fold(self.weapon)), self.weapon)
        return replace(self, weapon=weapon, stat=names.get(("skills", fold(self.stat)), self.stat))


class Weapon(Value, frozen=True, kw_only=True):
    name: Annotated[str, _WEAPON_NAME]
    capacity: Annotated[int | None, Number(low=1, high=MOST_ROUNDS)] = None
    range: Annotated[int | None, Number(low=1, high=MOST_TN)] = None
    burst: Annotated[bool, Flag()] = False

    @property
    def shoots(self) -> bool:
        return bool(self.capacity or self.range or self.burst)

    def rounds_for(self, action: Action) -> int:
        if not self.capacity or action not in SHOTS:
            return 0
        return 1 if action == "shoot" else (self.capacity + 1) // 2


class Skill(Value, frozen=True, kw_only=True):
    name: Annotated[str, Text(longest=LONGEST_SKILL, suggestions=stock.SKILLS)]
    tn: Annotated[int, Number(label="TN", low=1, high=MOST_TN)] = d100.SKILL


class Fired(Value, frozen=True, kw_only=True):
    name: Annotated[str, _WEAPON_NAME]
    rounds: Annotated[int, Number(high=MOST_ROUNDS)]


class Sheet(table.Sheet, frozen=True, kw_only=True):
    aim: Characteristic = AVERAGE
    strike: Characteristic = AVERAGE
    build: Characteristic = AVERAGE
    guts: Characteristic = AVERAGE
    intuition: Characteristic = AVERAGE
    luck: Characteristic = AVERAGE
    primary: Annotated[
        tuple[str, ...],
        Many(
            hint="A roll on one of these may swap its digits.",
            each=Choice(key="characteristic", options=CHARACTERISTICS),
            most=len(CHARACTERISTICS),
        ),
    ] = ()
    skills: Annotated[
        tuple[Skill, ...],
        Many(
            hint=f"A higher TN is better. Left empty, it is {d100.SKILL}.",
            each=Group(key="skill"),
            most=_MOST_SKILLS,
        ),
    ] = ()
    sp: Annotated[
        int | None, Number(label="SP", hint="Wounds mark these first.", high=MOST_BOXES)
    ] = None
    hp: Annotated[
        int | None,
        Number(label="HP", hint="Wounds mark these once SP is gone.", low=1, high=MOST_BOXES),
    ] = None
    av: Annotated[
        int, Number(label="AV", hint="Armour. Lower is better, but 0 is none.", high=10)
    ] = 0
    weapons: Annotated[
        tuple[Weapon, ...],
        Many(
            hint="One with a capacity, a range or burst can shoot.",
            each=Group(key="weapon", presets=stock.GUNS),
            most=MOST_WEAPONS,
        ),
    ] = ()

    sp_lost: Annotated[int, Number(label="SP lost", high=MOST_BOXES, role="starting")] = 0
    hp_lost: Annotated[int, Number(label="HP lost", high=MOST_BOXES, role="starting")] = 0
    hours: Annotated[int, Number(high=23, role="starting")] = 0  # that have passed toward a day
    unrested: Annotated[bool, Flag(role="starting")] = False  # any of them was without rest
    # These two go by the weapon's name and stand apart from the list, which people edit.
    fired: Annotated[
        tuple[Fired, ...], Many(each=Group(key="fired"), most=MOST_WEAPONS, role="starting")
    ] = ()
    impaled: Annotated[
        tuple[str, ...], Many(each=_WEAPON_NAME, most=MOST_WEAPONS, role="starting")
    ] = ()
    aimed: int | None = None  # the target
    last_intent: Intent | None = msgspec.field(default=None, name="habit")
    """The last action, on which the next turn opens."""

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if fold(weapon.name) == fold(name)), None)

    def loaded(self, weapon: Weapon) -> int:
        return max(0, (weapon.capacity or 0) - self.spent(weapon))

    def spent(self, weapon: Weapon) -> int:
        return sum(entry.rounds for entry in self.fired if self.weapon(entry.name) == weapon)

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

    def with_renamed_weapons(self, renamed: Sequence[table.Renamed]) -> Self:
        """Each takes its rounds to its new name, and stays stuck."""
        names = {fold(entry.old): entry.new for entry in renamed if entry.key == "weapons"}
        taken = {fold(new) for new in names.values()} - names.keys()

        def now(name: str) -> str:
            return "" if fold(name) in taken else names.get(fold(name), name)

        fired = (replace(entry, name=now(entry.name)) for entry in self.fired if now(entry.name))
        return replace(
            self, fired=tuple(fired), impaled=tuple(filter(None, map(now, self.impaled)))
        )

    def without_lost_weapons(self) -> Self:
        """One that is gone is forgotten only when its owner acts: it may be a half-saved file."""
        fired = tuple(entry for entry in self.fired if self.weapon(entry.name))
        return replace(self, fired=fired, impaled=tuple(filter(self.weapon, self.impaled)))

    def entries_in_play(self) -> dict[str, list[str]]:
        used = (w for w in self.weapons if self.is_impaled(w) or self.loaded(w) < (w.capacity or 0))
        tested = fold(self.last_intent.tested) if self.last_intent else ""
        return {
            "weapons": [weapon.name for weapon in used],
            "skills": [skill.name for skill in self.skills if fold(skill.name) == tested],
        }

    @property
    def stats(self) -> tuple[str, ...]:
        """What it can test. The last is any skill that the sheet does not name."""
        return (*CHARACTERISTICS, *(skill.name for skill in self.skills), "skill")

    def rating(self, stat: str, bare: int = d100.SKILL) -> int:
        if stat in CHARACTERISTICS:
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
