"""Games from other packages: how they are found, checked and named when they fail.

pip needs an index to build a package, so `.ci/run` tries that. Here its files are laid out by hand.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from contextlib import nullcontext

import pytest

from oddsbox import BadInput, gamekit
from oddsbox.conformance.witness import Witness
from oddsbox.games import registry
from oddsbox.games.registry import BUILT_IN, GAMES
from oddsbox.storage import table_files
from tests.seats import Phone
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "two-dice"
PROJECT = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
TABLES = "hold ap; choose Tables"


def declare(site, package, games):
    (info := site / f"{package}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    lines = "".join(f"{name} = {value}\n" for name, value in games.items())
    (info / "entry_points.txt").write_text(f"[oddsbox.games]\n{lines}")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder in which the example is installed, before the box has looked for games."""
    site = tmp_path / "site"
    shutil.copytree(EXAMPLE / "two_dice", site / "two_dice", ignore=lambda *_: ["__pycache__"])
    declare(site, "two_dice", PROJECT["entry-points"]["oddsbox.games"])
    monkeypatch.syspath_prepend(site)
    fresh = registry._Games()
    fresh._loaded = {game: GAMES[game] for game in BUILT_IN}
    monkeypatch.setattr(GAMES, "__dict__", vars(fresh))
    yield site
    table_files._sample.cache_clear()
    for module in [name for name in sys.modules if name.startswith("two_dice")]:
        del sys.modules[module]


def spoil(site, file, old, new):
    path = site / "two_dice" / file
    if old is None:
        path.unlink()
    else:
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("name", ["test_it_conforms", "test_a_miss_wounds"])
@pytest.mark.slow
def test_the_examples_own_tests_pass(site, name):
    runpy.run_path(EXAMPLE / "tests" / "test_two_dice.py")[name]()


def test_it_has_hurt_heal_and_fix_roll_and_shows_a_stat_of_zero(site, start):
    box = start()
    box.run(f"""
        {TABLES}; choose Two Dice; dice 3 2; tap roll; expect success
        hold ap; choose Fix roll; choose Birch; expect miss; expect ■□□□
        hold ap; choose Party; choose Birch; choose Hurt; choose 2; choose Heal; choose 1
        expect ■■□□; choose Sheet; expect Grit: 0; tap ap; choose Edit; expect Grit  0
    """)
    assert [event["type"] for event in box.events[-4:]] == ["roll", "fix", "hurt", "heal"]
    start().run("expect Ash; expect 2d6+2")


def test_a_fight_made_as_the_guide_says_takes_turns(site, start):
    spoil(site, "rules.py", "gamekit.Table[Sheet]", "gamekit.FightingTable[Sheet]")
    judging = "    made = judge(number,"
    ending = "    table = table.with_fight(table.fight.after_turn(roller))\n"
    spoil(site, "rules.py", judging, ending + judging)
    menu = "    def menu(self, ctx):\n        return items([start_or_end(ctx.table)])\n\n"
    spoil(site, "screens.py", "    def dials(", f"{menu}    def dials(")
    spoil(site, "screens.py", "    who_rolls,\n", "    who_rolls, items, start_or_end\n")
    box = start()
    box.run(f"{TABLES}; choose Two Dice; hold ap; choose Start fight; choose Foes; tap roll 4")
    rollers = [event["who"] for event in box.events if event["type"] == "roll"]
    assert (rollers, box.table.round) == (["Boar", "Ash", "Birch", "Boar"], 2)


def test_a_note_cannot_move_itself_to_another_night(site, start):
    spoil(site, "rules.py", "(made,), f", '(made, gamekit.note("camp", "Camp", night=9)), f')
    box = start()
    with pytest.raises(TypeError, match="the log has its own `night`"):
        box.run(f"{TABLES}; choose Two Dice; tap roll")


def test_a_change_with_a_bare_event_says_so(site, start):
    spoil(site, "rules.py", "(made,), f", "made, f")
    with pytest.raises(TypeError, match="events must be a tuple"):
        start().run(f"{TABLES}; choose Two Dice; tap roll")


def test_it_has_seats(site, start):
    box = start()
    box.run(f"{TABLES}; choose Two Dice")
    birch = Phone(box, box.table.named("Birch").id)
    birch.choose("Pick up the dice")
    birch.turn("Modifier", 3)
    birch.refusal({"type": "fix", "who": birch.who})
    birch.roll(2, 2)
    assert (box.last_roll["who"], box.last_roll["outcome"]) == ("Birch", "success")


def test_the_example_imports_only_from_the_kit_and_the_guide_names_only_what_is_in_it():
    code = "".join(path.read_text() for path in (EXAMPLE / "two_dice").glob("*.py"))
    assert set(re.findall(r"from (oddsbox\S*)", code)) == {"oddsbox", "oddsbox.gamekit"}
    guide = (ROOT / "docs" / "adding-a-game.md").read_text()
    entries = {"Hurt", "Heal", "Tables", "Undo", "Help", "Fix", "Screens", "True", "False", "None"}
    assert set(re.findall(r"`([A-Z]\w+)", guide)) - entries <= set(gamekit.__all__)


def test_built_in_names_come_first(site):
    declare(site, "other", {"tray": "two_dice.rules:TwoDice", "a-game": "absent.rules:Game"})
    assert list(GAMES) == [*BUILT_IN, "a-game", "two-dice"]
    assert GAMES["tray"].id == "tray"


