"""Beat the Odds, as the rest of the box sees it."""

from collections.abc import Iterator, Sequence

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Text
from oddsbox.core.game import Game
from oddsbox.core.summary import OddsTable, Row, Summary, Track
from oddsbox.core.table import Kind
from oddsbox.core.text import counted, repeated
from oddsbox.core.verdict import Verdict
from oddsbox.errors import Mistake
from oddsbox.games.beat_the_odds.rules import ladder, odds, words
from oddsbox.games.beat_the_odds.rules.commands import Declare, Earn, Pass, Throw
from oddsbox.games.beat_the_odds.rules.fixes import AddToPool, Fix
from oddsbox.games.beat_the_odds.rules.ladder import LADDER, MOST_DICE
from oddsbox.games.beat_the_odds.rules.rolls import Roll, answering, judge, summarise, verdict
from oddsbox.games.beat_the_odds.rules.table import Sheet, Table
from oddsbox.values import Values, replace


class BeatTheOdds(Game[Table, Sheet, Roll]):
    id = "beat-the-odds"
    title = "Beat the Odds"
    table_type = Table
    sheet_type = Sheet
    roll_type = Roll
    foe_field = "boxes"
    commands = (Declare, Throw, Pass, Earn, Fix, AddToPool)

    def summarise(self, roll: Roll) -> Summary:
        return summarise(roll)

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        return (verdict(rolls[0]),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        faces = dice.throw(6, ladder.size(roll.pool.net))
        again = judge(roll.number, roll.who, roll.action, roll.target, roll.pool, roll.house, faces)
        return answering(again, roll.against) if roll.against else again

    def odds(self, table: Table) -> tuple[OddsTable, ...]:
        chances = ("success", *ladder.OUTCOMES.values())
        rows: tuple[Row, ...] = tuple(
            (
                ladder.describe(net),
                odds.success(net),
                *odds.faces(net).values(),
                odds.expected_damage(net, "attack", table.house, dealt=True),
                odds.expected_damage(net, "defend", table.house, dealt=False),
            )
            for net in range(1 - MOST_DICE, MOST_DICE)
        )
        columns = ("pool", *chances, "attack-deals", "defence-takes")
        named = f" (here: {', '.join(table.house.outcomes)})" if table.house.outcomes else ""
        return (OddsTable(f"Outcomes{named}, and mean boxes of damage", columns, rows, chances),)

    def house_mistakes(self, table: Table) -> Iterator[Mistake]:
        names = table.house.outcomes
        if names and (len(names) < len(LADDER) or repeated(names)):
            yield Mistake(("outcomes",), "needs six different names, from worst to best")

    def sheet_mistakes(self, table: Table, sheet: Sheet) -> Iterator[Mistake]:
        if len(sheet.penalties) > table.boxes(sheet):
            boxes = counted(table.boxes(sheet), "box", "boxes")
            yield Mistake(
                ("penalties",),
                f"has {len(sheet.penalties)} entries for {boxes}; "
                "give one for each box, or more boxes",
            )

    def starting_values(self, kind: Kind) -> Values:
        return {"action_points": 1} if kind == "character" else {}

    def invent(self, dice: Dice) -> Values:
        props = {dice.pick(tuple(words.PROPS)): None for _ in range(3)}
        texts = (field for field in self.sheet_fields if isinstance(field, Text))
        values: Values = {field.key: dice.pick(field.suggestions) for field in texts}
        return values | {"props": [{"name": name, "role": words.PROPS[name]} for name in props]}

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return (Track("", table.crossed(sheet), table.boxes(sheet)),)

    def with_injuries(self, table: Table, sheet: Sheet, boxes: int) -> Sheet:
        if boxes > 0:
            return table.injured(sheet, boxes)
        return replace(sheet, injuries=max(0, table.crossed(sheet) + boxes))

    def status(self, table: Table, sheet: Sheet) -> Values:
        dice, points = table.injury_dice(sheet), sheet.action_points
        return self.condition(table, sheet) | {"injury_dice": dice, "action_points": points}

    def fallback(self, table: Table, sheet: Sheet, key: str) -> int | None:
        return table.boxes(sheet) if key == "boxes" else None
