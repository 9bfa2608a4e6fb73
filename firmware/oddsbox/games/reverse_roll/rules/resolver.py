"""Resolves an action throw by throw: the test, any parry, armour, and the wounds."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import Event
from oddsbox.core.table import Change
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import d100, intents, throws
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, ROLLED, Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Hit, LastAction, Table, Throw
from oddsbox.games.reverse_roll.rules.throws import Roll, Test
from oddsbox.values import replace


class Resolver:
    """It works on a copy of the table. For `Fix roll`, it is given the `earlier` versions."""

    def __init__(self, table: Table, dice: Dice, earlier: tuple[LastAction, ...] = ()) -> None:
        self.table = table
        self.rolls: list[Roll] = []  # those with no `counter` are in the log already
        self._dice = dice
        self._earlier = earlier

    def change(self, label: str, *events: Event, answers: object = None) -> Change:
        """Finish with these events and the new rolls."""
        events += tuple(roll for roll in self.rolls if roll.counter)
        return Change(self.table, events, label, answers).settled()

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
        actor = actor.without_lost_weapons()
        memorable = intent.action in (ROLLED if table.fight else ATTACKS)
        if intent.cost == "turn" and memorable:
            actor = replace(actor, last_intent=intent.unmodified)
        if fight := table.fight:
            fight = replace(
                fight, provoked=tuple(t for t in intent.targets if t not in fight.owing)
            )
            if intent.cost == "reaction":
                fight = fight.after_reaction(actor)
            elif intent.cost == "turn":
                fight = fight.after_turn(actor)
        if intent.cost == "reaction":  # the turn goes on, unless it was the reactor's own
            turn = table.turn and (table.turn.interrupted or table.turn)
            table = table.with_turn(turn if turn and turn.actor != actor.id else None)
        else:
            table = table.after_acting(actor.id)
        self.table = replace(table.put(actor), fight=fight, last=None)

    def resolve(self, actor: Sheet, intent: Intent, throw: Throw) -> LastAction:
        before = self.table
        last = LastAction(
            intent=intent,
            throw=throw,
            fixed=bool(self._earlier),
            earlier=self._earlier,
            fight=before.fight,
            task=before.task if intent.action == "work" else None,
            aimed=actor.aimed,
        )
        self.pay(actor, intent)
        if self.table.sheets[actor.id].last_intent != actor.last_intent:
            last = replace(last, displaced=(actor.last_intent,))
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
            last, target = replace(last, their_aim=target.aimed), replace(target, aimed=None)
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
        """An earlier version, if the same target has already answered the same action."""
        return next(
            (old for old in last.earlier if _is_alike(old, last) and (old.answer or old.hits)), None
        )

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
        if hit.mortal:
            self._rule_again(last, target)
        if hit.wounds:
            self._impale_again(last)
            victim = self.table.sheets[hit.who]
            sp, hp = self.table.sp(victim), self.table.hp(victim)
            roll = replace(roll, victim=victim.name, sp=sp, hp=hp, dead=victim.dead)
            self.rolls[-1] = roll
        hit = replace(hit, armour=die, roll=roll.number if own_roll or die is not None else 0)
        return replace(last, hits=(*last.hits, hit))

    def _rule_again(self, last: LastAction, target: Sheet) -> None:
        """A Luck test and a ruling stand for as long as the blow still takes the last box."""
        table = self.table
        old = next((hit for hit in _earlier_hits(last, target) if hit.luck or hit.fate), None)
        if old and old.fate:
            ruled = replace(table.sheets[target.id], dead=old.fate == "dies")
            self.table = table.put(ruled).without_ruling(target.id)
        elif old:
            rulings = (replace(r, throw=old.luck) if r.who == old.who else r for r in table.rulings)
            self.table = replace(table, rulings=tuple(rulings))

    def _impale_again(self, last: LastAction) -> None:
        """The referee's word was about one weapon, and holds whenever that one wounds."""
        actor = self.table.sheets[last.throw.who]
        stuck = (old for old in last.earlier if old.impaled and old.throw.who == actor.id)
        weapon = actor.weapon(last.intent.weapon)
        if weapon and any(actor.weapon(old.intent.weapon) == weapon for old in stuck):
            self.table = self.table.put(actor.with_impaled(weapon, stuck=True))

    def _armour_dice(self, last: LastAction, target: Sheet) -> tuple[int, tuple[int, ...]]:
        """The number and dice of the roll on which a blow lands: the earlier ones, or new."""
        hits = _earlier_hits(last, target) if self._earlier else []
        hits.sort(key=lambda hit: bool(target.av) and hit.armour is None)
        old = hits[0] if hits else Hit(who=target.id)
        if target.av and old.armour is not None:
            return old.roll or last.throw.number, (old.armour,)
        if self._earlier and not target.av:
            return old.roll or last.throw.number, ()
        dice = self._dice.throw(10, lowest=0) if target.av else ()
        return self.table.next_roll, dice


def _is_alike(old: LastAction, new: LastAction) -> bool:
    return (old.intent.action, old.intent.targets) == (new.intent.action, new.intent.targets)


def _earlier_hits(last: LastAction, target: Sheet) -> list[Hit]:
    """The newest first, but those of the same action before any others."""
    versions = sorted(last.earlier, key=lambda old: not _is_alike(old, last))
    return [hit for old in versions for hit in old.hits if hit.who == target.id]
