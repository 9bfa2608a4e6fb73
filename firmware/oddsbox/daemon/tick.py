"""One tick of the loop: it makes moves on a working copy of the box, and collects the effects."""

from collections.abc import Iterator

from oddsbox.core import cues, party
from oddsbox.core.dice import Dice, derive
from oddsbox.core.game import AnyCommand
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.daemon.box import AT_TABLE, Box, Pending
from oddsbox.daemon.messages import Effect, Publish, Read, Save
from oddsbox.errors import BadInput, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history import ledger
from oddsbox.history.dates import CLOCK_TABLE, When
from oddsbox.history.ledger import Commit, Ledger
from oddsbox.history.patch import touched_sheets
from oddsbox.history.rolls import with_latest
from oddsbox.history.seats import Seat, seat_for
from oddsbox.storage.migration import format_1, turns
from oddsbox.tablefile.merge import take_in
from oddsbox.tablefile.questions import Arrival, Question, Waiting
from oddsbox.ui import aftermath, controller, moves
from oddsbox.ui.controller import Tumble, Ui
from oddsbox.ui.death import fallen_hero
from oddsbox.ui.lists import TextPages
from oddsbox.ui.menus import history, questions, seats
from oddsbox.ui.menus.restoring import WhichGames
from oddsbox.ui.moves import Move, Moves, Say, SetHand, Sound
from oddsbox.ui.screen import Later, Push, Root
from oddsbox.values import replace

_MOST_WAITING = 20
_RECENT = 40
_TOKEN_BYTES = 12
_SEAT_KEY_BYTES = 10  # so that its link fits the same QR code


