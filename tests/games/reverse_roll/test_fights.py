"""What a fight costs in gestures, what a blow shows, and the slips in one."""

import errno
import random
import re
from statistics import mean

import pytest

from oddsbox.errors import BadInput
from tests.games.reverse_roll.tables import DO, INEZ, MENU, MOSS, SAMPLE, START, VERA, left, rolls

ARCHERS = 'game = "reverse-roll"\n[house]\nsp = 30\n'
ARCHERS += "".join(f'[[character]]\nname = "{name}"\n' for name in ("Vera", "Moss", "Iñez"))
ARCHERS += '[[creature]]\nname = "Goblin Archer"\ncount = 4\n'
FIX = f"{MENU} Fix roll"


def attack(box, choose_target):
    """The gestures of one whole attack, from the last one's result."""
    table, before = box.table, box.gestures
    enemies = table.enemies(table.roller)
    offered = re.search(r": Strike (.*)  next", box.text)
    now = next(n for n, e in enumerate(enemies) if offered[1][-1] == e.name[-1])
    steps = choose_target(len(enemies))
    box.run(["tap roll", "tap ap", "tap ap 2", "hold penalty; tap roll"][steps] + "; tap roll")
    if "Take it" in box.text:
        box.run("choose Parry")
    struck = [roll for roll in box.events if roll.get("action") == "attack"][-1]["target"]
    assert struck == enemies[(now + steps) % len(enemies)].name
    return box.gestures - before


def test_an_attack_on_any_target_averages_three_gestures(start):
    box, rng = start(ARCHERS), random.Random(1)
    box.run(f"{START}; dice 9 9; tap roll")
    gestures = [attack(box, rng.randrange) for _ in range(100)]
    assert (mean(gestures) <= 3, max(gestures) <= 6) == (True, True), mean(gestures)


def test_a_crowd_of_like_foes_is_shared_out(start):
    box = start(ARCHERS)
    box.run(f"{START}; {'dice 9 9; tap roll 2;' * 7}")
    assert [name[-1] for (name,) in rolls(box, "target")] == list("1a2s3za")


def test_a_names_number_is_set_apart_from_what_follows(start):
    box = start(ARCHERS)
    box.run(f"{START}; tap ap")
    name, rule, following = (shape for shape in box.runner.shown.picture if shape.y == 8)
    assert (name.words[-2:], following.words) == ("…2", "SP 30/30 HP 5/5")
    assert name.x + name.width + 2 < rule.x < following.x - 2


@pytest.mark.parametrize(("fight", "gesture"), [("", "tap ap"), (START, "hold roll")])
def test_a_blow_shows_who_hit_whom_and_its_working_is_one_gesture_away(box, fight, gesture):
    box.run(f"{fight}; hold bonus; choose Moss; {fight and 'hold penalty'}; choose Strike Enforcer")
    box.run("dice 3 8 4 2 8; tap roll; choose Parry; expect Moss; expect Strikes Enforcer")
    box.run("expect [8]  [3]  2 WOUNDS; expect Enforcer  SP 4/6 HP 6/6")
    box.run("expect [4]  [2]; expect parry lessens it")
    box.run(f"{gesture}; expect 38→83; expect parry 42; expect armour die 8")
    box.run("expect Great 4, parry -1, armour -1: 2 wounds; tap roll; expect 2 WOUNDS")


@pytest.mark.parametrize(
    "choice",
    [
        "choose Plain test; tap ap 3",
        "choose Shoot Gunman",
        "choose Strike Gunman",
        "choose Opposed; choose Oppose Gunman",
        "choose Attack an ally; choose Shoot Moss",
    ],
)
def test_choosing_another_roller_changes_nothing_else(box, choice):
    box.run(f"hold penalty; {choice}; dice 9 9; tap roll")
    was = next(event for event in box.events if event["type"] == "roll")
    box.run(f"{FIX}; expect > Vera; choose Iñez")
    for _ in range(3):
        if box.events[-1]["type"] != "fix":
            box.run("tap roll")
    for key in ("action", "target", "stat", "mode"):
        assert box.events[-1].get(key) == was.get(key)
    assert box.events[-1]["who"] == "Iñez"


def test_fixing_an_area_burst_opens_on_those_who_were_caught(box):
    box.run(f"{INEZ}; choose Area; choose Moss; choose Gunman; choose Fire; dice 6 1 1 1; tap roll")
    box.run(f"{FIX}; tap roll 2")
    assert box.events[-1]["wounds"] == {"Enforcer": 3, "Moss": 3}


def test_the_tn_can_be_changed_after_the_throw(box, verified):
    box.run(f"{INEZ}; choose Shoot Enforcer; dice 7 7; tap roll; expect MISS; dice 1")
    box.run(f"{FIX}; choose Change TN; expect > 6; choose 7; expect 4 wounds")
    assert (left(box, "Enforcer"), box.sheet("Iñez")["fired"][0]["rounds"]) == ((2, 6), 1)
    box.run(f"{FIX}; choose Change TN; choose 6; expect MISS")
    assert left(box, "Enforcer") == (6, 6)
    verified(box)


