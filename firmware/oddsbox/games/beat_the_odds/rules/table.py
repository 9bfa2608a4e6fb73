"""Sheets, their injury tracks, and what a table remembers between rolls."""

from typing import Annotated, Self

from msgspec import convert

from oddsbox.core import table
from oddsbox.core.fields import Group, Many, Number, Text
from oddsbox.core.turns import FightingTable, Turns, least_engaged
from oddsbox.games.beat_the_odds.rules import words
from oddsbox.games.beat_the_odds.rules.ladder import (
    MOST_BOXES,
    MOST_DICE,
    MOST_POINTS,
    Action,
    House,
    Kept,
    Pool,
    size,
)
from oddsbox.values import Value, replace

MOST_TAPS = 99
"""Bonus and penalty dice cancel, so the limit on the pool alone would not bound them."""


class Prop(Value, frozen=True, kw_only=True):
    name: Annotated[str, Text(longest=table.LONGEST_NAME, suggestions=tuple(words.PROPS))]
    role: Annotated[str, Text(suggestions=tuple(sorted(words.PROPS.values())))] = ""


class Sheet(table.Sheet, frozen=True, kw_only=True):
    concept: Annotated[
        str, Text(hint="Who they are, in a word or two.", suggestions=words.CONCEPTS)
    ] = ""
    body: Annotated[str, Text(suggestions=words.BODIES)] = ""
    mind: Annotated[str, Text(suggestions=words.MINDS)] = ""
    edge: Annotated[str, Text(hint="A bonus die whenever it helps.", suggestions=words.EDGES)] = ""
    flaw: Annotated[
        str, Text(hint="A penalty die whenever it gets in the way.", suggestions=words.FLAWS)
    ] = ""
    props: Annotated[
        tuple[Prop, ...],
        Many(
            hint="Things that they carry, and what each is good for.",
            each=Group(key="prop", presets={name: {"role": r} for name, r in words.PROPS.items()}),
            most=3,
        ),
    ] = ()
    goal: Annotated[str, Text(suggestions=words.GOALS, chart=True)] = ""
    description: Annotated[str, Text(longest=2000, lines=True, suggestions=words.DESCRIPTIONS)] = ""
    action_points: Annotated[
        int,
        Number(hint="Each buys a bonus die.", high=MOST_POINTS, only="character", role="running"),
    ] = 0
    boxes: Annotated[
        int | None, Number(hint="The length of the injury track.", low=1, high=MOST_BOXES)
    ] = None
    penalties: Annotated[
        tuple[int, ...],
        Many(
            hint="Penalty dice as the track fills; the last carries on. "
            "With none, it is 1 at half full and 2 at full.",
            numbered="{} crossed",
            each=Number(key="dice", high=MOST_DICE - 1),
            most=MOST_BOXES,
        ),
    ] = ()
    injuries: Annotated[int, Number(high=MOST_BOXES, role="starting")] = 0
    last_foe: int | None = None  # for a creature in a fight, the character that it last struck


class Intent(Value, frozen=True, kw_only=True, array_like=True):
    """What the table has declared for the next roll."""

    action: Action = "act"
    target: int | None = None  # the creature attacked, the attacker or the rival
    bonus: int = 0
    penalty: int = 0
    points: int = 0


class Challenge(Value, frozen=True, kw_only=True, array_like=True):
    """The first throw of a contest."""

    who: int
    rival: int
    kept: Kept


class LastRoll(Value, frozen=True, kw_only=True, array_like=True):
    """Enough of the last roll to take its effects back and deal them again.

    Every roll's patch holds two of these, so it and its parts are stored without field names.
    """

    number: int
    who: int
    intent: Intent
    pool: Pool  # as thrown, with any die added since
    dice: tuple[int, ...]  # all that were thrown, of which a pool made smaller uses the first
    victim: int | None = None
    crossed: int = 0
    killed: bool = False
    added: tuple[int, ...] = ()  # the numbers of the rolls that have added dice to it
    fight: Turns | None = None
    last_foes: tuple[tuple[int, int | None], ...] = ()
    challenge: Challenge | None = None  # these three are as they were before it

    @property
    def counting(self) -> tuple[int, ...]:
        return self.dice[: size(self.pool.net)]


