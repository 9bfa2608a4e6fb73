"""The dice tray, as the rest of the box sees it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Field, Number, fields_of
from oddsbox.core.game import NAME, NOTES, Game
from oddsbox.core.summary import OddsTable, Row, Summary, Track
from oddsbox.core.table import KINDS, Kind
from oddsbox.core.text import fold
from oddsbox.core.verdict import Verdict
from oddsbox.errors import Mistake, Refused
from oddsbox.games.tray.rules.commands import Cross, Deal, Declare, Pass, StartFight, Throw
from oddsbox.games.tray.rules.forecast import forecast
from oddsbox.games.tray.rules.goal import Goal
from oddsbox.games.tray.rules.handful import SIDES
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.notation import parse
from oddsbox.games.tray.rules.playing import Fix
from oddsbox.games.tray.rules.rolls import Roll, replay
from oddsbox.games.tray.rules.sheet import MOST_BOXES, MOST_NUMBERS, Sheet, usual_sheet
from oddsbox.games.tray.rules.table import Table
from oddsbox.games.tray.rules.verdicts import TITLE, summarise, verdict
from oddsbox.values import Values, replace

_USUAL = 10  # for a new foe's track, and each of its numbers
_ROLL_FIELDS = tuple(replace(field, only="roll") for field in fields_of(NamedRoll)[1:])


class Tray(Game[Table, Sheet, Roll]):
    id = "tray"
    title = TITLE
    table_type = Table
    sheet_type = Sheet
    roll_type = Roll
    kinds: Mapping[Kind, str] = {kind: kind for kind in KINDS}
    commands = (Declare, Throw, StartFight, Pass, Deal, Cross, Fix)

    @cached_property
    def sheet_fields(self) -> tuple[Field, ...]:
        return *super().sheet_fields, *_ROLL_FIELDS

    def fields(self, kind: Kind) -> tuple[Field, ...]:
        return (NAME, *_ROLL_FIELDS, NOTES) if kind == "roll" else super().fields(kind)

    def sheet_mistakes(self, table: Table, sheet: Sheet) -> Iterator[Mistake]:
        return sheet.mistakes()

    def invent(self, dice: Dice) -> Values:
        return usual_sheet("HP", dice.pick(range(8, 17)), {"AC": dice.pick(range(11, 17))})

    def foe_questions(self, table: Table) -> dict[Number, int]:
        """By this table's names for them: a track for damage, and each number that is attacked."""
        track = next((sheet.tracks[0].name for sheet in table.people if sheet.tracks), "HP")
        rolls = (roll for s in table.party if s.kind != "creature" for roll in s.every_roll)
        numbers = {fold(roll.against): roll.against for roll in rolls if roll.against}
        asked = [Number(key="boxes", label=track, low=1, high=MOST_BOXES)]
        for name in list(numbers.values())[:MOST_NUMBERS] or ["AC"]:
            asked.append(Number(key=f"number {name}", label=name, low=1, high=99))
        return dict.fromkeys(asked, _USUAL)

    def new_foe(self, table: Table, answers: Values) -> Values:
        given = dict(answers)
        track, *numbers = ((f.label, given.pop(f.key, _USUAL)) for f in self.foe_questions(table))
        return usual_sheet(*track, dict(numbers)) | given

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return sheet.as_tracks

    def with_injuries(self, table: Table, sheet: Sheet, boxes: int) -> Sheet:
        """To hurt someone who is down is the referee's ruling that they die."""
        if not sheet.tracks:
            raise Refused(f"{sheet.name} has no track")
        return replace(sheet, dead=True) if boxes > 0 and sheet.is_down else sheet.damaged(boxes)

    def status(self, table: Table, sheet: Sheet) -> Values:
        if sheet.kind == "roll":
            return {"dice": sheet.dice}
        return self.condition(table, sheet) | {"down": sheet.is_down}

    def summarise(self, roll: Roll) -> Summary:
        return summarise(roll)

    def is_answer(self, roll: Roll) -> bool:
        return roll.follows is not None

    def restated(self, fix: Roll) -> Sequence[Roll]:
        return fix.restated

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        return (verdict(rolls),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        return replay(roll, dice)

    def odds(self, table: Table) -> tuple[OddsTable, ...]:
        if table.party:
            named = tuple(row for sheet in table.party for row in _rows(sheet))
            headings = ("roll", "dice", "mean", "outcome", "chance")
            return (OddsTable("Each roll", headings, named, ("chance",)),)
        rows = tuple(map(_one_die, SIDES[1:]))
        columns = ("die", "each-face", "mean", "highest-of-2", "lowest-of-2")
        title = "One die, and the mean when one of two is kept"
        return (OddsTable(title, columns, rows, ("each-face",)),)


def _one_die(sides: int) -> Row:
    ways = (parse(dice) for dice in (f"d{sides}", f"2d{sides}kh1", f"2d{sides}kl1"))
    return f"d{sides}", Fraction(1, sides), *(forecast(way, Goal()).mean for way in ways)


def _rows(sheet: Sheet) -> Iterator[Row]:
    for named in sheet.every_roll:
        odds = forecast(named.plan.expression, named.plan.goal)
        title = named.name if sheet.kind == "roll" else f"{sheet.name}: {named.name}"
        dice = f"{named.dice} (estimated)" if odds.trials else named.dice
        outcomes: list[Row] = [(band.name, chance) for band, chance in odds.bands.items()]
        yield from ((title, dice, odds.mean, *outcome) for outcome in outcomes or [("", "")])
