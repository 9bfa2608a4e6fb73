"""An action point that is spent after the dice have been seen."""

from tests.games.beat_the_odds.test_contests import TABLE

FIGHT = "hold penalty; choose Start fight; choose Characters"


def points(box):
    return [box.sheet(name)["action_points"] for name in ("Ayla", "Bran")]


def test_it_is_two_gestures_from_the_result_and_the_roller_pays(start):
    box = start(TABLE)
    box.run(f"{FIGHT}; dice 3; tap roll; expect MISS")
    assert box.run("tap ap; expect Hold AP: add to #1; dice 4; hold ap; expect HIT 2") == 2
    assert (points(box), box.sheet("Ogre")["injuries"]) == ([0, 1], 2)
    box.run("tap ap; hold ap; expect Undo fix")


def test_a_tap_alone_is_still_for_the_next_roll(start):
    box = start(TABLE)
    box.run("dice 3; tap roll; tap ap; dice 1 2; tap roll")
    assert [(e["type"], e["action_points"]) for e in box.events[-2:]] == [("roll", 0), ("roll", 1)]
