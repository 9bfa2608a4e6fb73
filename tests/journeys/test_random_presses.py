"""Anything that four buttons can do. `Player` checks the layout of every picture on the way."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from oddsbox.boards import Button
from oddsbox.ui.lists import Chooser
from oddsbox.values import replace
from tests.journeys.test_evening import TABLE
from tests.player import Player
from tests.ui.test_pictures import WORST

BUTTONS = st.sampled_from(Button)


class Masher(RuleBasedStateMachine):
    @initialize(table=st.sampled_from([TABLE, WORST]))
    def begin(self, table):
        self.folder = Path(tempfile.mkdtemp())
        (self.folder / "friday.toml").write_text(table)
        self.running = ExitStack()
        self.restart()
        self.first = self.box.table

    @rule()
    def restart(self):
        self.running.close()
        player = Player(self.folder / "state", table=self.folder / "friday.toml")
        self.box = self.running.enter_context(player)

    @rule(buttons=st.lists(BUTTONS, min_size=1, max_size=6))
    def tap(self, buttons):
        for button in buttons:
            self.box.tap(button)

    @rule(button=BUTTONS, picks=st.lists(st.integers(0, 40), max_size=7))
    def hold_and_wander(self, button, picks):
        self.box.hold(button)
        for pick in picks:
            box = self.box.runner.box
            if isinstance(box.ui.screen, Chooser):
                items = box.ui.screen.menu(box.context).items
                self.box.choose(items[pick % len(items)].label)

    @rule(button=BUTTONS, down=st.booleans(), ms=st.sampled_from([0, 5, 200, 700, 6000]))
    def edge(self, button, down, ms):
        self.box.edge(button, down=down)
        self.box.wait(ms)

    @rule()
    def home_is_within_two_gestures(self):
        for _ in range(2):
            if len(self.box.runner.box.ui.stack) > 1:
                self.box.hold(Button.AP)
        assert len(self.box.runner.box.ui.stack) == 1

    def teardown(self):
        if not hasattr(self, "first"):
            return
        played = self.box.runner.box.ledger.campaigns
        self.restart()
        assert self.box.runner.box.ledger.campaigns == played
        while self.box.runner.box.context.campaign.done:
            self.box.run("hold ap; hold roll")
        assert replace(self.box.table, permanent=None) == replace(self.first, permanent=None)
        self.running.close()
        shutil.rmtree(self.folder)


TestMasher = Masher.TestCase
TestMasher.settings = settings(max_examples=30, stateful_step_count=30)
