"""What may be declared, and what a turn opens on."""

from collections.abc import Sequence

from oddsbox.core.party import series_of
from oddsbox.core.text import repeated, tidy
from oddsbox.core.turns import least_engaged
from oddsbox.games.reverse_roll.rules.d100 import clamped_tn
from oddsbox.games.reverse_roll.rules.sheet import (
    ATTACKS,
    LONGEST_SKILL,
    SHOTS,
    Action,
    Intent,
    Sheet,
    Weapon,
)
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.values import replace

TOO_LARGE = "That modifier is too large"
_TARGETED = (*ATTACKS, "oppose", "aim")
_ARMED = (*SHOTS, "aim", "reload", "pull")


def obstacle(table: Table, actor: Sheet, intent: Intent) -> str:
    """Why the rules forbid this, if they do."""
    action, targets = intent.action, intent.targets
    if not (intent.modifiers.are_possible and intent.their_modifiers.are_possible):
        return TOO_LARGE
    if intent.bare != clamped_tn(intent.bare) or not all(
        map(_is_a_name, (intent.stat, intent.resistance.stat))
    ):
        return "There is no such test"
    if intent.cost == "reaction" and not table.may_react(actor):
        return f"{actor.name} owes an action"
    if action == "work" and not table.task:
        return "No task is under way"
    if action == "end" and not table.fight:
        return "No fight is running"
    present = all(map(table.in_play, targets)) and actor.id not in targets
    if not (present and has_enough_targets(action, targets)):
        return "Choose two or more" if action == "area" else "Choose another target"
    if weapon := actor.weapon(intent.weapon):
        return _unusable(actor, weapon, intent)
    return "Choose a weapon" if intent.weapon or action in _ARMED else ""


def _is_a_name(stat: str) -> bool:
    return 0 < len(stat) <= LONGEST_SKILL and stat == tidy(stat)


def has_enough_targets(action: Action, targets: Sequence[int]) -> bool:
    if action == "area":
        return len(set(targets)) == len(targets) >= 2
    return len(targets) == (1 if action in _TARGETED else 0)


def _unusable(actor: Sheet, weapon: Weapon, intent: Intent) -> str:
    action, stuck = intent.action, actor.is_impaled(weapon)
    if action == "pull":
        return "" if stuck else f"{weapon.name} is free"
    if stuck:
        return f"Pull {weapon.name} free first"
    if action == "reload" and actor.loaded(weapon) == (weapon.capacity or 0):
        return f"{weapon.name} is full"
    if action in (*SHOTS, "aim") and not weapon.shoots:
        return f"{weapon.name} cannot shoot"
    if action in ("burst", "area") and not weapon.burst:
        return f"{weapon.name} has no burst"
    if (needed := weapon.rounds_for(action)) > actor.loaded(weapon):
        return f"Reload {weapon.name} first" if needed == 1 else f"A burst needs {needed} rounds"
    return ""


def attack_with(weapon: Weapon | None, target: Sheet) -> Intent:
    action: Action = "shoot" if weapon and weapon.shoots else "strike"
    return Intent(action=action, weapon=weapon.name if weapon else "", targets=(target.id,))


def declared(table: Table) -> tuple[Sheet, Intent] | None:
    """Who is about to do what, less whatever an undo, a death or an edit has made impossible."""
    turn, roller = table.turn, table.roller
    if roller is None:
        return None
    if turn and turn.interrupted and not table.reactor:
        turn = turn.interrupted
    said = Intent.of(turn) if turn else Intent()
    if turn and turn.action and turn.roller == roller.id and not obstacle(table, roller, said):
        return roller, said
    if table.fight:
        return roller, Intent(cost="reaction") if table.reactor else opening(table, roller)
    stat = said.stat if said.stat in (*roller.stats, "number") else "skill"
    action: Action = "work" if said.action == "work" and table.task else "test"
    return roller, Intent(action=action, stat=stat, bare=said.bare)


def interrupted(table: Table) -> tuple[Sheet, Intent] | None:
    """What is declared, but for any reaction."""
    return declared(table.with_turn(table.turn and (table.turn.interrupted or table.turn)))


def opening(table: Table, actor: Sheet) -> Intent:
    """The last action again or, where that has become impossible, the nearest thing to it."""
    enemies = table.enemies(actor)
    if not enemies:
        return Intent(action="end")
    likely = _likely_target(table, actor, enemies)
    last_intent = actor.last_intent
    if not last_intent or (last_intent.weapon and not actor.weapon(last_intent.weapon)):
        last_intent = attack_with(next(iter(actor.weapons), None), likely)
    targets = tuple(filter(table.in_play, last_intent.targets)) or (likely.id,)
    weapon = actor.weapon(last_intent.weapon)
    nearest = [last_intent]
    if last_intent.action in ATTACKS:
        nearest.append(replace(last_intent, targets=targets))
        nearest.append(attack_with(weapon, table.sheets[targets[0]]))
        nearest += (
            Intent(action=remedy, weapon=last_intent.weapon) for remedy in ("pull", "reload")
        )
    return next((each for each in nearest if not obstacle(table, actor, each)), Intent())


def _likely_target(table: Table, actor: Sheet, enemies: list[Sheet]) -> Sheet:
    """The first enemy; but against or among a crowd of like foes, the fighters pair off."""
    if not repeated(series_of(foe.name) for foe in table.foes):
        return enemies[0]
    allies = (sheet for sheet in table.fighters if sheet not in enemies and sheet is not actor)
    targets = (target for ally in allies if ally.last_intent for target in ally.last_intent.targets)
    return least_engaged(enemies, targets)


def reactors(table: Table, declared: Intent) -> list[Sheet]:
    """Who is acted upon, by the last action or the one now declared, and owes nothing."""
    if not (turn := table.fight):
        return []
    upon = map(table.in_play, dict.fromkeys((*turn.provoked, *declared.targets)))
    return [sheet for sheet in upon if sheet and sheet.id not in turn.owing]
