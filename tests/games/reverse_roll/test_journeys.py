"""Whole fights, gesture budgets, and slips that must be fixable."""

import json
from functools import partial
from pathlib import Path
from statistics import median

import pytest

from oddsbox.core import party
from oddsbox.daemon.messages import Request
from oddsbox.games.registry import GAMES
from oddsbox.values import replace
from tests.games.reverse_roll.tables import DO, INEZ, MENU, MOSS, SAMPLE, START, VERA, left, rolls

FIGHT = Path(__file__).with_name("three-a-side.txt").read_text()
DUEL = """
game = "reverse-roll"
[[character]]
name = "Ada"
sp = 30
weapons = [{ name = "pistol", capacity = 8 }, "knife"]
[[creature]]
name = "Brute"
sp = 30
av = 5
"""


def test_three_a_side(box, verified, oddsbox, tmp_path):
    first = box.table
    box.run(FIGHT)
    sheets = json.loads(oddsbox("party", "--json", "--state", tmp_path / "state").output)
    assert {s["name"]: (s["sp"], s["hp"], s["dead"]) for s in sheets} == {
        "Vera": (0, 3, False),
        "Moss": (5, 7, False),
        "Iñez": (4, 4, False),
        **dict.fromkeys(("Enforcer", "Gunman", "Thug"), (0, 0, True)),
    }
    assert sum(d for victim, d in rolls(box, "victim", "damage") if victim == "Vera") == 8
    said = [record.sentence for record in box.records]
    assert "#5 Moss rolls armour, AV 7: 7 = armour holds; Moss takes 2 (SP 5, HP 7)" in said
    verified(box)
    while box.runner.box.context.campaign.done:
        box.run(f"{MENU} Undo")
    assert replace(box.table, permanent=None) == replace(first, permanent=None)


def test_a_test_is_one_gesture(box):
    assert box.run("tap ap 2; tap roll") == 3
    assert box.run("tap roll") == 1
    assert rolls(box, "stat") == [("build",), ("build",)]


def test_the_same_shot_again_is_two_gestures(start):
    box = start(DUEL)
    box.run(f"{START}; dice 1 1 1; tap roll 2; dice 9 9; tap roll")
    assert box.run("dice 6 1 1; tap roll; expect Shoot Brute; tap roll; expect 3 wounds") == 2


def test_the_same_blow_again_with_armour_is_three_gestures(start):
    box = start(DUEL)
    box.run(f"{START}; {DO} Strike; dice 8 3 4 1 9; tap roll; choose Parry")
    assert box.run("dice 8 3 9; tap roll; expect knife; tap roll 2") == 3
    assert left(box, "Brute") == (25, 5)


def test_a_tn_tap_is_light_on_the_bus(box):
    costs = []
    for button in ["penalty"] * 6 + ["bonus"] * 9:
        before = box.rig.chip.bytes_sent
        box.run(f"tap {button}")
        costs.append(box.rig.chip.bytes_sent - before)
    assert median(costs) < 200


def test_a_restart_resumes_each_choice_and_one_undo_takes_back_the_whole_blow(start):
    box = start(SAMPLE)
    box.run(f"{VERA}; choose Hurt; choose 10; hold ap; {DO} Start; choose Foes")
    before = box.table
    for step in ("dice 8 3; tap roll", "dice 9 9; choose Parry; tap roll", "choose Luck"):
        box.run(step)
        seen, box = box.text, start(SAMPLE)
        assert box.text.splitlines()[:-1] == seen.splitlines()[:-1]
    box.run(f"choose Dies; {MENU} Undo roll #1; expect Strike Vera")
    assert replace(box.table, permanent=None) == replace(before, permanent=None)
    box.run(f"{MENU} Redo")
    assert box.sheet("Vera")["dead"]


