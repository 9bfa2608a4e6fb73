"""Plays a deed out, throw by throw, on a working copy of the table."""

from oddsbox.core.dice import Dice
from oddsbox.core.table import Change, Event, note
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import d100, intents, throws
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, ROLLED, Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import LastAction, Table, Throw
from oddsbox.values import replace


def condition(table: Table, sheet: Sheet) -> Event:
    return {"sp": table.sp(sheet), "hp": table.hp(sheet), "dead": sheet.dead}


class Resolver:
    """Given an `earlier` deed, it uses that one's dice again wherever they still apply."""

    def __init__(self, table: Table, dice: Dice, earlier: LastAction | None = None) -> None:
        self.table = table
        self.events: list[Event] = []
        self.restated: list[Event] = []
        """The facts of throws that are in the log already."""
        self._dice = dice
        self._earlier = earlier

    def change(self, label: str, *, joins: bool = False) -> Change:
        """Move the fight on, unless a blow is still in the air."""
        if (fight := self.table.fight) and not self.table.blow:
            fight, forgoing = fight.settled(self.table.fighters)
            self.table = replace(self.table, fight=fight)
            self.events += (note("forgo", f"{s.name} forgoes a turn", who=s.name) for s in forgoing)
        return Change(self.table, tuple(self.events), label, joins)

    def throw(self, sheet: Sheet, intent: Intent) -> Throw:
        number, dice = self.table.permanent.rolls + 1, self._dice.throw(10, 2, lowest=0)
        return Throw(number=number, who=sheet.id, dice=dice, terms=sheet.terms(intent))

    def log_test(
        self, throw: Throw, action: str, stat: str, target: str | None, **more: object
    ) -> Event:
        name = self.table.sheets[throw.who].name
        given: Event = {"who": name, "action": action, "target": target}
        given |= {"stat": stat, **more, **throws.inputs(throw.terms, self.table.house)}
        if throw.number > self.table.permanent.rolls:
            return self._log(given, throw.dice, fresh=True)
        return self._log({"roll": throw.number, **given}, throw.dice, fresh=False)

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
            plain = Intent()
            habit = replace(
                intent, modifiers=plain.modifiers, their_modifiers=plain.their_modifiers
            )
            actor = replace(actor, habit=habit)
        if fight := table.turn:
            fight = replace(
                fight, provoked=tuple(t for t in intent.targets if t not in fight.owing)
            )
            if intent.cost == "reaction":
                fight = fight.after_reaction(actor)
            elif intent.cost == "turn":
                fight = fight.after_turn(actor)
        if intent.cost != "reaction":
            table = table.keep(roller=None if fight else actor.id)
        self.table = replace(table.put(actor), fight=fight, last=None)

    def deal(self, actor: Sheet, intent: Intent, throw: Throw) -> LastAction:
        before = self.table
        deed = LastAction(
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
            deed = self._attack(deed, targets, may_parry=may_parry)
        elif intent.action == "oppose":
            deed = self._oppose(deed, actor, targets[0])
        elif task := deed.task:
            event = self.log_test(throw, "work", intent.stat, None, total=task.total)
            event["accumulated"] = levels = task.levels + event["level"]
            self.table = replace(
                self.table, task=replace(task, levels=levels) if levels < task.total else None
            )
        else:
            self.log_test(throw, "act", intent.stat, None)
        self.table = replace(self.table, last=deed)
        return deed

    def meet(self, deed: LastAction, parry: Throw | None) -> LastAction:
        """Finish a melee blow, with its target's parry or without."""
        target, reading = self.table.sheets[deed.intent.targets[0]], self.table.read(deed.throw)
        deed, blow, ending = replace(deed, waiting=False, answer=parry), reading.level, None
        if parry:
            ending = self.log_test(
                parry,
                "defend",
                "strike",
                self.table.sheets[deed.throw.who].name,
                mode="dodge" if deed.dodged else "parry",
                against=reading.percentile,
                blow=blow,
                **self._harm(ends=not target.av),
            )
            blow = d100.after_parry(blow, reading.percentile, self.table.read(parry))
            target = replace(target, aimed=None)
            fight = self.table.fight
            self.table = replace(self.table, fight=fight and fight.after_reaction(target))
        deed = self._land(deed, target, blow, ending)
        self.table = replace(self.table, last=deed)
        return deed

    def _attack(self, deed: LastAction, targets: list[Sheet], *, may_parry: bool) -> LastAction:
        intent, alone = deed.intent, len(targets) == 1
        event = self.log_test(
            deed.throw,
            "attack",
            intent.tested,
            targets[0].name if alone else f"{len(targets)} targets",
            mode=intent.action,
            **({} if alone else {"targets": [target.name for target in targets]}),
            **({"weapon": intent.weapon} if intent.weapon else {}),
            **self._harm(ends=alone and not (may_parry or targets[0].av)),
        )
        blow = throws.blow_level(self.table.read(deed.throw), intent.action)
        if not d100.wounds(blow, self.table.house.harm):
            return deed
        if may_parry:
            earlier = self._answered(deed)
            if earlier is None:
                return replace(deed, waiting=True)
            return self.meet(replace(deed, dodged=earlier.dodged), earlier.answer)
        for target in targets:
            deed = self._land(deed, target, blow, event if alone else None)
        return deed

    def _oppose(self, deed: LastAction, actor: Sheet, opponent: Sheet) -> LastAction:
        self.log_test(deed.throw, "oppose", deed.intent.stat, opponent.name)
        reading, theirs = self.table.read(deed.throw), deed.intent.resistance
        earlier = self._answered(deed)
        answer = (earlier and earlier.answer) or self.throw(opponent, theirs)
        if earlier and earlier.intent.resistance != theirs:
            answer = replace(answer, terms=opponent.terms(theirs))
        against = {"against": reading.score, "against_level": reading.level}
        self.log_test(answer, "resist", theirs.stat, actor.name, **against)
        return replace(deed, answer=answer)

    def _answered(self, deed: LastAction) -> LastAction | None:
        """The earlier deed, if the same target has already answered the same action."""
        old, new = self._earlier, deed.intent
        same = old and (old.intent.action, old.intent.targets) == (new.action, new.targets)
        return old if old and same and (old.answer or old.hits) else None

    def _land(self, deed: LastAction, target: Sheet, blow: int, ending: Event | None) -> LastAction:
        """Armour, then wounds. `ending` is the roll that has the damage, if no armour follows."""
        harm, die = self.table.house.harm, None
        if ending is None or (target.av and d100.wounds(blow, harm)):
            hits = self._earlier.hits if self._earlier else ()
            old = tuple(h.armour for h in hits if h.who == target.id and h.armour is not None)
            dice = (old or self._dice.throw(10, lowest=0)) if target.av else ()
            given = {
                "who": target.name,
                "action": "armour" if dice else "take",
                "target": self.table.sheets[deed.throw.who].name,
                "av": target.av,
                "blow": blow,
                "harm": harm,
            }
            ending = self._log(given, dice, fresh=not (self._earlier and dice == old))
            die = next(iter(dice), None)
        self.table, hit = self.table.wound(target, ending["damage"], deed.label)
        if hit.wounds:
            ending |= {"victim": target.name, **condition(self.table, self.table.sheets[hit.who])}
        return replace(deed, hits=(*deed.hits, replace(hit, armour=die)))

    def _harm(self, *, ends: bool) -> Event:
        return {"harm": self.table.house.harm} if ends else {}

    def _log(self, given: Event, dice: tuple[int, ...], *, fresh: bool) -> Event:
        event = given | throws.judge(given, dice)
        if fresh:
            self.table, event = self.table.log_roll(self._dice, event)
        (self.events if fresh else self.restated).append(event)
        return event
