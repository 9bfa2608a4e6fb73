"""An evening of random play at one game, with every check made as it goes."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from oddsbox.cli.main import main
from oddsbox.conformance.explorer import Explorer, go_home
from oddsbox.conformance.fixes import check_fixes
from oddsbox.conformance.witness import Witness
from oddsbox.core import party
from oddsbox.core.fields import Number
from oddsbox.core.game import AnyGame
from oddsbox.core.table import LONGEST_NAME, AnyTable
from oddsbox.daemon.box import Box
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.history.records import Record
from oddsbox.sim.simulator import framed
from oddsbox.storage import table_files
from oddsbox.storage.archive import Archive
from oddsbox.tablefile.merge import new_table
from oddsbox.values import replace, revised

_WALKS = 150
_TABLE = "friday"


def play_evening(game: AnyGame, seed: str, *, extreme: bool) -> None:
    """On the sample, until every entry of every list has been chosen; or on its `extreme`."""
    table = _load(sample_text(game).decode())
    with TemporaryDirectory() as folder:
        evening = _Evening(Path(folder), _at_the_limits(game, table) if extreme else table, seed)
        explorer = Explorer(f"{seed}{extreme}", evening.bookmark)
        try:
            evening.play(explorer)
            if not extreme:
                evening.choose_the_rest(explorer)
        except Exception as error:
            error.add_note(evening.report())
            raise
        finally:
            evening.box.close()


def _load(text: str) -> AnyTable:
    return new_table(GAMES, table_files.parse(text.encode(), _TABLE))


def _at_the_limits(game: AnyGame, table: AnyTable) -> AnyTable:
    """With the longest and widest names, and each number at its highest where the rules allow."""
    for sheet in table.every_sheet:
        for field in game.fields(sheet.kind):
            if isinstance(field, Number) and field.is_editable:
                raised = revised(sheet, {field.key: field.high})
                sheet = sheet if any(game.sheet_mistakes(table, raised)) else raised
        name = f"{sheet.name} ".ljust(LONGEST_NAME - 3, "W") + f" {sheet.id}"
        table = table.put(replace(sheet, name=name))
    return table


def _check_same_turn(before: Box, after: Box) -> None:
    """All that play is waiting for, but the dice and modifiers that have been tapped in."""
    turns = []
    for ctx in (before.context, after.context):
        awaited = ctx.screens.preview(ctx)
        awaited = awaited and replace(awaited, pool="", sides=(), note="", chance=None)
        turns.append((ctx.table.round, awaited))
    assert turns[0] == turns[1], f"a restart changes the round or the next roll: {turns}"


class _Evening:
    """One journal, played through any number of restarts."""

    def __init__(self, folder: Path, table: AnyTable, seed: str) -> None:
        self._game, self._seed = GAMES[table.game], seed
        self._state, self._file = folder / "state", folder / f"{_TABLE}.toml"
        self._file.write_text(table_files.write(table), encoding="utf-8")
        self._start([], {})

    def play(self, explorer: Explorer) -> None:
        checks = (self._check_undo, self._check_export, self._restart, lambda: None)
        self.box.wait(0)
        self._go_home()
        for _ in range(_WALKS):
            explorer.play(self.box)
            self._check_turn()
            self._go_home()
            check_fixes(self.box.runner.box.context, explorer.rng)
            explorer.rng.choices(checks, (3, 3, 1, 20))[0]()
            self._go_home()
        assert any(record.game is self._game for record in self.box.log), "no press made a roll"
        self._restart()  # which reveals the last night's key
        for command in ("verify", "log", "stats", "party"):
            self._check_command(command)

    def choose_the_rest(self, explorer: Explorer) -> None:
        while left := set(explorer.unchosen):
            next(iter(explorer.unchosen.values()))()
            explorer.walk(self.box)
            assert left - set(explorer.unchosen), "a bookmark did not lead back to its entry"
            self._go_home()
            self._check_undo()
            self._check_export()
            self._check_command("verify")

    def bookmark(self) -> Callable[[], None]:
        """A function that puts the journal and the open lists back as they are now."""
        files = {path: path.read_bytes() for path in self._state.iterdir()}
        then, log, tables = self.box.runner.box, list(self.box.log), dict(self.box.tables)

        def go_back() -> None:
            self.box.close()
            for path, data in files.items():
                path.write_bytes(data)
            self._start([*log], {**tables})
            self.box.wait(0)
            now = self.box.runner.box
            ui = replace(now.ui, stack=then.ui.stack, hand=then.ui.hand)
            self.box.runner.box = replace(now, ui=ui, table=then.table, history=then.history)
            self.box.wait(0)

        return go_back

    def report(self) -> str:
        events = "\n".join(f"  {record.fields}" for record in self.box.log[-3:])
        return f"The last records:\n{events}\nThe last picture:\n{framed(self.box.screen)}"

    def _start(self, log: list[Record], tables: dict[object, AnyTable]) -> None:
        self.box = Witness(log, tables, table=self._file, state=self._state, seed=self._seed)

    def _restart(self) -> None:
        old = self.box.runner.box
        self.box.close()
        self._start(self.box.log, self.box.tables)
        self.box.wait(0)
        new = self.box.runner.box
        assert new.ledger.campaigns == old.ledger.campaigns, "a restart changes a table"
        if new.table == old.table:
            _check_same_turn(old, new)

    def _go_home(self) -> None:
        """To the play screen of this game's table, from wherever a walk has led."""
        if self.box.runner.off or self.box.runner.box.table != _TABLE:
            self._restart()
        go_home(self.box)

    def _check_command(self, command: str) -> None:
        words = [command, "--state", str(self._state)]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, f"`oddsbox {command}` fails:\n{result.output}"

    def _check_export(self) -> None:
        table = self.box.runner.box.context.table
        told = [
            (t.name, t.house, {s.name: party.report(self._game, t, s) for s in t.party})
            for t in (table, _load(table_files.write(table)))
        ]
        assert told[0] == told[1], f"an exported table does not load as itself: {told}"

    def _check_turn(self) -> None:
        """It is tried on the journal, which is quicker than a restart."""
        box, stored = self.box.runner.box, Archive(self._state / "journal.db").ledger()
        _check_same_turn(box, replace(box, ledger=stored, ui=replace(box.ui, hand=None)))

    def _check_undo(self) -> None:
        if self.box.runner.box.context.campaign.done:
            for label in ("Undo", "Redo"):
                self.box.hold("ap")
                self.box.choose(label)
