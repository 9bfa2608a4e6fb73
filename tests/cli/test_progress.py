import io
import sys

import pytest

from oddsbox.cli import progress
from oddsbox.cli.main import main
from tests.support import eventually


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_is_told_how_far_it_has_got_and_is_left_clean(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "EVERY_S", 0.001)

    def check():
        with progress.shown("Checking", lambda: 0.42):
            eventually(lambda: "Checking: 42%" in terminal.getvalue())
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check()
    assert terminal.getvalue().endswith("\r\x1b[K")


def test_a_pipe_is_told_nothing(capsys):
    with progress.shown("Checking"):
        pass
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("command", ["odds 2d6", "odds --game reverse-roll", "recap --state state"])
def test_commands_that_can_be_slow_show_it(start, tmp_path, monkeypatch, command):
    start().run("tap roll")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    main(command.split(), standalone_mode=False)
    assert terminal.getvalue().endswith("\r\x1b[K")
