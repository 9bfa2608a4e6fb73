"""What a table remembers between throws: wounds, the fight, and a blow that is not over."""

from collections.abc import Sequence
from typing import Literal, Self

import msgspec
from msgspec.structs import asdict

from oddsbox.core.events import Note, note
from oddsbox.core.summary import Track
from oddsbox.core.table import Renamed, Turn
from oddsbox.core.turns import FightingTable, Turns
from oddsbox.errors import Refused
from oddsbox.games.reverse_roll.rules import d100
from oddsbox.games.reverse_roll.rules.d100 import House, Packed, Reading, Terms
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.turns import Fight
from oddsbox.values import Value, Values, replace


class Throw(Packed, frozen=True, kw_only=True):
    """One test, as it fell."""

    number: int
    who: int
    dice: tuple[int, ...]
    terms: Terms


class Hit(Packed, frozen=True, kw_only=True):
    """How a blow ended for one target."""

    who: int
    wounds: int = 0
    sp: int = 0
    hp: int = 0  # these two are the boxes that it marked
    armour: int | None = None  # the die, if one was thrown
    mortal: bool = False
    roll: int = 0  # the number of the roll that landed it
    luck: Throw | None = None
    fate: Literal["lives", "dies"] | None = None  # these two are noted when it is fixed


class Task(Packed, frozen=True, kw_only=True):
    """Successes that are being accumulated."""

    total: int
    levels: int = 0


class LastAction(Value, frozen=True, kw_only=True):
    """The last test with all that followed: enough to finish it, show it, or deal it again."""

    intent: Intent = Intent()
    throw: Throw
    answer: Throw | None = None  # the parry, or the opponent's test
    dodged: bool = False
    waiting: bool = False  # for the target to choose whether to parry
    hits: tuple[Hit, ...] = ()
    fixed: bool = False
    impaled: bool = False  # its weapon was found to be, when it was fixed
    earlier: "tuple[LastAction, ...]" = ()
    """As it stood before each fix, newest first, so that no die or ruling is asked for twice."""

    # As they were before it:
    fight: Fight | None = None
    task: Task | None = None
    aimed: int | None = None
    their_aim: int | None = None  # the parrier's
    displaced: tuple[Intent | None, ...] = ()  # the actor's last action, if this took its place

    def following(self, who: int, renamed: Sequence[Renamed]) -> "LastAction":
        """With that sheet's weapons and skills under their new names."""
        last = replace(self, earlier=tuple(each.following(who, renamed) for each in self.earlier))
        if self.throw.who != who:
            return last
        displaced = tuple(each and each.following(renamed) for each in self.displaced)
        return replace(last, intent=self.intent.following(renamed), displaced=displaced)

    @property
    def label(self) -> str:
        return f"{'fix' if self.fixed else 'roll'} #{self.throw.number}"


class Ruling(Value, frozen=True, kw_only=True):
    """A character with no HP left, who awaits the referee's ruling."""

    who: int
    label: str  # of the step that dealt the wound, for the ruling's own if it cannot join that one
    throw: Throw | None = None


