"""What can be done with a turn, and the choices that finish a blow."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.game import AnyGame, Command, PlayersCommand
from oddsbox.core.table import Change
from oddsbox.core.turns import EndFight
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import intents, throws
from oddsbox.games.reverse_roll.rules.resolver import Resolver
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Cost, Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.table import LastAction, Ruling, Table
from oddsbox.values import replace


class Declare(PlayersCommand[Table], frozen=True):
    """Make this the next action, whoever's turn it is."""

    intent: Intent

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if reason := intents.obstacle(table, table.acting(self.who), self.intent):
            raise Refused(reason)
        turn = self.intent.as_turn(self.who)
        if (
            self.intent.cost == "reaction"
            and table.fight
            and (broken := intents.interrupted(table))
        ):
            actor, theirs = broken
            turn = replace(turn, actor=actor.id, interrupted=theirs.as_turn(actor.id))
        return Change(table.with_turn(turn))


class Act(Command[Table], frozen=True):
    who: int
    intent: Intent

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if self.intent.action == "end":
            return EndFight().run(game, table, dice)
        resolver, actor = Resolver(table.ready(), dice), _roller(table, self.who)
        if self.intent.action in ROLLED:
            return resolver.change(
                resolver.resolve(actor, self.intent, resolver.throw(actor, self.intent)).label
            )

        resolver.pay(actor, self.intent)
        actor, weapon = resolver.table.sheets[self.who], actor.weapon(self.intent.weapon)
        target = table.sheets[self.intent.targets[0]] if self.intent.targets else None
        did = "passes"
        if weapon and target:
            shot = Intent(action="shoot", weapon=weapon.name, targets=self.intent.targets)
            actor, did = replace(actor, aimed=target.id, last_intent=shot), f"aims at {target.name}"
        elif weapon and self.intent.action == "reload":
            actor, did = actor.with_loaded(weapon, weapon.capacity or 0), f"reloads {weapon.name}"
        elif weapon:
            actor, did = actor.with_impaled(weapon, stuck=False), f"pulls {weapon.name} free"
        resolver.table = resolver.table.put(actor)
        about = {"target": target and target.name, "weapon": weapon and weapon.name}
        event = note(self.intent.action, f"{actor.name} {did}", who=actor.name, **about)
        return resolver.change(f"{actor.name}'s {self.intent.action}", event)

    def player(self, table: Table) -> int | None:
        return None if self.intent.action == "end" else self.who


class BeBoring(Command[Table], frozen=True):
    """Being Boring: the action fails without a roll."""

    who: int
    cost: Cost
    catastrophic: bool

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        resolver, actor = Resolver(table.ready(), dice), _roller(table, self.who)
        resolver.pay(actor, Intent(action="pass", cost=self.cost))
        outcome = "catastrophic" if self.catastrophic else "failure"
        text = f"{actor.name} is boring: {outcome}"
        event = note("boring", text, who=actor.name, outcome=outcome)
        return resolver.change(f"boring {actor.name}", event)


class Parry(PlayersCommand[Table], frozen=True):
    modifiers: Modifiers
    dodge: bool = False

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        resolver, blow = Resolver(table, dice), _blow(table, self.who)
        target = table.sheets[blow.intent.targets[0]]
        throw = resolver.throw(target, Intent(stat="strike", modifiers=_checked(self.modifiers)))
        return resolver.change(
            resolver.meet(replace(blow, dodged=self.dodge), throw).label, answers=blow
        )


class TakeIt(PlayersCommand[Table], frozen=True):
    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        resolver = Resolver(table, dice)
        return resolver.change(
            resolver.meet(_blow(table, self.who), None).label, answers=table.blow
        )


class TryLuck(PlayersCommand[Table], frozen=True):
    modifiers: Modifiers

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        resolver, ruling = Resolver(table, dice), _ruling(table, self.who)
        if ruling.throw:
            raise Refused("Luck is tested once")
        throw = resolver.throw(
            table.sheets[ruling.who], Intent(stat="luck", modifiers=_checked(self.modifiers))
        )
        resolver.log(throws.test(table, throw, "luck", "luck", None))
        rulings = tuple(
            replace(each, throw=throw) if each == ruling else each for each in table.rulings
        )
        resolver.table = replace(resolver.table, rulings=rulings)
        return resolver.change(ruling.label, answers=ruling)


class Rule(Command[Table], frozen=True):
    who: int
    dead: bool

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        ruling = _ruling(table, self.who)
        sheet = replace(table.sheets[ruling.who], dead=self.dead)
        resolver = Resolver(table.put(sheet).without_ruling(sheet.id), dice)
        text = f"{sheet.name} {'dies' if self.dead else 'lives'}"
        event = note("ruling", text, who=sheet.name, **table.condition(sheet), dead=self.dead)
        return resolver.change(ruling.label, event, answers=ruling)


class ModifyAnswer(Command[Table], frozen=True):
    """Set the conditions for the parry or the Luck test that is awaited. They are not saved."""

    modifiers: Modifiers

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        _checked(self.modifiers)
        return Change(table)


def _checked(modifiers: Modifiers) -> Modifiers:
    if not modifiers.are_possible:
        raise Refused(intents.TOO_LARGE)
    return modifiers


def _roller(table: Table, who: int) -> Sheet:
    sheet, roller = table.acting(who), table.roller
    if roller and roller.id != who:
        raise Refused(f"It is {roller.name}'s turn")
    return sheet


def _blow(table: Table, who: int) -> LastAction:
    if (blow := table.blow) and who in blow.intent.targets:
        return blow
    raise Refused("No blow to meet")


def _ruling(table: Table, who: int) -> Ruling:
    if (ruling := table.ruling) and ruling.who == who and not table.blow:
        return ruling
    raise Refused("No ruling is due")
