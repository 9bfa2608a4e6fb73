from contextlib import closing

import pytest
from gpiozero import DigitalOutputDevice
from gpiozero.pins.mock import MockPin

from oddsbox.boards import BOARDS, DEFAULT_BOARD
from oddsbox.core import cues
from oddsbox.core.cues import Cue
from oddsbox.drivers.cue_player import CuePlayer
from oddsbox.errors import BadInput
from oddsbox.storage import settings
from oddsbox.values import replace
from tests.support import eventually

BOARD = replace(BOARDS[DEFAULT_BOARD], buzzer=12, led=26)
ENDLESS = Cue("endless", (10**7,))


@pytest.fixture
def player(pins):
    with closing(CuePlayer(BOARD, pins)) as player:
        yield player


def levels(pins, pin):
    return [int(change.state) for change in pins.pin(pin).states]


def test_a_cue_is_played_on_both_and_ends_off(player, pins):
    player.play(Cue("two", (1, 1, 1)))
    eventually(lambda: levels(pins, 12) == levels(pins, 26) == [0, 1, 0, 1, 0])


def test_the_next_cue_cuts_one_short_and_the_sound_can_be_muted_alone(player, pins):
    player.play(ENDLESS)
    player.play(ENDLESS, sound=False)
    eventually(lambda: (levels(pins, 12), levels(pins, 26)) == ([0, 1, 0], [0, 1, 0, 1]))
    player.close()
    assert not pins.pin(26).state


def test_a_pin_that_fails_leaves_the_other_off_and_the_next_cue_plays(
    player, pins, monkeypatch, caplog
):
    def failing(pin, value, change=MockPin._set_state):
        if value and pin.info.name == "GPIO26":
            raise OSError("the line has gone")
        change(pin, value)

    with monkeypatch.context() as patch:
        patch.setattr(MockPin, "_set_state", failing)
        player.play(ENDLESS)
        eventually(lambda: levels(pins, 12) == [0, 1, 0])
    assert "could not be played" in caplog.text
    player.play(ENDLESS)
    eventually(lambda: pins.pin(26).state)


def test_a_pin_that_another_holds_is_named(pins):
    with DigitalOutputDevice(26, pin_factory=pins), pytest.raises(BadInput, match="The LED cannot"):
        CuePlayer(BOARD, pins)


@pytest.mark.parametrize(
    ("line", "users"),
    [("buzzer = 17", "the bonus button and the buzzer"), ("led = 3", "I2C bus and the LED")],
)
def test_their_pins_are_checked_with_the_others(line, users):
    with pytest.raises(BadInput, match=users):
        settings.parse(f"[pins]\n{line}".encode())


@pytest.mark.parametrize("ms", [200, 300, 400, 500])
def test_a_rattle_slows_down_and_is_over_before_the_landing(ms):
    beats = cues.rattle(ms).beats
    gaps = list(beats[1::2])
    assert (gaps == sorted(set(gaps)), len(gaps) > 2, sum(beats) < ms) == (True, True, True)
