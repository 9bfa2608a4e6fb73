"""The wires of each board, worked out from `oddsbox.boards` and gpiozero's map of the header."""

from dataclasses import dataclass

from gpiozero.pins.pi import PiBoardInfo

from oddsbox.boards import BOARDS, DEFAULT_BOARD, Board, PanelWiring
from oddsbox.values import replace

_ZERO_2_W = 0x902120  # Every 40-pin model has the same header.

HEADER: dict[int, str] = {
    number: pin.name
    for number, pin in PiBoardInfo.from_revision(_ZERO_2_W).headers["J8"].pins.items()
}
"""What each header pin is, by its number: `3V3`, `5V`, `GND` or `GPIO17`."""

PANEL_POWER = 1
PANEL_GROUND = 9
BUTTON_GROUND = 14
OUTPUT_GROUNDS = {"buzzer": 34, "LED": 39}

WITH_OUTPUTS = replace(BOARDS[DEFAULT_BOARD], buzzer=12, led=26)
"""The hand-wired box, with the pins that the manual suggests. Each is beside a ground."""


@dataclass(frozen=True)
class Wire:
    to: str
    """The name printed by the panel's pin, or on the face by the button."""
    pin: int
    """Its number on the header, which is not its GPIO number."""


def header_pin(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def panel_wires(panel: PanelWiring) -> list[Wire]:
    if panel.bus == "i2c":
        signals = {"SDA": 2, "SCL": 3}
    else:
        select = (8, 7)[panel.device]
        signals = {"MOSI": 10, "SCLK": 11, "CS": select, "DC": panel.dc}
    if panel.has_reset:
        signals["RES"] = panel.reset
    return [
        Wire("VCC", PANEL_POWER),
        *(Wire(name, header_pin(gpio)) for name, gpio in signals.items()),
        Wire("GND", PANEL_GROUND),
    ]


def button_wires(board: Board) -> list[Wire]:
    return [
        Wire(button.name, header_pin(gpio))
        for button, gpios in board.pins.items()
        for gpio in gpios
    ]


def output_wires(board: Board) -> dict[str, tuple[Wire, Wire]]:
    """Each part's + and its ground."""
    return {
        part: (Wire("+", header_pin(gpio)), Wire("GND", OUTPUT_GROUNDS[part]))
        for part, gpio in board.outputs.items()
    }
