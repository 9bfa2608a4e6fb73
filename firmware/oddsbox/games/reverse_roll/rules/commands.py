"""What can be done with a turn, and the choices that finish a blow."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.table import Change
from oddsbox.core.turns import end_fight
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import intents, throws
from oddsbox.games.reverse_roll.rules.resolver import Resolver
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Cost, Intent, Modifiers
from oddsbox.games.reverse_roll.rules.table import LastAction, Ruling, Table
from oddsbox.values import replace


def declare(table: Table, _: Dice, *, who: int, intent: Intent) -> Change:
    """Make this the next action, whoever's turn it is."""
    if reason := intents.obstacle(table, table.acting(who), intent):
        raise Refused(reason)
    turn = intent.as_turn(who)
    if intent.cost == "reaction" and table.fight and (broken := intents.interrupted(table)):
        actor, theirs = broken
        turn = replace(turn, actor=actor.id, interrupted=theirs.as_turn(actor.id))
    return Change(table.with_turn(turn))


def perform(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    if intent.action == "end":
        return end_fight(table, dice)
    resolver, actor = Resolver(table.ready(), dice), table.acting(who)
    if intent.action in ROLLED:
        return resolver.change(resolver.resolve(actor, intent, resolver.throw(actor, intent)).label)

    resolver.pay(actor, intent)
    actor, weapon = resolver.table.sheets[who], actor.weapon(intent.weapon)
    target = table.sheets[intent.targets[0]] if intent.targets else None
    did = "passes"
    if weapon and target:
        shot = Intent(action="shoot", weapon=weapon.name, targets=intent.targets)
        actor, did = replace(actor, aimed=target.id, last_intent=shot), f"aims at {target.name}"
    elif weapon and intent.action == "reload":
        actor, did = actor.with_loaded(weapon, weapon.capacity or 0), f"reloads {weapon.name}"
    elif weapon:
        actor, did = actor.with_impaled(weapon, stuck=False), f"pulls {weapon.name} free"
    resolver.table = resolver.table.put(actor)
    about = {"target": target and target.name, "weapon": weapon and weapon.name}
    event = note(intent.action, f"{actor.name} {did}", who=actor.name, **about)
    return resolver.change(f"{actor.name}'s {intent.action}", event)


def be_boring(table: Table, dice: Dice, *, who: int, cost: Cost, catastrophic: bool) -> Change:
    """Being Boring: the action fails without a roll."""
    resolver, actor = Resolver(table.ready(), dice), table.acting(who)
    resolver.pay(actor, Intent(action="pass", cost=cost))
    outcome = "catastrophic" if catastrophic else "failure"
    text = f"{actor.name} is boring: {outcome}"
    event = note("boring", text, who=actor.name, outcome=outcome)
    return resolver.change(f"boring {actor.name}", event)


def parry(table: Table, dice: Dice, *, modifiers: Modifiers, dodge: bool = False) -> Change:
    resolver, blow = Resolver(table, dice), _blow(table)
    target = table.sheets[blow.intent.targets[0]]
    throw = resolver.throw(target, Intent(stat="strike", modifiers=modifiers))
    return resolver.change(resolver.meet(replace(blow, dodged=dodge), throw).label, answers=blow)


def take(table: Table, dice: Dice) -> Change:
    resolver = Resolver(table, dice)
    return resolver.change(resolver.meet(_blow(table), None).label, answers=table.blow)


def try_luck(table: Table, dice: Dice, *, modifiers: Modifiers) -> Change:
    resolver, ruling = Resolver(table, dice), _ruling(table)
    if ruling.throw:
        raise Refused("Luck is tested once")
    throw = resolver.throw(table.sheets[ruling.who], Intent(stat="luck", modifiers=modifiers))
    resolver.log(throws.test(table, throw, "luck", "luck", None))
    rulings = tuple(
        replace(each, throw=throw) if each == ruling else each for each in table.rulings
    )
    resolver.table = replace(resolver.table, rulings=rulings)
    return resolver.change(ruling.label, answers=ruling)


def rule(table: Table, dice: Dice, *, dead: bool) -> Change:
    ruling = _ruling(table)
    sheet = replace(table.sheets[ruling.who], dead=dead)
    resolver = Resolver(table.put(sheet).without_ruling(sheet.id), dice)
    text = f"{sheet.name} {'dies' if dead else 'lives'}"
    event = note("ruling", text, who=sheet.name, **table.condition(sheet), dead=dead)
    return resolver.change(ruling.label, event, answers=ruling)


def _blow(table: Table) -> LastAction:
    if blow := table.blow:
        return blow
    raise Refused("No blow to meet")


def _ruling(table: Table) -> Ruling:
    if ruling := table.ruling:
        return ruling
    raise Refused("No ruling is due")
