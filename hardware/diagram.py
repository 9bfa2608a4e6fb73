"""The wiring diagram of a board with an I2C panel and one pin for each button, as SVG."""

from collections.abc import Iterator

from hardware.wiring import BUTTON_GROUND, HEADER, Wire, button_wires, output_wires, panel_wires
from oddsbox.boards import Board

Point = tuple[int, int]

_PITCH = 24
_PIN_1 = (568, 118)
_PANEL_EDGE = 236
_BUTTON_ROW = 730
_GROUND_RAIL = 790
_INK = "#1d2433"
_COLOURS = {
    "VCC": "#d62828",
    "SDA": "#1d6fd6",
    "SCL": "#7b3fb5",
    "GND": _INK,
    "+": "#c2258a",
    "BONUS": "#1b8a4b",
    "PENALTY": "#c2410c",
    "AP": "#96700a",
    "ROLL": "#0e7f8c",
}


def draw(board: Board) -> str:
    outputs = output_wires(board)
    others = [Wire("GND", BUTTON_GROUND), *(wire for pair in outputs.values() for wire in pair)]
    shapes = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 850" width="800" height="850"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle">',
        "<title>How the panel, the buttons, the buzzer and the LED are wired to a Pi Zero</title>",
        '<rect width="800" height="850" fill="white"/>',
        *_pi(),
        *_panel(panel_wires(board.panel)),
        *_buttons(button_wires(board)),
        *(shape for part, wires in outputs.items() for shape in _output(part, *wires)),
        *_header([*panel_wires(board.panel), *button_wires(board), *others]),
        "</svg>\n",
    ]
    return "\n".join(shapes)


def _place(pin: int) -> Point:
    row, column = divmod(pin - 1, 2)
    return _PIN_1[0] + column * _PITCH, _PIN_1[1] + row * _PITCH


def _text(x: int, y: int, words: str, fill: str = _INK, extra: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="{fill}"{extra}>{words}</text>'


def _box(x: int, y: int, width: int, height: int, fill: str, radius: int = 3) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>'


def _line(points: list[Point], colour: str, width: int = 4, extra: str = "") -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        f' stroke-linejoin="round"{extra}/>'
    )


def _wire(wire: Wire, name: str, *route: Point, is_named: bool = True) -> Iterator[str]:
    start = _place(wire.pin)
    # The white edge shows that wires which cross do not join.
    yield _line([start, *route], "white", 8)
    yield _line([start, *route], _COLOURS[wire.to], extra=f' id="{name}"')
    if is_named:
        x = 520 if wire.pin % 2 else 640
        yield _text(x, start[1] - 6, HEADER[wire.pin], _COLOURS[wire.to], ' font-size="12"')


def _pi() -> Iterator[str]:
    yield _box(330, 39, 283, 614, "#d5ead9", 28)
    for x in (363, 580):
        for y in (72, 620):
            yield f'<circle cx="{x}" cy="{y}" r="13" fill="white" stroke="tan" stroke-width="6"/>'
    yield _box(432, 18, 104, 60, "#aab2bd")
    yield _text(484, 53, "SD card")
    for y, name in ((392, "USB"), (511, "PWR IN")):
        yield _box(316, y, 62, 76, "#aab2bd")
        yield _text(347, y + 43, name)
    yield _text(700, 68, "Pi Zero, from above")


def _panel(wires: list[Wire]) -> Iterator[str]:
    yield _box(30, 100, _PANEL_EDGE - 30, 127, "#1f4e9c", 8)
    yield _box(42, 118, 136, 94, "black")
    yield _text(110, 170, "128 × 64 panel", "white")
    yield _text(164, 68, "Go by the names printed on your panel:")
    yield _text(164, 86, "the order of its pins varies.")
    for wire in wires:
        y = _place(wire.pin)[1]
        yield from _wire(wire, f"panel-{wire.to}", (_PANEL_EDGE, y))
        yield _text(_PANEL_EDGE - 26, y + 5, wire.to, "white")


def _buttons(wires: list[Wire]) -> Iterator[str]:
    columns = range(100, 800, 180)
    first, turn = columns[0], 760
    ground = Wire("GND", BUTTON_GROUND)
    route = (turn, _place(ground.pin)[1]), (turn, _GROUND_RAIL), (first, _GROUND_RAIL)
    yield from _wire(ground, "buttons-GND", *route, (first, _BUTTON_ROW))
    for x, wire in zip(columns, wires, strict=True):
        yield from _wire(wire, f"button-{wire.to}", (x, _place(wire.pin)[1]), (x, _BUTTON_ROW))
        if x != first:
            yield _line([(x, _BUTTON_ROW), (x, _GROUND_RAIL)], _INK)
            yield f'<circle cx="{x}" cy="{_GROUND_RAIL}" r="6" fill="{_INK}"/>'
        yield (
            f'<circle cx="{x}" cy="{_BUTTON_ROW}" r="38" fill="{_COLOURS[wire.to]}"'
            f' stroke="{_INK}" stroke-width="5"/>'
        )
        yield _text(x, _BUTTON_ROW + 5, wire.to, "white", ' font-weight="bold" font-size="13"')
    yield _text(400, 826, "Left to right as the player sees them. A button's two lugs are alike.")


def _output(part: str, plus: Wire, ground: Wire) -> Iterator[str]:
    """It is drawn on the side of the header that its two pins are on."""
    top, bottom = _place(plus.pin)[1], _place(ground.pin)[1]
    edge, left = (450, 384) if plus.pin % 2 else (672, 672)
    yield from _wire(plus, f"{part}-+", (edge, top), is_named=False)
    yield from _wire(ground, f"{part}-GND", (edge, bottom), is_named=False)
    yield _box(left, top - 14, 66, bottom - top + 28, _COLOURS["+"], 8)
    yield _text(left + 33, top + 5, "+ 330 Ω" if part == "LED" else "+", "white")
    yield _text(left + 33, bottom + 5, part, "white", ' font-weight="bold"')
    yield _text(left + 33, top - 20, HEADER[plus.pin], _COLOURS["+"], ' font-size="12"')


def _header(wires: list[Wire]) -> Iterator[str]:
    used = {wire.pin: _COLOURS[wire.to] for wire in wires}
    for pin in HEADER:
        x, y = _place(pin)
        fill, ink = (used[pin], "white") if pin in used else ("white", "#66707f")
        yield f'<circle id="pin-{pin}" cx="{x}" cy="{y}" r="11" fill="{fill}" stroke="#66707f"/>'
        yield _text(x, y + 4, str(pin), ink, ' font-size="12"')
