"""What is declared but not yet rolled. None of it is saved."""

from functools import partial

from oddsbox.core import party
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import GameContext
from oddsbox.values import Value, replace


class Plan(Value, frozen=True):
    intent: Intent = Intent()
    who: int | None = None  # whose action, target and points they are; the dice are anyone's


Context = GameContext[Table, Plan]


def declared(ctx: Context) -> tuple[Sheet, Intent] | None:
    """Who is about to do what, less whatever an undo, a death or an edit has made impossible."""
    if (opening := ctx.table.opening()) is None:
        return None
    (roller, usual), plan = opening, ctx.staged or Plan()
    intent = plan.intent
    if plan.who != roller.id:
        intent = replace(intent, action=usual.action, target=usual.target, points=0)
    elif not is_possible(ctx.table, roller, intent):
        intent = replace(intent, action=usual.action, target=usual.target)
    return roller, replace(intent, points=min(intent.points, roller.action_points))


def is_possible(table: Table, roller: Sheet, intent: Intent) -> bool:
    target = table.in_play(intent.target)
    if intent.target is not None and (target is None or target.id == roller.id):
        return False
    if intent.action == "attack":
        return target is not None and target.kind == "creature"
    return intent.action == "act" or roller.kind == "character"


def set_up(ctx: Context, who: int, intent: Intent) -> Moves:
    """Make this the next roll, whoever's turn it is."""
    return Do(partial(party.choose_roller, who=who)), ctx.stage(Plan(intent, who))


def title(table: Table, intent: Intent) -> str:
    if intent.action == "act":
        return "Plain action"
    if intent.target is None:
        return "Defend"
    verb = "Attack" if intent.action == "attack" else "Defend vs"
    return f"{verb} {table.sheets[intent.target].name}"