class Table(FightingTable[Sheet], frozen=True, kw_only=True):
    house: House = House()
    fight: Fight | None = None
    task: Task | None = None
    last: LastAction | None = None
    rulings: tuple[Ruling, ...] = msgspec.field(default=(), name="fates")

    def most_sp(self, sheet: Sheet) -> int:
        return next(boxes for boxes in (sheet.sp, self.house.sp, sheet.build) if boxes is not None)

    def most_hp(self, sheet: Sheet) -> int:
        return sheet.hp or self.house.hp or sheet.build

    def sp(self, sheet: Sheet) -> int:
        return max(0, self.most_sp(sheet) - sheet.sp_lost)

    def hp(self, sheet: Sheet) -> int:
        return max(0, self.most_hp(sheet) - sheet.hp_lost)

    def tracks(self, sheet: Sheet) -> tuple[Track, Track]:
        sp, hp = self.most_sp(sheet), self.most_hp(sheet)
        return Track("SP", min(sheet.sp_lost, sp), sp), Track("HP", min(sheet.hp_lost, hp), hp)

    def wound(self, sheet: Sheet, wounds: int, label: str) -> tuple[Self, Hit]:
        """SP first, the rest to HP. Any excess is lost."""
        sp = min(wounds, self.sp(sheet))
        hp = min(wounds - sp, self.hp(sheet))
        mortal = wounds > 0 and hp == self.hp(sheet)
        after = self.put(
            replace(
                sheet,
                sp_lost=sheet.sp_lost + sp,
                hp_lost=sheet.hp_lost + hp,
                dead=mortal and sheet.kind == "creature",
            )
        )
        if mortal and sheet.kind == "character":
            rulings = (*after.without_ruling(sheet.id).rulings, Ruling(who=sheet.id, label=label))
            after = replace(after, rulings=rulings)
        return after, Hit(who=sheet.id, wounds=wounds, sp=sp, hp=hp, mortal=mortal)

    def put_edited(self, sheet: Sheet, renamed: Sequence[Renamed]) -> Self:
        """What play has done with a weapon or a skill follows it to a new name."""
        if not renamed:
            return self.put(sheet)
        sheet, last, turn = sheet.with_renamed_weapons(renamed), self.last, self.turn
        intent = sheet.last_intent and sheet.last_intent.following(renamed)
        # Undo would take a waiting blow that had changed for a question that this edit asked.
        if last and not last.waiting:
            last = last.following(sheet.id, renamed)
        if turn and turn.roller == sheet.id:
            turn = replace(turn, details=Intent.of(turn).following(renamed).details)
        return replace(self.put(replace(sheet, last_intent=intent)), last=last).with_turn(turn)

    def without_fix_for(self, victim: int) -> Self:
        closes = self.last and any(hit.who == victim and hit.wounds for hit in self.last.hits)
        return replace(self, last=None) if closes else self

    def ready(self) -> Self:
        """The table, which must have no choice pending."""
        if self.blow or self.ruling:
            raise Refused("Finish the blow first")
        return replace(self, rulings=())

    def with_fight(self, turns: Turns | None) -> Self:
        table = self.ready()
        if not turns:  # nobody's aim outlasts the fight
            table = table.put(
                *(replace(sheet, aimed=None) for sheet in self.every_sheet if sheet.aimed)
            )
        fight = Fight(**asdict(turns)) if turns else None
        return replace(table, fight=fight, last=None).with_turn(None)

    def given_to(self, who: int) -> Self:
        """Outside a fight the characteristic and any task stay, for they describe the situation."""
        if self.fight or not self.turn:
            return self.with_turn(Turn(actor=who))
        said = Intent.of(self.turn)
        details = Intent(stat=said.stat, bare=said.bare).details
        action = "work" if said.action == "work" else ""
        return self.with_turn(Turn(actor=who, action=action, details=details))

    def settled(self) -> tuple[Self, tuple[Note, ...]]:
        """The fight moves on only once a blow is over, since it may change who is left."""
        if not self.fight or self.blow or self.ruling:
            return self, ()
        fight, forgoing = self.fight.settled(self.fighters)
        notes = tuple(note("forgo", f"{s.name} forgoes a turn", who=s.name) for s in forgoing)
        return self if fight is self.fight else replace(self, fight=fight), notes

    def questions(self) -> tuple[object, ...]:
        return self.last, *self.rulings

    def condition(self, sheet: Sheet) -> Values:
        return {"sp": self.sp(sheet), "hp": self.hp(sheet)}

    def without_ruling(self, who: int) -> Self:
        return replace(self, rulings=tuple(ruling for ruling in self.rulings if ruling.who != who))

    def read(self, throw: Throw) -> Reading:
        return d100.read(throw.dice, throw.terms, self.house.bands)

    @property
    def blow(self) -> LastAction | None:
        """The blow that awaits its target's choice. It lapses if either has left play."""
        last = self.last
        if last and last.waiting and all(map(self.in_play, (last.throw.who, *last.intent.targets))):
            return last
        return None

    @property
    def ruling(self) -> Ruling | None:
        """The next ruling, unless healing or an edit has made it needless."""
        for ruling in self.rulings:
            sheet = self.sheets.get(ruling.who)
            if sheet and not (sheet.dead or sheet.retired or self.hp(sheet)):
                return ruling
        return None

    @property
    def actor(self) -> Sheet | None:
        """In a fight, whoever is due, unless the referee has chosen another for this turn."""
        return self.chosen or self.due or next(iter(self.fighters), None)

    @property
    def reactor(self) -> Sheet | None:
        """Whoever has broken into the actor's turn."""
        turn = self.turn
        sheet = self.in_play(turn.roller) if self.fight and turn and turn.interrupted else None
        return sheet if sheet and self.may_react(sheet) else None

    @property
    def roller(self) -> Sheet | None:
        return self.reactor or self.actor

    def may_react(self, sheet: Sheet) -> bool:
        return not self.fight or sheet.id not in self.fight.owing
