"""Throw 2d6, and add grit and any modifier. 10 is a triumph, 7 a success; a miss wounds."""

from fractions import Fraction
from itertools import product
from typing import Annotated

from msgspec import Meta

from oddsbox import gamekit
from oddsbox.gamekit import (
    AnyGame,
    Change,
    Command,
    Dice,
    Face,
    Game,
    Number,
    PlayersCommand,
    Refused,
    Summary,
    Track,
    Value,
    replace,
)

BOXES = 4


class Sheet(gamekit.Sheet, frozen=True, kw_only=True):
    grit: Annotated[int, Number(high=3)] = 0
    injuries: Annotated[int, Number(high=BOXES, role="starting")] = 0


class Roll(gamekit.Roll, frozen=True, kw_only=True):
    who: str
    bonus: int  # every input of the rule is recorded, so that `verify` can check the outcome


class LastRoll(Value, frozen=True):
    number: int
    dice: tuple[int, ...]
    modifier: int
    roller: Sheet  # as they were before it, for `Fix roll` to go back to


class Table(gamekit.Table[Sheet], frozen=True, kw_only=True):
    last: LastRoll | None = None

    def without_fix_for(self, victim: int) -> "Table":
        return replace(self, last=None) if self.last and self.last.roller.id == victim else self


def chance(bonus: int) -> Fraction:
    return Fraction(sum(a + b + bonus >= 7 for a, b in product(range(1, 7), repeat=2)), 36)


def judge(number: int, who: str, bonus: int, dice: tuple[int, ...]) -> Roll:
    total = sum(dice) + bonus
    return Roll(
        number=number,
        who=who,
        target=None,
        bonus=bonus,
        dice=dice,
        outcome="triumph" if total >= 10 else "success" if total >= 7 else "miss",
        success=total >= 7,
        damage=0 if total >= 7 else 1,
    )


class Throw(PlayersCommand[Table], frozen=True):
    modifier: Annotated[int, Meta(ge=-3, le=3)]

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, made = _resolve(table, self.who, self.modifier, table.next_roll, dice.throw(6, 2))
        table, made = table.log_roll(dice, made)
        return Change(table, (made,), f"roll #{made.number}")


class Fix(Command[Table], frozen=True):
    """Give the last dice to someone else."""

    who: int

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if (last := table.last) is None:
            raise Refused("No roll to fix")
        was = last.roller
        table = table.put(replace(table.sheets[was.id], injuries=was.injuries, dead=was.dead))
        table, made = _resolve(table, self.who, last.modifier, last.number, last.dice)
        return Change(table, (replace(made, type="fix"),), f"fix #{made.number}")


def _resolve(
    table: Table, who: int, modifier: int, number: int, dice: tuple[int, ...]
) -> tuple[Table, Roll]:
    roller = table.acting(who)
    made = judge(number, roller.name, roller.grit + modifier, dice)
    table = table.put(TwoDice().with_injuries(table, roller, made.damage))
    return replace(table, last=LastRoll(number, dice, modifier, roller)), made


class TwoDice(Game[Table, Sheet, Roll]):
    id = "two-dice"
    title = "Two Dice"
    table_type, sheet_type, roll_type = Table, Sheet, Roll
    foe_field = "grit"
    commands = (Throw, Fix)

    def summarise(self, roll: Roll) -> Summary:
        return Summary(
            number=roll.number,
            who=roll.who,
            action="acts",
            pool=f"2d6{roll.bonus:+}",
            faces=tuple(Face(6, face) for face in roll.dice),
            outcome=roll.outcome,
            score=str(sum(roll.dice) + roll.bonus),
            success=roll.success,
            chance=chance(roll.bonus),
            effect=f"{roll.who} takes 1" if roll.damage else "",
        )

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        return judge(roll.number, roll.who, roll.bonus, dice.throw(6, 2))

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return (Track("", sheet.injuries, BOXES),)

    def with_injuries(self, table: Table, sheet: Sheet, boxes: int) -> Sheet:
        injuries = sheet.injuries + boxes
        return replace(sheet, injuries=max(0, min(injuries, BOXES)), dead=injuries > BOXES)