@pytest.mark.parametrize("name", ["Moss", "Enforcer"])
@pytest.mark.parametrize("leaving", ["Retire", "Send off stage"])
def test_a_blow_lapses_when_either_party_leaves(box, name, leaving):
    box.run(f"{START}; {MOSS.replace('choose Strike Enforcer', '')}")
    box.run(f"{MENU} Party; choose {name}; choose {leaving}; hold ap; expect Round 1; {DO} Pass")
    assert left(box, "Vera") == (6, 5)


def test_a_blow_outlasts_an_edit_and_a_new_foe(box):
    box.run(f"{MOSS}; {MENU} Party; choose Add foe; choose Thug; hold ap")
    enforcer = box.table.foes[0].id
    edit = partial(party.Edit(enforcer, {"av": None, "name": "Boss"}).run, GAMES["reverse-roll"])
    box.runner.post(Request(lambda ledger: edit(ledger.table(box.table.id), None), print))
    box.run(f"{MENU} Time; choose Hours; choose 1; expect Finish the blow first; hold ap")
    box.run("choose Take it; tap ap; expect Great 4: 4 wounds")
    assert left(box, "Boss") == (2, 6)


def test_a_flip_can_be_turned_back_and_made_again(box, verified):
    box.run(f"{DO} Shoot Enforcer; dice 2 6 9; tap roll; {MENU} Fix; choose Unflip to 26")
    box.run("tap ap; expect Fair 2, armour -1: 1 wound; tap ap")
    assert left(box, "Enforcer") == (5, 6)
    assert (box.events[-1]["type"], box.events[-1]["damage"]) == ("fix", 1)
    box.run(f"{MENU} Fix; choose Flip to 62; {DO} Shoot; expect 5/6; expect SP 4/6")
    assert len(rolls(box)) == 2
    verified(box)


def test_a_parrys_flip_can_be_turned_back(box):
    box.run("hold bonus; choose Enforcer; choose Strike Moss; dice 6 1 1 8; tap roll; choose Parry")
    box.run(f"expect parried; dice 1; {MENU} Fix; choose Unflip to 18; expect 2 wounds")


def test_fixing_moves_the_wounds_the_round_and_the_turn(box, verified):
    box.run(f"{START}; {DO} Shoot Gunman; dice 6 1; tap roll; dice 9")
    box.run(f"{MENU} Fix; choose Iñez; choose Shoot Enforcer; expect Now 61 at TN 6; tap roll")
    assert (left(box, "Gunman"), left(box, "Enforcer")) == ((3, 3), (4, 6))
    assert "fired" not in box.sheet("Vera")
    assert box.sheet("Iñez")["fired"] == [{"name": "carbine", "rounds": 1}]
    box.run(f"{DO} Pass; expect Vera")
    verified(box)


def test_a_plain_test_can_be_fixed_into_a_blow_that_may_be_parried(box):
    box.run(f"dice 8 3; tap roll; {MENU} Fix; choose Moss; choose Strike Gunman; tap roll")
    box.run(f"choose Take it; expect 4 wounds; {MENU} Undo fix #1")
    assert left(box, "Gunman") == (3, 3)


def test_fixing_raises_whom_the_roll_had_killed(box):
    box.run(f"{INEZ}; choose Burst at Gunman; dice 9 1 9 1; tap roll; {DO} Shoot Gunman; tap roll")
    box.run(f"expect falls; {MENU} Fix; choose Iñez; choose Plain test; choose Aim")
    assert (left(box, "Gunman"), box.sheet("Gunman")["dead"]) == ((0, 1), False)


@pytest.mark.parametrize(
    "forgery", [{"damage": 5}, {"tn": 1}, {"flipped": False}, {"results": {"great": 100}}]
)
def test_verify_catches_a_changed_roll_even_without_the_key(box, oddsbox, forgery):
    box.run(f"{DO} Shoot Gunman; dice 2 6; tap roll")
    honest = oddsbox("verify", "-", input=json.dumps(box.last_roll) + "\n")
    forged = oddsbox("verify", "-", input=json.dumps(box.last_roll | forgery) + "\n")
    assert (honest.exit_code, forged.exit_code) == (0, 1)
