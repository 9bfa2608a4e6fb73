"""Resolves an action throw by throw: the test, any parry, armour, and the wounds."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import Event, note
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import d100, intents, throws
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, ROLLED, Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.table import Hit, LastAction, Table, Throw
from oddsbox.games.reverse_roll.rules.throws import Roll, Test
from oddsbox.values import replace


class Resolver:
    """It works on a copy of the table. For `Fix roll`, it uses the `earlier` dice again."""

    def __init__(self, table: Table, dice: Dice, earlier: LastAction | None = None) -> None:
        self.table = table
        self.rolls: list[Roll] = []  # those with no `counter` are in the log already
        self._dice = dice
        self._earlier = earlier

    def change(self, label: str, *events: Event, answers: object = None) -> Change:
        """Finish with these events and the new rolls. The fight moves on, unless a blow waits."""
        events += tuple(roll for roll in self.rolls if roll.counter)
        if (fight := self.table.fight) and not self.table.blow:
            fight, forgoing = fight.settled(self.table.fighters)
            self.table = replace(self.table, fight=fight)
            events += tuple(note("forgo", f"{s.name} forgoes a turn", who=s.name) for s in forgoing)
        return Change(self.table, events, label, answers)

    def throw(self, sheet: Sheet, intent: Intent) -> Throw:
        number, dice = self.table.next_roll, self._dice.throw(10, 2, lowest=0)
        return Throw(number=number, who=sheet.id, dice=dice, terms=sheet.terms(intent))

    def log(self, roll: Roll) -> None:
        roll = throws.judged(roll) if isinstance(roll, Test) else roll
        if roll.number == self.table.next_roll:
            self.table, roll = self.table.log_roll(self._dice, roll)
        self.rolls.append(roll)

    def pay(self, actor: Sheet, intent: Intent) -> None:
        """Spend the rounds, the aim, and the turn or the reaction."""
        table = self.table
        if reason := intents.obstacle(table, actor, intent):
            raise Refused(reason)
        if (weapon := actor.weapon(intent.weapon)) and (rounds := weapon.rounds_for(intent.action)):
            actor = actor.with_loaded(weapon, actor.loaded(weapon) - rounds)
        if intent.cost != "free" or intent.action in ATTACKS:
            actor = replace(actor, aimed=None)
        memorable = intent.action in (ROLLED if table.fight else ATTACKS)
        if intent.cost == "turn" and memorable:
            last_intent = replace(intent, modifiers=Modifiers(), their_modifiers=Modifiers())
            actor = replace(actor, last_intent=last_intent)
        if fight := table.turn:
            fight = replace(
                fight, provoked=tuple(t for t in intent.targets if t not in fight.owing)
            )
            if intent.cost == "reaction":
                fight = fight.after_reaction(actor)
            elif intent.cost == "turn":
                fight = fight.after_turn(actor)
        if intent.cost != "reaction":
            table = table.with_roller(None if fight else actor.id)
        self.table = replace(table.put(actor), fight=fight, last=None)

    def resolve(self, actor: Sheet, intent: Intent, throw: Throw) -> LastAction:
        before = self.table
        last = LastAction(
            intent=intent,
            throw=throw,
            fixed=self._earlier is not None,
            fight=before.fight,
            task=before.task if intent.action == "work" else None,
            aimed=actor.aimed,
        )
        self.pay(actor, intent)
        targets = [before.sheets[target] for target in intent.targets]
        if intent.action in ATTACKS:
            may_parry = intent.action == "strike" and before.may_react(targets[0])
            last = self._attack(last, targets, may_parry=may_parry)
        elif intent.action == "oppose":
            last = self._oppose(last, actor, targets[0])
        elif task := last.task:
            work = throws.test(before, throw, "work", intent.stat, None)
            task = replace(task, levels=task.levels + work.level)
            self.log(replace(work, total=task.total, accumulated=task.levels))
            self.table = replace(self.table, task=task if task.levels < task.total else None)
        else:
            self.log(throws.test(before, throw, "act", intent.stat, None))
        self.table = replace(self.table, last=last)
        return last

    def meet(self, last: LastAction, parry: Throw | None) -> LastAction:
        """Finish a melee blow, with its target's parry or without."""
        table = self.table
        target, reading = table.sheets[last.intent.targets[0]], table.read(last.throw)
        last, blow = replace(last, waiting=False, answer=parry), reading.level
        if parry:
            roll = throws.test(table, parry, "defend", "strike", table.sheets[last.throw.who].name)
            roll = replace(roll, against=reading.percentile, blow=blow)
            harm = () if target.av else table.house.harm
            self.log(replace(roll, mode="dodge" if last.dodged else "parry", harm=harm))
            blow = d100.after_parry(blow, reading.percentile, table.read(parry))
            target = replace(target, aimed=None)
            if table.fight:
                self.table = replace(self.table, fight=table.fight.after_reaction(target))
        last = self._land(last, target, blow, own_roll=not parry)
        self.table = replace(self.table, last=last)
        return last

    def _attack(self, last: LastAction, targets: list[Sheet], *, may_parry: bool) -> LastAction:
        harm, alone, earlier = self.table.house.harm, len(targets) == 1, self._answered(last)
        roll = throws.attack(self.table, last.throw, last.intent)
        wounding = d100.wounds(roll.blow_level, harm) > 0
        ends_blow = alone and not (may_parry or targets[0].av)
        waiting = wounding and may_parry and earlier is None
        self.log(replace(roll, harm=harm if ends_blow else (), waiting=waiting))
        if waiting or not wounding:
            return replace(last, waiting=waiting)
        if may_parry and earlier:
            return self.meet(replace(last, dodged=earlier.dodged), earlier.answer)
        for target in targets:
            last = self._land(last, target, roll.blow_level, own_roll=not alone)
        return last

    def _oppose(self, last: LastAction, actor: Sheet, opponent: Sheet) -> LastAction:
        self.log(throws.test(self.table, last.throw, "oppose", last.intent.stat, opponent.name))
        reading, theirs = self.table.read(last.throw), last.intent.resistance
        earlier = self._answered(last)
        answer = (earlier and earlier.answer) or self.throw(opponent, theirs)
        if earlier and earlier.intent.resistance != theirs:
            answer = replace(answer, terms=opponent.terms(theirs))
        roll = throws.test(self.table, answer, "resist", theirs.stat, actor.name)
        self.log(replace(roll, against=reading.score, against_level=reading.level))
        return replace(last, answer=answer)

    def _answered(self, last: LastAction) -> LastAction | None:
        """The earlier action, if the same target has already answered the same one."""
        old, new = self._earlier, last.intent
        if old is None or (old.intent.action, old.intent.targets) != (new.action, new.targets):
            return None
        return old if old.answer or old.hits else None

    def _land(self, last: LastAction, target: Sheet, blow: int, *, own_roll: bool) -> LastAction:
        """Armour, then wounds. With no armour, the roll before has them, unless `own_roll`."""
        harm, die = self.table.house.harm, None
        if own_roll or (target.av and d100.wounds(blow, harm)):
            number, dice = self._armour_dice(last, target)
            attacker = self.table.sheets[last.throw.who].name
            self.log(throws.armour(number, target.name, attacker, target.av, blow, harm, dice))
            die = next(iter(dice), None)
        roll = self.rolls[-1]
        self.table, hit = self.table.wound(target, roll.damage, last.label)
        if hit.wounds:
            victim = self.table.sheets[hit.who]
            sp, hp = self.table.sp(victim), self.table.hp(victim)
            roll = replace(roll, victim=victim.name, sp=sp, hp=hp, dead=victim.dead)
            self.rolls[-1] = roll
        hit = replace(hit, armour=die, roll=roll.number if own_roll or die is not None else 0)
        return replace(last, hits=(*last.hits, hit))

    def _armour_dice(self, last: LastAction, target: Sheet) -> tuple[int, tuple[int, ...]]:
        """The number and dice of the roll on which a blow lands: the earlier ones, or new."""
        hits = self._earlier.hits if self._earlier else ()
        old = next((hit for hit in hits if hit.who == target.id), Hit(who=target.id))
        if target.av and old.armour is not None:
            return old.roll or last.throw.number, (old.armour,)
        if self._earlier and not target.av:
            return old.roll or last.throw.number, ()
        dice = self._dice.throw(10, lowest=0) if target.av else ()
        return self.table.next_roll, dice
