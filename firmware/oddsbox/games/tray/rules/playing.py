"""What a named roll does to the table, and how `Fix roll` does it again with the same dice."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from oddsbox.core.dice import Dice
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.table import Change, Turn
from oddsbox.errors import Refused
from oddsbox.games.tray.rules.expression import Sum
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.rolls import UNTHROWN, Action, Roll, judge
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.table import Dealt, Fixable, Intent, Table
from oddsbox.values import replace


def declared(table: Table, intent: Intent) -> Roll:
    """The record, but for its dice."""
    roller, named, plan = table.acting(intent.who), table.roll_of(intent), table.plan(intent)
    is_anyones = roller.kind == "roll"
    action: Action = "initiative" if named.is_initiative and not is_anyones else "throw"
    return replace(
        UNTHROWN,
        who=roller.name,
        action="attack" if named.is_attack else action,
        name="" if is_anyones else named.name,
        target=table.sheets[intent.target].name if intent.target else None,
        notation=str(plan.expression),
        goal=plan.goal,
    )


def logged(table: Table, dice: Dice, roll: Roll) -> tuple[Table, Roll]:
    return table.log_roll(dice, judge(replace(roll, number=table.next_roll), dice))


def resolve(
    table: Table, dice: Dice, intent: Intent, roll: Roll, damages: tuple[Dealt, ...] = ()
) -> tuple[Table, tuple[Roll, ...]]:
    """Take its turn, and deal its damage. A fix gives the `damages` that it may read again."""
    roller, named = table.acting(intent.who), table.roll_of(intent)
    fixable = Fixable(
        roll=_dealt(roll),
        damages=damages,
        fight=table.fight,
        last_attack=roller.last_attack,
        last_foe=roller.last_foe,
    )
    table, events = _after_turn(table, roller, named, roll), tuple[Roll, ...]((roll,))
    if named.is_attack and roller.kind != "roll":
        table = table.put(replace(roller, last_attack=named.name, last_foe=intent.target))
    if named.damage and roll.success:
        table, damage = _damage(table, dice, named, roll, damages)
        if target := table.in_play(intent.target):
            hurt = target.damaged(damage.damage)
            table = table.put(hurt)
            fixable = replace(fixable, felled=hurt.dead)
            for was, now in zip(target.as_tracks[:1], hurt.as_tracks, strict=False):
                fixable = replace(fixable, crossed=now.crossed - was.crossed)
                damage = replace(damage, injuries=now.crossed, boxes=now.boxes, dead=hurt.dead)
        if damage.type == "fix":
            events = (replace(roll, restated=(damage,), damage=damage.damage),)
        else:
            events, fixable = (roll, damage), replace(fixable, damages=(*damages, _dealt(damage)))
    can_be_fixed = roller.kind != "roll" and roll.action != "initiative"
    return replace(table, last=intent, fixable=fixable if can_be_fixed else None), events


def _after_turn(table: Table, roller: Sheet, named: NamedRoll, roll: Roll) -> Table:
    """Only attacks end a turn, since any other roll may be made out of one."""
    stays = table.with_turn(Turn(actor=roller.id, action=named.name))
    if not (fight := table.fight):
        return stays
    if roll.action == "initiative":
        fight = fight.with_score(roller.id, roll.total)
    elif named.is_attack and roller.kind != "roll":
        fight = fight.after_attack(roller, named.repeat or 1)
        if roller.id not in fight.acted:
            return replace(stays, fight=fight)
    return replace(table, fight=fight).with_turn(None)


def _damage(
    table: Table, dice: Dice, named: NamedRoll, hit: Roll, earlier: tuple[Dealt, ...]
) -> tuple[Table, Roll]:
    """Dice that were thrown for this attack before stand, so that no fix gets a second try."""
    expression = named.damage_dice(hit.band.means if hit.band else None)
    roll = replace(UNTHROWN, action="damage", who=hit.who, name=hit.name, target=hit.target)
    roll = replace(roll, notation=str(expression), follows=hit.number)
    if dealt := next((each for each in earlier if each.kinds == _kinds(expression)), None):
        return table, _read_again(roll, dealt)
    return logged(table, dice, roll)


@lru_cache(maxsize=256)
def _kinds(expression: Sum) -> str:
    """Two expressions that agree in this can be given the same dice."""
    plain = (replace(each, label="", critical=None, fumble=None) for each in expression.dice)
    return " ".join(map(str, plain))


def _dealt(roll: Roll) -> Dealt:
    return Dealt(roll.number, _kinds(roll.expression), roll.dice)


def _read_again(roll: Roll, dealt: Dealt) -> Roll:
    return judge(replace(roll, type="fix", number=dealt.number), Dice(b"", scripted=dealt.dice))


def before_last(table: Table) -> tuple[Table, Intent, Fixable]:
    """The table with the last roll's damage and turn given back, and that roll."""
    last, fixable = table.last, table.fixable
    if not (last and fixable):
        raise Refused("No roll to fix")
    fight = table.rewound(fixable.fight, (last.who, last.target))
    if target := table.sheets.get(last.target or 0):
        healed = target.with_crossed(-fixable.crossed)
        table = table.put(replace(healed, dead=target.dead and not fixable.felled))
    if roller := table.sheets.get(last.who):
        table = table.put(
            replace(roller, last_attack=fixable.last_attack, last_foe=fixable.last_foe)
        )
    return replace(table, fight=fight), last, fixable


def fitting(last: Intent, fixable: Fixable, sheet: Sheet) -> Iterator[NamedRoll]:
    """Those of its rolls that the dice which were thrown could have been for."""
    for named in sheet.rolls:
        with suppress(Refused):
            plan = named.plan.needing(last.needs).helped(last.bonuses).plus(last.modifier)
            if _kinds(plan.expression) == fixable.roll.kinds and not named.is_initiative:
                yield named


class Fix(Command[Table], frozen=True):
    """Use the last roll's dice, but change whose roll it was, or its target."""

    who: int
    roll: str
    target: int | None = None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table, last, fixable = before_last(table)
        intent = replace(last, who=self.who, roll=self.roll, target=self.target)
        roll = declared(table, intent)
        is_own = roll.name and roll.action != "initiative"
        if not is_own or _kinds(roll.expression) != fixable.roll.kinds:
            raise Refused("That roll has other dice")
        fix = _read_again(roll, fixable.roll)
        table, events = resolve(table, dice, intent, fix, fixable.damages)
        return Change(table, events, f"fix #{fix.number}").settled()
