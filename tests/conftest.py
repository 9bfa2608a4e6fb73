from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from oddsbox.cli.main import main
from tests.player import Player

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep every test away from the real settings and saved games."""
    monkeypatch.setenv("ODDSBOX_CONFIG", str(tmp_path / "home" / "settings.toml"))
    monkeypatch.setenv("ODDSBOX_STATE", str(tmp_path / "home" / "state"))


@pytest.fixture
def start(tmp_path):
    """Starts the simulator, on a table file or its text. Starting again is a restart."""
    running = ExitStack()

    def start(table=None, settings=None, *, box=Player, **options):
        running.close()
        for option, name, text in (("table", "friday", table), ("config", "settings", settings)):
            if isinstance(text, Path):
                options[option] = text
            elif text is not None:
                options[option] = tmp_path / f"{name}.toml"
                options[option].write_text(dedent(text))
        return running.enter_context(box(tmp_path / "state", **options))

    start.stop = running.close
    with running:
        yield start


@pytest.fixture
def oddsbox():
    """Runs a command line in this process."""
    return lambda *words, input=None: CliRunner().invoke(
        main, list(map(str, words)), input, catch_exceptions=False
    )
