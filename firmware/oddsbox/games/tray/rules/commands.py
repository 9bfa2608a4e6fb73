"""What players and the referee can do at a tray."""

from fractions import Fraction

from msgspec.structs import asdict

from oddsbox.core.care import Amount, Heal, by_referee
from oddsbox.core.dice import Dice
from oddsbox.core.events import Event, note
from oddsbox.core.game import AnyGame, Command, PlayersCommand
from oddsbox.core.table import Change, Turn
from oddsbox.errors import Refused
from oddsbox.games.tray.rules.handful import Handful
from oddsbox.games.tray.rules.named import INITIATIVE
from oddsbox.games.tray.rules.playing import declared, logged, resolve
from oddsbox.games.tray.rules.rolls import UNTHROWN, Roll
from oddsbox.games.tray.rules.table import Initiative, Intent, Table
from oddsbox.values import replace


class ThrowHandful(Command[Table], frozen=True):
    handful: Handful

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        earlier = table.other_handfuls(self.handful)
        table = replace(table, handful=self.handful, earlier=earlier, fixable=None)
        table, event = logged(table, dice, replace(UNTHROWN, **asdict(self.handful)))
        return Change(table, (event,), f"roll #{event.number}")


class Declare(PlayersCommand[Table], frozen=True):
    """Make this the next roll, whoever's turn it is."""

    roll: str
    target: int | None = None

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        named = table.roll_of(Intent(who=self.who, roll=self.roll, target=self.target))
        targets = (self.target,) if self.target else ()
        turn = Turn(actor=self.who, roller=self.who, action=named.name, targets=targets)
        return Change(table.with_turn(turn))


class Throw(Command[Table], frozen=True):
    intent: Intent

    def player(self, table: Table) -> int:
        return self.intent.who

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        named, roll = table.roll_of(self.intent), self._declared(table)
        table, first = logged(table, dice, roll)
        table, events = resolve(table, dice, self.intent, first)
        for _ in range(1, 1 if named.is_attack else named.repeat or 1):
            table, event = logged(table, dice, replace(roll, follows=first.number))
            table, events = replace(table, fixable=None), (*events, event)
        return Change(table, events, f"roll #{first.number}").settled()

    def _declared(self, table: Table) -> Roll:
        return declared(table, self.intent)


class ThrowAtOdds(Throw, frozen=True):
    """With the chance that the box has worked out. It is not checked, so no page may send it."""

    chance: Fraction

    def _declared(self, table: Table) -> Roll:
        return replace(super()._declared(table), chance=str(self.chance))


class StartFight(Command[Table], frozen=True):
    """Everyone on stage who has an Initiative throws it."""

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        table.check_a_fight_can_start()
        fight, rolls = Initiative(), list[Roll]()
        for sheet in (sheet for sheet in table.on_stage if sheet.roll(INITIATIVE)):
            roll = declared(table, Intent(who=sheet.id, roll=INITIATIVE))
            roll = replace(roll, follows=rolls[0].number if rolls else None)
            table, roll = logged(table, dice, roll)
            fight, rolls = fight.with_score(sheet.id, roll.total), [*rolls, roll]
        event = note("fight", "The fight begins", running=True)
        return Change(table.with_fight(fight), (event, *rolls), "new fight")


class Pass(PlayersCommand[Table], frozen=True):
    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        if not table.fight:
            raise Refused("No fight is running")
        if (sheet := table.acting(self.who)).kind == "roll":
            raise Refused("Choose someone first")
        event = note("pass", f"{sheet.name} passes", who=sheet.name)
        table = table.with_fight(table.fight.after_turn(sheet))
        return Change(table, (event,), f"{sheet.name}'s pass").settled()


class Deal(Command[Table], frozen=True):
    """The same damage or healing for each of several. Unlike `Hurt`, it kills no character."""

    boxes: Amount
    heals: bool = False
    targets: tuple[int, ...] = ()
    total_of: int | None = None  # the number of the roll that it comes from

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        after, events = table, tuple[Event, ...]()
        for sheet in map(table.acting, dict.fromkeys(self.targets)):
            if not sheet.can_take(heals=self.heals):
                continue
            if self.heals:
                change = Heal(sheet.id, self.boxes).run(game, after, dice)
            else:
                hurt = sheet.damaged(self.boxes)
                dealt = {"damage": self.boxes, "total_of": self.total_of}
                facts = game.condition(after, hurt) | dealt
                what = f"takes {self.boxes}" + (" and falls" if hurt.dead else "")
                change = by_referee(after, hurt, "hurt", what, facts)
            assert isinstance(change.table, Table)
            after, events = change.table, events + change.events
        if not events:
            raise Refused("Nothing to heal" if self.heals and self.targets else "Choose someone")
        verb = "heal" if self.heals else "take"
        brief = f"{len(events)} {verb} {self.boxes} each" if len(events) > 1 else ""
        label = f"{'heal' if self.heals else 'deal'} {self.boxes}"
        return Change(after, events, label, brief=brief)


class Cross(Command[Table], frozen=True):
    """Cross off boxes of a track other than the first, or restore them."""

    who: int
    track: str
    boxes: Amount = 1
    restores: bool = False

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        sheet = table.living(self.who)
        if self.track not in (names := [track.name for track in sheet.tracks])[1:]:
            raise Refused("There is no such track")
        place = names.index(self.track, 1)
        after = sheet.with_crossed(-self.boxes if self.restores else self.boxes, place)
        was, now = sheet.as_tracks[place], after.as_tracks[place]
        if was == now:
            raise Refused(f"{self.track} is at {now.count} already")
        text = f"{sheet.name} has {now.label} {now.count}/{now.boxes}"
        facts = {"track": now.label, "crossed": now.crossed, "boxes": now.boxes}
        event = note("track", text, who=sheet.name, **facts)
        return Change(table.put(after), (event,), f"{sheet.name}'s {now.label}")
