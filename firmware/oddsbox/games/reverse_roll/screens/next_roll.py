"""The next action: the table's turn, with the modifiers that have been set for it."""

from collections.abc import Callable

from oddsbox.core.events import Note
from oddsbox.core.table import Change
from oddsbox.games.reverse_roll.rules import intents
from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.sheet import Cost, Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.ui.moves import SetHand
from oddsbox.ui.offers import Dial
from oddsbox.ui.screen import GameContext
from oddsbox.values import Value, replace

_TITLES = {
    "test": "Plain test",
    "oppose": "Oppose {target}",
    "work": "Work at the task",
    "strike": "Strike {target}",
    "shoot": "Shoot {target}",
    "burst": "Burst at {target}",
    "area": "Area burst at {count}",
    "aim": "Aim at {target}",
    "reload": "Reload {weapon}",
    "pull": "Pull {weapon} free",
    "pass": "Pass",
    "end": "End fight",
}


class Conditions(Value, frozen=True, kw_only=True):
    """They describe the situation, so they stay when the roller changes."""

    action: Modifiers = Modifiers()
    reaction: Modifiers = Modifiers()
    theirs: Modifiers = Modifiers()  # for the opponent in an opposed test
    answer: Modifiers = Modifiers()  # for the parry or the Luck test that is pending


Context = GameContext[Table, Conditions]


def conditions(ctx: Context) -> Conditions:
    return ctx.hand or Conditions()


def declared(ctx: Context) -> tuple[Sheet, Intent] | None:
    declaration = intents.declared(ctx.table)
    return declaration and (declaration[0], modified(ctx, declaration[1]))


def modified(ctx: Context, intent: Intent) -> Intent:
    now = conditions(ctx)
    own = now.reaction if intent.cost == "reaction" else now.action
    return replace(intent, modifiers=own, their_modifiers=now.theirs)


def modify(ctx: Context, intent: Intent) -> SetHand:
    """Take its modifiers for the next throw."""
    now = replace(conditions(ctx), theirs=intent.their_modifiers)
    if intent.cost == "reaction":
        return SetHand(replace(now, reaction=intent.modifiers))
    return SetHand(replace(now, action=intent.modifiers))


def modify_answer(ctx: Context, modifiers: Modifiers) -> SetHand:
    return SetHand(replace(conditions(ctx), answer=modifiers))


def action_dial(ctx: Context, actor: Sheet, intent: Intent) -> Dial:
    return _tn_dial(actor, intent, lambda by: modify(ctx, replace(intent, modifiers=by)))


def answer_dial(ctx: Context, sheet: Sheet, test: Intent) -> Dial:
    return _tn_dial(sheet, test, lambda by: modify_answer(ctx, by))


def _tn_dial(actor: Sheet, intent: Intent, set_to: Callable[[Modifiers], SetHand]) -> Dial:
    usual = actor.effective(intent)
    values = range(1 - usual, MOST_TN - usual + 1)
    now = actor.terms(intent).tn - usual
    return Dial("TN modifier", now, values, lambda by: set_to(replace(intent.modifiers, tn=by)))


def after_action(ctx: Context, cost: Cost) -> SetHand:
    """The action that a reaction broke into keeps its own modifiers."""
    return SetHand(Conditions(action=conditions(ctx).action) if cost == "reaction" else None)


def title(table: Table, intent: Intent) -> str:
    target = table.sheets[intent.targets[0]].name if intent.targets else ""
    count = len(intent.targets)
    return _TITLES[intent.action].format(target=target, weapon=intent.weapon, count=count)


def weapon_state(sheet: Sheet, name: str) -> str:
    weapon = sheet.weapon(name)
    if weapon and sheet.is_impaled(weapon):
        return "impaled"
    return f"{sheet.loaded(weapon)}/{weapon.capacity}" if weapon and weapon.capacity else ""


def forgone(change: Change) -> str:
    """Who has lost a turn by this change, in a few words."""
    notes = [event for event in change.events if isinstance(event, Note) and event.type == "forgo"]
    if len(notes) > 1:
        return f"{len(notes)} forgo their turns"
    return notes[0].text if notes else ""
