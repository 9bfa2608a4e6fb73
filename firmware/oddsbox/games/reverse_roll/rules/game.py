"""Reverse Roll, as the rest of the box sees it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.core.game import Game
from oddsbox.core.summary import OddsTable, Row, Summary, Track
from oddsbox.core.table import LONGEST_NAME
from oddsbox.core.text import fold, repeated
from oddsbox.core.verdict import Verdict
from oddsbox.games.reverse_roll.rules import d100, odds, stock, throws, verdicts, words
from oddsbox.games.reverse_roll.rules.d100 import (
    CHARACTERISTICS,
    MOST_BOXES,
    MOST_ROUNDS,
    MOST_TN,
    MOST_WEAPONS,
    House,
    Terms,
)
from oddsbox.games.reverse_roll.rules.sheet import Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.throws import Armour, Roll, Test
from oddsbox.values import Values

_WEAPON_NAME = Text(
    key="name",
    required=True,
    longest=LONGEST_NAME,
    suggestions=tuple(sorted((*stock.BLADES, *stock.GUNS))),
)
_WEAPON = Group(
    key="weapon",
    parts=(
        _WEAPON_NAME,
        Number(key="capacity", low=1, high=MOST_ROUNDS),
        Number(key="range", low=1, high=MOST_TN),
        Flag(key="burst"),
    ),
    presets={name: dict(parts) for name, parts in stock.GUNS.items()},
)
_MOST_SKILLS = 12
_SKILL = Group(
    key="skill",
    parts=(
        Text(key="name", required=True, longest=30, suggestions=stock.SKILLS),
        Number(key="tn", label="TN", low=1, high=MOST_TN),
    ),
)
_FIRED = Group(
    key="fired", parts=(_WEAPON_NAME, Number(key="rounds", high=MOST_ROUNDS, required=True))
)
_LEVEL = Group(
    key="level",
    parts=(
        Text(key="name", required=True, longest=14),
        Number(key="up_to", low=1, high=100, required=True),
        Number(key="wounds", high=MOST_BOXES),
    ),
)
_TRACKS = (
    Number(key="sp", label="SP", hint="Wounds mark these first.", high=MOST_BOXES),
    Number(key="hp", label="HP", hint="Wounds mark these once SP is gone.", low=1, high=MOST_BOXES),
)
_TNS = range(1, MOST_TN + 1)


class ReverseRoll(Game[Table, Sheet, Roll]):
    id = "reverse-roll"
    title = "Reverse Roll"
    table_type = Table
    sheet_type = Sheet
    foe_field = "build"
    house_fields = (
        Many(key="results", label="Result Table", each=_LEVEL, most=d100.MOST_LEVELS),
        *_TRACKS,
    )
    sheet_fields = (
        *(
            Number(key=key, hint="Higher is better.", low=1, high=MOST_TN)
            for key in CHARACTERISTICS
        ),
        Many(
            key="primary",
            hint="A roll on one of these may swap its digits.",
            each=Choice(key="characteristic", options=CHARACTERISTICS),
            most=len(CHARACTERISTICS),
        ),
        Many(
            key="skills",
            hint=f"A higher TN is better. Left empty, it is {d100.SKILL}.",
            each=_SKILL,
            most=_MOST_SKILLS,
        ),
        *_TRACKS,
        Number(key="av", label="AV", hint="Armour. Lower is better, but 0 is none.", high=10),
        Many(
            key="weapons",
            hint="One with a capacity, a range or burst can shoot.",
            each=_WEAPON,
            most=MOST_WEAPONS,
        ),
        Number(key="sp_lost", label="SP lost", high=MOST_BOXES, role="starting"),
        Number(key="hp_lost", label="HP lost", high=MOST_BOXES, role="starting"),
        Number(key="hours", high=23, role="starting"),
        Flag(key="unrested", role="starting"),
        Many(key="fired", each=_FIRED, most=MOST_WEAPONS, role="starting"),
        Many(key="impaled", each=_WEAPON_NAME, most=MOST_WEAPONS, role="starting"),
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

    def mistakes(self, table: Table) -> Iterator[str]:
        yield from _result_table_mistakes(table.house)
        for sheet in table.party:
            skills = (skill.name for skill in sheet.skills)
            for name in repeated((*CHARACTERISTICS, "skill", "number", *skills)):
                yield f'{sheet.name} has a skill called "{name}", but that name is taken; rename it'
            for name in repeated(weapon.name for weapon in sheet.weapons):
                yield f'{sheet.name} has two weapons called "{name}"; rename one'

    def invent(self, dice: Dice) -> Values:
        primary, gun = dice.pick(CHARACTERISTICS), dice.pick(tuple(stock.GUNS))
        values: Values = {
            key: dice.pick(range(5, 9) if key == primary else range(4, 8))
            for key in CHARACTERISTICS
        }
        weapons = [{"name": gun, **stock.GUNS[gun]}, {"name": dice.pick(stock.BLADES)}]
        return values | {"primary": [primary], "av": dice.pick((0, 0, 7, 8, 9)), "weapons": weapons}

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        sp, hp = table.most_sp(sheet), table.most_hp(sheet)
        return Track("SP", sp - table.sp(sheet), sp), Track("HP", hp - table.hp(sheet), hp)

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


def _result_table_mistakes(house: House) -> Iterator[str]:
    names = [fold(level.name) for level in house.results]
    for place, (level, name) in enumerate(zip(house.results, names, strict=True)):
        if name in names[place + 1 :] or name in (*d100.NO_LEVEL, "success"):
            yield f'house results: the name "{level.name}" is taken; choose another'
    rows = zip(house.results, house.harm, strict=True)
    for (low, fewer), (high, more) in pairwise(rows):
        if high.up_to <= low.up_to:
            yield (
                f'house results: "{high.name}" (up_to {high.up_to}) is out of order after '
                f'"{low.name}" (up_to {low.up_to}); list the levels from worst to best'
            )
        if more < fewer:
            yield (
                f'house results: "{high.name}" causes fewer wounds than "{low.name}" before it; '
                f"give it {fewer} or more"
            )
    if (top := max(house.bands.values(), default=0)) < 100:
        yield (
            f"house results: there is a gap, as {top + 1} to 100 have no level; "
            "end with a level whose up_to is 100"
        )
