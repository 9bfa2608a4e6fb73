from itertools import pairwise
from xml.etree import ElementTree

import pytest

from hardware import diagram, generate
from hardware.wiring import HEADER, WITH_OUTPUTS, header_pin
from oddsbox.boards import BOARDS, DEFAULT_BOARD, Button
from oddsbox.values import replace
from tests.support import ROOT

HAND_WIRED = BOARDS[DEFAULT_BOARD]


def pins_touched(svg):
    """For each wire in the picture, what the header pins under it are."""
    named = {shape.get("id"): shape for shape in ElementTree.fromstring(svg) if shape.get("id")}
    pins = {n: [int(named[f"pin-{n}"].get(axis)) for axis in ("cx", "cy")] for n in HEADER}

    def touched(wire):
        points = [tuple(map(int, point.split(","))) for point in wire.get("points").split()]
        return [
            HEADER[number]
            for number, (x, y) in pins.items()
            for (x0, y0), (x1, y1) in pairwise(points)
            if min(x0, x1) <= x <= max(x0, x1) and min(y0, y1) <= y <= max(y0, y1)
        ]

    return {name: touched(shape) for name, shape in named.items() if shape.get("points")}


@pytest.mark.parametrize(("path", "text"), generate.files().items(), ids=["page", "diagram"])
def test_the_committed_files_are_current(path, text):
    assert path.read_text(encoding="utf-8") == text, "run: python -m hardware.generate"


def test_gpio_numbers_are_not_header_numbers():
    assert [header_pin(gpio) for gpio in (2, 3, 17, 22, 27, 23)] == [3, 5, 11, 15, 13, 16]


@pytest.mark.parametrize(
    "board", [HAND_WIRED, replace(HAND_WIRED, pins=HAND_WIRED.pins | {Button.AP: (5,)})]
)
def test_each_wire_in_the_diagram_touches_its_own_pin_and_no_other(board):
    assert pins_touched(diagram.draw(board)) == {
        "panel-VCC": ["3V3"],
        "panel-SDA": ["GPIO2"],
        "panel-SCL": ["GPIO3"],
        "panel-GND": ["GND"],
        "buttons-GND": ["GND"],
        **{f"button-{button.name}": [f"GPIO{gpio}"] for button, (gpio,) in board.pins.items()},
    }


def test_the_buzzer_and_the_led_are_on_the_pins_that_the_settings_suggest():
    touched = pins_touched(diagram.draw(WITH_OUTPUTS))
    wires = [touched[f"{part}-{leg}"] for part in ("buzzer", "LED") for leg in ("+", "GND")]
    assert wires == [["GPIO12"], ["GND"], ["GPIO26"], ["GND"]]
    assert "# buzzer = 12\n# led = 26\n" in (ROOT / "device" / "settings.toml").read_text()


@pytest.mark.parametrize("name", BOARDS)
def test_the_pin_table_lists_every_button_pin(name):
    page = (generate.HERE / "wiring.md").read_text(encoding="utf-8")
    section = page.split(f"## {name}\n")[1].split("## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines()]
    listed = [(row[1], HEADER[int(row[2])], row[3]) for row in rows if row[0] == "Button"]
    assert listed == [
        (button.name, f"GPIO{gpio}", f"GPIO{gpio}")
        for button, gpios in BOARDS[name].pins.items()
        for gpio in gpios
    ]
