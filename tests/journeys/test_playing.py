"""The play screen and the button grammar, through the mock pins."""

import json
import re
import shutil
from pathlib import Path
from statistics import median

import pytest

from oddsbox.boards import Button
from oddsbox.ui.drawing.render import render


def test_the_example_script_as_a_user_runs_it(oddsbox):
    result = oddsbox("sim", "--script", Path(__file__).with_name("first-fight.txt"))
    assert result.exit_code == 0, result.output
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["type"] for event in events] == ["night", "table", *["roll"] * 3, "undo"]
    assert [event["seq"] for event in events] == [1, 2, 3, 4, 5, 6]
    wanted = {"who": "Ayla", "action": "attack", "target": "Ogre", "dice": [6, 3, 6], "damage": 4}
    assert wanted.items() <= events[2].items()
    assert events[2]["scripted"]


def test_after_a_roll_the_pool_and_the_action_reset(start):
    box = start()
    box.run("hold penalty; choose Attack; tap bonus; dice 2 2 6; tap roll; tap roll")
    assert (box.last_roll["action"], box.last_roll["dice"], box.last_roll["roll"]) == (
        "act",
        [6],
        2,
    )
    assert box.sheet("Ogre")["injuries"] == 1
    box.run("tap penalty; expect worst of 2")


def test_points_are_staged_taken_back_and_paid_only_on_the_roll(start):
    box = start('[[character]]\nname = "Ayla"\naction_points = 2')
    box.run("tap ap 2; expect AP 2→0; expect best of 3; tap ap; expect one die")
    assert box.sheet("Ayla")["action_points"] == 2
    box.run("tap ap 2; tap roll; tap ap; expect No action points")
    assert box.sheet("Ayla")["action_points"] == 0


def test_a_hold_takes_its_tap_back(start):
    box = start()
    box.run("down bonus; expect best of 2; wait 600; up bonus; expect Who rolls; tap ap")
    box.run("expect one die")


def test_a_new_roller_keeps_the_dice_but_not_the_points(start):
    box = start()
    box.run("tap bonus; tap ap; hold bonus; expect > Bran; tap roll; expect Attack Ogre; tap ap")
    box.run("expect Bran; expect Plain action; expect best of 2")


def test_the_dead_neither_roll_nor_are_offered(start):
    box = start('[[character]]\nname = "Ayla"\nboxes = 1')
    box.run("hold penalty; choose Defend; dice 1; tap roll; hold penalty; choose Defend")
    box.run("expect next injury kills; dice 5 2 2; tap roll; expect dead; tap roll")
    assert box.last_roll["roll"] == 2
    box.run("hold ap; choose Party; choose Ayla; choose Revive; hold ap; expect worst of 3")


@pytest.mark.parametrize(("button", "pool"), [("bonus", "best"), ("penalty", "worst")])
def test_a_press_past_twenty_dice_says_so(start, button, pool):
    box = start()
    box.run(f"tap {button} 20; expect 20 dice is the limit; expect {pool} of 20; tap roll")
    assert len(box.last_roll["dice"]) == 20


def chatter(button, closing):
    edges = ("down", "up") if closing else ("up", "down")
    return (
        f"{edges[0]} {button}; wait 2; {edges[1]} {button}; wait 3;" * 2 + f"{edges[0]} {button};"
    )


def test_ten_milliseconds_of_chatter_at_each_end_give_one_press(start):
    box = start()
    box.run(f"{chatter('bonus', True)} wait 15; {chatter('bonus', False)} wait 900")
    box.run("expect best of 2")


def test_a_hold_survives_a_dirty_contact(start):
    start().run("down ap; wait 498; up ap; wait 4; down ap; wait 1; expect Menu; expect Undo")


@pytest.mark.parametrize("closed", [25, 60])
def test_twelve_taps_a_second_all_count(start, closed):
    box = start()
    box.run(f"down bonus; wait {closed}; up bonus; wait {83 - closed};" * 12)
    box.run("expect best of 13")


