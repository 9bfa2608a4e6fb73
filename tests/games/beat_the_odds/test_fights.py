"""Turns, and what a result shows, through the pins."""

from statistics import mean

import pytest

from oddsbox.boards import Button
from oddsbox.ui.drawing.shapes import Label
from tests.games.witness import Witness

HEROES = ("Ayla", "Bran", "Cora", "Dov")
AMBUSH = "".join(f'[[character]]\nname = "{name}"\n' for name in HEROES)
AMBUSH += '[[creature]]\nname = "Goblin"\ncount = 3\nboxes = 6\n'
START = "hold penalty; choose Start fight; choose Characters"
MENU = "hold ap; choose"
ROUND = [
    ("Ayla", "attack", "Goblin 1"),
    ("Ayla", "defend", "Goblin 1"),
    ("Bran", "attack", "Goblin 2"),
    ("Bran", "defend", "Goblin 2"),
    ("Cora", "attack", "Goblin 3"),
    ("Cora", "defend", "Goblin 3"),
    ("Dov", "attack", "Goblin 1"),
]


@pytest.fixture
def box(start):
    return start(AMBUSH, box=Witness)


def turns(box, count):
    """Play some turns that wound nobody, and give whose they were."""
    played = []
    for _ in range(count):
        action = box.table.opening()[1].action
        box.run(f"dice {5 if action == 'attack' else 2}; tap roll")
        played.append(box.last_roll["who" if action == "attack" else "target"])
    return ", ".join(played)


def test_a_round_takes_fourteen_gestures_the_first_time_too(box):
    assert box.run(START) <= 5
    for _ in range(2):
        before = len(box.events)
        assert box.run("dice 5 3; tap bonus; tap roll; dice 2 4; tap bonus; tap roll;" * 3) == 12
        assert box.run("dice 5 3; tap bonus; tap roll") == 2
        rolls = box.events[before:]
        assert [(roll["who"], roll["action"], roll["target"]) for roll in rolls] == ROUND
        assert {roll["bonus"] for roll in rolls} == {1}


def test_the_foes_can_begin_and_the_larger_side_finishes_the_round(box):
    assert box.run("hold penalty; choose Start fight; choose Foes") <= 5
    assert turns(box, 8) == "Goblin 1, Ayla, Goblin 2, Bran, Goblin 3, Cora, Dov, Goblin 1"


@pytest.mark.parametrize(
    ("turn", "choice", "rolled"),
    [
        *((0, f"Attack Goblin {n}", ("Ayla", f"Goblin {n}")) for n in (2, 3)),
        *((1, f"{name} defends", (name, "Goblin 1")) for name in HEROES[1:]),
    ],
)
def test_a_turns_target_is_changed_in_three_gestures_and_is_remembered(box, turn, choice, rolled):
    box.run(START)
    turns(box, turn)
    assert box.run(f"tap bonus; hold penalty; choose {choice}") - 1 <= 3
    box.run(f"dice {'2 2' if turn else '5 5'}; tap roll")
    assert (box.last_roll["who"], box.last_roll["target"], box.last_roll["bonus"]) == (*rolled, 1)
    turns(box, 7)
    assert (box.last_roll["who"], box.last_roll["target"]) == rolled


def test_a_result_says_who_is_next_and_a_tap_belongs_to_that_turn(box):
    box.run(f"{START}; dice 4; tap roll; expect HIT 2; expect Goblin 1 strikes Ayla  next")
    box.run("tap ap; dice 2 1; tap roll; expect SAFE; expect Bran attacks Goblin 2  next")
    assert (box.last_roll["action"], box.last_roll["action_points"]) == ("defend", 1)


def test_who_overrides_the_order_and_nobody_loses_a_turn(box):
    box.run(f"{START}; hold bonus; choose Cora; hold penalty; choose Plain action; tap roll")
    box.run("expect Ayla attacks; hold bonus; choose Goblin 3; dice 2; tap roll")
    box.run("hold bonus; choose Dov; dice 5; tap roll; hold penalty; choose Pass")
    assert box.events[-1]["text"] == "Goblin 1 passes"
    assert turns(box, 5) == "Ayla, Goblin 2, Bran, Cora, Ayla"


def test_the_order_survives_restarts_undo_deaths_and_foes_who_come_and_go(box, start):
    box.run(START)
    assert turns(box, 3) == "Ayla, Goblin 1, Bran"
    box = start(AMBUSH)
    box.run(f"{MENU} Undo; {MENU} Undo; {MENU} Redo; expect Bran attacks Goblin 2")
    box.run(f"{MENU} Party; choose Goblin 2; choose Hurt; choose 6; choose Hurt; choose 1; tap ap")
    box.run("choose Goblin 3; choose Send off; choose Add foe; choose Goblin 4; hold ap")
    assert turns(box, 5) == "Bran, Goblin 4, Cora, Dov, Ayla"
    box.run("hold penalty; choose End fight; expect Plain action; tap roll 2")
    assert box.last_roll["action"] == "act"


def test_fix_roll_moves_the_turn_with_the_roll(box):
    box.run(f"{START}; dice 4; tap roll; {MENU} Fix; choose Cora; tap roll; expect HIT 2")
    assert (box.events[-1]["who"], box.events[-1]["target"]) == ("Cora", "Goblin 1")
    assert turns(box, 6).split(", ")[1::2] == ["Ayla", "Bran", "Dov"]


