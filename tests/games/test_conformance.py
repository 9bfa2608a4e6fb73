"""What every game must do. A game is put through this by being registered.

`tests.player.Player` checks that no picture overflows, and `Witness` that undo and redo are exact
and that the panel, the page and the log agree. The simulator lets every error through.
"""

import os

import pytest

from oddsbox.core import party
from oddsbox.core.fields import Number
from oddsbox.core.table import LONGEST_NAME
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.storage.archive import Archive
from oddsbox.tablefile.merge import new_table
from oddsbox.values import replace, revised
from tests.games.explorer import Explorer, go_home
from tests.games.fixes import check_fixes
from tests.games.witness import Witness

SEED = os.environ.get("SEED", "")
WALKS = 150


def load(text):
    return new_table(GAMES, table_files.parse(text.encode(), "friday"))


def at_the_limits(game, table):
    """The sample, with the longest and widest names, and every number at its highest."""
    for sheet in table.seated:
        numbers = (f for f in game.fields(sheet.kind) if isinstance(f, Number))
        highest = {field.key: field.high for field in numbers if field.role != "starting"}
        if getattr(sheet, "bands", ()):
            del highest["target"]  # a roll has one or the other
        name = f"{sheet.name} ".ljust(LONGEST_NAME - 3, "W") + f" {sheet.id}"
        table = table.put(revised(sheet, highest | {"name": name}))
    return table


def next_turn(box):
    """All that play is waiting for, but the dice and modifiers that have been tapped in."""
    ctx = box.context
    awaited = ctx.screens.preview(ctx)
    return ctx.table.round, awaited and replace(awaited, pool="", sides=(), note="", chance=None)


class Evening:
    """One journal, played through any number of restarts."""

    def __init__(self, start, state, game, *, extreme):
        self.start, self.state, self.game = start, state, game
        table = load(table_files.sample_text(game).decode())
        self.text = table_files.write(at_the_limits(game, table) if extreme else table)
        self.box = start(self.text, box=Witness, seed=SEED)
        self.go_home()

    def restart(self):
        old = self.box
        self.box = self.start(self.text, box=Witness, seed=SEED, log=old.log, tables=old.tables)
        assert self.box.runner.box.ledger.campaigns == old.runner.box.ledger.campaigns
        if self.box.table.id == old.table.id:
            assert next_turn(self.box.runner.box) == next_turn(old.runner.box)

    def go_home(self):
        """To the play screen of this game's table, from wherever a walk has led."""
        if self.box.runner.off or self.box.table.id != "friday":
            self.restart()
        go_home(self.box)

    def bookmark(self):
        """A function that puts the journal and the open lists back as they are now."""
        files = {path: path.read_bytes() for path in self.state.iterdir()}
        then, log, tables = self.box.runner.box, list(self.box.log), dict(self.box.tables)

        def go_back():
            self.start.stop()
            for path, data in files.items():
                path.write_bytes(data)
            self.box = self.start(self.text, box=Witness, seed=SEED, log=[*log], tables={**tables})
            now = self.box.runner.box
            ui = replace(now.ui, stack=then.ui.stack, hand=then.ui.hand)
            self.box.runner.box = replace(now, ui=ui, table=then.table, history=then.history)
            self.box.wait(0)

        return go_back

    def check_export(self):
        table, game = self.box.table, self.game
        again = load(table_files.write(table))
        sheets = [{s.name: party.report(game, t, s) for s in t.party} for t in (table, again)]
        assert (sheets[0], table.house, table.name) == (sheets[1], again.house, again.name)

    def check_turn(self):
        """A restart changes neither the next roll nor the round. It is tried on the journal."""
        box = self.box.runner.box
        stored = Archive(self.state / "journal.db").ledger()
        restarted = replace(box, ledger=stored, ui=replace(box.ui, hand=None))
        assert next_turn(restarted) == next_turn(box)

    def check_undo(self):
        if self.box.runner.box.context.campaign.done:
            self.box.run("hold ap; choose Undo; hold ap; choose Redo")


@pytest.mark.parametrize("extreme", [False, True], ids=["usual", "extreme"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_conformance(start, oddsbox, tmp_path, game, extreme):
    def succeeds(command):
        result = oddsbox(command, "--state", evening.state)
        assert result.exit_code == 0, result.output

    assert GAMES.get(game.id) is game, "its id is not the one in the registry"
    evening = Evening(start, tmp_path / "state", game, extreme=extreme)
    explorer = Explorer(f"{SEED}{extreme}", evening.bookmark)
    checks = (evening.check_undo, evening.check_export, evening.restart, lambda: None)
    for _ in range(WALKS if game.has_party else WALKS // 3):
        explorer.play(evening.box)
        evening.check_turn()
        evening.go_home()
        check_fixes(evening.box.runner.box.context, explorer.rng)
        explorer.rng.choices(checks, (3, 3, 1, 20))[0]()
        evening.go_home()
    assert any(record.game is game for record in evening.box.log)
    evening.restart()  # which reveals the last night's key
    for command in ("verify", "log", "stats", "party"):
        succeeds(command)

    while explorer.unchosen and not extreme:
        left = set(explorer.unchosen)
        next(iter(explorer.unchosen.values()))()
        explorer.walk(evening.box)
        assert left - set(explorer.unchosen), "a bookmark did not lead back to its entry"
        evening.go_home()
        evening.check_undo()
        evening.check_export()
        succeeds("verify")
