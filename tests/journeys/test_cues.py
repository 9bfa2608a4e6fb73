"""What the table hears, and the moments that it stops for."""

from contextlib import closing

import pytest

from oddsbox.cli.playing import playing_cues
from oddsbox.core.verdict import Moment
from oddsbox.drivers.cue_player import CuePlayer
from tests.support import eventually

TABLE = """
    [[character]]
    name = "Ayla"
    boxes = 1
    [[creature]]
    name = "Rat"
    boxes = 1
    injuries = 1
"""
D100 = """
    game = "reverse-roll"
    [[character]]
    name = "Ayla"
    sp = 0
    hp = 1
"""
FITTED = "[pins]\nbuzzer = 12\nled = 26\n"
HURT = "hold ap; choose Party; choose Ayla; choose Hurt; choose 1"


def heard(box):
    cue = box.runner.box.ui.sounded.cue
    return cue and cue.name


def moment(box):
    return box.runner.box.ui.screen.moment(box.runner.box.context)


@pytest.mark.parametrize(
    ("table", "script", "cue", "shown"),
    [
        (TABLE, "dice 4; tap roll", "success", None),
        (TABLE, "dice 3; tap roll", "failure", None),
        (TABLE, "dice 6; tap roll", "critical", Moment("critical", "fantastic success")),
        (TABLE, "tap bonus; dice 6 6; tap roll", "critical", Moment("critical", "double 6", 2)),
        (
            TABLE,
            "tap penalty 2; dice 1 1 1; tap roll",
            "disaster",
            Moment("disaster", "triple 1", 3),
        ),
        (TABLE, "tap penalty 2; dice 6 6 3; tap roll", "failure", None),
        (TABLE, "hold penalty; choose Attack Rat; dice 2; tap roll; expect DEAD", "success", None),
        (TABLE, f"{HURT}; choose Hurt; choose 1; expect DEAD", "death", Moment.death_of("Ayla")),
        (D100, "dice 3 2; tap roll", "success", None),
        (D100, "dice 3 9; tap roll", "failure", None),
        (D100, "dice 9 2; tap roll", "critical", Moment("critical", "fantastic")),
        (D100, "dice 0 2; tap roll", "disaster", Moment("disaster", "catastrophic")),
        (D100, f"{HURT}; choose Dies", "death", Moment.death_of("Ayla")),
        (TABLE, "hold ap; choose Dice tray; tap roll", "neither", None),
    ],
)
def test_a_result_has_its_cue_and_its_moment(start, table, script, cue, shown):
    box = start(table)
    box.run(script)
    assert (heard(box), moment(box)) == (cue, shown)


def test_a_heros_death_outranks_the_dice(start):
    box = start(TABLE.replace("boxes = 1\n", "boxes = 1\n    injuries = 1\n", 1))
    box.run("hold penalty; choose Defend; dice 1 1 1; tap roll; expect DEAD")
    assert (heard(box), moment(box)) == ("death", Moment.death_of("Ayla"))


def test_only_the_rattle_comes_before_the_landing_and_a_skip_cuts_it_short(start):
    box = start(TABLE)
    box.run("dice 4; down roll; wait 30; up roll; wait 300")
    assert heard(box) == "rattle"
    box.run("down ap")
    assert heard(box) == "success"


def test_nothing_sounds_again_at_an_undo_a_rest_or_a_restart(start):
    box = start(TABLE)
    box.run("dice 4; tap roll")
    landing = box.runner.box.ui.sounded
    box.run("hold ap; choose Undo; hold ap; choose Redo; wait 3600000; tap ap")
    assert box.runner.box.ui.sounded is landing
    assert heard(start(TABLE)) is None


def test_the_settings_mute_only_parts_that_are_fitted(start):
    box = start(TABLE, "[pins]\nled = 26\n")
    box.run("hold ap; choose Settings; choose Light; expect off")
    assert "Sound" not in box.screen


def test_a_muted_buzzer_stays_off_over_a_restart_while_the_led_plays(start):
    start(TABLE, FITTED).run("hold ap; choose Settings; choose Sound")
    box = start(TABLE, FITTED)
    box.run("dice 4; tap roll")
    buzzer, led = map(box.rig.factory.pin, (12, 26))
    with closing(CuePlayer(box.rig.board, box.rig.factory)) as player:
        watch = playing_cues(player)
        for _ in range(3):  # each later picture carries the same cue
            watch(box.runner.shown, b"")
        eventually(lambda: [change.state for change in led.states] == [0, 1, 0, 1, 0])
    assert not any(change.state for change in buzzer.states)
