"""What is declared but not yet rolled. None of it is saved."""

from oddsbox.core.events import Note
from oddsbox.core.table import Change
from oddsbox.games.reverse_roll.rules import intents
from oddsbox.games.reverse_roll.rules.sheet import Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.ui.moves import Stage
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


class Plan(Value, frozen=True, kw_only=True):
    who: int | None = None
    """Whose intent it is. Anyone else takes over only its characteristic and modifiers."""
    intent: Intent = Intent()
    interrupted: "Plan | None" = None  # what to go back to after a reaction
    answer: Modifiers = Modifiers()  # for the parry or the Luck test that is pending


Context = GameContext[Table, Plan]


def plan(ctx: Context) -> Plan:
    return ctx.staged or Plan()


def declared(ctx: Context) -> tuple[Sheet, Intent] | None:
    """Who is about to do what, less whatever an undo, a death or an edit has made impossible."""
    table = ctx.table
    staged, actor = plan(ctx), table.roller
    if actor is None:
        return None
    intent = staged.intent
    owner = table.in_play(staged.who) if table.fight and intent.cost == "reaction" else actor
    if owner and owner.id == staged.who and not intents.obstacle(table, owner, intent):
        return owner, intent
    if not table.fight:
        working = intent.action == "work" and table.task
        stat = intent.stat if intent.stat in (*actor.stats, "number") else "skill"
        usual = Intent(action="work" if working else "test", stat=stat, bare=intent.bare)
    else:
        usual = intents.opening(table, actor)
    return actor, replace(usual, modifiers=intent.modifiers)


def stage(ctx: Context, actor: Sheet, intent: Intent) -> Stage:
    return ctx.stage(replace(plan(ctx), who=actor.id, intent=intent))


def after_action(ctx: Context, intent: Intent) -> Stage:
    """After an action only the characteristic stays, so that no wound lands on a stale target."""
    if intent.cost == "reaction":
        return ctx.stage(plan(ctx).interrupted)
    return ctx.stage(Plan(intent=Intent(action=intent.action, stat=intent.stat, bare=intent.bare)))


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
