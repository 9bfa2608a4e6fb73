"""Sheets, their injury tracks, and what a table remembers between rolls."""

from typing import Self

from oddsbox.core import table
from oddsbox.games.beat_the_odds.rules.ladder import Action, House, Pool
from oddsbox.values import Value, replace


class Prop(Value, frozen=True, kw_only=True):
    name: str
    role: str = ""


class Sheet(table.Sheet, frozen=True, kw_only=True):
    concept: str = ""
    body: str = ""
    mind: str = ""
    edge: str = ""
    flaw: str = ""
    props: tuple[Prop, ...] = ()
    goal: str = ""
    description: str = ""
    action_points: int = 0
    boxes: int | None = None
    penalties: tuple[int, ...] = ()
    injuries: int = 0
    last_foe: int | None = None


class Intent(Value, frozen=True, kw_only=True, array_like=True):
    """What the table has declared for the next roll."""

    action: Action = "act"
    target: int | None = None  # the creature attacked, or the attacker defended against
    bonus: int = 0
    penalty: int = 0
    points: int = 0


class LastRoll(Value, frozen=True, kw_only=True, array_like=True):
    """Enough of the last roll to take its effects back and deal them again.

    Every roll's patch holds two of these, so it and its parts are stored without field names.
    """

    number: int
    who: int
    intent: Intent
    pool: Pool  # as thrown, whatever was fixed since
    dice: tuple[int, ...]
    victim: int | None = None
    crossed: int = 0
    killed: bool = False


class Table(table.Table[Sheet], frozen=True, kw_only=True):
    house: House = House()
    last: LastRoll | None = None

    def without_fix_for(self, victim: int) -> Self:
        return replace(self, last=None) if self.last and self.last.victim == victim else self

    def boxes(self, sheet: Sheet) -> int:
        usual = self.house.boxes if sheet.kind == "character" else self.house.creature_boxes
        return sheet.boxes or usual

    def crossed(self, sheet: Sheet) -> int:
        """Injuries beyond a track that an edit has shortened are remembered, but do not count."""
        return min(sheet.injuries, self.boxes(sheet))

    def next_injury_kills(self, sheet: Sheet) -> bool:
        return not sheet.dead and sheet.injuries >= self.boxes(sheet)

    def injury_dice(self, sheet: Sheet) -> int:
        crossed, boxes = self.crossed(sheet), self.boxes(sheet)
        if crossed and sheet.penalties:
            return sheet.penalties[min(crossed, len(sheet.penalties)) - 1]
        return 2 if crossed == boxes else 1 if crossed * 2 >= boxes else 0

    def injured(self, sheet: Sheet, boxes: int) -> Sheet:
        """A blow that fills the track loses its excess; only the next one kills."""
        if self.next_injury_kills(sheet):
            return replace(sheet, dead=True)
        return replace(sheet, injuries=min(sheet.injuries + boxes, self.boxes(sheet)))

    def pool(self, roller: Sheet, intent: Intent) -> Pool:
        attacker = self.in_play(intent.target) if intent.action == "defend" else None
        return Pool(
            bonus=intent.bonus,
            penalty=intent.penalty,
            action_points=intent.points,
            injury_dice=self.injury_dice(roller),
            attacker_injury_dice=self.injury_dice(attacker) if attacker else 0,
        )
