"""Reverse Roll, as the rest of the box sees it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from oddsbox.core.dice import Dice
from oddsbox.core.game import Game
from oddsbox.core.summary import OddsTable, Row, Summary, Track
from oddsbox.core.text import repeated
from oddsbox.core.verdict import Verdict
from oddsbox.errors import Mistake
from oddsbox.games.reverse_roll.rules import commands as play
from oddsbox.games.reverse_roll.rules import (
    d100,
    fixes,
    odds,
    referee,
    stock,
    throws,
    verdicts,
    words,
)
from oddsbox.games.reverse_roll.rules.d100 import (
    CHARACTERISTICS,
    MOST_TN,
    House,
    Terms,
)
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.throws import Armour, Roll, Test
from oddsbox.values import Values

_TNS = range(1, MOST_TN + 1)


class ReverseRoll(Game[Table, Sheet, Roll]):
    id = "reverse-roll"
    title = "Reverse Roll"
    table_type = Table
    sheet_type = Sheet
    foe_field = "build"
    commands = (
        *(play.Declare, play.Act, play.BeBoring),
        *(play.Parry, play.TakeIt, play.TryLuck, play.Rule, play.ModifyAnswer),
        *(referee.Hurt, referee.Heal, referee.HealEveryone, referee.Rest),
        *(referee.SetTask, referee.Impale, referee.ChangeSides),
        *(fixes.Fix, fixes.ChangeTn, fixes.ToggleFlip),
    )

    def read_roll(self, record: Values) -> Roll:
        if record["action"] in ("armour", "take"):
            return msgspec.convert(record, Armour)
        return msgspec.convert(record, Test)

    def summarise(self, roll: Roll) -> Summary:
        return words.summarise(roll)

    def restated(self, fix: Roll) -> Sequence[Roll]:
        if not isinstance(fix, Test):
            return ()
        # Armour that was thrown under 0.1.0 has no number of its own to be checked by.
        numbers = {test.number for test in fix.restated}
        return [*fix.restated, *(r for r in fix.restated_armour if r.number not in numbers)]

    def is_answer(self, roll: Roll) -> bool:
        return verdicts.is_answer(roll)

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        return verdicts.verdicts(rolls)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        return throws.replay(roll, dice)

    def odds(self, table: Table) -> tuple[OddsTable, ...]:
        armour: tuple[Row, ...] = tuple((str(av), odds.armour(av)) for av in _TNS)
        return (
            _tests("A plain test, and a blow's mean wounds", table.house, may_flip=False),
            _tests("On a primary characteristic, with flipping", table.house, may_flip=True),
            _contests(),
            OddsTable("Armour steps a blow down", ("AV", "holds"), armour, ("holds",)),
        )

    def house_mistakes(self, table: Table) -> Iterator[Mistake]:
        return (mistake.under("results") for mistake in _result_table_mistakes(table.house))

    def sheet_mistakes(self, table: Table, sheet: Sheet) -> Iterator[Mistake]:
        stats = (*CHARACTERISTICS, "skill", "number")
        for place, name in repeated((skill.name for skill in sheet.skills), stats).items():
            yield Mistake(("skills", place, "name"), f'is "{name}", which is taken; rename it')
        for place, name in repeated(weapon.name for weapon in sheet.weapons).items():
            yield Mistake(("weapons", place, "name"), f'is "{name}", which is taken; rename it')

    def invent(self, dice: Dice) -> Values:
        primary, gun = dice.pick(CHARACTERISTICS), dice.pick(tuple(stock.GUNS))
        values: Values = {
            key: dice.pick(range(5, 9) if key == primary else range(4, 8))
            for key in CHARACTERISTICS
        }
        weapons = [{"name": gun, **stock.GUNS[gun]}, {"name": dice.pick(stock.BLADES)}]
        return values | {"primary": [primary], "av": dice.pick((0, 0, 7, 8, 9)), "weapons": weapons}

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return table.tracks(sheet)

    def wound_tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return table.tracks(sheet)

    def condition(self, table: Table, sheet: Sheet) -> Values:
        return table.condition(sheet)

    def status(self, table: Table, sheet: Sheet) -> Values:
        return {
            "sp": table.sp(sheet),
            "sp_max": table.most_sp(sheet),
            "hp": table.hp(sheet),
            "hp_max": table.most_hp(sheet),
        }

    def fallback(self, table: Table, sheet: Sheet, key: str) -> int | None:
        return {"sp": table.most_sp(sheet), "hp": table.most_hp(sheet)}.get(key)


def _tests(title: str, house: House, *, may_flip: bool) -> OddsTable:
    names = ("catastrophic", "failure", *house.bands)
    rows: list[Row] = []
    for terms in (Terms(tn=tn, may_flip=may_flip) for tn in _TNS):
        outcomes = odds.outcomes(terms, house)
        chances = [outcomes[name] for name in names]
        rows.append((str(terms.tn), odds.success(terms), *chances, odds.mean_wounds(terms, house)))
    columns = ("TN", "success", *names, "mean-wounds")
    return OddsTable(title, columns, tuple(rows), columns[1:-1])


def _contests() -> OddsTable:
    columns = ("TN", *(f"vs {tn}" for tn in _TNS))
    rows: tuple[Row, ...] = tuple(
        (str(tn), *(odds.win(Terms(tn=tn), Terms(tn=theirs)) for theirs in _TNS)) for tn in _TNS
    )
    return OddsTable("Winning an opposed test, with no flipping", columns, rows, columns[1:])


def _result_table_mistakes(house: House) -> Iterator[Mistake]:
    names = (level.name for level in house.results)
    for place, name in repeated(names, (*d100.NO_LEVEL, "success")).items():
        yield Mistake((place, "name"), f'is "{name}", which is taken; choose another')
    rows = zip(house.results, house.harm, strict=True)
    for place, ((low, fewer), (high, more)) in enumerate(pairwise(rows), 1):
        if high.up_to <= low.up_to:
            yield Mistake(
                (place, "up_to"),
                f'is {high.up_to}, out of order after {low.up_to} for "{low.name}"; '
                "list the levels from worst to best",
            )
        if more < fewer:
            yield Mistake(
                (place, "wounds"),
                f'is {more}, which is fewer wounds than "{low.name}" before it; '
                f"give it {fewer} or more",
            )
    if (top := max(house.bands.values(), default=0)) < 100:
        yield Mistake(
            (), f"has a gap, as {top + 1} to 100 have no level; end with one whose up_to is 100"
        )
