"""Beat the Odds, as the rest of the box sees it."""

from collections.abc import Iterator, Sequence

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.core.game import Game
from oddsbox.core.summary import OddsTable, Row, Summary, Track
from oddsbox.core.table import LONGEST_NAME, Kind
from oddsbox.core.text import repeated
from oddsbox.core.verdict import Verdict
from oddsbox.games.beat_the_odds.rules import ladder, odds, words
from oddsbox.games.beat_the_odds.rules.ladder import LADDER, MOST_BOXES, MOST_DICE, MOST_POINTS
from oddsbox.games.beat_the_odds.rules.rolls import Roll, judge, summarise, verdict
from oddsbox.games.beat_the_odds.rules.table import Sheet, Table
from oddsbox.values import Values, replace

_PROP = Group(
    key="prop",
    parts=(
        Text(key="name", required=True, longest=LONGEST_NAME, suggestions=tuple(words.PROPS)),
        Text(key="role", suggestions=tuple(sorted(words.PROPS.values()))),
    ),
    presets={name: {"role": role} for name, role in words.PROPS.items()},
)
_TRAITS = (
    Text(key="concept", hint="Who they are, in a word or two.", suggestions=words.CONCEPTS),
    Text(key="body", suggestions=words.BODIES),
    Text(key="mind", suggestions=words.MINDS),
    Text(key="edge", hint="A bonus die whenever it helps.", suggestions=words.EDGES),
    Text(key="flaw", hint="A penalty die whenever it gets in the way.", suggestions=words.FLAWS),
)
_STORY = (
    Text(key="goal", suggestions=words.GOALS, chart=True),
    Text(key="description", longest=2000, lines=True, suggestions=words.DESCRIPTIONS),
)


class BeatTheOdds(Game[Table, Sheet, Roll]):
    id = "beat-the-odds"
    title = "Beat the Odds"
    table_type = Table
    sheet_type = Sheet
    roll_type = Roll
    foe_field = "boxes"
    house_fields = (
        Number(key="boxes", low=1, high=MOST_BOXES),
        Number(key="creature_boxes", low=1, high=MOST_BOXES),
        Flag(key="missed_attack_hurts"),
        Choice(key="extra_ones", options=("once", "each")),
        Flag(key="excess_kills"),
        Many(key="outcomes", each=Text(key="outcome", required=True, longest=20), most=len(LADDER)),
    )
    sheet_fields = (
        *_TRAITS,
        Many(
            key="props",
            hint="Things that they carry, and what each is good for.",
            each=_PROP,
            most=3,
        ),
        *_STORY,
        Number(
            key="action_points",
            hint="Each buys a bonus die.",
            high=MOST_POINTS,
            only="character",
            role="running",
        ),
        Number(key="boxes", hint="The length of the injury track.", low=1, high=MOST_BOXES),
        Many(
            key="penalties",
            hint="Penalty dice as the track fills; the last carries on. "
            "With none, it is 1 at half full and 2 at full.",
            numbered="{} crossed",
            each=Number(key="dice", high=MOST_DICE - 1),
            most=MOST_BOXES,
        ),
        Number(key="injuries", high=MOST_BOXES, role="starting"),
    )

    def summarise(self, roll: Roll) -> Summary:
        return summarise(roll)

    def verdicts(self, rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
        return (verdict(rolls[0]),)

    def replay(self, roll: Roll, dice: Dice) -> Roll:
        faces = dice.throw(6, ladder.size(roll.pool.net))
        return judge(roll.number, roll.who, roll.action, roll.target, roll.pool, roll.house, faces)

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

    def mistakes(self, table: Table) -> Iterator[str]:
        names = table.house.outcomes
        if names and (len(names) < len(LADDER) or repeated(names)):
            yield "house: outcomes needs six different names, from worst to best"
        for sheet in table.party:
            if len(sheet.penalties) > table.boxes(sheet):
                yield (
                    f"{sheet.name} has {len(sheet.penalties)} penalties for "
                    f"{table.boxes(sheet)} boxes; give one for each box, or more boxes"
                )

    def starting_values(self, kind: Kind) -> Values:
        return {"action_points": 1} if kind == "character" else {}

    def invent(self, dice: Dice) -> Values:
        props = {dice.pick(tuple(words.PROPS)): None for _ in range(3)}
        values: Values = {field.key: dice.pick(field.suggestions) for field in (*_TRAITS, *_STORY)}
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
