"""How the dice treated the players: each one's luck, and the best and worst rolls."""

from collections.abc import Iterator, Sequence
from math import copysign, sqrt
from typing import Self

from msgspec import Struct

from oddsbox.core.luck import Luck, PlayerLuck
from oddsbox.core.summary import Summary
from oddsbox.core.table import Sheet
from oddsbox.core.verdict import Verdict
from oddsbox.recap.story import Story

_SHOWN = 2
_MOMENTS = {"critical": 1, "disaster": -1}


class Throw(Struct, frozen=True):
    roll: Summary
    verdict: Verdict  # of the step that it began or answered
    sheet: Sheet | None

    @property
    def is_answer(self) -> bool:
        return self.roll.number != self.verdict.roll.number

    @property
    def merit(self) -> float:
        """Above 0 is good. Long odds count for more, and a critical or a disaster for most."""
        roll, moment = self.roll, None if self.is_answer else self.verdict.moment
        kept = [face for face in roll.faces if face.kept and face.sides > 2]
        heights = [(face.value - face.lowest) / (face.sides - 1) - 0.5 for face in kept]
        height = sum(heights) / sqrt(len(heights) or 1) / 1000  # it only settles ties
        if roll.success is None:
            return height
        surprise = roll.success - float(0.5 if roll.chance is None else roll.chance)
        surprise += copysign(height, surprise)
        harm = self.verdict.harm.wounds if self.verdict.harm and not self.is_answer else 0
        drama = _MOMENTS.get(moment.kind, 0) * moment.times if moment else 0
        return surprise * (1 + harm / (harm + 5)) + 2 * drama


class Player(Struct, frozen=True):
    name: str
    rolls: int
    luck: PlayerLuck  # over those of their rolls that had a chance

    @classmethod
    def of(cls, name: str, throws: Sequence[Throw]) -> Self:
        luck = Luck()
        for throw in throws:
            if throw.verdict.is_decided:
                luck = luck.add(throw.roll, 0)
        return cls(name, len(throws), luck.sheets.get(0, PlayerLuck()))

    @property
    def surplus(self) -> float:
        return self.luck.successes - self.luck.expected


class Fortunes:
    def __init__(self, story: Story) -> None:
        self._story = story
        throws = list(_throws(story))
        self.rolls = len(throws)
        self._throws = [t for t in throws if not (t.sheet and t.sheet.kind == "creature")]

    def players(self) -> list[Player]:
        """The characters who rolled, the luckiest first."""
        rolls: dict[int, list[Throw]] = {}
        for throw in self._throws:
            if throw.sheet:
                rolls.setdefault(throw.sheet.id, []).append(throw)
        players = (Player.of(self._story.cast[who].name, own) for who, own in rolls.items())
        return sorted(players, key=lambda player: -player.surplus)

    def whole_table(self) -> Player:
        return Player.of("Everyone", self._throws)

    def best(self) -> list[Throw]:
        return self._most(1)

    def worst(self) -> list[Throw]:
        return self._most(-1)

    def _most(self, sign: int) -> list[Throw]:
        """No step is told twice, as an attack and as its damage."""
        steps: dict[int, Throw] = {}
        for throw in sorted(self._throws, key=lambda throw: -sign * throw.merit):
            if sign * throw.merit > 0:
                steps.setdefault(throw.verdict.roll.number, throw)
        return list(steps.values())[:_SHOWN]


def _throws(story: Story) -> Iterator[Throw]:
    for beat in story.beats:
        # A step that falls on several targets has a verdict for each, all with the same roll.
        rolls = {r.number: (r, v) for v in reversed(beat.verdicts) for r in (v.roll, *v.answers)}
        for _, (roll, verdict) in sorted(rolls.items()):
            if roll.faces:
                sheet = beat.after.named(roll.who) or beat.before.named(roll.who)
                yield Throw(roll, verdict, sheet and story.cast.get(sheet.id))
