"""Dice in the air, and the moments that follow. The player checks every layout."""

import shutil

import pytest

from oddsbox.daemon.box import display
from oddsbox.daemon.messages import Request, Sent
from oddsbox.games.reverse_roll.rules.commands import Parry
from oddsbox.games.reverse_roll.rules.sheet import Modifiers
from oddsbox.ui.drawing.render import read
from oddsbox.ui.drawing.shapes import Die
from oddsbox.ui.tumbling import FRAME_MS
from tests.kiosk.visitors import SETTINGS, play_adventure
from tests.ui.test_pictures import LONG, WORST

BRAWL = f"""
game = "reverse-roll"
character = [{{ name = "{LONG}" }}]
creature = [{{ name = "{LONG[:57]} 12" }}]
"""
ATTACK = "hold penalty; choose Strike"
STRUCK = f"{ATTACK}; dice 1 2; tap roll; expect Parry; tap bonus"


def in_the_air(box):
    """Every picture until the dice land, as a watcher of the page gets it."""
    assert box.runner.box.ui.tumble.behind
    pictures = []
    while box.runner.box.ui.tumble:
        pictures.append(display(box.runner.box, for_watchers=True).picture)
        box.wait(FRAME_MS)
    return pictures


@pytest.mark.parametrize(
    ("table", "script", "faces"),
    [
        (WORST, "hold penalty; choose Defend vs; tap bonus 3", (1, 6)),
        (WORST, "tap bonus 20", (1, 6)),
        (BRAWL, "", (0, 1, 9)),
        (BRAWL, ATTACK, (0, 1, 9)),
        (BRAWL, STRUCK, (0, 1, 9)),
    ],
    ids=["defence", "largest pool", "test", "attack", "parry"],
)
def test_the_pictures_are_the_same_whatever_was_thrown(start, tmp_path, table, script, faces):
    def thrown(face):
        start.stop()
        shutil.rmtree(tmp_path / "state", ignore_errors=True)
        box = start(table)
        box.run(f"{script}; dice {face} {face}; down roll")
        return in_the_air(box)

    first, *others = map(thrown, faces)
    assert all(other == first for other in others)


def test_watchers_do_not_get_the_traits(start):
    box = start('[[character]]\nname = "Ayla"\nflaw = "secretive"')
    box.run("wait 2500; expect secretive; down roll")
    assert not any("secretive" in read(picture) for picture in in_the_air(box))


def test_a_referees_roll_does_not_show_the_list_that_was_open(start):
    box = start(BRAWL)
    box.run(f"{STRUCK}; hold ap; expect Undo")
    order = Sent(Parry(2, Modifiers()), box.table.id)
    box.runner.post(Request(order, lambda reply: None))
    box.wait(0)
    for words in map(read, in_the_air(box)):
        assert ("Struck by" in words, "Undo" in words) == (True, False)


def test_dice_tumble_over_the_kiosks_free_play(start):
    box = start(settings=SETTINGS)
    play_adventure(box)
    box.run("hold ap; choose Free play; tap bonus 5; down roll")
    assert all("skip" in read(picture) for picture in in_the_air(box))


def dice_in(picture):
    return [shape for shape in picture if isinstance(shape, Die)]


TRAY = "hold ap; choose Dice tray"


@pytest.mark.parametrize(
    ("table", "script", "large"),
    [
        (None, "", 1),
        (None, "tap penalty 2", 1),
        (None, "tap bonus 6", 1),
        (None, "tap bonus 19", 1),
        (BRAWL, "", 2),
        (BRAWL, f"{ATTACK}; dice 1 2", 2),
        (BRAWL, STRUCK, 2),
        (None, TRAY, 1),
        (None, f"{TRAY}; tap ap 2", 1),
        (None, f"{TRAY}; tap bonus", 2),
        (None, f"{TRAY}; tap ap; tap bonus 19", 0),
    ],
)
def test_dice_slow_down_and_land_where_the_result_has_them(start, table, script, large):
    box, frames = start(table), []
    box.run(f"{script}; down roll")
    while box.runner.box.ui.tumble:
        frames.append(dice_in(box.runner.shown.picture))
        box.wait(FRAME_MS)
    landed = dice_in(box.runner.shown.picture)
    assert frames[-1]
    assert {(d.x, d.y, d.size) for d in frames[-1]} <= {(d.x, d.y, d.size) for d in landed}
    assert sum(die.side >= 30 for die in landed) == large
    turns = [abs(frame[0].turn) for frame in frames]
    assert turns[0] - turns[1] > 2 * (turns[8] - turns[9]) > 0 or not large


DOOMED = '[[character]]\nname = "Ayla"\ninjuries = 6'


@pytest.mark.parametrize(
    ("table", "script", "headline", "words"),
    [
        (None, "tap bonus; dice 6 6", "SUCCESS", "DOUBLE 6"),
        (None, "tap penalty 2; dice 1 1 1", "FAILURE", "TRIPLE 1"),
        (BRAWL, "dice 0 4", "FAILURE", "CATASTROPHIC"),
        (BRAWL, "dice 9 4", "SUCCESS", "FANTASTIC"),
        (DOOMED, "hold penalty; choose Defend; dice 3 3 3 3", "DEAD", "AYLA DIES"),
    ],
)
def test_a_moment_never_hides_the_headline_and_then_ends(start, table, script, headline, words):
    box, pictures = start(table), set()
    box.run(f"{script}; down roll; wait 400")
    while words in box.text:
        assert headline in box.text
        pictures.add(box.image.tobytes())
        box.wait(100)
    assert (len(pictures) > 5, headline in box.text) == (True, True)


def test_a_press_ends_a_moment_and_still_counts(start):
    box = start()
    box.run("tap bonus; dice 6 6; down roll; wait 450; up roll; down penalty")
    assert ("DOUBLE" in box.text, "worst of 2" in box.text) == (False, True)
