"""The next roll: the table's turn, with the dice that have been tapped in for it."""

from fractions import Fraction

from oddsbox.core.summary import Preview
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.rolls import action_words, score
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.ui.moves import SetHand
from oddsbox.ui.screen import GameContext
from oddsbox.values import Value, replace


class Taps(Value, frozen=True):
    """The dice describe the situation, so they stay when the roller changes. The points do not."""

    bonus: int = 0
    penalty: int = 0
    points: int = 0
    payer: int | None = None


Context = GameContext[Table, Taps]
_VERBS = {"attack": "Attack", "defend": "Defend vs", "contest": "Contest", "resist": "Answer"}


def declared(ctx: Context) -> tuple[Sheet, Intent] | None:
    if (opening := ctx.table.opening()) is None:
        return None
    (roller, intent), taps = opening, ctx.hand or Taps()
    points = min(taps.points, roller.action_points) if taps.payer == roller.id else 0
    return roller, replace(intent, bonus=taps.bonus, penalty=taps.penalty, points=points)


def tapped(who: int, intent: Intent) -> SetHand:
    return SetHand(Taps(intent.bonus, intent.penalty, intent.points, who))


def chance(table: Table, intent: Intent, net: int) -> Fraction:
    """Of success or, in a contest, of winning. A rival who has yet to throw has no taps in it."""
    if intent.action == "contest" and (rival := table.in_play(intent.target)):
        return odds.winning(net, table.pool(rival, Intent()).net)
    if intent.action == "resist" and table.challenge:
        return odds.beating(net, table.challenge.kept)
    return odds.success(net)


def preview(table: Table, roller: Sheet, intent: Intent) -> Preview:
    net, target = table.pool(roller, intent).net, table.in_play(intent.target)
    actor, made = table.whose_turn(roller, intent), table.challenge
    return Preview(
        title=f"{roller.name} {action_words(intent.action, target.name if target else None)}",
        pool=ladder.describe(net),
        sides=(6,) * ladder.size(net),
        chance=chance(table, intent, net),
        note=f"To beat: {score(made.kept)}" if made and intent.action == "resist" else "",
        roller=roller.id,
        actor=actor.id if actor else None,
        opponents=(target.id,) if target else (),
    )


def title(table: Table, intent: Intent) -> str:
    if intent.action == "act":
        return "Plain action"
    if intent.target is None:
        return "Defend"
    name = table.sheets[intent.target].name
    if intent.action == "resist" and table.challenge:
        return f"Beat {name}'s {score(table.challenge.kept)}"
    return f"{_VERBS[intent.action]} {name}"