@pytest.mark.parametrize("fight", ["", START])
def test_undoing_a_roll_brings_back_its_set_up(box, fight):
    box.run(f"{fight}; {INEZ}; {fight and 'hold penalty'}; choose Burst at Gunman; tap penalty 2")
    box.run(f"dice 9 9 9 9; tap roll; {MENU} Undo; tap roll")
    assert rolls(box, "who", "mode", "target", "tn") == [("Iñez", "burst", "Gunman", 4)] * 2


def test_one_roll_too_many_after_a_failed_luck_test_kills_nobody(box):
    box.run(f"{VERA}; choose Hurt; choose 11; dice 3 9; tap roll; expect > Dies; tap roll 3")
    assert not box.sheet("Vera")["dead"]
    box.run("hold roll; expect Vera dies; expect DEAD")
    assert box.sheet("Vera")["dead"]


def test_skills_are_offered_after_the_characteristics(start):
    skills = 'sp = 6\nskills = [{ name = "lockpicking", tn = 6 }, "driving"]'
    box = start(SAMPLE.replace("sp = 6", skills))
    box.run("tap ap 6; expect Lockpicking test; tap roll; tap ap; tap roll; tap ap; tap roll")
    box.run("tap ap 7; expect Lockpicking; hold bonus; choose Moss; tap ap; tap roll")
    assert rolls(box, "stat", "tn") == [("lockpicking", 6), ("driving", 8), *[("skill", 8)] * 2]
    with pytest.raises(BadInput, match='"Aim", which is taken'):
        start(SAMPLE.replace("sp = 6", 'skills = ["Aim"]'))


@pytest.mark.parametrize(
    ("spells", "hp"),
    [
        (["Hours of rest; choose 12"] * 2, 3),
        (["Hours; choose 12", "Hours of rest; choose 12"], 2),
        (["Hours of rest; choose 23"], 1),
        (["Hours; choose 1", "Days of rest; choose 2"], 4),
        (["Hours; choose 12", "Hours of rest; choose 12", "Days of rest; choose 1"], 4),
    ],
)
def test_hours_add_up_to_days(box, start, spells, hp):
    box.run(f"{VERA}; choose Hurt; choose 10")
    for spell in spells:
        box = start(SAMPLE)
        gestures = box.run(f"{MENU} Time passes; choose {spell}")
        assert gestures <= 12 or "23" in spell
    assert left(box, "Vera") == (6, hp)


def test_the_working_of_a_roll_that_is_not_saved_says_so(box, monkeypatch):
    def full(commits):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(box.runner.disk.journal, "write", full)
    box.run(f"{INEZ}; choose Shoot Enforcer; dice 6 1 1; tap roll; tap ap; expect armour die")
    box.run("expect #1 not saved")


def test_the_fight_list_is_as_short_with_nine_foes_as_with_two(start):
    def length(table):
        box = start(table)
        box.run(f"{INEZ}")
        return len(box.runner.box.ui.screen.menu(box.runner.box.context).items), box

    few, _ = length(SAMPLE)
    many, box = length(f'{SAMPLE}\n[[creature]]\nname = "Rat"\ncount = 7')
    assert few == many <= 12
    box.run("choose Burst at Rat 5; expect Iñez: Burst at Rat 5")
    box.run(f"{DO} Being Boring; expect Catastrophic")


def test_the_action_is_shown_however_many_modifiers_there_are(box):
    box.run(f"{INEZ}; choose Aim at Gunman")
    box.run(f"{DO} More; choose Percentile; choose +10; {DO} More; choose Steps; choose -1")
    for action in ("Shoot Gunman", "Burst at Gunman"):
        box.run(f"{DO} {action}; tap penalty; expect step -1; expect Iñez: {action}")


def test_pressing_only_roll_lets_the_foes_attack(box):
    box.run(f"{START}; hold bonus; choose Moss; {DO} Strike Enforcer; dice 3 1; tap roll")
    box.run("expect > Take it; tap roll 8")
    assert ("Enforcer", "attack") in rolls(box, "who", "action")


@pytest.mark.parametrize(
    ("dice", "did"), [("9 1", "stops it"), ("4 2", "lessens it"), ("4 9", "fails")]
)
def test_a_parry_says_what_it_may_do_and_what_it_did(box, dice, did):
    box.run(f"{MOSS}; expect 10% stop; expect 45% lessen; expect costs next action")
    box.run(f"dice {dice} 1; choose Parry; expect parry {did}")


def test_aiming_that_the_range_makes_useless_says_so_before_and_after(start):
    box = start(SAMPLE.replace("range = 8", "range = 7", 1))
    box.run("hold penalty; expect Aim at Enforcer  no gain; choose Aim at Enforcer")
    box.run(f"{DO} Shoot Enforcer; expect aimed: no gain; expect TN 7")


def test_the_hint_stays_after_the_first_round(box):
    box.run(START)
    while box.table.round == 1:
        box.run(f"{DO} Pass")
    box.run("dice 9 9; tap roll; expect hold: why")
