"""A tray's table: whose turn it is, what they are set to throw, and at whom."""

from collections.abc import Sequence
from typing import Self

from oddsbox.core import table
from oddsbox.core.table import Renamed, S
from oddsbox.core.text import fold
from oddsbox.core.turns import FightingTable, Turns
from oddsbox.errors import Refused
from oddsbox.games.tray.rules.bonus import Plan
from oddsbox.games.tray.rules.handful import Handful
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.words import LARGEST_NUMBER
from oddsbox.values import Value, replace

MOST_TAPS = 99
_EARLIER_HANDFULS = 4


class Intent(Value, frozen=True, kw_only=True, array_like=True):
    """A named roll as it is about to be thrown."""

    who: int  # a person, or a roll that is anyone's
    bonuses: int = 0  # below 0, penalties
    roll: str = ""
    target: int | None = None
    needs: int | None = None  # in place of its usual goal
    modifier: int = 0


class Initiative(Turns, frozen=True, kw_only=True):
    """The highest score acts first. Whoever has thrown none comes after the rest."""

    scores: tuple[tuple[int, int], ...] = ()  # each with its sheet's id before it
    attackers: tuple[int, ...] = ()  # once for each attack of this round

    def in_order(self, fighters: Sequence[S]) -> list[S]:
        scores = dict(self.scores)
        return sorted(fighters, key=lambda s: (s.id not in scores, -scores.get(s.id, 0)))

    def next_up(self, fighters: Sequence[S]) -> S | None:
        return next((s for s in self.in_order(fighters) if s.id not in self.acted), None)

    def with_score(self, who: int, score: int) -> Self:
        return replace(self, scores=tuple((dict(self.scores) | {who: score}).items()))

    def after_attack(self, sheet: Sheet, each_turn: int) -> Self:
        made = replace(self, attackers=(*self.attackers, sheet.id))
        return made.after_turn(sheet) if made.attackers.count(sheet.id) >= each_turn else made

    def in_round(self, fighters: Sequence[table.Sheet]) -> Self:
        turns = super().in_round(fighters)
        return self if turns is self else replace(turns, attackers=())


class Dealt(Value, frozen=True, array_like=True):
    """The dice of one roll, which a fix may read again."""

    number: int
    kinds: str  # "2d20kh1"
    dice: tuple[int, ...]


class Fixable(Value, frozen=True, kw_only=True, array_like=True):
    """Enough of the last roll to take its effects back."""

    roll: Dealt
    damages: tuple[Dealt, ...] = ()  # all that it and its fixes have thrown
    crossed: int = 0
    felled: bool = False
    fight: Initiative | None = None
    last_attack: str = ""
    last_foe: int | None = None  # these three are as they were before it


class Table(FightingTable[Sheet], frozen=True, kw_only=True):
    fight: Initiative | None = None
    handful: Handful = Handful()  # the last one thrown
    earlier: tuple[Handful, ...] = ()  # a few others, the latest first
    last: Intent | None = None
    fixable: Fixable | None = None

    @property
    def anyones(self) -> list[Sheet]:
        return [sheet for sheet in self.party if sheet.kind == "roll"]

    @property
    def on_stage(self) -> list[Sheet]:
        """With those who are down."""
        people = self.by_sides(foes_first=False)
        return self.fight.in_order(people) if self.fight else people

    def by_sides(self, *, foes_first: bool) -> list[Sheet]:
        return [*self.foes, *self.characters] if foes_first else [*self.characters, *self.foes]

    @property
    def fighters(self) -> list[Sheet]:
        return [sheet for sheet in super().fighters if not sheet.is_down]

    @property
    def roller(self) -> Sheet | None:
        return super().roller or next(iter(self.anyones or self.foes), None)

    def opening(self) -> Intent | None:
        """The roll and the target that have been chosen, or else the roller's usual ones."""
        if not ((roller := self.roller) and (rolls := roller.every_roll)):
            return None
        turn = self.turn if self.chosen else None
        named = (turn and roller.roll(turn.action)) or roller.roll(roller.last_attack) or rolls[0]
        return self.aimed(roller, named, *(turn.targets if turn else ()))

    def aimed(self, roller: Sheet, named: NamedRoll, target: int | None = None) -> Intent:
        """An attack is at this target if it can be, or else the last one, or the first enemy."""
        if not named.is_attack:
            target = None
        elif target == roller.id or not self.in_play(target):
            enemies = [s.id for s in (self.foes if roller.kind == "roll" else self.enemies(roller))]
            target = roller.last_foe if roller.last_foe in enemies else next(iter(enemies), None)
        return Intent(who=roller.id, roll=named.name, target=target)

    @property
    def has_nobody_to_attack(self) -> bool:
        """Whether the usual attack has run out of enemies.

        One that was chosen may still be thrown at nobody, as may any whose enemies are on paper.
        """
        intent, turn = self.opening(), self.turn if self.chosen else None
        if not intent or intent.target or (turn and turn.roller and not turn.targets):
            return False
        enemy = "character" if self.sheets[intent.who].kind == "creature" else "creature"
        return self.roll_of(intent).is_attack and any(s.kind == enemy for s in self.every_sheet)

    def roll_of(self, intent: Intent) -> NamedRoll:
        """Raises `Refused` if there is no such roll, or it cannot have that target."""
        roller = self.acting(intent.who)
        if not (named := roller.roll(intent.roll)):
            raise Refused(f"{roller.name} has no such roll")
        if intent.target is not None:
            target = self.acting(intent.target)
            if target is roller or target.kind == "roll" or not named.is_attack:
                raise Refused("Choose another target")
        return named

    def targets(self, intent: Intent) -> list[Sheet]:
        """All that it could have, enemies first."""
        people = self.by_sides(foes_first=self.sheets[intent.who].kind != "creature")
        return [s for s in people if s.id != intent.who] if self.roll_of(intent).is_attack else []

    def plan(self, intent: Intent) -> Plan:
        """Raises `Refused` for what cannot be thrown."""
        named, needs = self.roll_of(intent), intent.needs
        if abs(intent.bonuses) > MOST_TAPS or abs(needs or 0) > LARGEST_NUMBER:
            raise Refused("That is the limit")
        if needs is None and named.against and intent.target:
            needs = self.sheets[intent.target].number(named.against)
        return named.plan.needing(needs).helped(intent.bonuses).plus(intent.modifier)

    def other_handfuls(self, handful: Handful) -> tuple[Handful, ...]:
        """Those thrown lately, the latest first."""
        thrown = (self.handful, *self.earlier) if self.permanent.rolls else ()
        return tuple(each for each in thrown if str(each) != str(handful))[:_EARLIER_HANDFULS]

    def with_fight(self, turns: Turns | None) -> Self:
        return replace(super().with_fight(turns), fixable=None)

    def without_fix_for(self, victim: int) -> Self:
        return replace(self, fixable=None) if self.last and self.last.target == victim else self

    def put_edited(self, sheet: Sheet, renamed: Sequence[Renamed]) -> Self:
        """What is crossed on a track follows it to a new name."""
        names = {fold(entry.old): entry.new for entry in renamed if entry.key == "tracks"}
        crossed = (replace(c, name=names.get(fold(c.name), c.name)) for c in sheet.crossed)
        edited = replace(sheet, crossed=tuple(crossed))
        return self.put(edited).without_fix_for(sheet.id)