def test_two_packages_cannot_share_an_id(site):
    declare(site, "other", {"two-dice": "other.rules:Game"})
    with pytest.raises(BadInput, match=r"both other.rules:Game and two_dice.rules:TwoDice"):
        GAMES["two-dice"]


@pytest.mark.parametrize("table", [None, 'game = "reverse-roll"', '[[character]]\nname = "Al"'])
def test_a_built_in_game_starts_and_rolls_with_no_look_at_other_packages(site, start, table):
    for _ in range(2):
        start(table).run("tap roll")
    assert "_installed" not in vars(GAMES)


FAULTS = [
    ("rules.py", "BOXES = 4", "import absent", r"'absent' \(two_dice.rules, line 26\)"),
    ("rules.py", "BOXES = 4", "raise SystemExit(3)", "SystemExit: 3"),
    ("rules.py", "class TwoDice(Game[Table, Sheet, Roll])", "class TwoDice", "must subclass Game"),
    ("rules.py", "def replay", "def again", "abstract method.*replay"),
    ("rules.py", 'id = "two-dice"', 'id = "2d6"', '`id` must be "two-dice"'),
    ("rules.py", 'title = "Two Dice"', "", "needs a `title`"),
    ("rules.py", "= Table, Sheet, Roll", "= Table, Roll, Roll", "`sheet_type` must be a subclass"),
    ("rules.py", "(high=3)] = 0", "(high=3)]", "Sheet.grit needs a default"),
    ("rules.py", "LastRoll | None = None", "LastRoll | None", "Table.last needs a default"),
    ("rules.py", "gamekit.Table[Sheet]", "gamekit.Table", r"subclass Table\[Sheet\]"),
    ("rules.py", 'foe_field = "grit"', 'foe_field = "grot"', '"grot", must be a Number'),
    ("rules.py", 'foe_field = "grit"', 'kinds = {"hero": "hero"}', "keys of `kinds`"),
    ("rules.py", "def tracks", "def track", "so it needs `tracks`"),
    ("rules.py", "(Throw, Fix)", "(Throw, Roll)", "Roll.*must be a subclass of Command"),
    ("rules.py", "(Throw, Fix)", "(Throw)", "`commands` must be a tuple"),
    ("rules.py", "bonus: int  #", "night: int = 0  #", "rename Roll.night"),
    ("screens.py", None, None, "No module named 'two_dice.screens'"),
    ("screens.py", "class Screens", "class Panel", "GameScreens, called Screens"),
    ("screens.py", "return Play()", "return Play", "`Screens.home` must give a Screen"),
    ("sample.toml", None, None, "needs a sample.toml"),
    ("sample.toml", "grit = 2", "grit = 9", "sample.toml: character #1.*grit is 9"),
]


@pytest.mark.parametrize(("file", "old", "new", "told"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_is_found_as_the_game_loads(site, file, old, new, told):
    spoil(site, file, old, new)
    with pytest.raises(BadInput, match=f"the game two-dice fails to load: .*{told}"):
        gamekit.check_conformance("two-dice")


def test_a_game_that_fails_is_named_while_the_others_play(site, start, oddsbox):
    spoil(site, "screens.py", "class Screens", "class Panel")
    start().run(f"""
        {TABLES}; choose two-dice; expect Cannot be played; expect two_dice.screens
        tap ap; choose Reverse Roll; tap roll; expect #1
    """)
    assert re.search("fail +Games +the game two-dice fails to load", oddsbox("doctor").output)


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("screens.py", "layout.line(layout.LINE,", "layout.line(4,", "overlap"),
        ("screens.py", "chance = rules.chance(bonus)", "chance = None", "different chances"),
        ("screens.py", 'Key("Menu", (), "Menu", (HOME, Push(ctx.menu))),', "", "must give four"),
        ("rules.py", "injuries=was.injuries, ", "", "yet changes"),
    ],
)
def test_the_conformance_test_says_what_is_wrong_and_shows_the_panel(site, file, old, new, told):
    spoil(site, file, old, new)
    with pytest.raises(AssertionError, match=told) as failure:
        gamekit.check_conformance("two-dice")
    assert "The last picture:\n  | " in failure.value.__notes__[0]


@pytest.mark.parametrize("wounds", [False, True])
def test_only_a_wound_track_must_be_the_verdicts_subject(site, wounds):
    tracks = '(Track("HP", sheet.injuries, BOXES), Track("Ink", table.next_roll, 9))'
    spoil(site, "rules.py", '(Track("", sheet.injuries, BOXES),)', tracks)
    if wounds:
        spoil(site, "rules.py", "    def with_inj", "    wound_tracks = tracks\n    def with_inj")
    failure = pytest.raises(AssertionError, match="`subject`") if wounds else nullcontext()
    with failure, Witness([], {}, table=site / "two_dice" / "sample.toml", seed=1) as box:
        box.tap("roll")


def test_a_games_screens_are_loaded_only_when_it_is_played(site, tmp_path):
    def loaded(*words):
        command = [sys.executable, "-v", "-m", "oddsbox", *words, "--state", tmp_path / "state"]
        path = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])
        environment = os.environ | {"PYTHONPATH": path}
        run = subprocess.run(command, input=b"tap roll", capture_output=True, env=environment)
        modules = r"import '(?:oddsbox\.)?(games\.\w+\.screens|kiosk|ui|two_dice)'"
        return set(re.findall(modules, run.stderr.decode()))

    assert loaded("sim", "--script", "-") == {"ui", "games.beat_the_odds.screens"}
    assert loaded("log") == loaded("verify") == set()
