import pytest
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockPin

from oddsbox.boards import BOARDS, Button
from oddsbox.drivers.buttons import Buttons
from oddsbox.errors import BadInput

PINS = {Button.BONUS: (17,), Button.ROLL: (23, 4)}


def watch(factory, wiring=PINS):
    edges = []
    return Buttons(wiring, factory, lambda *edge: edges.append(edge[:2])), edges


def tap(pin):
    pin.drive_low()
    pin.drive_high()


@pytest.mark.parametrize("board", BOARDS)
def test_every_pin_of_every_board_presses_its_button(pins, board):
    buttons, edges = watch(pins, BOARDS[board].pins)
    for button, numbers in BOARDS[board].pins.items():
        for number in numbers:
            edges.clear()
            tap(pins.pin(number))
            assert edges == [(button, True), (button, False)]
    buttons.close()


def test_a_button_is_down_while_any_of_its_pins_is(pins):
    _buttons, edges = watch(pins)
    pins.pin(23).drive_low()
    tap(pins.pin(4))
    assert edges == [(Button.ROLL, True)]
    pins.pin(23).drive_high()
    assert edges[1:] == [(Button.ROLL, False)]


def test_a_pin_stuck_from_the_start_neither_presses_nor_blocks(pins):
    class Stuck(MockPin):
        def _set_pull(self, value):
            self._pull = value

    stuck = pins.pin(23, pin_class=Stuck)
    _buttons, edges = watch(pins)
    tap(pins.pin(4))
    stuck.drive_high()
    assert edges == [(Button.ROLL, True), (Button.ROLL, False)]


def test_a_failing_listener_does_not_reach_the_pin_library(pins, caplog):
    _buttons = Buttons(PINS, pins, lambda *edge: 1 / 0)
    tap(pins.pin(17))
    assert caplog.messages == ["An edge of the bonus button was lost"] * 2


def test_closing_silences_and_frees_the_pins(pins):
    buttons, edges = watch(pins)
    buttons.close()
    _again, later = watch(pins)
    tap(pins.pin(17))
    assert (len(edges), len(later)) == (0, 2)


def test_a_pin_in_use_is_named_and_the_others_are_freed(pins):
    with DigitalInputDevice(4, pin_factory=pins), pytest.raises(BadInput, match=r"roll .* GPIO4"):
        watch(pins)
    watch(pins)[0].close()
