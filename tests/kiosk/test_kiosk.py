import json
import random

import pytest

from oddsbox.boards import Button
from oddsbox.errors import BadInput
from oddsbox.kiosk import pages
from oddsbox.kiosk.story import GAME
from oddsbox.kiosk.tally import points, report
from oddsbox.storage import adventure_files, toml_files
from tests.kiosk.visitors import CODE, SETTINGS, crowd, play_adventure

CHORD = "down bonus; down penalty; wait 5000; up bonus; up penalty"
ENTER = ";".join(f"tap {button}" for button in CODE)
WRONG = f"{CHORD}; tap ap {len(CODE)}"


@pytest.fixture
def box(start):
    return start(settings=SETTINGS)


def tally(box):
    return report(box.runner.box.ledger)


@pytest.mark.parametrize(("face", "ending"), [(6, "victory"), (1, "defeat"), (5, "escape")])
def test_each_shipped_adventure_ends_whatever_the_dice_do(box, face, ending):
    box.dice(*[face] * 200)
    for adventure in map(pages.check, adventure_files.built_in()):
        play_adventure(box)
        visitor, *_, score = box.events[
            [e["type"] for e in box.events[::-1]].index("visitor") * -1 - 1 :
        ]
        assert adventure.title in visitor["text"]
        assert score["ending"] == ending
    assert tally(box)["finished"] == 3


def test_an_adventure_teaches_each_thing_in_turn_with_real_dice(box):
    box.run("tap ap; expect You are; tap roll; expect Even wins; tap roll 2")
    box.run("tap roll; expect Bonus! Tap +die")
    assert box.table.permanent.rolls == 1
    play_adventure(box)
    rolls = [event for event in box.events if event["type"] == "roll"]
    made_of = [(roll["bonus"], roll["penalty"], roll["action_points"]) for roll in rolls[:4]]
    assert made_of == [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    assert [roll["action"] for roll in rolls[4:6]] == ["attack", "defend"]
    assert rolls[-1]["counter"][1] == box.runner.box.ledger.night.counter
    assert tally(box)["best_score"] >= sum(
        points(GAME.verdicts([r.event])[0]) for r in box.records if r.game
    )


def test_a_page_cannot_be_mashed_past(box):
    box.run("down roll; wait 30; up roll; wait 50;" * 15 + "expect You are")


def test_the_attract_loop_moves_every_pixel_and_counts_nowhere(box):
    always_lit, events = -1, len(box.events)
    for _ in range(24):
        box.wait(250)
        always_lit &= int.from_bytes(box.rig.chip.frame())
    assert always_lit == 0
    box.wait(30 * 60_000)
    assert box.rig.chip.on
    assert (len(box.events), box.runner.box.ledger.night.counter) == (events, 0)


def test_it_warns_and_then_resets_for_the_next_visitor(box):
    box.run("tap roll 2; wait 34000; expect Reset in; tap bonus; wait 30000; expect Even wins")
    box.run("wait 15000; expect Press any button")


def test_free_play_offers_no_undo_points_or_text(box):
    play_adventure(box)
    box.run("choose Free play; hold penalty")
    assert "Add foe" not in box.text
    box.run("choose Attack; tap roll; hold ap")
    state = box.runner.box
    assert [item.label for item in state.ui.screen.menu(state.context).items] == [
        "Next player",
        "Free play",
    ]


def test_the_organiser_gets_out_with_the_chord_and_the_code(box):
    box.run("down bonus; down penalty; wait 4900; up bonus; up penalty; wait 200")
    assert "code" not in box.text
    box.run(f"{CHORD}; expect code; {ENTER}; choose Leave; expect Ayla; hold ap; choose Kiosk")
    box.run("expect Press any button")


def test_wrong_codes_lock_the_door_even_across_a_restart(box, start):
    box.run(f"{WRONG}; expect Wrong code; {WRONG}; {WRONG}; {CHORD}; expect Locked for 1 min")
    box = start(settings=SETTINGS)
    box.run(f"{CHORD}; expect Locked; wait 60000; {WRONG}; {CHORD}; expect Locked for 2 min")
    box.run(f"wait 120000; {CHORD}; {ENTER}; expect Organiser")


def test_with_no_code_there_is_no_way_out(start):
    start(kiosk=True).run(f"{CHORD}; expect No code")


def test_the_tally_survives_a_restart_is_exported_and_is_reset(box, start, oddsbox, tmp_path):
    play_adventure(box)
    before = tally(box)
    box = start(settings=SETTINGS)
    exported = oddsbox("tally", "--state", tmp_path / "state", "--format", "json").stdout
    assert json.loads(exported) == before
    assert (before["visitors"], before["rolls"] > 5) == (1, True)
    box.run(f"{CHORD}; {ENTER}; choose Tally; expect Visitors: 1; tap ap; choose Reset")
    assert not any(tally(box).values())


def test_a_crowd_never_escapes_or_touches_the_campaign(start):
    start().run("hold penalty; choose Defend; dice 1; tap roll")
    box = start(settings=SETTINGS)
    before = box.runner.box.ledger
    crowd(box, random.Random(1), gestures=4000)
    after = box.runner.box.ledger
    assert after.campaigns[before.box_state.table] == before.campaigns[before.box_state.table]
    assert after.box_state.preferences == before.box_state.preferences
    assert tally(box)["finished"] > 10


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("boxes", "boxes", None),
        ('foe = "Troll"', 'fo = "Troll"', 'fight: unknown key "fo"; did you mean foe'),
        (
            "Can you pick",
            "Can you, and your friends, and your pets, all pick",
            "scene #1: text takes 5 lines",
        ),
        ('bonus = "your rope"', "action_point = true", "one action point"),
    ],
)
def test_an_organisers_adventure_is_checked_on_loading(start, tmp_path, old, new, message):
    text = (
        toml_files.built_in("kiosk/adventures/troll-bridge.toml").decode().replace("Toll", "Tale")
    )
    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures" / "mine.toml").write_text(text.replace(old, new))
    if message:
        with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
            start(settings=SETTINGS)
    else:
        start(settings=SETTINGS).run(f"tap {Button.ROLL}; expect The Troll's Tale")
