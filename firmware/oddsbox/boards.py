"""How buttons and panel are wired, for each board that the settings can name. Pins are BCM."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Button(StrEnum):
    """The four buttons, left to right."""

    BONUS = "bonus"
    PENALTY = "penalty"
    AP = "ap"
    ROLL = "roll"


class PanelWiring(Struct, frozen=True, kw_only=True):
    chip: Literal["ssd1306", "sh1106"] = "ssd1306"
    bus: Literal["i2c", "spi"] = "i2c"
    port: int | None = None
    """The bus's number. None is the one on the header: I2C 1 or SPI 0."""
    address: int | None = None
    """I2C only. None tries 0x3C, then 0x3D."""
    device: int = 0
    """SPI only: the chip select."""
    dc: int = 24
    """SPI only: the data/command pin."""
    reset: int = 25
    """SPI only: the reset pin."""
    rotate: Literal[0, 180] = 0


class Board(Struct, frozen=True):
    pins: dict[Button, tuple[int, ...]]
    """Any of a button's pins presses it. All are active low."""
    panel: PanelWiring


DEFAULT_BOARD = "hand-wired"

BOARDS = {
    DEFAULT_BOARD: Board(
        {Button.BONUS: (17,), Button.PENALTY: (22,), Button.AP: (27,), Button.ROLL: (23,)},
        PanelWiring(),
    ),
    # On both ready-made boards the stick is up, down, back and OK, as in a list.
    "adafruit-bonnet": Board(
        {Button.BONUS: (17,), Button.PENALTY: (22,), Button.AP: (27, 5), Button.ROLL: (23, 4, 6)},
        PanelWiring(address=0x3C),
    ),
    "waveshare-hat": Board(
        {
            Button.BONUS: (6,),
            Button.PENALTY: (19,),
            Button.AP: (5, 21),
            Button.ROLL: (26, 13, 20, 16),
        },
        PanelWiring(chip="sh1106", bus="spi", rotate=180),
    ),
}
