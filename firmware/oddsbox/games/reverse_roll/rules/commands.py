"""What can be done with a turn, and the choices that finish a blow."""

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change, Kind, note
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules.resolver import Dealer, condition
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Cost, Intent, Modifiers
from oddsbox.games.reverse_roll.rules.table import Deed, Fate, Table
from oddsbox.games.reverse_roll.rules.turns import Fight

SIDES: dict[Kind, str] = {"character": "Characters", "creature": "Foes"}


def ready(table: Table) -> Table:
    """The table, which must have no choice pending."""
    if table.blow or table.fate:
        raise Refused("Finish the blow first")
    return table.but(fates=())


def perform(table: Table, dice: Dice, *, who: int, intent: Intent) -> Change:
    if intent.action == "end":
        return end_fight(table, dice)
    dealer, actor = Dealer(ready(table), dice), table.acting(who)
    if intent.action in ROLLED:
        return dealer.change(dealer.deal(actor, intent, dealer.throw(actor, intent)).label)

    dealer.pay(actor, intent)
    actor, weapon = dealer.table.sheets[who], actor.weapon(intent.weapon)
    target = table.sheets[intent.targets[0]] if intent.targets else None
    deed = "passes"
    if weapon and target:
        shot = Intent(action="shoot", weapon=weapon.name, targets=intent.targets)
        actor, deed = actor.but(aimed=target.id, habit=shot), f"aims at {target.name}"
    elif weapon and intent.action == "reload":
        actor, deed = actor.with_loaded(weapon, weapon.capacity or 0), f"reloads {weapon.name}"
    elif weapon:
        actor, deed = actor.with_impaled(weapon, stuck=False), f"pulls {weapon.name} free"
    dealer.table = dealer.table.put(actor)
    about = {"target": target and target.name, "weapon": weapon and weapon.name}
    dealer.events.append(note(intent.action, f"{actor.name} {deed}", who=actor.name, **about))
    return dealer.change(f"{actor.name}'s {intent.action}")


def bore(table: Table, dice: Dice, *, who: int, cost: Cost, catastrophic: bool) -> Change:
    """Being Boring: the action fails without a roll."""
    dealer, actor = Dealer(ready(table), dice), table.acting(who)
    dealer.pay(actor, Intent(action="pass", cost=cost))
    outcome = "catastrophic" if catastrophic else "failure"
    text = f"{actor.name} is boring: {outcome}"
    dealer.events.append(note("boring", text, who=actor.name, outcome=outcome))
    return dealer.change(f"boring {actor.name}")


def parry(table: Table, dice: Dice, *, modifiers: Modifiers, dodge: bool = False) -> Change:
    dealer, blow = Dealer(table, dice), _blow(table)
    target = table.sheets[blow.intent.targets[0]]
    throw = dealer.throw(target, Intent(stat="strike", modifiers=modifiers))
    return dealer.change(dealer.meet(blow.but(dodged=dodge), throw).label, joins=True)


def take(table: Table, dice: Dice) -> Change:
    dealer = Dealer(table, dice)
    return dealer.change(dealer.meet(_blow(table), None).label, joins=True)


def try_luck(table: Table, dice: Dice, *, modifiers: Modifiers) -> Change:
    dealer, fate = Dealer(table, dice), _fate(table)
    if fate.throw:
        raise Refused("Luck is tested once")
    throw = dealer.throw(table.sheets[fate.who], Intent(stat="luck", modifiers=modifiers))
    dealer.log_test(throw, "luck", "luck", None)
    fates = tuple(each.but(throw=throw) if each == fate else each for each in table.fates)
    dealer.table = dealer.table.but(fates=fates)
    return dealer.change(fate.label, joins=True)


def rule(table: Table, dice: Dice, *, dead: bool) -> Change:
    fate = _fate(table)
    sheet = table.sheets[fate.who].but(dead=dead)
    dealer = Dealer(table.put(sheet).without_fate(sheet.id), dice)
    text = f"{sheet.name} {'dies' if dead else 'lives'}"
    dealer.events.append(note("ruling", text, who=sheet.name, **condition(table, sheet)))
    return dealer.change(fate.label, joins=True)


def start_fight(table: Table, _: Dice, *, first: Kind) -> Change:
    if table.fight:
        raise Refused("A fight is running")
    if len(table.fighters) < 2:
        raise Refused("Add a foe first")
    fight = Fight(foes_first=first == "creature", foes_next=first == "creature")
    event = note("fight", f"{SIDES[first]} act first", running=True, first=first)
    return Change(ready(table).but(fight=fight, last=None).keep(roller=None), (event,), "new fight")


def end_fight(table: Table, _: Dice) -> Change:
    if not table.fight:
        raise Refused("No fight is running")
    table = ready(table).put(*(sheet.but(aimed=None) for sheet in table.seated if sheet.aimed))
    event = note("fight", "The fight is over", running=False)
    return Change(table.but(fight=None, last=None).keep(roller=None), (event,), "end of fight")


def _blow(table: Table) -> Deed:
    if blow := table.blow:
        return blow
    raise Refused("No blow to meet")


def _fate(table: Table) -> Fate:
    if fate := table.fate:
        return fate
    raise Refused("No ruling is due")