def test_with_no_foe_left_the_fight_is_two_gestures_from_its_end(start):
    box = start('[[character]]\nname = "Ayla"\n[[creature]]\nname = "Rat"\ninjuries = 2')
    box.run(f"{START}; dice 2; tap roll; expect DEAD; expect Ayla acts")
    box.run("wait 2000; expect end fight")
    assert (box.run("hold penalty; tap roll"), box.table.fight) == (2, None)


@pytest.mark.parametrize(
    ("action", "face", "headline", "is_bad"),
    [
        ("Attack", 2, "HIT 1", False),
        ("Attack", 5, "MISS", True),
        ("Defend vs", 2, "SAFE", False),
        ("Defend vs", 1, "HURT 3", True),
        (None, 2, "SUCCESS", False),
        (None, 5, "FAILURE", True),
    ],
)
def test_the_largest_words_say_what_happened(box, action, face, headline, is_bad):
    box.run(f"{f'hold penalty; choose {action}' if action else ''}; dice {face}; tap roll")
    labels = (shape for shape in box.runner.shown.picture if isinstance(shape, Label))
    largest = max(labels, key=lambda label: label.font.height)
    assert (largest.words, largest.lit > 0) == (headline, is_bad)


def test_the_warning_is_never_hidden(box):
    box.run(f"{MENU} Party; choose Ayla; choose Hurt; choose 6; tap ap; choose Goblin 1")
    box.run("choose Hurt; choose 3; hold ap; hold penalty; choose Defend vs Goblin 1")
    for step in ("tap penalty", "tap ap", "tap bonus 12", "wait 5000", "dice 2; tap roll"):
        box.run(f"{step}; expect Next injury kills")


def test_the_same_result_twice_looks_new_with_no_tumble(start):
    box = start(settings="[play]\ntumble_ms = 0")
    box.run("dice 4 4; tap roll")
    settled = box.rig.chip.frame()
    box.run("down roll; wait 40; expect #2")
    flashed = box.rig.chip.frame()
    box.run("up roll; wait 200")
    changed = [sum(map(int.__ne__, settled, frame)) for frame in (flashed, box.rig.chip.frame())]
    assert (changed[0] > 150, changed[1] > 12) == (True, True)


def test_the_traits_of_both_sides_show_by_themselves(start):
    box, seen = start(), ""
    box.run("hold penalty; choose Attack Ogre")
    for _ in range(12):
        box.wait(2000)
        seen += box.text
    for words in ("strong", "wrestling", "hot-tempered", "great axe", "huge", "tree trunk"):
        assert words in seen


def test_the_first_tap_after_a_result_changes_under_half_the_panel(box):
    box.run(START)
    sent = []
    for _ in range(14):
        box.run("tap roll")
        before = box.rig.chip.bytes_sent
        box.edge(Button.BONUS, down=True)
        sent.append(box.rig.chip.bytes_sent - before)
        box.edge(Button.BONUS, down=False)
    assert mean(sent) < 512


def test_the_house_can_name_the_ladder_and_let_excess_kill(start, oddsbox, tmp_path):
    names = ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]
    house = f"[house]\nexcess_kills = true\noutcomes = {names}"
    box = start(f"{AMBUSH}injuries = 4\n{house}", box=Witness)
    box.run(f"{START}; dice 4; tap roll; expect Next injury kills")
    assert ("[4]  YES\nhit 2" in box.text, box.view["result"][0]["headline"]) == (True, "Yes")
    box.run("hold bonus; choose Bran; dice 6; tap roll; expect DEAD; expect Yes, and")
    assert box.last_roll["outcome"] == "fantastic-success"
    assert "Yes, and" in box.view["result"][0]["remarks"]
    assert "= Yes, and;" in oddsbox("log", "--state", tmp_path / "state").output
    box.run(f"{MENU} Fix; tap roll; choose Plain")
    assert (box.sheet("Goblin 2")["dead"], box.sheet("Goblin 2")["injuries"]) == (False, 4)


def test_a_point_that_is_earned_in_a_fight_goes_to_whoever_has_just_rolled(box):
    box.run(START)
    turns(box, 2)
    box.run(f"{MENU} Earn AP; tap roll; {MENU} Earn AP; choose Someone else; choose Dov; tap roll")
    assert [box.sheet(name)["action_points"] for name in HEROES] == [2, 1, 1, 2]
    assert turns(box, 1) == "Bran"


def test_a_foe_that_is_added_on_a_foes_turn_leaves_that_turn_set_up(box):
    box.run(f"{START}; dice 5; tap roll; hold penalty; choose Add foe; choose Goblin 4")
    box.run("expect Goblin 1 strikes Ayla; expect one die")


def test_the_next_turn_tells_like_foes_apart(start):
    box = start(AMBUSH.replace('"Goblin"', '"Goblin Shaman"'))
    box.run(f"{START}; dice 5 2; tap roll; expect Goblin Shaman 1 → Ayla  next")
    box.run("tap roll; expect Bran → Goblin Shaman 2  next")


def test_the_reasons_for_a_pool_come_round_again_between_the_traits(start):
    box, seen = start(), []
    box.run("hold penalty; choose Attack Ogre; tap bonus 2; tap penalty; wait 3000")
    for _ in range(3):
        seen.append(box.text)
        box.wait(2500)
    assert all(any(words in text for text in seen) for words in ("Ayla:", "Ogre:", "-1 penalty"))
    box.run("wait 200000; expect -1 penalty")
