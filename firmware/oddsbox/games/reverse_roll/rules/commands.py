"""What can be done with a turn, and the choices that finish a blow."""

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change, Kind, note
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.resolver import Resolver, condition
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Cost, Intent, Modifiers
from oddsbox.games.reverse_roll.rules.table import LastAction, Ruling, Table
from oddsbox.games.reverse_roll.rules.turns import Fight
from oddsbox.values import replace

SIDES: dict[Kind, str] = {"character": "Characters", "creature": "Foes"}


def ready(table: Table) -> Table:
    """The table, which must have no choice pending."""
    if table.blow or table.fate:
        raise Refused("Finish the blow first")
    return replace(table, fates=())


def perform(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    if intent.action == "end":
        return end_fight(table, dice)
    resolver, actor = Resolver(ready(table), dice), table.acting(who)
    if intent.action in ROLLED:
        return resolver.change(resolver.deal(actor, intent, resolver.throw(actor, intent)).label)

    resolver.pay(actor, intent)
    actor, weapon = resolver.table.sheets[who], actor.weapon(intent.weapon)
    target = table.sheets[intent.targets[0]] if intent.targets else None
    deed = "passes"
    if weapon and target:
        shot = Intent(action="shoot", weapon=weapon.name, targets=intent.targets)
        actor, deed = replace(actor, aimed=target.id, habit=shot), f"aims at {target.name}"
    elif weapon and intent.action == "reload":
        actor, deed = actor.with_loaded(weapon, weapon.capacity or 0), f"reloads {weapon.name}"
    elif weapon:
        actor, deed = actor.with_impaled(weapon, stuck=False), f"pulls {weapon.name} free"
    resolver.table = resolver.table.put(actor)
    about = {"target": target and target.name, "weapon": weapon and weapon.name}
    resolver.events.append(note(intent.action, f"{actor.name} {deed}", who=actor.name, **about))
    return resolver.change(f"{actor.name}'s {intent.action}")


def be_boring(table: Table, dice: Dice, *, who: int, cost: Cost, catastrophic: bool) -> Change:
    """Being Boring: the action fails without a roll."""
    resolver, actor = Resolver(ready(table), dice), table.acting(who)
    resolver.pay(actor, Intent(action="pass", cost=cost))
    outcome = "catastrophic" if catastrophic else "failure"
    text = f"{actor.name} is boring: {outcome}"
    resolver.events.append(note("boring", text, who=actor.name, outcome=outcome))
    return resolver.change(f"boring {actor.name}")


def parry(table: Table, dice: Dice, *, modifiers: Modifiers, dodge: bool = False) -> Change:
    resolver, blow = Resolver(table, dice), _blow(table)
    target = table.sheets[blow.intent.targets[0]]
    throw = resolver.throw(target, Intent(stat="strike", modifiers=modifiers))
    return resolver.change(resolver.meet(replace(blow, dodged=dodge), throw).label, joins=True)


def take(table: Table, dice: Dice) -> Change:
    resolver = Resolver(table, dice)
    return resolver.change(resolver.meet(_blow(table), None).label, joins=True)


def try_luck(table: Table, dice: Dice, *, modifiers: Modifiers) -> Change:
    resolver, fate = Resolver(table, dice), _fate(table)
    if fate.throw:
        raise Refused("Luck is tested once")
    throw = resolver.throw(table.sheets[fate.who], Intent(stat="luck", modifiers=modifiers))
    resolver.log_test(throw, "luck", "luck", None)
    fates = tuple(replace(each, throw=throw) if each == fate else each for each in table.fates)
    resolver.table = replace(resolver.table, fates=fates)
    return resolver.change(fate.label, joins=True)


def rule(table: Table, dice: Dice, *, dead: bool) -> Change:
    fate = _fate(table)
    sheet = replace(table.sheets[fate.who], dead=dead)
    resolver = Resolver(table.put(sheet).without_fate(sheet.id), dice)
    text = f"{sheet.name} {'dies' if dead else 'lives'}"
    resolver.events.append(note("ruling", text, who=sheet.name, **condition(table, sheet)))
    return resolver.change(fate.label, joins=True)


def start_fight(table: Table, _: Dice, *, first: Kind) -> Change:
    if table.fight:
        raise Refused("A fight is running")
    if len(table.fighters) < 2:
        raise Refused("Add a foe first")
    fight = Fight(foes_first=first == "creature", foes_next=first == "creature")
    event = note("fight", f"{SIDES[first]} act first", running=True, first=first)
    return Change(
        replace(ready(table), fight=fight, last=None).keep(roller=None), (event,), "new fight"
    )


def end_fight(table: Table, _: Dice) -> Change:
    if not table.fight:
        raise Refused("No fight is running")
    table = ready(table).put(*(replace(sheet, aimed=None) for sheet in table.seated if sheet.aimed))
    event = note("fight", "The fight is over", running=False)
    return Change(replace(table, fight=None, last=None).keep(roller=None), (event,), "end of fight")


def _blow(table: Table) -> LastAction:
    if blow := table.blow:
        return blow
    raise Refused("No blow to meet")


def _fate(table: Table) -> Ruling:
    if fate := table.fate:
        return fate
    raise Refused("No ruling is due")
