import json
import os
import random
from itertools import product
from pathlib import Path

import numpy
import pytest
import zxingcpp

from oddsbox.boards import Button
from oddsbox.errors import BadInput
from oddsbox.kiosk import pages
from oddsbox.kiosk.attract import Attract
from oddsbox.kiosk.story import GAME
from oddsbox.kiosk.tally import points, report
from oddsbox.storage import adventure_files, toml_files
from oddsbox.ui.drawing.shapes import Die
from oddsbox.web import audience
from tests.kiosk.visitors import (
    CHORD,
    ENTER,
    SETTINGS,
    crowd,
    play_adventure,
    shown,
    thinking,
)
from tests.player import zoomed
from tests.support import ROOT

NO_CHOICES = Path(__file__).with_name("no-choices.toml").read_text(encoding="utf-8")
CHOICES = toml_files.built_in("kiosk/adventures/troll-bridge.toml").decode()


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
        box.tap("roll")
    assert tally(box)["finished"] == 3


def test_an_adventure_with_no_choices_teaches_each_thing_in_turn(start, tmp_path):
    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures" / "mine.toml").write_text(NO_CHOICES)
    box = start(settings=SETTINGS)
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
        points(GAME.verdicts([r.event])[0])
        for r in box.records
        if r.game and r.event.action == "act"
    )


def test_a_page_cannot_be_mashed_past(box):
    box.run("down roll; wait 30; up roll; wait 50;" * 8 + "expect You are")


@pytest.mark.parametrize("played", [False, True])
def test_an_idle_hour_lights_no_pixel_a_fifth_of_the_time_and_counts_nowhere(box, played):
    if played:
        play_adventure(box)
        box.wait(50_000)
    before, frames = box.runner.box.ledger, []
    for _ in range(3600):
        box.wait(1000 + 37 * (len(frames) % 7 - 3))  # out of step with the animation
        frames.append(box.rig.chip.frame())
    lit = numpy.unpackbits(numpy.frombuffer(b"".join(frames), "uint8")).reshape(len(frames), -1)
    print(f"The most that a pixel is lit: {lit.mean(axis=0).max():.1%}")
    assert 0 < lit.mean(axis=0).max() <= 0.2
    assert box.runner.box.ledger == before


def test_it_warns_and_then_resets_for_the_next_visitor(box):
    box.run("tap roll 2; wait 34000; expect Reset in; tap roll; wait 30000; expect Which way")
    box.run("wait 15000")
    assert isinstance(box.runner.box.ui.screen, Attract)


def test_free_play_offers_no_undo_points_or_text(box):
    play_adventure(box)
    box.run("hold ap; choose Free play; hold penalty")
    assert "Add foe" not in box.text
    box.run("choose Attack; tap roll; hold ap")
    state = box.runner.box
    assert [item.label for item in state.ui.screen.menu(state.context).items] == [
        "Next player",
        "Free play",
    ]


def play_until(box, words):
    for _ in range(60):
        if words in box.text:
            return
        box.tap(thinking(box))
    raise AssertionError(f"{words} never came")


def test_the_crowd_is_told_the_story_and_nothing_ahead_of_it_or_left_over(box):
    def watching(box):
        view, text = audience.view(shown(box)), box.text
        views.append(view)
        assert (view["stage"] == "pool") == ("%" in text and "Which way" not in text)
        assert len(view["rolls"]) <= box.table.permanent.rolls - rolls_before
        assert view["story"] or not view["sheets"]
        return thinking(box)

    for _ in range(2):
        views, rolls_before = [], box.table.permanent.rolls
        play_adventure(box, watching)
        headings = [view["story"] and view["story"].heading for view in views]
        foes = [len(view["sheets"]) > 1 for view in views]
        assert foes.index(True) == headings.index("A fight!")
        assert [option.chance[-1] for option in views[2]["story"].options] == ["%", "%"]
        box.wait(50_000)


