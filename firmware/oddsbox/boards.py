"""How the parts are wired, for each board that the settings can name. Pins are BCM."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Struct

from oddsbox.core.fields import Choice, Number
from oddsbox.errors import BadInput


class Button(StrEnum):
    """The four buttons, left to right."""

    BONUS = "bonus"
    PENALTY = "penalty"
    AP = "ap"
    ROLL = "roll"


Chip = Literal["ssd1306", "ssd1309", "sh1106"]
PIN = Number(key="pin", high=27)


class PanelWiring(Struct, frozen=True, kw_only=True):
    chip: Annotated[Chip, Choice()] = "ssd1306"
    bus: Annotated[Literal["i2c", "spi"], Choice()] = "i2c"
    port: Annotated[int | None, Number(high=99)] = None
    """The bus's number. None is the one on the header: I2C 1 or SPI 0."""
    address: Annotated[int | None, Number(low=0x03, high=0x77)] = None
    """I2C only. None tries 0x3C, then 0x3D."""
    device: Annotated[int, Number(high=2)] = 0  # SPI only: the chip select
    dc: Annotated[int, PIN] = 24  # SPI only: the data/command pin
    reset: Annotated[int, PIN] = 25  # the reset pin, if `has_reset`
    rotate: Annotated[Literal[0, 180], Choice()] = 0

    @property
    def has_reset(self) -> bool:
        """A seven-pin SSD1309 needs the pulse even on I2C. A four-pin one leaves the pin unused."""
        return self.bus == "spi" or self.chip == "ssd1309"

    @property
    def bus_number(self) -> int:
        if self.port is not None:
            return self.port
        return 1 if self.bus == "i2c" else 0


class Board(Struct, frozen=True):
    pins: dict[Button, tuple[int, ...]]  # any of a button's pins presses it. All are active low
    panel: PanelWiring
    buzzer: int | None = None
    led: int | None = None

    @property
    def outputs(self) -> dict[str, int]:
        """The pins that play cues, by the name of the part. Each is high while it is on."""
        parts = {"buzzer": self.buzzer, "LED": self.led}
        return {part: pin for part, pin in parts.items() if pin is not None}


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

HEADER_PINS = range(28)
UART_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
"""The names that the header's UART goes by, on one model or another."""


def check_pins(
    board: Board, serial_port: str | None, held: Mapping[int, str] | None = None
) -> None:
    """Refuse wiring that a Pi would refuse, or that would leave a button dead.

    `held` has the pins that this Pi has given to others, and to whom.
    """
    for button in Button:
        if not board.pins.get(button):
            raise BadInput(f"the {button} button has no pin: give it a free GPIO number")
    users = {**(held or {}), **dict(_reserved_pins(board.panel, serial_port))}
    for pin, user in _chosen_pins(board):
        if pin not in HEADER_PINS:
            raise BadInput(
                f"{user} is on GPIO{pin}, which is not on the header: "
                "use a GPIO (BCM) number from 2 to 27, not a pin's position"
            )
        if users.get(pin) == user:
            raise BadInput(f"{user} lists GPIO{pin} twice: remove one")
        if pin in users:
            raise BadInput(
                f"GPIO{pin} is wanted by both {users[pin]} and {user}: move {user} to a free pin"
            )
        users[pin] = user


def _reserved_pins(panel: PanelWiring, serial_port: str | None) -> Iterator[tuple[int, str]]:
    # The other buses are placed by overlays, on pins that the settings do not tell.
    bus_pins = {
        ("i2c", 1): (2, 3),
        ("spi", 0): (7, 8, 9, 10, 11),
        ("spi", 1): (19, 20, 21, *(18, 17, 16)[: panel.device + 1]),
    }
    for pin in (0, 1):
        yield pin, "the HAT EEPROM"
    for pin in bus_pins.get((panel.bus, panel.bus_number), ()):
        yield pin, f"the panel's {panel.bus.upper()} bus"
    if serial_port in UART_PORTS:
        for pin in (14, 15):
            yield pin, f"the UART ({serial_port})"


def _chosen_pins(board: Board) -> Iterator[tuple[int, str]]:
    if board.panel.bus == "spi":
        yield board.panel.dc, "the panel's dc line"
    if board.panel.has_reset:
        yield board.panel.reset, "the panel's reset line"
    for button in Button:
        for pin in board.pins[button]:
            yield pin, f"the {button} button"
    for part, pin in board.outputs.items():
        yield pin, f"the {part}"
