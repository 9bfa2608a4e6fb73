"""The panel, the audience and the referee tell of one turn, one round and one table."""

import pytest

from oddsbox.core import care
from oddsbox.daemon.messages import Request, Sent
from oddsbox.games.reverse_roll.rules import referee
from tests.games.reverse_roll.tables import DO, INEZ, MENU, MOSS, SAMPLE, START, VERA, left
from tests.games.witness import Witness

PAIR = """
character = [{ name = "Ayla" }, { name = "Bran" }]
creature = [{ name = "Ogre" }, { name = "Rat", injuries = 2 }]
"""
BRAN_DEFENDS = f"{DO} Start fight; choose Foes; expect Ogre strikes Ayla; {DO} Bran defends"
TRAY = f"{MENU} Dice tray; {MENU} Back"
DYING = f"{VERA}; choose Hurt; choose 10; hold ap; {DO} Start; choose Foes; dice 8 3; tap roll"
DYING += "; choose Take it; tap roll"
"""The Enforcer has taken Vera's last box."""


def marked(box):
    """The round, and by name: whose turn it is, who rolls, and against whom."""
    sheets, turn = box.view["sheets"], box.view["turn"]
    return (
        turn["round"],
        *(sheet["name"] for sheet in sheets if sheet["id"] == turn["who"]),
        *(sheet["name"] for role in ("roller", "opponent") for sheet in sheets if sheet[role]),
    )


def from_afar(box, command):
    box.runner.post(Request(Sent(command, box.table.id), lambda _: None))
    box.wait(3000)


@pytest.mark.parametrize("steps", ["", TRAY, f"dice 2; tap roll; {MENU} Undo; {TRAY}"])
def test_a_chosen_defender_goes_on_defending(start, steps):
    box = start(PAIR, box=Witness)
    box.run(f"{BRAN_DEFENDS}; {steps}; expect Ogre strikes Bran")
    box = start(PAIR, box=Witness)
    assert marked(box) == (1, "Ogre", "Bran", "Ogre")


@pytest.mark.parametrize(("gone", "then"), [("Bran", "Ogre strikes Ayla"), ("Ogre", "Rat strikes")])
def test_a_defender_does_not_inherit_a_turn_that_has_become_impossible(start, gone, then):
    start(PAIR).run(
        f"{BRAN_DEFENDS}; {MENU} Party; choose {gone}; choose Send; hold ap; expect {then}"
    )


@pytest.mark.parametrize(
    ("steps", "title"),
    [
        ("tap ap", "Vera shoots Gunman"),
        (f"tap ap; {MENU} Help; hold ap", "Vera shoots Gunman"),
        (f"{INEZ}; {DO} Area burst; choose Fire", "Iñez fires a burst at Enforcer, Gunman"),
        (f"{DO} React: Enforcer; choose Strike Moss", "Enforcer strikes Moss"),
    ],
)
def test_a_reverse_roll_turn_outlasts_a_restart(start, steps, title):
    box = start(SAMPLE, box=Witness)
    box.run(f"{START}; {steps}")
    again = start(SAMPLE, box=Witness)
    assert (again.view["pool"]["title"], marked(again)) == (title, marked(box))


def test_the_turn_that_a_reaction_broke_into_outlasts_a_restart(start):
    start(SAMPLE).run(f"{START}; {INEZ}; {DO} Burst at Gunman; {DO} React: Gunman; choose Plain")
    start(SAMPLE).run("expect Reaction; tap roll; expect Burst at Gunman")


@pytest.mark.parametrize(
    "ending",
    [
        f"{DO} Attack Rat; dice 2; tap roll; expect DEAD",
        f"{DO} Pass; {MENU} Party; choose Rat; choose Hurt; choose 1; hold ap",
        f"{DO} Pass; {MENU} Party; choose Rat; choose Send off; hold ap",
    ],
)
def test_a_new_round_does_not_go_back_for_a_new_foe(start, ending):
    box = start(PAIR, box=Witness)
    box.run(f"{START}; {DO} Pass; {DO} Pass; {ending}")
    box.run(f"{DO} Add foe; choose Ogre 2; hold ap")
    assert marked(box)[:2] == (2, "Ayla")
    if box.table.last:
        box.run(f"{MENU} Fix roll; tap roll 2")
        assert marked(box)[:2] == (2, "Ayla")


def test_nor_does_it_in_reverse_roll(start):
    box = start(SAMPLE, box=Witness)
    box.run(f"{START}; {DO} Pass; {DO} Pass; {INEZ}; {DO} Pass; hold bonus; choose Moss; {DO} Pass")
    box.run(f"{MENU} Party; choose Gunman; choose Send off; choose Add foe; choose Thug; hold ap")
    assert marked(box)[:2] == (2, "Vera")


def test_a_result_shows_the_tracks_as_they_are_now(start):
    box = start(PAIR.replace('"Ayla"', '"Ayla", injuries = 5'), box=Witness)
    box.run(f"{DO} Defend vs Ogre; dice 5 5; tap roll; expect Next injury kills")
    from_afar(box, care.Heal(1, 6))
    assert ("HURT" in box.text, "□□□□□□" in box.text, "kills" in box.text) == (True, True, False)