@pytest.mark.parametrize(
    ("stuck", "carrying_on"),
    [
        ("bonus", "tap ap; tap penalty"),
        ("penalty", "tap ap; tap bonus"),
        ("ap", "choose Earn AP; choose Acting; tap bonus"),
        ("roll", "tap bonus"),
    ],
)
def test_a_stuck_button_does_not_disable_the_others(start, stuck, carrying_on):
    start().run(f"down {stuck}; wait 20000; {carrying_on}; expect st of 2")


def test_a_list_repeats_while_held_and_stops_for_a_stuck_button(start):
    box = start()
    box.run("hold ap; down penalty; wait 630; expect 5/")
    box.wait(20_000)
    before = box.runner.box.ui.stack
    box.wait(1000)
    assert box.runner.box.ui.stack == before


def test_nothing_gives_the_result_away_while_the_dice_tumble(start, tmp_path):
    def tumble(face):
        start.stop()
        shutil.rmtree(tmp_path / "state", ignore_errors=True)
        box = start()
        box.run(f"hold penalty; choose Attack; dice {face}; down roll; up roll")
        seen = []
        for _ in range(11):
            box.wait(33)
            seen.append(box.runner.shown.picture)
            assert "success" not in box.text
            assert not any(event["type"] == "roll" for event in box.events)
        box.wait(40)
        assert box.last_roll["dice"] == [face]
        return seen

    assert tumble(6) == tumble(1)


@pytest.mark.parametrize("game", ["beat-the-odds", "reverse-roll"])
def test_the_roller_and_the_chance_stay_while_the_dice_tumble(start, game):
    box = start(f'game = "{game}"\n[[character]]\nname = "Ayla"')
    chance = re.findall(r"\d+%", box.text)[-1]
    box.run(f"down roll; expect Ayla; expect {chance}; expect skip")


def test_a_press_skips_the_tumble_and_a_quick_second_roll_is_ignored(start):
    box = start()
    box.run("dice 4; down roll; wait 30; up roll; wait 30; down bonus; expect typical")
    box.run("wait 700; up bonus; expect typical; wait 20")
    box.run("down roll; wait 30; up roll; wait 500; down roll; wait 30; up roll; wait 2000")
    assert (box.last_roll["roll"], box.last_roll["net"]) == (2, 0)


def test_a_slow_ap_and_a_quick_roll_change_nothing(start):
    box = start()
    box.run("tap roll; hold ap; tap roll; expect Hold ROLL to confirm; wait 2000")
    assert box.events[-1]["type"] == "roll"


def test_the_panel_dims_then_sleeps_in_silence_and_the_waking_press_does_nothing(start):
    box = start()
    chip, bright = box.rig.chip, box.rig.chip.contrast
    box.wait(301_000)
    assert chip.on
    assert chip.contrast < bright
    box.wait(300_000)
    sent = chip.bytes_sent
    box.wait(3_600_000)
    assert (chip.on, chip.bytes_sent) == (False, sent)
    box.run("hold roll; expect one die")
    assert (chip.on, chip.contrast, box.table.permanent.rolls) == (True, bright, 0)


def test_a_tap_and_a_move_in_a_list_cost_few_bytes(start):
    box = start()

    def cost(button):
        before = box.rig.chip.bytes_sent
        box.tap(button)
        return box.rig.chip.bytes_sent - before

    assert median(map(cost, [Button.BONUS] * 8 + [Button.PENALTY] * 16)) <= 200
    box.run("hold ap")
    assert median(map(cost, [Button.PENALTY] * 26)) <= 250


def test_the_picture_is_back_within_two_seconds_of_the_panel(start):
    box = start()
    box.rig.chip.plugged = False
    box.run("dice 6; tap roll; wait 7000")
    assert box.last_roll["kept"] == 6
    box.rig.chip.reset()
    box.rig.chip.plugged = True
    box.wait(2000)
    assert box.rig.chip.frame() == render(box.runner.shown.picture)
