"""What players and the referee can do at a Beat the Odds table."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.rolls import Roll, judge
from oddsbox.games.beat_the_odds.rules.table import Intent, LastRoll, Sheet, Table
from oddsbox.values import replace

REASONS = {
    "character": "Acting in character",
    "genre": "Playing to the genre",
    "goal": "Achieving goals",
}


def roll(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    pool = table.pool(table.acting(who), intent)
    number, faces = table.next_roll, dice.throw(6, ladder.size(pool.net))
    table, event = _resolve(
        table, LastRoll(number=number, who=who, intent=intent, pool=pool, dice=faces)
    )
    table, event = table.log_roll(dice, event)
    return Change(table.with_roller(who), (event,), f"roll #{number}")


def before_last(table: Table) -> tuple[Table, LastRoll]:
    """The table with the last roll's wounds and points given back, and that roll."""
    last = table.last
    if last is None:
        raise Refused("No roll to fix")
    if payer := table.sheets.get(last.who):
        points = min(payer.action_points + last.intent.points, ladder.MOST_POINTS)
        table = table.put(replace(payer, action_points=points))
    if victim := table.sheets.get(last.victim or 0):
        injuries = max(0, victim.injuries - last.crossed)
        table = table.put(replace(victim, injuries=injuries, dead=victim.dead and not last.killed))
    return table, last


def as_rolled_by(last: LastRoll, roller: Sheet, action: Action, target: int | None) -> Intent:
    """The last roll's intent, as someone else or another action would have had it."""
    points = min(last.pool.action_points, roller.action_points)
    return replace(last.intent, action=action, target=target, points=points)


def fix(table: Table, _: Dice, *, who: int, action: Action, target: int | None) -> Change:
    """Use the last roll's dice and outcome, but change whose it was and what it was for."""
    table, last = before_last(table)
    roller = table.acting(who)
    intent = as_rolled_by(last, roller, action, target)
    right_net = table.pool(roller, intent).net
    table, event = _resolve(table, replace(last, who=who, intent=intent))
    event = replace(event, type="fix", right_net=right_net, points_paid=intent.points)
    return Change(table.with_roller(who), (event,), f"fix #{last.number}")


def _resolve(table: Table, thrown: LastRoll) -> tuple[Table, Roll]:
    """Pay for a roll and cross its boxes."""
    intent, roller = thrown.intent, table.acting(thrown.who)
    target = table.acting(intent.target) if intent.target or intent.action == "attack" else None
    if intent.points > roller.action_points:
        raise Refused("Too few action points")
    if target is roller:
        raise Refused("Choose another target")
    if target and intent.action == "attack" and target.kind != "creature":
        raise Refused("Characters roll to defend")
    roller = replace(roller, action_points=roller.action_points - intent.points)
    if target:
        roller = replace(roller, last_foe=target.id)
    table = table.put(roller)

    against = target.name if target else None
    event = judge(
        thrown.number, roller.name, intent.action, against, thrown.pool, table.house, thrown.dice
    )
    thrown = replace(thrown, victim=None, crossed=0, killed=False)
    if event.damage:
        before = target if target and event.success else roller
        victim = table.injured(before, event.damage)
        table = table.put(victim)
        crossed = victim.injuries - before.injuries
        thrown = replace(thrown, victim=victim.id, crossed=crossed, killed=victim.dead)
        event = replace(event, victim=victim.name, dead=victim.dead)
        event = replace(event, injuries=table.crossed(victim), boxes=table.boxes(victim))
    return replace(table, last=thrown), event


def earn(table: Table, _: Dice, *, who: int, reason: str) -> Change:
    sheet = table.acting(who)
    if sheet.kind == "creature":
        raise Refused("Creatures earn no points")
    if sheet.action_points >= ladder.MOST_POINTS:
        raise Refused(f"{ladder.MOST_POINTS} points is the limit")
    sheet = replace(sheet, action_points=sheet.action_points + 1)
    text = f"{sheet.name} earns an action point: {REASONS[reason].lower()}"
    event = note("earn", text, who=sheet.name, reason=reason, action_points=sheet.action_points)
    return Change(table.put(sheet), (event,), f"AP for {sheet.name}")
