"""Writes wiring.md and its diagram. Run `python -m hardware.generate` after changing a board."""

from pathlib import Path

from hardware import diagram
from hardware.wiring import (
    BUTTON_GROUND,
    HEADER,
    WITH_OUTPUTS,
    Wire,
    button_wires,
    output_wires,
    panel_wires,
)
from oddsbox.boards import BOARDS, DEFAULT_BOARD, Board, PanelWiring

HERE = Path(__file__).parent

_OPENING = """\
<!-- Written by `python -m hardware.generate` from firmware/oddsbox/boards.py. -->
# Wiring

![The hand-wired board](pictures/wiring.svg)

Count **header pins** on the Pi: pin 1 is at the SD card's end, in the row away from the edge. The
settings file uses the **GPIO** numbers. Each button joins its pin to ground, with no resistor.
Give the panel 3.3 V, never 5 V.

The ready-made boards plug straight on. Their tables show which pins they take, and that several
controls can stand for one button.
"""


_LARGE_PANEL = """\
## The 2.42" panel

It takes the small panel's place in the hand-wired box. Set `chip = "ssd1309"` under `[panel]` in
the settings, and `bus = "spi"` for SPI. A seven-pin board comes set for SPI; the print on its back
says which resistors to move for I2C, and then DC and CS go to ground. A four-pin board has no RES.
If one never answers, bridge its diode D2.
"""
_OUTPUTS = f"""\
## Sound and light

A buzzer and an LED are optional, and either works alone. Each is on while its pin is high. For the
pins below, set these under `[pins]` in the settings. The Waveshare HAT has the LED's pin, so with
that board choose another.

```toml
buzzer = {WITH_OUTPUTS.buzzer}
led = {WITH_OUTPUTS.led}
```

A pin gives 3.3 V, and 16 mA at most. So the LED needs a 330 Ω resistor on its longer leg, which is
its +. The buzzer must be an active one, which makes its own tone, and a piezo that draws less than
that. A magnetic one draws more: buy it on a module with a transistor, which sounds on a high level.
"""
_HEADINGS = ("| Part | Name | Header pin | Signal |", "|---|---|--:|---|")


def _row(part: str, wire: Wire) -> str:
    return f"| {part} | {wire.to} | {wire.pin} | {HEADER[wire.pin]} |"


def _section(name: str, board: Board) -> str:
    panel = board.panel
    rows = [_row("Panel", wire) for wire in panel_wires(panel)]
    rows += [_row("Button", wire) for wire in button_wires(board)]
    if name == DEFAULT_BOARD:
        rows.append(_row("Every button", Wire("other lug", BUTTON_GROUND)))
    else:  # Which supply pins a ready-made board draws on is its own affair.
        rows = [row for row in rows if "GPIO" in row]
    heading = f"## {name}\n\nAn {panel.chip.upper()} panel on {panel.bus.upper()}.\n"
    return "\n".join([heading, *_HEADINGS, *rows, ""])


def _large_panel() -> str:
    rows = [
        _row(f"Panel on {panel.bus.upper()}", wire)
        for panel in (PanelWiring(chip="ssd1309"), PanelWiring(chip="ssd1309", bus="spi"))
        for wire in panel_wires(panel)
    ]
    return "\n".join([_LARGE_PANEL, *_HEADINGS, *rows, ""])


def _outputs() -> str:
    parts = output_wires(WITH_OUTPUTS).items()
    rows = [_row(part[0].upper() + part[1:], wire) for part, wires in parts for wire in wires]
    return "\n".join([_OUTPUTS, *_HEADINGS, *rows, ""])


def files() -> dict[Path, str]:
    sections = [_section(name, board) for name, board in BOARDS.items()]
    return {
        HERE / "wiring.md": "\n".join([_OPENING, *sections, _outputs(), _large_panel()]),
        HERE / "pictures" / "wiring.svg": diagram.draw(WITH_OUTPUTS),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
