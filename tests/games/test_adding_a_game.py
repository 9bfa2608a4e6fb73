"""docs/adding-a-game.md, followed to the letter in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text()


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """Runs commands in a copy where the guide's steps have been taken."""
    project = tmp_path_factory.mktemp("project")
    for part in ("firmware", "tests", "docs/example_game"):
        shutil.copytree(ROOT / part, project / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", project)
    (project / ".venv").symlink_to(sys.prefix)

    def shell(commands):
        environment = os.environ | {"PYTHONPATH": str(project / "firmware")}
        result = subprocess.run(
            ["sh", "-ec", commands], cwd=project, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    shell(blocks("sh")[0])
    registry = project / "firmware" / "oddsbox" / "games" / "registry.py"
    registry.write_text(registry.read_text() + blocks("python")[0])
    return shell


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", GUIDE)


def test_the_example_game_conforms(shell):
    assert "2 passed" in shell(blocks("sh")[1])


def test_it_has_hurt_heal_and_fix_roll_and_shows_a_stat_of_zero(shell):
    script = """
        dice 3 2; tap roll; expect success
        hold ap; choose Fix roll; choose Birch; expect miss; expect ■□□□
        hold ap; choose Party; choose Birch; choose Hurt; choose 2; choose Heal; choose 1
        expect ■■□□; choose Sheet; expect Grit: 0; tap ap; choose Edit; expect Grit  0
    """.replace(";", "\n")
    table = "firmware/oddsbox/games/two_dice/sample.toml"
    log = shell(f"echo '{script}' | .venv/bin/oddsbox sim --script - --table {table}")
    assert re.findall(r'"type":"(\w+)"', log)[2:] == ["roll", "fix", "hurt", "heal"]


def test_a_games_screens_are_loaded_only_when_it_is_played(tmp_path):
    def loaded(*words):
        command = [sys.executable, "-v", "-m", "oddsbox", *words, "--state", tmp_path]
        said = subprocess.run(command, input="tap roll", capture_output=True, text=True).stderr
        return set(re.findall(r"import 'oddsbox\.(games\.\w+\.screens|kiosk|ui)'", said))

    assert loaded("sim", "--script", "-") == {"ui", "games.beat_the_odds.screens"}
    assert loaded("log") == loaded("verify") == set()
