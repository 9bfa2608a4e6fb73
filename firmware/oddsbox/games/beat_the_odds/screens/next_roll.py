"""The next roll: the table's turn, with the dice that have been tapped in for it."""

from oddsbox.core.summary import Preview
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.rolls import action_words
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


def declared(ctx: Context) -> tuple[Sheet, Intent] | None:
    if (opening := ctx.table.opening()) is None:
        return None
    (roller, intent), taps = opening, ctx.hand or Taps()
    points = min(taps.points, roller.action_points) if taps.payer == roller.id else 0
    return roller, replace(intent, bonus=taps.bonus, penalty=taps.penalty, points=points)


def tapped(who: int, intent: Intent) -> SetHand:
    return SetHand(Taps(intent.bonus, intent.penalty, intent.points, who))


def preview(table: Table, roller: Sheet, intent: Intent) -> Preview:
    net, target = table.pool(roller, intent).net, table.in_play(intent.target)
    actor = table.whose_turn(roller, intent)
    return Preview(
        title=f"{roller.name} {action_words(intent.action, target.name if target else None)}",
        pool=ladder.describe(net),
        sides=(6,) * ladder.size(net),
        chance=odds.success(net),
        roller=roller.id,
        actor=actor.id if actor else None,
        opponents=(target.id,) if target else (),
    )


def title(table: Table, intent: Intent) -> str:
    if intent.action == "act":
        return "Plain action"
    if intent.target is None:
        return "Defend"
    verb = "Attack" if intent.action == "attack" else "Defend vs"
    return f"{verb} {table.sheets[intent.target].name}"
