"""`Fix roll`: take the last roll back, and resolve it again with the same dice."""

from typing import Literal

from oddsbox.core.dice import Dice
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.games.beat_the_odds.rules.commands import resolve
from oddsbox.games.beat_the_odds.rules.ladder import Action, Pool
from oddsbox.games.beat_the_odds.rules.rolls import Roll, judge
from oddsbox.games.beat_the_odds.rules.table import Intent, LastRoll, Sheet, Table
from oddsbox.values import replace


def before_last(table: Table) -> tuple[Table, LastRoll]:
    """The table with the last roll's wounds, points and turn given back, and that roll."""
    last = table.last
    if last is None:
        raise Refused("No roll to fix")
    fight = table.rewound(last.fight, (last.who, last.intent.target))
    if payer := table.sheets.get(last.who):
        points = min(payer.action_points + last.intent.points, ladder.MOST_POINTS)
        table = table.put(replace(payer, action_points=points))
    if victim := table.sheets.get(last.victim or 0):
        injuries = max(0, victim.injuries - last.crossed)
        table = table.put(replace(victim, injuries=injuries, dead=victim.dead and not last.killed))
    for sheet_id, last_foe in last.last_foes:
        if sheet := table.sheets.get(sheet_id):
            table = table.put(replace(sheet, last_foe=last_foe))
    return replace(table, fight=fight, challenge=last.challenge), last


def as_rolled_by(last: LastRoll, roller: Sheet, action: Action, target: int | None) -> Intent:
    """The last roll's intent, as someone else or another action would have had it."""
    points = min(last.pool.action_points, roller.action_points)
    return replace(last.intent, action=action, target=target, points=points)


class Fix(Command[Table], frozen=True):
    """Use the last roll's dice and outcome, but change whose it was and what it was for."""

    who: int
    action: Action
    target: int | None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last = before_last(table)
        intent = as_rolled_by(last, table.acting(self.who), self.action, self.target)
        return _resolve_again(table, replace(last, who=self.who, intent=intent))


class AddToPool(Command[Table], frozen=True):
    """Add what was forgotten. A pool that grows throws one more die, and one that shrinks loses
    the die that was thrown last, whatever it shows."""

    what: Literal["bonus", "penalty", "point"]

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last = before_last(table)
        intent, pool = last.intent, last.pool
        if self.what == "bonus":
            intent = replace(intent, bonus=intent.bonus + 1)
            pool = replace(pool, bonus=pool.bonus + 1)
        elif self.what == "penalty":
            intent = replace(intent, penalty=intent.penalty + 1)
            pool = replace(pool, penalty=pool.penalty + 1)
        else:
            intent = replace(intent, points=intent.points + 1)
            pool = replace(pool, action_points=pool.action_points + 1)
        if pool.net == last.pool.net:
            raise Refused(f"{ladder.MOST_DICE} dice is the limit")
        roller = table.acting(last.who)
        if intent.points > roller.action_points:
            raise Refused("Too few action points")
        last, extra = replace(last, intent=intent, pool=pool), list[Roll]()
        if ladder.size(pool.net) > len(last.dice):
            # A roll of its own, so that every die of the night is still in exactly one.
            die = judge(
                table.next_roll, roller.name, "act", None, Pool(), table.house, dice.throw(6)
            )
            table, die = table.log_roll(dice, replace(die, adds_to=last.number))
            last = replace(last, dice=last.dice + die.dice, added=(*last.added, die.number))
            extra.append(die)
        return _resolve_again(table, last, *extra)


def _resolve_again(table: Table, last: LastRoll, *extra: Roll) -> Change:
    right_net = table.pool(table.acting(last.who), last.intent).net
    table, event = resolve(table, last)
    event = replace(event, type="fix", right_net=right_net, points_paid=last.intent.points)
    return Change(table, (*extra, event), f"fix #{last.number}").settled()
