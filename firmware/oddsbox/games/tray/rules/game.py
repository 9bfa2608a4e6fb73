"""The dice tray, as the rest of the box sees it. Its sheets are named rolls."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict

from oddsbox.core import events, table
from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field
from oddsbox.core.game import NAME, NOTES, AnyGame, Command, Game
from oddsbox.core.summary import Face, OddsTable, Row, Summary
from oddsbox.core.table import Change, Kind
from oddsbox.core.verdict import Verdict
from oddsbox.errors import BadInput, Mistake
from oddsbox.games.tray.rules import forecast
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.handful import MOST_DICE, SIDES, Handful, Keep
from oddsbox.games.tray.rules.named import Goal, NamedRoll
from oddsbox.games.tray.rules.notation import LONGEST_IN_FULL, parse
from oddsbox.games.tray.rules.throwing import Thrown, picked_up, throw
from oddsbox.values import replace


class Table(table.Table[NamedRoll], frozen=True, kw_only=True):
    handful: Handful = Handful()  # the last one thrown
    last: tuple[int, int] | None = None  # the last named roll, and its bonuses


class Roll(events.Roll, frozen=True, kw_only=True):
    """A handful's has its parts, and a named roll's has its notation."""

    action: Literal["throw"]
    count: int | None = None
    sides: int | None = None
    modifier: int | None = None
    keep: Keep | None = None
    keep_count: int | None = None
    notation: str = ""
    goal: Goal = Goal()
    chance: Annotated[str, msgspec.Meta(pattern=r"^(\d+(/\d+)?)?$")] = ""
    """A fraction, where it had been worked out by the time of the throw."""
    total: int

    @property
    def handful(self) -> Handful | None:
        if self.notation:
            return None
        handful = msgspec.convert(self, Handful, from_attributes=True)
        if handful.sides not in SIDES or not 1 <= handful.count <= MOST_DICE:
            raise ValueError(f"the tray has no {handful}")
        return handful

    @property
    def expression(self) -> Sum:
        try:
            handful = self.handful
            return handful.expression if handful else parse(self.notation, LONGEST_IN_FULL)
        except BadInput as error:
            raise ValueError(f"its notation {error}") from None


_UNTHROWN = Roll(
    number=0,
    who=None,
    action="throw",
    target=None,
    dice=(),
    total=0,
    outcome="",
    success=None,
    damage=0,
)


class ThrowHandful(Command[Table], frozen=True):
    handful: Handful

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        return _logged(
            replace(table, handful=self.handful), dice, replace(_UNTHROWN, **asdict(self.handful))
        )


class ThrowNamed(Command[Table], frozen=True):
    who: int
    bonuses: int
    chance: Fraction | None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        named = table.acting(self.who)
        declared = replace(
            _UNTHROWN,
            who=named.name,
            notation=str(named.expression(self.bonuses)),
            goal=named.goal,
            chance="" if self.chance is None else str(self.chance),
        )
        return _logged(replace(table, last=(self.who, self.bonuses)), dice, declared)


def _logged(table: Table, dice: Dice, declared: Roll) -> Change:
    table, event = table.log_roll(dice, _throw(replace(declared, number=table.next_roll), dice))
    return Change(table, (event,), f"roll #{event.number}")


def _throw(declared: Roll, dice: Dice) -> Roll:
    thrown = throw(declared.expression, lambda faces: dice.throw(len(faces), 1, faces[0])[0])
    total, band, handful = thrown.total, declared.goal.band(thrown.total), declared.handful
    outcome = band.name if band else str(total)
    if handful and handful.is_toss:
        outcome = "heads" if total else "tails"
    return replace(
        declared,
        dice=tuple(face.value for face in thrown.faces),
        total=total,
        outcome=outcome,
        success=declared.goal.is_met(total),
    )


@lru_cache(maxsize=1000)  # a log has few kinds of roll, and many of each
def _chance(expression: Sum, goal: Goal) -> str:
    """Raises `ValueError` for a roll that the box would have given none."""
    if not goal.outcomes:
        raise ValueError("it has a chance, but no goal")
    try:
        return str(forecast.forecast(expression, goal).chance)
    except BadInput:
        raise ValueError("it has a chance, but is too large for exact odds") from None


def _as_thrown(roll: Roll) -> Thrown:
    faces = list(reversed(roll.dice))
    return throw(roll.expression, lambda _: faces.pop())


class Tray(Game[Table, NamedRoll, Roll]):
    id = "tray"
    title = "Dice tray"
    table_type = Table
    sheet_type = NamedRoll
    roll_type = Roll
    has_party = False
    kinds: Mapping[Kind, str] = {"character": "roll"}

    def fields(self, kind: Kind) -> tuple[Field, ...]:
        return NAME, *self.sheet_fields, NOTES

    def sheet_mistakes(self, table: Table, sheet: NamedRoll) -> Iterator[Mistake]:
        return sheet.mistakes()

    def status(self, table: Table, sheet: NamedRoll) -> dict[str, object]:
        return {"dice": sheet.dice}

    def summarise(self, roll: Roll) -> Summary:
        faces, handful = _as_thrown(roll).faces, roll.handful
        if handful:  # its coins show their sides, and not which of them count
            faces = tuple(Face(face.sides, face.value, face.kept) for face in faces)
        return Summary(
            number=roll.number,
            who=roll.who or "",
            action="" if roll.who else self.title,
            pool=roll.goal.with_dice(str(handful or roll.notation)),
            faces=faces,
            declared=() if handful else picked_up(roll.expression),
            outcome=roll.outcome,
            remarks=(f"total {roll.total}",) if roll.goal.outcomes else (),
            score=roll.outcome if handful else str(roll.total),
            success=roll.success,
            chance=Fraction(roll.chance) if roll.chance else None,
        )

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        handful, verdict = rolls[0].handful, Verdict.of(self.summarise(rolls[0]))
        if not handful:
            return (replace(verdict, caption=rolls[0].notation),)
        caption = ", ".join(filter(None, (handful.dice, handful.keeping)))
        return (replace(verdict, subject=self.title, caption=caption),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        chance = roll.chance and _chance(roll.expression, roll.goal)
        return _throw(replace(roll, chance=chance, target=None, damage=0), dice)

    def totals(self, notation: str) -> dict[int, Fraction]:
        return forecast.totals(parse(notation))

    def odds(self, table: Table) -> tuple[OddsTable, ...]:
        if table.party:
            named = tuple(row for each in table.party for row in _rows(each))
            return (
                OddsTable(
                    "Each roll", ("roll", "dice", "mean", "outcome", "chance"), named, ("chance",)
                ),
            )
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


def _rows(named: NamedRoll) -> list[Row]:
    try:
        expected = forecast.forecast(named.expression(0), named.goal)
    except BadInput:
        return [(named.name, named.dice, "", "too large for exact odds", "")]
    outcomes: list[Row] = [(band.name, chance) for band, chance in expected.bands.items()]
    return [(named.name, named.dice, expected.mean, *outcome) for outcome in outcomes or [("", "")]]