def test_the_last_box_is_no_longer_marked_once_it_is_healed(start):
    box = start(SAMPLE, box=Witness)
    box.run(f"{DYING.removesuffix('; tap roll')}; expect LAST BOX")
    from_afar(box, referee.Heal(1, "HP", 2))
    assert ("LAST BOX" in box.text, "HP 2/5" in box.text) == (False, True)


def test_the_turn_is_the_strikers_until_the_blow_is_over(start):
    box = start(SAMPLE, box=Witness)
    box.run(f"{START}; hold bonus; choose Moss; dice 8 3; tap roll; expect Parry")
    assert marked(box) == (1, "Moss", "Enforcer", "Moss")
    box.run(f"{MENU} Undo; {MENU} Undo; {DYING}")
    assert marked(box) == (1, "Enforcer", "Vera", "Enforcer")
    box.run("dice 3 9; choose Luck")
    asked = box.referee["next"]
    assert (asked["title"], asked["note"]) == ("Does Vera live?", "Luck test: 39, failure")
    assert marked(box) == (1, "Enforcer", "Vera", "Enforcer")
    box.run("choose Dies")
    assert (box.view["pool"]["title"], box.view["pool"]["chance"]) == ("Vera dies", None)
    assert marked(box)[:2] == (1, "Moss")


def test_a_burst_is_told_a_target_at_a_time_in_every_view(start):
    box = start(SAMPLE, box=Witness)
    box.run(f"{START}; {INEZ}; {DO} Area burst; choose Fire; dice 6 1 9; tap roll")
    assert marked(box) == (1, "Iñez", "Iñez", "Enforcer", "Gunman")
    assert [s["tracks"][0].crossed for s in box.referee["sheets"][3:5]] == [2, 0]
    box.run("tap roll")
    assert ([s["tracks"][0].crossed for s in box.referee["sheets"][3:5]], marked(box)[1]) == (
        [2, 3],
        "Enforcer",
    )


def test_a_turn_with_no_dice_is_shown_as_one(start):
    box = start(SAMPLE.replace("capacity = 6", "capacity = 1"), box=Witness)
    box.run(f"{START}; dice 9 9; tap roll; hold bonus; choose Vera")
    assert (box.view["pool"]["title"], box.view["pool"]["sides"]) == ("Vera: Reload revolver", ())


def test_a_parry_and_its_armour_come_back_with_the_blow(start, oddsbox, tmp_path):
    box = start(SAMPLE, box=Witness)
    box.run(f"{START}; hold bonus; choose Moss; dice 7 7 4 1 9; tap roll; choose Parry")
    before, tn = box.table, f"{MENU} Fix roll; choose Change TN; choose"
    box.run(f"{tn} 1; expect miss")
    assert left(box, "Enforcer") == (6, 6)
    box.run(f"{tn} 8; expect 2 wounds; {MENU} End night")
    assert (box.table.sheets, box.table.fight, box.table.next_roll) == (
        before.sheets,
        before.fight,
        4,
    )
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0


@pytest.mark.parametrize("since", ["choose Dies", "choose Lives", "choose Luck"])
def test_a_ruling_and_a_luck_test_stand_when_the_blow_was_anothers(start, since):
    box = start(SAMPLE, box=Witness)
    box.run(f"{DYING}; dice 3 9; {since}")
    before = box.table
    box.run(f"{MENU} Fix roll; choose Gunman; choose Strike Vera; tap roll")
    assert (box.events[-1]["who"], box.table.sheets[1]) == ("Gunman", before.sheets[1])
    assert [r.throw for r in box.table.rulings] == [r.throw for r in before.rulings]


def test_the_first_roller_keeps_nothing_of_a_blow_that_was_anothers(start):
    box = start(SAMPLE, box=Witness)
    untouched = box.table.named("Moss")
    box.run(f"{MOSS}; choose Take it; {DO} Impale machete")
    impaled = box.table.sheets
    box.run(f"{MENU} Fix roll; choose Vera; choose Strike Enforcer; tap roll")
    assert (box.events[-1]["who"], box.table.named("Moss")) == ("Vera", untouched)
    box.run(f"{MENU} Fix roll; choose Moss; choose Strike Enforcer; tap roll")
    assert box.table.sheets == impaled


def test_a_flip_that_was_turned_back_stays_so(start):
    box = start(SAMPLE)
    box.run(f"{DO} Shoot Gunman; dice 2 6; tap roll; {MENU} Fix; choose Unflip")
    box.run(f"{MENU} Fix; choose Iñez; tap roll 2; {MENU} Fix; choose Vera; tap roll 2")
    assert (box.events[-1]["who"], box.events[-1]["percentile"]) == ("Vera", 26)


def test_undoing_a_pass_gives_that_turn_back_whatever_was_chosen_for_the_next(start):
    box = start(PAIR)
    box.run(f"{START}; {DO} Pass; tap bonus; {DO} Bran defends; {MENU} Undo")
    box.run("expect Ayla attacks Ogre; expect +1 bonus")


def test_points_that_were_tapped_in_do_not_come_back_with_their_owner(start):
    box = start(PAIR)
    box.run(
        f"{START}; tap bonus; tap ap; hold bonus; choose Bran; hold bonus; choose Ayla; tap roll"
    )
    assert (box.last_roll["bonus"], box.last_roll["action_points"]) == (1, 0)
