"""One turn of the loop: makes moves on a working copy of the box, and collects the effects."""

from datetime import datetime

from oddsbox.core import party
from oddsbox.core.dice import Dice, derive
from oddsbox.core.table import Change
from oddsbox.daemon.box import Box, Pending
from oddsbox.daemon.messages import Effect, PowerOff, Publish, Read, Save
from oddsbox.errors import BadInput, Refused
from oddsbox.history import ledger, records
from oddsbox.history.ledger import Commit, Ledger
from oddsbox.kiosk import story
from oddsbox.kiosk.attract import Attract
from oddsbox.ui import controller, moves
from oddsbox.ui.controller import Tumble, Ui
from oddsbox.ui.lists import TextPages
from oddsbox.ui.menus import history
from oddsbox.ui.moves import Move, Moves, Push, Root, Say, Stage
from oddsbox.values import replace

_RECENT = 40
_TOKEN_BYTES = 12


class Tick:
    def __init__(self, box: Box, wall: datetime) -> None:
        self.box = box
        self.effects: list[Effect] = []
        self._wall = wall

    @property
    def time(self) -> str:
        return self._wall.isoformat(timespec="seconds")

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
        if change.events or change.table != old:
            counter = box.ledger.night.counter if counter is None else counter
            self.commit(*ledger.record(box.ledger, change, self.time, counter))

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
            )

    def publish(self) -> None:
        box = self.box
        last = min(box.saved, box.result_commit - 1) if box.ui.tumble else box.saved
        ready = [pending for pending in box.pending if pending.number <= last]
        if ready:
            self.box = replace(self.box, pending=box.pending[len(ready) :])
            if written := tuple(record for pending in ready for record in pending.records):
                self.effects.append(Publish(written))

    def _make(self, move: Move) -> None:
        box, updated = self.box, self.box.ledger
        match move:
            case moves.Do():
                self._do(move)
            case moves.Later():
                self.make(*move.moves(box.context))
            case moves.Undo(redo):
                self.commit(*ledger.undo(updated, box.table, self.time, redo=redo))
            case moves.Open(table, visit):
                if not visit:
                    self.make(moves.Remember({"table": table}))
                self.box = replace(self.box, table=table)
                self.make(Stage(), Root(self.box.context.screens.home()))
            case moves.Remember(changes):
                box_state = replace(updated.box_state, **changes)
                if box_state.wrong_codes > updated.box_state.wrong_codes:
                    self.box = replace(self.box, code_tried=box.now)
                if box_state != updated.box_state:
                    self.commit(replace(updated, box_state=box_state), Commit(box_state=box_state))
            case moves.Announce(event):
                self.commit(*ledger.announce(updated, event, self.time, box.table))
            case moves.ReadHistory(before):
                self.box = replace(self.box, history=None)
                self.effects.append(Read(box.table, before, history.BATCH + 1))
            case moves.EndNight():
                secret, seeded = box.setup.secret, box.setup.seeded
                self.commit(*ledger.next_night(updated, secret, self.time, seeded=seeded))
                self.box = replace(
                    self.box, casual_dice=derive(secret, "whim", self.box.ledger.night.number)
                )
            case moves.RenewToken():
                token = derive(box.setup.entropy, "token", box.commits)[:_TOKEN_BYTES].hex()
                self.make(moves.Remember({"token": token}))
            case moves.Lock(locked):
                self.box = replace(self.box, locked=locked)
                self.go_home()
            case moves.ShutDown():
                self.make(moves.HOME, Say("Shutting down"))
                self.effects.append(PowerOff())
            case _:
                self.box = replace(self.box, ui=controller.navigate(box.ui, move, box.now))

    def _do(self, move: moves.Do) -> None:
        box, night = self.box, self.box.ledger.night
        dice = Dice(night.key, night.counter, scripted=box.scripted)
        change = move.command(box.ledger.campaigns[box.table].table, dice)
        self.enter(change, dice.counter)
        if results := [event for event in change.events if event["type"] in records.THROWN]:
            # A result that needed no new dice does not tumble, but it still waits for the disk.
            thrown = [event for event in results if event["type"] == "roll" and event["dice"]]
            lasts = box.ledger.box_state.preferences.tumble_ms if thrown else 0
            tumble = Tumble(records.summarise((thrown or results)[0]), box.now, lasts)
            ui = replace(self.box.ui, tumble=tumble)
            self.box = replace(
                self.box, ui=ui, result_commit=self.box.commits, scripted=dice.scripted
            )
        if move.then:
            self.make(*move.then(change))

    def go_home(self) -> None:
        """Begin again at the table in play, or in the kiosk."""
        if not self.box.locked:
            self.make(moves.Open(self.box.ledger.box_state.table))
            return
        if story.TABLE not in self.box.ledger.campaigns:
            self.enter(party.begin_history(story.empty_table()))
        self.make(moves.Open(story.TABLE, visit=True), Root(Attract()))
