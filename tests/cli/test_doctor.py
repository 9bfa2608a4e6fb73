from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory

from oddsbox.boards import BOARDS, DEFAULT_BOARD
from oddsbox.cli import doctor
from oddsbox.cli.main import main
from oddsbox.drivers.panel import Panel
from tests.drivers.machines import healthy_pi, put, stub_i2c

PINS = (17, 22, 27, 23)


@pytest.fixture
def box(tmp_path, monkeypatch):
    with MockFactory() as pins:
        monkeypatch.setattr(doctor, "ROOT", healthy_pi(tmp_path / "pi", monkeypatch))
        monkeypatch.setattr(doctor, "open_pin_factory", lambda root: pins)
        monkeypatch.setattr(doctor, "TICK_SECONDS", 0.001)
        yield SimpleNamespace(pins=pins, i2c=stub_i2c(monkeypatch))


@pytest.fixture
def person(box, monkeypatch):
    """Looks at the panel, makes one move, and looks again. With no moves left, presses Ctrl-C."""
    person = SimpleNamespace(moves=[], saw=[])

    def between_frames(panel, now):
        person.saw.append(box.i2c.glass.frame())
        if not person.moves:
            raise KeyboardInterrupt
        pin, down = person.moves.pop(0)
        (box.pins.pin(pin).drive_low if down else box.pins.pin(pin).drive_high)()

    monkeypatch.setattr(Panel, "refresh", between_frames)
    return person


def run(*arguments):
    return CliRunner().invoke(main, ["doctor", *map(str, arguments)])


def taps(*pins):
    return [(pin, down) for pin in pins for down in (True, False)]


def test_a_healthy_box_passes_while_the_service_holds_the_pins(box):
    with DigitalInputDevice(23, pin_factory=box.pins):
        result = run()
    assert result.exit_code == 0
    assert "ok    Panel    answers at 0x3C\n" in result.output


def test_a_failed_check_gives_its_remedy_and_status_1(box):
    box.i2c.glass.plugged = False
    result = run()
    assert result.exit_code == 1
    assert "Fix: check the panel's four wires" in result.output


def test_the_settings_and_the_state_are_the_ones_given(box, tmp_path):
    config = put(tmp_path, "box.toml", 'board = "waveshare-hat"\nserial.port = "/dev/serial0"')
    result = run("--config", config, "--state", tmp_path / "elsewhere")
    assert result.exit_code == 0  # a note is no failure
    for words in ("/dev/spidev0.0", "/dev/serial0", "elsewhere"):
        assert words in result.output
    assert not (tmp_path / "elsewhere").exists()


def test_bad_settings_are_bad_input(box, tmp_path):
    result = run("--config", put(tmp_path, "box.toml", "pins.roll = [17]"))
    assert result.exit_code == 2
    assert "GPIO17" in result.output


def test_the_card_follows_the_buttons_until_all_have_worked(box, person):
    person.moves = taps(*PINS)
    result = run("--test")
    assert result.exit_code == 0
    assert "penalty (GPIO22) down\npenalty (GPIO22) up\n" in result.output
    assert person.saw[0] == doctor.card(BOARDS[DEFAULT_BOARD], set(PINS), set())
    assert len(set(person.saw)) == 8
    assert not box.i2c.glass.on


def test_a_dead_button_and_a_stuck_one_are_named(box, person):
    person.moves = [*taps(17, 22), (23, True)]
    result = run("--test")
    assert result.exit_code == 1
    assert "no press and release from ap (GPIO27), roll (GPIO23)" in result.output


def test_the_test_gives_up_when_nothing_is_pressed(box, monkeypatch):
    monkeypatch.setattr(doctor, "PATIENCE_SECONDS", 0.01)
    assert "fail  Buttons" in run("--test").output


def test_the_test_leaves_a_running_service_alone(box):
    with DigitalInputDevice(23, pin_factory=box.pins):
        result = run("--test")
    assert result.exit_code == 2
    assert "systemctl stop oddsbox" in result.output
    assert len(box.i2c.transfers) == 1  # the check's one question


def test_without_gpio_there_is_no_test(box):
    (doctor.ROOT / "dev/gpiochip0").unlink()
    result = run("--test")
    assert result.exit_code == 1
    assert "Press" not in result.output


def test_the_buzzer_and_the_led_are_named_and_each_press_plays_a_rhythm(
    box, person, tmp_path, monkeypatch
):
    played = []
    monkeypatch.setattr(doctor.CuePlayer, "play", lambda _, cue: played.append(cue.name))
    person.moves = taps(*PINS)
    result = run("--test", "--config", put(tmp_path, "box.toml", "pins = {buzzer = 12, led = 26}"))
    assert "the buzzer on GPIO12 and the LED on GPIO26" in result.output
    assert "the buzzer and LED should play: failure" in result.output
    assert (result.exit_code, played) == (0, ["success", "failure", "neither", "critical"])
