"""Dice over the play screen. The player checks each picture's layout as it is painted."""

import shutil

import pytest

from oddsbox.daemon.box import display
from oddsbox.daemon.messages import Request, Sent
from oddsbox.games.reverse_roll.rules.commands import Parry
from oddsbox.games.reverse_roll.rules.sheet import Modifiers
from oddsbox.ui.drawing.render import read
from oddsbox.ui.tumbling import FRAME_MS
from tests.kiosk.visitors import SETTINGS, play_adventure
from tests.ui.test_pictures import LONG, WORST

BRAWL = f"""
game = "reverse-roll"
character = [{{ name = "{LONG}" }}]
creature = [{{ name = "{LONG[:57]} 12" }}]
"""
ATTACK = "hold penalty; choose Strike"
STRUCK = f"{ATTACK}; dice 1 2; tap roll; expect Parry"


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
    box.run("wait 2500; down roll; expect secretive")
    assert not any("secretive" in read(picture) for picture in in_the_air(box))


def test_a_referees_roll_does_not_show_the_list_that_was_open(start):
    box = start(BRAWL)
    box.run(f"{STRUCK}; hold ap; expect Undo")
    order = Sent(Parry(2, Modifiers()), box.table.id)
    box.runner.post(Request(order, lambda reply: None))
    box.wait(0)
    for words in map(read, in_the_air(box)):
        assert ("Parry" in words, "Undo" in words) == (True, False)


def test_dice_tumble_over_the_kiosks_free_play(start):
    box = start(settings=SETTINGS)
    play_adventure(box)
    box.run("hold ap; choose Free play; tap bonus 5; down roll")
    assert all("skip" in read(picture) for picture in in_the_air(box))
