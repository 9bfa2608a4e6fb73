"""Every kind of roll, fixed to every other."""

from itertools import product

import pytest

from tests.games.reverse_roll.tables import DO, MENU, SAMPLE, left

TASK = f"{MENU} Long task; choose 10"
# How each kind is chosen from a list of actions, and how it is then played out. Iñez makes it.
KINDS = {
    "test": ("choose Plain test", ""),
    "work": ("choose Work at the task", ""),
    "opposed": ("choose Opposed test; choose Oppose Enforcer", ""),
    "shot": ("choose Shoot Gunman", ""),
    "armoured shot": ("choose Shoot Enforcer", ""),
    "burst": ("choose Burst at Enforcer", ""),
    "area burst": ("choose Area burst; choose Moss; choose Fire at 3", ""),
    "waiting blow": ("choose Strike Enforcer", ""),
    "taken blow": ("choose Strike Enforcer", "choose Take it"),
    "parried blow": ("choose Strike Enforcer", "choose Parry"),
}
TESTS = ("test", "work", "opposed")
# The first roll is 61, a good success. Every later die is a 9: a test fails, and armour holds.
DICE = "dice 6 1" + " 9" * 8
WOUNDS = {
    "shot": {"Gunman": 3},
    "armoured shot": {"Enforcer": 2},
    "burst": {"Enforcer": 3},
    "area burst": {"Enforcer": 2, "Gunman": 3, "Moss": 2},
    "taken blow": {"Enforcer": 2},
    "parried blow": {"Enforcer": 2},
}
FIXES = [kind for kind in KINDS if kind not in ("waiting blow", "taken blow")]


@pytest.mark.parametrize(("rolled", "fixed"), list(product(KINDS, FIXES)))
def test_a_fix_leaves_the_wounds_of_the_right_roll_and_a_sound_journal(
    box, start, oddsbox, tmp_path, rolled, fixed
):
    unhurt = {sheet.name: sum(left(box, sheet.name)) for sheet in box.table.party}
    choice, ending = KINDS[rolled]
    box.run(f"{TASK}; hold bonus; choose Iñez; {choice}; {DICE}; tap roll; {ending}")

    choice, ending = KINDS[fixed]
    if rolled == fixed == "area burst":  # the list opens with Moss caught already
        choice = choice.replace("choose Moss;", "")
    box.run(f"{MENU} Fix roll; choose Iñez; {choice}; {'choose Aim' * (fixed in TESTS)}")
    for asking, answer in (("would differ", "tap roll"), ("Take it", ending)):
        if asking in box.text:
            box.run(answer)

    (fix,) = (event for event in box.events if event["type"] == "fix")
    assert (fix["roll"], fix["who"], fix["dice"]) == (1, "Iñez", [6, 1])
    lost = {name: boxes - sum(left(box, name)) for name, boxes in unhurt.items()}
    assert {name: wounds for name, wounds in lost.items() if wounds} == WOUNDS.get(fixed, {})
    assert "damaged" not in start(SAMPLE).text
    for command in ("log", "verify"):
        assert oddsbox(command, "--state", tmp_path / "state").exit_code == 0


@pytest.mark.parametrize("action", ["Shoot Enforcer", "Area burst; choose Moss; choose Fire"])
def test_armour_dice_stay_with_their_target_when_the_roller_changes(box, action):
    box.run(f"{DO} Shoot Enforcer; dice 6 1 9 2; tap roll")
    box.run(f"{MENU} Fix roll; choose Iñez; choose {action}; tap roll; expect 2 wounds")
    assert left(box, "Enforcer") == (4, 6)
    assert [event["roll"] for event in box.events if event["type"] == "fix"] == [1]
