"""Beat the Odds, as the rest of the box sees it."""

from typing import Any

import msgspec

from oddsbox.core.dice import Dice
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text, Values
from oddsbox.core.game import Game
from oddsbox.core.summary import Face, OddsTable, Row, Summary, Track
from oddsbox.core.table import LONGEST_NAME, Event, Kind
from oddsbox.errors import BadInput
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds, words
from oddsbox.games.beat_the_odds.rules.ladder import MOST_BOXES, MOST_DICE, MOST_POINTS, House, Pool
from oddsbox.games.beat_the_odds.rules.table import Sheet, Table

_PROP = Group(
    key="prop",
    parts=(
        Text(key="name", required=True, longest=LONGEST_NAME, suggestions=tuple(words.PROPS)),
        Text(key="role", suggestions=tuple(sorted(words.PROPS.values()))),
    ),
)
_TRAITS = (
    Text(key="concept", suggestions=words.CONCEPTS),
    Text(key="body", suggestions=words.BODIES),
    Text(key="mind", suggestions=words.MINDS),
    Text(key="edge", suggestions=words.EDGES),
    Text(key="flaw", suggestions=words.FLAWS),
)
_STORY = (
    Text(key="goal", suggestions=words.GOALS, chart=True),
    Text(key="description", longest=2000, suggestions=words.DESCRIPTIONS),
)


def multiple_name(face: int, multiple: int) -> str:
    if multiple == 1:
        return ""
    return {2: f"double {face}", 3: f"triple {face}"}.get(
        multiple, f"{multiple} {'sixes' if face == 6 else 'ones'}"
    )


def deed(action: str, target: str | None) -> str:
    if action == "attack":
        return f"attacks {target}"
    return "acts" if action == "act" else f"defends vs {target}" if target else "defends"


class BeatTheOdds(Game[Table, Sheet]):
    id = "beat-the-odds"
    title = "Beat the Odds"
    table_type = Table
    sheet_type = Sheet
    foe_field = "boxes"
    house_fields = (
        Number(key="boxes", low=1, high=MOST_BOXES),
        Number(key="creature_boxes", low=1, high=MOST_BOXES),
        Flag(key="missed_attack_hurts"),
        Choice(key="extra_ones", options=("once", "each")),
    )
    sheet_fields = (
        *_TRAITS,
        Many(key="props", each=_PROP, most=3),
        *_STORY,
        Number(key="action_points", high=MOST_POINTS, only="character", role="running"),
        Number(key="boxes", low=1, high=MOST_BOXES),
        Many(key="penalties", each=Number(key="dice", high=MOST_DICE - 1), most=MOST_BOXES),
        Number(key="injuries", high=MOST_BOXES, role="starting"),
    )

    def summarise(self, record: Event) -> Summary:
        kept, multiple = record["kept"], record["multiple"]
        counting = [index for index, face in enumerate(record["dice"]) if face == kept][:multiple]
        outcome = [record["outcome"].replace("-", " "), multiple_name(kept, multiple)]
        return Summary(
            number=record["roll"],
            who=record["who"],
            deed=deed(record["action"], record["target"]),
            pool=ladder.describe(record["net"]),
            faces=tuple(Face(6, face, i in counting) for i, face in enumerate(record["dice"])),
            outcome=", ".join(filter(None, outcome)),
            score=f"{kept}×{multiple}" if multiple > 1 else str(kept),
            success=record["success"],
            chance=odds.success(record["net"]),
            effect=_effect(record),
        )

    def replay(self, record: Event, dice: Dice) -> Event:
        pool = msgspec.convert([record[key] for key in Pool.__struct_fields__], Pool)
        faces = dice.throw(6, ladder.size(pool.net))
        return commands.judge(record["action"], pool, msgspec.convert(record, House), faces)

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
        return (OddsTable("Outcomes, and mean boxes of damage", columns, rows, chances),)

    def check(self, table: Table) -> None:
        for sheet in table.party:
            if len(sheet.penalties) > table.boxes(sheet):
                raise BadInput(
                    f"{sheet.name} has {len(sheet.penalties)} penalties for "
                    f"{table.boxes(sheet)} boxes; give one for each box, or more boxes"
                )

    def blank(self, kind: Kind) -> Values:
        return {"action_points": 1} if kind == "character" else {}

    def invent(self, dice: Dice) -> Values:
        props = {dice.pick(tuple(words.PROPS)): None for _ in range(3)}
        values: Values = {field.key: dice.pick(field.suggestions) for field in (*_TRAITS, *_STORY)}
        return values | {"props": [{"name": name, "role": words.PROPS[name]} for name in props]}

    def tracks(self, table: Table, sheet: Sheet) -> tuple[Track, ...]:
        return (Track("", table.crossed(sheet), table.boxes(sheet)),)

    def status(self, table: Table, sheet: Sheet) -> Values:
        return {
            "injuries": table.crossed(sheet),
            "boxes": table.boxes(sheet),
            "injury_dice": table.injury_dice(sheet),
            "action_points": sheet.action_points,
        }

    def fallback(self, table: Table, sheet: Sheet, key: str) -> Any:
        return table.boxes(sheet) if key == "boxes" else None


def _effect(record: Event) -> str:
    if not record["damage"]:
        return ""
    taken = f"{record['victim']} takes {record['damage']}"
    if record["dead"]:
        return f"{taken} and dies"
    warning = ", next injury kills" if record["injuries"] == record["boxes"] else ""
    return f"{taken} ({record['injuries']}/{record['boxes']}){warning}"
