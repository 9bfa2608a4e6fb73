"""The simulator's hardware: gpiozero's mock pins, and a virtual chip behind the real driver."""

from gpiozero.pins.mock import MockFactory

from oddsbox.boards import Board, Button
from oddsbox.drivers.buttons import Buttons, OnEdge
from oddsbox.drivers.panel import Panel
from oddsbox.sim.chips import VirtualPanel

TAP_MS = 30
REST_MS = 20  # after a release, so that the next press is not taken for chatter
HOLD_MARGIN_MS = 60


class MockHardware:
    def __init__(self, board: Board, hz: int | None = None) -> None:
        self.chip = VirtualPanel(board.panel, hz)
        self.panel = Panel(board.panel, self.chip.connect)
        self.board = board
        self.factory = MockFactory()
        self._pins = {button: self.factory.pin(pins[0]) for button, pins in board.pins.items()}

    def wire(self, on_edge: OnEdge) -> Buttons:
        return Buttons(self.board.pins, self.factory, on_edge)

    def drive(self, button: Button, *, down: bool) -> None:
        pin = self._pins[button]
        if down:
            pin.drive_low()
        else:
            pin.drive_high()
        pin.clear_states()  # a mock pin would remember every edge for ever
