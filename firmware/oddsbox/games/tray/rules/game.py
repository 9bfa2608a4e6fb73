"""The dice tray, as the rest of the box sees it. Its sheets are named rolls."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import asdict

from oddsbox.core import table
from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field
from oddsbox.core.game import NAME, NOTES, AnyGame, Command, Game
from oddsbox.core.summary import OddsTable, Row, Summary
from oddsbox.core.table import Change, Kind
from oddsbox.core.verdict import Verdict
from oddsbox.errors import Mistake
from oddsbox.games.tray.rules import rolls as records
from oddsbox.games.tray.rules.forecast import forecast
from oddsbox.games.tray.rules.handful import SIDES, Handful
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.rolls import UNTHROWN, Roll
from oddsbox.values import Values, replace


class Table(table.Table[NamedRoll], frozen=True, kw_only=True):
    handful: Handful = Handful()  # the last one thrown
    last: tuple[int, int] | None = None  # the last named roll, and its bonuses


class ThrowHandful(Command[Table], frozen=True):
    handful: Handful

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        declared = replace(UNTHROWN, **asdict(self.handful))
        return _logged(replace(table, handful=self.handful), dice, declared)


class ThrowNamed(Command[Table], frozen=True):
    who: int
    bonuses: int
    chance: Fraction | None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        named = table.acting(self.who)
        plan = named.plan.helped(self.bonuses)
        declared = replace(
            UNTHROWN,
            who=named.name,
            notation=str(plan.expression),
            goal=plan.goal,
            chance="" if self.chance is None else str(self.chance),
        )
        table = replace(table, last=(self.who, self.bonuses))
        return _logged(table, dice, *[declared] * (named.repeat or 1))


def _logged(table: Table, dice: Dice, *declared: Roll) -> Change:
    events = list[Roll]()
    for each in declared:
        numbered = replace(
            each, number=table.next_roll, follows=events[0].number if events else None
        )
        table, event = table.log_roll(dice, records.judge(numbered, dice))
        events.append(event)
    return Change(table, tuple(events), f"roll #{events[0].number}")


class Tray(Game[Table, NamedRoll, Roll]):
    id = "tray"
    title = records.TITLE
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

    def read_roll(self, record: Values) -> Roll:
        return records.with_meanings(super().read_roll(record))

    def summarise(self, roll: Roll) -> Summary:
        return records.summarise(roll)

    def is_answer(self, roll: Roll) -> bool:
        return roll.follows is not None

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        return (records.verdict(rolls),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        return records.replay(roll, dice)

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
    expected = forecast(named.plan.expression, named.plan.goal)
    dice = f"{named.dice} (estimated)" if expected.trials else named.dice
    outcomes: list[Row] = [(band.name, chance) for band, chance in expected.bands.items()]
    return [(named.name, dice, expected.mean, *outcome) for outcome in outcomes or [("", "")]]
