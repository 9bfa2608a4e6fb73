"""The next roll: the table's turn, with the dice that have been tapped in for it."""

from fractions import Fraction

from oddsbox.core.summary import Preview
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.rolls import action_words, score
from oddsbox.games.beat_the_odds.rules.table import MOST_TAPS, Intent, Sheet, Table
from oddsbox.ui.moves import SetHand
from oddsbox.ui.offer_lists import filled
from oddsbox.ui.offers import Dial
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


def dials(table: Table, roller: Sheet, intent: Intent) -> list[Dial]:
    """A change of roller can leave a pool past the limit, so the way back is always open."""
    asked = table.pool(roller, intent).asked
    more, fewer = (max(0, ladder.MOST_DICE - 1 - net) for net in (asked, -asked))

    def dial(label: str, key: str, room: int, most: int = MOST_TAPS) -> Dial:
        now: int = getattr(intent, key)
        values = range(min(now + room, most) + 1)
        return Dial(label, now, values, lambda n: tapped(roller.id, filled(intent, (key,), n)))

    return [
        dial("Bonus dice", "bonus", more),
        dial("Penalty dice", "penalty", fewer),
        dial("Action points", "points", more, roller.action_points),
    ]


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