class Table(FightingTable[Sheet], frozen=True, kw_only=True):
    house: House = House()
    last: LastRoll | None = None
    challenge: Challenge | None = None  # until the rival throws; any other roll calls it off

    def without_fix_for(self, victim: int) -> Self:
        return replace(self, last=None) if self.last and self.last.victim == victim else self

    def with_fight(self, turns: Turns | None) -> Self:
        return replace(self, fight=turns, last=None, challenge=None).with_turn(None)

    def after_acting(self, who: int) -> Self:
        return self.with_turn(None) if self.open_challenge else super().after_acting(who)

    @property
    def open_challenge(self) -> Challenge | None:
        made = self.challenge
        return made if made and self.in_play(made.who) and self.in_play(made.rival) else None

    @property
    def roller(self) -> Sheet | None:
        opening = self.opening()
        return opening[0] if opening else None

    @property
    def actor(self) -> Sheet | None:
        opening = self.opening()
        return opening and (self.whose_turn(*opening) or opening[0])

    def opening(self) -> tuple[Sheet, Intent] | None:
        """Who rolls next, and at what. A chosen turn comes before the order."""
        turn, chosen = self.turn, self.chosen
        if turn and chosen and (roller := self.in_play(turn.roller)):
            intent = convert([turn.action or "act", *turn.targets], Intent)
            if (turn.action or roller.kind == "creature") and not self.obstacle(roller, intent):
                return roller, intent
        if (challenge := self.open_challenge) and (not chosen or chosen.id == challenge.rival):
            return self.sheets[challenge.rival], Intent(action="resist", target=challenge.who)
        if chosen and not self.fight:
            return chosen, Intent()
        if actor := chosen or self.due:
            return self.turn_of(actor)
        characters = self.characters
        return (characters[0], Intent()) if characters else None

    def obstacle(self, roller: Sheet, intent: Intent) -> str:
        """Why the rules forbid this, if they do."""
        target = self.in_play(intent.target)
        if not target and (intent.target or intent.action not in ("act", "defend")):
            absent = self.sheets.get(intent.target or 0)
            return f"{absent.name} is out of play" if absent else "Choose someone first"
        if target and (target.id == roller.id or intent.action == "act"):
            return "Choose another target"
        if target and intent.action == "attack" and target.kind != "creature":
            return "Characters roll to defend"
        pair = (challenge.rival, challenge.who) if (challenge := self.open_challenge) else None
        if intent.action == "resist" and (roller.id, intent.target) != pair:
            return "No contest to answer"
        if intent.action == "defend" and roller.kind == "creature":
            return "Only characters defend"
        if not all(
            0 <= dice <= MOST_TAPS for dice in (intent.bonus, intent.penalty, intent.points)
        ):
            return f"{MOST_TAPS} of a kind is the limit"
        return "Too few action points" if intent.points > roller.action_points else ""

    def turn_of(self, actor: Sheet) -> tuple[Sheet, Intent]:
        """A character attacks. A foe's turn is the defence of the character that it strikes."""
        enemies = self.enemies(actor)
        if not enemies:
            return actor, Intent()
        target = next((enemy for enemy in enemies if enemy.id == actor.last_foe), None)
        if target is None:  # whoever is fighting the actor comes first among equals
            enemies.sort(key=lambda enemy: enemy.last_foe != actor.id)
            allies = (sheet for sheet in self.fighters if sheet.kind == actor.kind)
            target = least_engaged(enemies, (ally.last_foe for ally in allies))
        if actor.kind == "character":
            return actor, Intent(action="attack", target=target.id)
        return target, Intent(action="defend", target=actor.id)

    def whose_turn(self, roller: Sheet, intent: Intent) -> Sheet | None:
        """Whose turn a roll takes. A plain action out of turn takes nobody's."""
        if intent.action in ("defend", "resist"):
            return self.in_play(intent.target)
        due = self.due
        return roller if intent.action != "act" or (due and due.id == roller.id) else None

    def boxes(self, sheet: Sheet) -> int:
        usual = self.house.boxes if sheet.kind == "character" else self.house.creature_boxes
        return sheet.boxes or usual

    def crossed(self, sheet: Sheet) -> int:
        """Injuries beyond a track that an edit has shortened are remembered, but do not count."""
        return min(sheet.injuries, self.boxes(sheet))

    def next_injury_kills(self, sheet: Sheet) -> bool:
        return not sheet.dead and sheet.injuries >= self.boxes(sheet)

    def injury_dice(self, sheet: Sheet) -> int:
        crossed, boxes = self.crossed(sheet), self.boxes(sheet)
        if crossed and sheet.penalties:
            return sheet.penalties[min(crossed, len(sheet.penalties)) - 1]
        if crossed == boxes:
            return 2
        return 1 if crossed * 2 >= boxes else 0

    def injured(self, sheet: Sheet, boxes: int) -> Sheet:
        """A blow that fills the track loses its excess; only the next one kills, by default."""
        if self.next_injury_kills(sheet):
            return replace(sheet, dead=True)
        injuries, track = sheet.injuries + boxes, self.boxes(sheet)
        dead = self.house.excess_kills and injuries > track
        return replace(sheet, injuries=min(injuries, track), dead=dead)

    def pool(self, roller: Sheet, intent: Intent) -> Pool:
        attacker = self.in_play(intent.target) if intent.action == "defend" else None
        return Pool(
            bonus=intent.bonus,
            penalty=intent.penalty,
            action_points=intent.points,
            injury_dice=self.injury_dice(roller),
            attacker_injury_dice=self.injury_dice(attacker) if attacker else 0,
        )
