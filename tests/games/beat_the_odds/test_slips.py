"""Putting right what was rolled in haste."""

import json

import pytest

from oddsbox.core.dice import seal
from tests.games.beat_the_odds.test_fights import AMBUSH, MENU
from tests.games.witness import Witness

FIX = f"{MENU} Fix roll"


@pytest.fixture
def box(start):
    return start(AMBUSH, box=Witness)


@pytest.mark.parametrize(
    ("choice", "rolled"),
    [
        ("", ("act", None, 0)),
        ("choose Attack Goblin 3", ("attack", "Goblin 3", 0)),
        ("choose Defend vs Goblin 2", ("defend", "Goblin 2", 2)),
        ("choose Defend", ("defend", None, 2)),
        ("choose Defend vs an ally; choose Defend vs Dov", ("defend", "Dov", 2)),
    ],
)
def test_choosing_another_roller_changes_nothing_else(box, choice, rolled):
    box.run(
        f"{choice and 'hold penalty'}; {choice}; dice 3; tap roll; {FIX}; choose Bran; tap roll"
    )
    fix = box.events[-1]
    assert (fix["who"], fix["action"], fix["target"], fix["damage"]) == ("Bran", *rolled)
    assert [box.sheet(name)["injuries"] for name in ("Ayla", "Bran")] == [0, rolled[2]]


@pytest.mark.parametrize(
    ("pool", "added", "dice", "kept"),
    [
        ("dice 5", "bonus die", [5, 6], 6),
        ("dice 2", "action point", [2, 6], 6),
        ("dice 2", "penalty die", [2, 6], 2),
        ("tap bonus; dice 5 4", "penalty die", [5], 5),
        ("tap penalty; dice 4 1", "bonus die", [4], 4),
    ],
)
def test_a_forgotten_die_keeps_those_that_were_thrown(box, pool, added, dice, kept):
    box.run(f"hold penalty; choose Attack Goblin 2; {pool} 6; tap roll; {FIX}; choose Add {added}")
    fix = box.events[-1]
    assert (fix["type"], fix["roll"], fix["dice"], fix["kept"]) == ("fix", 1, dice, kept)
    assert box.sheet("Goblin 2")["injuries"] == {5: 0, 2: 1, 4: 2, 6: 3}[kept]
    assert box.sheet("Ayla")["action_points"] == (added != "action point")
    assert [roll["number"] for roll in box.view["rolls"]] == [1]
    box.run(f"{MENU} Undo fix #1; {MENU} Undo roll #1")
    assert box.sheet("Goblin 2")["injuries"] == 0


def test_a_die_that_was_dropped_comes_back_rather_than_a_new_one(box):
    box.run(f"tap bonus; dice 5 1; tap roll; {FIX}; choose Add penalty; {FIX}; choose Add bonus")
    assert (box.events[-1]["dice"], box.table.permanent.rolls) == ([5, 1], 1)
    box.run(f"{FIX}; choose Add action; {FIX}; choose Add action; expect No action points")


def test_an_added_die_comes_from_the_key_and_verify_checks_it(start, oddsbox):
    box = start(AMBUSH, seed=None)
    box.run(f"tap roll; {FIX}; choose Add bonus; {FIX}; choose Add action; {MENU} End night")
    log = box.events[:-1]

    def verify(records):
        return oddsbox("verify", "-", input="\n".join(map(json.dumps, records)))

    assert "Proven: 3 rolls" in verify(log).output
    assert [record["counter"] for record in log if record["type"] == "roll"] == [
        [0, 1],
        [1, 2],
        [2, 3],
    ]
    fix, key = log[-2], bytes.fromhex(log[-1]["key"])
    for change in ({"dice": [*fix["dice"][:2], fix["dice"][2] % 6 + 1]}, {"added": [2]}):
        forged = fix | change | {"seal": seal(key, fix | change)}
        assert (
            "fix #1 (event 7, friday) was changed: roll #1 threw"
            in verify([*log[:-2], forged, log[-1]]).output
        )


@pytest.mark.parametrize("fight", ["", "hold penalty; choose Start fight; choose Foes"])
def test_undoing_a_roll_brings_back_its_set_up_and_redoing_puts_it_away(box, fight):
    box.run(f"{fight}; hold bonus; choose Cora; {fight and 'hold penalty'}; choose Attack Goblin 3")
    box.run(f"tap bonus 2; tap penalty; tap ap; tap roll; {MENU} Undo; tap roll")
    first, _, second = box.events[-3:]
    for key in ("who", "action", "target", "bonus", "penalty", "action_points"):
        assert second[key] == first[key]
    box.run(f"{MENU} Undo; {MENU} Redo; tap roll")
    assert (box.last_roll["action"], box.last_roll["bonus"]) == ("defend" if fight else "act", 0)
