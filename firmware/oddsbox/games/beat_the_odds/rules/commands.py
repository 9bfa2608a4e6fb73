"""What players and the referee can do at a Beat the Odds table."""

from typing import Literal

from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.game import AnyGame, Command, PlayersCommand
from oddsbox.core.table import Change, Turn
from oddsbox.errors import Refused
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.games.beat_the_odds.rules.rolls import Roll, answering, judge
from oddsbox.games.beat_the_odds.rules.table import Challenge, Intent, LastRoll, Sheet, Table
from oddsbox.values import replace

Reason = Literal["character", "genre", "goal"]
REASONS: dict[Reason, str] = {
    "character": "Acting in character",
    "genre": "Playing to the genre",
    "goal": "Achieving goals",
}


class Declare(Command[Table], frozen=True):
    """Make this the next roll, whoever's turn it is."""

    who: int
    intent: Intent

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        roller = table.acting(self.who)
        if reason := table.obstacle(roller, self.intent):
            raise Refused(reason)
        actor = (table.fight and table.whose_turn(roller, self.intent)) or roller
        targets = (self.intent.target,) if self.intent.target else ()
        turn = Turn(actor=actor.id, roller=self.who, action=self.intent.action, targets=targets)
        return Change(table.with_turn(turn))

    def player(self, table: Table) -> int | None:
        """Only the referee changes whose turn it is, or lets a rival out of a contest."""
        roller = table.acting(self.who)
        is_same_turn = (table.whose_turn(roller, self.intent) or roller) == table.actor
        return self.who if is_same_turn or not (table.fight or table.open_challenge) else None


class Throw(PlayersCommand[Table], frozen=True):
    intent: Intent

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        pool = table.pool(table.acting(self.who), self.intent)
        number, faces = table.next_roll, dice.throw(6, ladder.size(pool.net))
        thrown = LastRoll(number=number, who=self.who, intent=self.intent, pool=pool, dice=faces)
        table, event = resolve(table, thrown)
        table, event = table.log_roll(dice, event)
        return Change(table, (event,), f"roll #{number}").settled()


class Pass(PlayersCommand[Table], frozen=True):
    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if not table.fight:
            raise Refused("No fight is running")
        sheet = table.acting(self.who)
        if (actor := table.actor) and actor.id != sheet.id:
            raise Refused(f"It is {actor.name}'s turn")
        table = replace(_after_turn(table, sheet), last=None, challenge=None).with_turn(None)
        event = note("pass", f"{sheet.name} passes", who=sheet.name)
        return Change(table, (event,), f"{sheet.name}'s pass").settled()


def _after_turn(table: Table, sheet: Sheet | None) -> Table:
    if not (table.fight and sheet):
        return table
    return replace(table, fight=table.fight.after_turn(sheet))


def resolve(table: Table, thrown: LastRoll) -> tuple[Table, Roll]:
    """Pay for a roll, take its turn and cross its boxes."""
    intent, roller = thrown.intent, table.acting(thrown.who)
    if reason := table.obstacle(roller, intent):
        raise Refused(reason)
    target = table.in_play(intent.target)
    last_foes = ((roller.id, roller.last_foe), (target.id, target.last_foe)) if target else ()
    challenge = table.challenge
    thrown = replace(thrown, fight=table.fight, last_foes=last_foes, challenge=challenge)
    table = replace(table, challenge=None)
    if intent.action != "contest":  # whose turn lasts until the rival has thrown
        table = _after_turn(table, table.whose_turn(roller, intent))
    roller = replace(roller, action_points=roller.action_points - intent.points)
    if target and table.fight and intent.action == "defend":
        if target.kind == "creature":
            target = replace(target, last_foe=roller.id)
            table = table.put(target)
        # In a fight, being struck by one foe does not turn a character from another.
        roller = replace(roller, last_foe=(table.in_play(roller.last_foe) or target).id)
    elif target and intent.action in ("attack", "defend"):
        roller = replace(roller, last_foe=target.id)
    table, carries_on = table.put(roller), roller.id

    named, pool, dice = target.name if target else None, thrown.pool, thrown.counting
    event = judge(thrown.number, roller.name, intent.action, named, pool, table.house, dice)
    event = replace(event, added=thrown.added)
    if target and intent.action == "contest":
        made = Challenge(who=roller.id, rival=target.id, kept=(event.kept, event.multiple))
        table = replace(table, challenge=made)
        event = replace(event, rival_net=table.pool(target, Intent()).net)
    elif challenge and intent.action == "resist":
        carries_on, event = challenge.who, answering(event, challenge.kept)
    thrown = replace(thrown, victim=None, crossed=0, killed=False)
    if event.damage:
        before = target if target and event.success else roller
        victim = table.injured(before, event.damage)
        table = table.put(victim)
        crossed = victim.injuries - before.injuries
        thrown = replace(thrown, victim=victim.id, crossed=crossed, killed=victim.dead)
        event = replace(event, victim=victim.name, dead=victim.dead)
        event = replace(event, injuries=table.crossed(victim), boxes=table.boxes(victim))
    return replace(table, last=thrown).after_acting(carries_on), event


class Earn(Command[Table], frozen=True):
    who: int
    reason: Reason

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        sheet = table.acting(self.who)
        if sheet.kind == "creature":
            raise Refused("Creatures earn no points")
        if sheet.action_points >= ladder.MOST_POINTS:
            raise Refused(f"{ladder.MOST_POINTS} points is the limit")
        sheet = replace(sheet, action_points=sheet.action_points + 1)
        text = f"{sheet.name} earns an action point: {REASONS[self.reason].lower()}"
        event = note(
            "earn", text, who=sheet.name, reason=self.reason, action_points=sheet.action_points
        )
        brief = f"{sheet.name} has {sheet.action_points} AP"
        return Change(table.put(sheet), (event,), f"AP for {sheet.name}", brief=brief)
