"""A handful of like dice, a modifier, and perhaps only the highest or the lowest kept."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

import msgspec
from msgspec.structs import asdict

from oddsbox.core import events, table
from oddsbox.core.dice import Dice
from oddsbox.core.game import Game
from oddsbox.core.summary import Face, OddsTable, Summary
from oddsbox.core.table import Change, Sheet
from oddsbox.core.verdict import Verdict
from oddsbox.values import Value, replace

COIN = 2
SIDES = (COIN, 4, 6, 8, 10, 12, 20, 100)
MOST_DICE = 20
MOST_MODIFIER = 99

Keep = Literal["all", "highest", "lowest"]


class Handful(Value, frozen=True, kw_only=True):
    count: int = 1
    sides: int = 20
    modifier: int = 0
    keep: Keep = "all"
    keep_count: int = 1

    @property
    def counting(self) -> int:
        return self.count if self.keep == "all" else min(self.keep_count, self.count)

    @property
    def dice(self) -> str:
        coins = "coin" if self.count == 1 else f"{self.count} coins"
        dice = coins if self.sides == COIN else f"{self.count}d{self.sides}"
        return dice + (f"{self.modifier:+}" if self.modifier else "")

    @property
    def keeping(self) -> str:
        return f"{self.keep} {self.counting}" if self.counting < self.count else ""

    @property
    def is_toss(self) -> bool:
        """One coin, which lands on a side rather than giving a total."""
        return self.sides == COIN and self.count == 1 and not self.modifier

    def __str__(self) -> str:
        return f"{self.dice} keep {self.keeping}" if self.keeping else self.dice

    def worth(self, face: int) -> int:
        """Coins count their heads, which is the face 1."""
        return int(face == 1) if self.sides == COIN else face

    def kept(self, faces: tuple[int, ...]) -> list[int]:
        """Which of the dice count, by position."""
        order = sorted(
            range(len(faces)), key=lambda i: self.worth(faces[i]), reverse=self.keep == "highest"
        )
        return order[: self.counting]


class Table(table.Table[Sheet], frozen=True, kw_only=True):
    handful: Handful = Handful()  # the last one thrown


class Roll(events.Roll, frozen=True, kw_only=True):
    action: Literal["throw"]
    count: int
    sides: int
    modifier: int
    keep: Keep
    keep_count: int
    total: int

    @property
    def handful(self) -> Handful:
        return msgspec.convert(self, Handful, from_attributes=True)


def roll(table: Table, dice: Dice, *, handful: Handful) -> Change:
    table, event = table.log_roll(dice, _throw(table.next_roll, handful, dice))
    return Change(replace(table, handful=handful), (event,), f"roll #{event.number}")


def _throw(number: int, handful: Handful, dice: Dice) -> Roll:
    faces = dice.throw(handful.sides, handful.count)
    total = sum(handful.worth(faces[i]) for i in handful.kept(faces)) + handful.modifier
    return Roll(
        number=number,
        who=None,
        action="throw",
        target=None,
        **asdict(handful),
        dice=faces,
        total=total,
        outcome=("heads" if total else "tails") if handful.is_toss else str(total),
        success=None,
        damage=0,
    )


class Tray(Game[Table, Sheet, Roll]):
    id = "tray"
    title = "Dice tray"
    table_type = Table
    sheet_type = Sheet
    roll_type = Roll

    def summarise(self, roll: Roll) -> Summary:
        kept = roll.handful.kept(roll.dice)
        return Summary(
            number=roll.number,
            who="",
            action=self.title,
            pool=str(roll.handful),
            faces=tuple(Face(roll.sides, face, n in kept) for n, face in enumerate(roll.dice)),
            outcome=roll.outcome,
            score=roll.outcome,
        )

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        handful, verdict = rolls[0].handful, Verdict.of(self.summarise(rolls[0]))
        caption = ", ".join(filter(None, (handful.dice, handful.keeping)))
        return (replace(verdict, subject=self.title, caption=caption),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        if roll.sides not in SIDES or not 1 <= roll.count <= MOST_DICE:
            raise ValueError(f"the tray has no {roll.handful}")
        return _throw(roll.number, roll.handful, dice)

    def odds(self, table: Table) -> tuple[OddsTable, ...]:
        rows = tuple(
            (
                f"d{sides}",
                Fraction(1, sides),
                Fraction(sides + 1, 2),
                Fraction((sides + 1) * (4 * sides - 1), 6 * sides),
                Fraction((sides + 1) * (2 * sides + 1), 6 * sides),
            )
            for sides in SIDES[1:]
        )
        columns = ("die", "each-face", "mean", "highest-of-2", "lowest-of-2")
        return (
            OddsTable("One die, and the mean when one of two is kept", columns, rows, columns[1:2]),
        )
