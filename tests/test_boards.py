import pytest

from oddsbox.boards import BOARDS, DEFAULT_BOARD, Board, Button, PanelWiring, check_pins
from oddsbox.errors import BadInput


def board(roll=(23,), **panel):
    return Board(BOARDS[DEFAULT_BOARD].pins | {Button.ROLL: roll}, PanelWiring(**panel))


@pytest.mark.parametrize(
    ("wiring", "port"),
    [
        *[(each, "/dev/serial0") for each in BOARDS.values()],
        (board((14, 15)), None),
        (board((14, 15)), "/dev/ttyUSB0"),
        (board((8, 24, 25)), None),
        (board((2, 3), bus="spi"), None),
        (board(bus="spi", port=1), None),
    ],
)
def test_wiring_without_a_clash_is_accepted(wiring, port):
    assert check_pins(wiring, port) is None


@pytest.mark.parametrize(
    ("wiring", "words"),
    [
        (board((17,)), "GPIO17 .* the bonus button and the roll button"),
        (board((23, 23)), "roll button lists GPIO23 twice"),
        (board((3,)), "GPIO3 .* I2C bus and the roll button"),
        (board((7,), bus="spi"), "GPIO7 .* SPI bus and the roll button"),
        (board((24,), bus="spi"), "GPIO24 .* dc line and the roll button"),
        (board(bus="spi", dc=25), "GPIO25 .* dc line and the panel's reset line"),
        (board(bus="spi", reset=10), "GPIO10 .* SPI bus and the panel's reset line"),
        (board(bus="spi", port=1, device=1), "GPIO17 .* SPI bus and the bonus button"),
        (board((15,)), r"GPIO15 .* UART \(/dev/serial0\) and the roll button"),
        (board((0,)), "GPIO0 .* EEPROM and the roll button"),
        (board((28,)), "roll button is on GPIO28, which is not on the header"),
        (board((-1,)), "not on the header"),
        (board(()), "roll button has no pin"),
        (Board({}, PanelWiring()), "bonus button has no pin"),
    ],
)
def test_a_clash_names_the_pin_and_both_users(wiring, words):
    with pytest.raises(BadInput, match=words):
        check_pins(wiring, "/dev/serial0")