class Tick:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.effects: list[Effect] = []

    @property
    def time(self) -> When:
        return self.box.clock.when(self.box.now, self.box.ledger.box_state.zone)

    def follow(self, ui: Ui, asked: Moves) -> None:
        """Take the controller's new state, and carry out what the screen asked for."""
        self.box = replace(self.box, ui=ui)
        try:
            self.make(*asked)
        except Refused as refusal:
            self.make(Say(str(refusal)))
        except BadInput as error:
            self.make(Push(TextPages("That cannot be", str(error))))

    def make(self, *asked: Move) -> None:
        for move in asked:
            self._make(move)

    def enter(self, change: Change, counter: int | None = None) -> None:
        box, old = self.box, self.box.ledger.table(change.table.id)
        change = turns.catching_up(old, change).settled()
        if change.events or change.table != old:
            game = GAMES[change.table.game]
            counter = box.ledger.night.counter if counter is None else counter
            self.commit(*ledger.record(box.ledger, game, change, self.time, counter))

    def commit(self, updated: Ledger, *commits: Commit) -> None:
        for commit in commits:
            box, written = self.box, tuple(row.record for row in commit.rows)
            number = box.commits + 1
            self.effects.append(Save(number, commit))
            self.box = replace(
                self.box,
                ledger=updated,
                commits=number,
                pending=(*box.pending, Pending(number, box.now, written)),
                recent=(*box.recent, *written)[-_RECENT:],
                rolls=with_latest(box.rolls, written),
                # A backup would settle an open question, so only play may bring one on.
                changed_at=box.now if commit.table or not box.which_games else box.changed_at,
            )

    def publish(self) -> None:
        box = self.box
        last = min(box.saved, box.result_commit - 1) if box.ui.tumble else box.saved
        ready = [pending for pending in box.pending if pending.number <= last]
        if ready:
            self.box = replace(self.box, pending=box.pending[len(ready) :])
            if written := tuple(record for pending in ready for record in pending.records):
                self.effects.append(Publish(written))
        if box.replies:
            self._answer()

    def _answer(self) -> None:
        box, waiting = self.box, []
        is_stuck = box.not_saving != box.setup.standing_fault
        for commit, answer in box.replies:
            if commit > box.saved and not is_stuck:
                waiting.append((commit, answer))
            else:
                fault = box.not_saving if commit > box.saved else box.setup.standing_fault
                self.effects.append(replace(answer, reply=replace(answer.reply, not_saved=fault)))
        self.box = replace(box, replies=tuple(waiting))

    def _make(self, move: Move) -> None:
        box, stored = self.box, self.box.ledger
        match move:
            case moves.Do(command, then, tells):
                change, shown = self.run(box, command)
                self.make(*shown, *(then(change) if then else ()))
                if tells and not shown:
                    self.make(Say(change.text))
            case Later():
                self.make(*move.moves(box.context))
            case moves.Begin(new):
                if new.id not in stored.campaigns:
                    self.enter(party.begin_history(new))
            case moves.TakeIn(arrival):
                self.take_in_and_tell(arrival)
            case moves.Undo(redo, table):
                self.commit(*ledger.undo(stored, table or box.table, self.time, redo=redo))
            case moves.Open(table, visit):
                if not visit:
                    self.make(moves.Remember(lambda state: state.playing(table)))
                self.box = replace(self.box, table=table)
                self.make(SetHand(), Root(self.box.context.screens.home()))
            case moves.ResetStopwatch():
                self.box = replace(box, stopwatch_began=box.now)
            case moves.Remember(update):
                if (box_state := update(stored.box_state)) != stored.box_state:
                    self.commit(replace(stored, box_state=box_state), Commit(box_state=box_state))
            case moves.Announce(event):
                self.commit(*ledger.announce(stored, event, self.time, box.table))
            case moves.ReadHistory(skip):
                self.box = replace(self.box, history=None)
                self.effects.append(Read(box.table, skip, history.BATCH + 1))
            case moves.EndNight(restart):
                secret, seeded = box.setup.secret, box.setup.seeded
                self.commit(
                    *ledger.next_night(stored, secret, self.time, seeded=seeded, restart=restart)
                )
                self.box = replace(
                    self.box, casual_seed=derive(secret, "whim", self.box.ledger.night.number)
                )
            case moves.SetClock(started):
                self.box = replace(box, clock=replace(box.clock, started=started))
                told = self.box.clock.event(stored.box_state.zone)
                self.commit(*ledger.announce(stored, told, self.time, CLOCK_TABLE))
            case moves.RenewToken():
                token = derive(box.setup.entropy, "token", box.commits)[:_TOKEN_BYTES].hex()
                self.make(moves.Remember(lambda state: replace(state, token=token, seats=())))
            case moves.GiveSeat(table, who):
                if not seat_for(stored.box_state.seats, table, who):
                    seat = Seat(key=self.new_seat_key(), table=table, who=who)
                    self.make(seats.replacing(seat, seat))
            case moves.Lock(locked):
                kiosk = box.setup.kiosk if locked else None
                self.box = replace(box, mode=kiosk or AT_TABLE)
                self.go_home()
            case moves.RunJob(job):
                if job in ("back up", "shut down"):
                    stack = tuple(s for s in box.ui.stack if not isinstance(s, WhichGames))
                    ui = replace(box.ui, stack=stack)
                    self.box = replace(box, ui=ui, changed_at=None, which_games=None)
                if job == "shut down":
                    self.make(moves.Remember(lambda state: replace(state, is_mid_evening=False)))
                self.effects.append(move)
            case _:
                self.box = replace(self.box, ui=controller.navigate(box.ui, move, box.now))

    def new_seat_key(self) -> str:
        return derive(self.box.setup.entropy, "seat", self.box.commits)[:_SEAT_KEY_BYTES].hex()

    def run(self, seen: Box, command: AnyCommand) -> tuple[Change, Moves]:
        """Run it on the table that `seen` has on screen. Also gives what the panel should show."""
        ctx, night = seen.context, self.box.ledger.night
        dice = Dice(night.key, night.counter, scripted=self.box.scripted)
        change = ctx.screens.informed(ctx, command).run(ctx.game, ctx.table, dice)
        self.enter(change, dice.counter)
        if change.rolls:
            tumble = _tumble(seen, change)
            ui = replace(self.box.ui, tumble=tumble)
            self.box = replace(
                self.box, ui=ui, result_commit=self.box.commits, scripted=dice.scripted
            )
            if tumble.lasts:
                self.make(Sound(cues.rattle(tumble.lasts)))
        elif fallen_hero(ctx.table, change):
            self.make(Sound(cues.DEATH))
        return change, aftermath.moves_after(ctx, command, change)

    def take_in(self, arrival: Arrival) -> Change | Waiting:
        """Merge a file, or put it aside with its question. It replaces any earlier version."""
        self.drop_question(arrival.name)
        if met := format_1.with_its_file(
            self.box.ledger.own_tables(), arrival.file, arrival.source
        ):
            self.enter(Change(met))
        tables = self.box.ledger.own_tables()
        try:
            change = take_in(GAMES, tables, arrival.file, arrival.source, arrival.answers)
        except Question as question:
            waiting = Waiting(arrival, question)
            self.box = replace(self.box, waiting=(*self.box.waiting, waiting)[-_MOST_WAITING:])
            return waiting
        self.enter(change)
        return change

    def drop_question(self, file: str) -> None:
        others = tuple(each for each in self.box.waiting if each.arrival.name != file)
        self.box = replace(self.box, waiting=others)

    def take_in_and_tell(self, arrival: Arrival) -> Change | Waiting:
        """A file that was asked for by name is also turned to."""
        outcome, source = self.take_in(arrival), arrival.source
        if isinstance(outcome, Waiting):
            self.ask(outcome)
        elif not self.box.locked:
            is_new = source.uploaded or (source.named and bool(arrival.answers))
            if is_new and self.box.table != outcome.table.id:
                self.make(moves.Open(outcome.table.id))
            self.tell(outcome)
        return outcome

    def ask(self, waiting: Waiting) -> None:
        if not self.box.locked:
            self.interrupt(questions.ask(waiting))

    def tell(self, change: Change) -> None:
        """Say what has changed from outside the buttons."""
        if change.events:
            # A hold in progress would confirm what the screen named before this change.
            self.box = replace(self.box, ui=replace(self.box.ui, press=None))
            self.make(Say(change.text))

    def keep_secrets(self, before: Box, instead: str = "") -> None:
        """The players are at the panel, so no change from outside may name someone off stage."""
        box, toast = self.box, self.box.ui.toast
        if toast is None or toast is before.ui.toast:
            return
        for table, campaign in box.ledger.campaigns.items():
            hidden = _changed_off_stage(before.ledger.table(table), campaign.table)
            if any(party.series_of(sheet.name) in toast.text for sheet in hidden):
                self.box = replace(box, ui=replace(box.ui, toast=Say(instead) if instead else None))

    def interrupt(self, move: Move) -> None:
        """Put up a screen that nobody asked for, and wake the panel."""
        ui = replace(self.box.ui, press=None, toast=None, touched=self.box.now)
        self.box = replace(self.box, ui=ui)
        self.make(move)

    def go_home(self) -> None:
        self.make(*self.box.mode.begin(self.box.ledger))
        for waiting in self.box.waiting:
            self.ask(waiting)
        if self.box.which_games and not self.box.locked:
            self.interrupt(Push(WhichGames(self.box.which_games)))


def _changed_off_stage(old: AnyTable | None, new: AnyTable) -> Iterator[Sheet]:
    for who in touched_sheets(old, new):
        versions = [table.sheets[who] for table in (old, new) if table and who in table.sheets]
        if all(sheet.offstage for sheet in versions):
            yield from versions


def _tumble(before: Box, change: Change) -> Tumble:
    """A result that needed no new dice does not tumble, but it still waits for the disk."""
    ctx = before.context
    thrown = [roll for roll in change.rolls if roll.counter and roll.dice]
    lasts = before.ledger.box_state.preferences.tumble_ms if thrown else 0
    first = (thrown or change.rolls)[0]
    verdicts = (verdict.as_one for verdict in ctx.game.verdicts(change.results))
    told = (roll for verdict in verdicts for roll in (verdict.roll, *verdict.answers))
    roll = next((each for each in told if each.number == first.number), None)
    play, is_fix = before.ui.stack[0], any(each.type == "fix" for each in change.rolls)
    behind = (play, ctx) if play.has_room_for_dice(ctx) and not is_fix else None
    return Tumble(roll or ctx.game.summarise(first), before.now, lasts, behind)