@pytest.mark.slow
def test_good_choices_clearly_beat_mashing(box):
    rng = random.Random(1)
    visitors = {"thinking": thinking, "mashing": lambda _: rng.choice(list(Button))}
    scores = {name: [] for name in visitors}
    for _ in range(int(os.environ.get("VISITS", 40))):
        for name, visitor in visitors.items():
            scores[name].append(play_adventure(box, visitor))
            box.tap("roll")
    good, mashed = map(numpy.array, scores.values())
    print(f"Mean {good.mean():.0f} against {mashed.mean():.0f}, best {good.max()}, {mashed.max()}")
    print(f"Thinking wins {(good[:, None] > mashed).mean():.0%} of pairs")
    days = [max(rng.choices(mashed, k=50)) > max(rng.choices(good, k=50)) for _ in range(2000)]
    print(f"Among 50 of each, a masher wins {numpy.mean(days):.0%} of days")
    assert good.mean() > 1.4 * mashed.mean()


@pytest.mark.slow
def test_every_path_of_every_adventure_fits_and_ends(box):
    """`Player` checks each picture's layout."""
    adventures, walked = adventure_files.built_in(), set()
    for number, ways in enumerate(product(product((0, 1), (6, 1)), repeat=3)):
        for adventure in adventures:
            box.wait(45_100)
            box.run(f"tap roll; tap {list(Button)[number % 3]}")
            for approach, face in ways:
                walked.add((adventure.title, box.runner.box.ui.screen.visit.place, approach, face))
                box.tap(list(Button)[approach])
                box.dice(*[face] * len(audience.view(shown(box))["pool"]["sides"]))
                assert "…" not in box.text
                box.run("tap roll")
                assert "…" not in box.text
                box.run("tap roll")
            box.expect("A fight!")
    assert len(walked) == sum(4 * len(adventure.scene) for adventure in adventures)


@pytest.mark.parametrize(
    ("way", "faces", "caption", "why"),
    [
        ("penalty", "5 2", "Worst of 5, 2: 5 is odd", "Why the 5, and not the 2?"),
        ("penalty", "4 2", "Worst of 4, 2: 2 is even", ""),
        ("penalty", "5 3", "Worst of 5, 3: 3 is odd", ""),
        ("bonus", "5 2", "Best of 5, 2: 2 is even", "Why the 2, and not the 5?"),
        ("bonus", "1 3", "Best of 1, 3: 3 is odd", ""),
    ],
)
def test_a_result_says_which_die_counts_and_why(box, way, faces, caption, why):
    rule, reading = caption.split()[0].lower(), caption.split(": ")[1]
    box.run(f"tap roll; tap bonus; tap {way}; dice {faces}; tap roll; expect {caption}")
    assert audience.view(shown(box))["story"].heading == f"The {rule} die counts, and {reading}"
    box.run(f"tap roll; expect {why or 'Which way'}")
    assert (f"Your {rule} die counts" in audience.view(shown(box))["story"].text) == bool(why)


@pytest.mark.parametrize(
    ("faces", "cue", "moment"),
    [
        ("4 3", "success", ""),
        ("5 3", "failure", ""),
        ("6 6", "critical", "DOUBLE 6"),
        ("1 1", "disaster", "DOUBLE 1"),
    ],
)
def test_a_throw_is_as_large_and_as_loud_as_at_a_table(box, faces, cue, moment):
    def sound_and_size():
        dice = [shape.side for shape in box.shown.picture if isinstance(shape, Die)]
        return box.runner.box.ui.sounded.cue.name, max(dice) >= 30

    box.run(f"tap roll; tap bonus 2; dice {faces}; down roll; wait 30; up roll; wait 200")
    assert sound_and_size() == ("rattle", True)
    box.wait(box.runner.box.lands_at - box.runner.now + 100)
    assert (sound_and_size(), moment in box.text) == ((cue, True), True)
    landing = box.runner.box.ui.sounded
    box.run("tap roll; expect Which way")
    assert box.runner.box.ui.sounded is landing


def test_the_fight_promises_no_hit_that_it_will_not_allow(box):
    play_until(box, "A fight!")
    box.run("tap roll; expect ATTACK! 3 left")
    for face in (5, 2, 5, 2, 6):
        box.dice(
            face,
            *[5 if face == 6 else face] * (len(audience.view(shown(box))["pool"]["sides"]) - 1),
        )
        box.run("tap roll")
        told = " ".join(box.text.split())
        box.run("tap roll")
        if "die counts" in box.text:
            box.run("tap roll")
    assert "last attack" in told
    assert "One more hit" not in told


def test_the_last_page_has_the_organisers_link(start):
    link = "https://example.org/" + "x" * 33
    box = start(settings=f'{SETTINGS}\nlink = "{link}"')
    play_until(box, "Scan")
    assert zxingcpp.read_barcode(zoomed(box.image).convert("L")).text == link
    with pytest.raises(BadInput, match="at most 53"):
        start(settings=f'{SETTINGS}\nlink = "{link}x"')


def test_the_tally_survives_a_restart_is_exported_and_is_reset(box, start, oddsbox, tmp_path):
    play_adventure(box)
    before = tally(box)
    box = start(settings=SETTINGS)
    exported = oddsbox("tally", "--state", tmp_path / "state", "--format", "json").stdout
    assert json.loads(exported) == before
    assert (before["visitors"], before["rolls"] > 3) == (1, True)
    box.run(f"{CHORD}; {ENTER}; choose Tally; expect Visitors: 1; tap ap; choose Reset")
    assert not any(tally(box).values())


@pytest.mark.slow
def test_a_crowd_never_escapes_or_touches_the_campaign(start):
    start().run("hold penalty; choose Defend; dice 1; tap roll")
    box = start(settings=SETTINGS)
    before = box.runner.box.ledger
    crowd(box, random.Random(1), gestures=4000)
    after = box.runner.box.ledger
    assert after.campaigns[before.box_state.table] == before.campaigns[before.box_state.table]
    assert after.box_state.preferences == before.box_state.preferences
    assert tally(box)["finished"] > 8


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (NO_CHOICES, "boxes", "boxes", None),
        (NO_CHOICES, 'foe = "Troll"', 'fo = "Troll"', 'unknown key "fo"; did you mean foe'),
        (NO_CHOICES, "Can you", "Can you, and your friends, and your pets, all", "text takes 5"),
        (NO_CHOICES, 'bonus = "your rope"', "action_point = true", "one action point"),
        (NO_CHOICES, 'failure = "You track a goat for an hour first."', "", "failure is missing"),
        (CHOICES, 'on_success = "cave"', 'on_success = "cliff"', "no later scene is called"),
        (CHOICES, 'on_failure = "bog"', 'on_failure = "cliff"', "#3 can never be reached"),
        (CHOICES, 'hinders = ["loud"]', 'hinders = ["lound"]', '"lound" is no hero'),
        (CHOICES, 'prop = "knife"', 'prop = "fork"', '"fork" is no hero'),
        (
            CHOICES,
            "Most of it",
            "Most of it, or a good deal of it, and the rind,",
            "escape takes 6",
        ),
        (CHOICES, "Slip past it", "Slip past it in the dark", "label takes 2 lines"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_organisers_adventure_is_checked_on_loading(start, tmp_path, text, old, new, message):
    text = text.replace("Toll", "Tale")
    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures" / "mine.toml").write_text(text.replace(old, new))
    if message:
        with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
            start(settings=SETTINGS)
    else:
        start(settings=SETTINGS).run(f"tap {Button.ROLL}; expect The Troll's Tale")


def test_the_manuals_adventure_plays(start, tmp_path):
    manual = (ROOT / "docs" / "kiosk.md").read_text(encoding="utf-8")
    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures" / "mine.toml").write_text(manual.split("```toml")[-1].split("```")[0])
    box = start(settings=SETTINGS)
    box.dice(*[1] * 30)
    assert play_adventure(box) == 30
