"""The pin factory, over a stand-in for the kernel's chip. `make boot-test` uses a real one."""

import os
import time
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from gpiozero import OutputDevice

from oddsbox.boards import Button
from oddsbox.drivers.buttons import Buttons
from oddsbox.drivers.gpio import held_pins, open_pin_factory
from oddsbox.errors import BadInput
from tests.drivers.machines import PI_ZERO, with_chips
from tests.support import eventually

gpiod = pytest.importorskip("gpiod", reason="libgpiod needs Linux")
Edge, Value = gpiod.line.Edge, gpiod.line.Value


class Line:
    def __init__(self, chip, number, settings):
        self.chip, self.number, self.settings = chip, number, settings
        self.value = settings.output_value if settings.direction.name == "OUTPUT" else Value.ACTIVE
        self.fd, self.events = os.eventfd(0), []

    def change(self, high, ms_ago):
        kind = gpiod.EdgeEvent.Type["RISING_EDGE" if high else "FALLING_EDGE"]
        stamp = time.monotonic_ns() - ms_ago * 1_000_000
        self.events.append(gpiod.EdgeEvent(kind.value, stamp, self.number, 0, 0))
        self.value = Value(high)
        os.eventfd_write(self.fd, 1)

    def read_edge_events(self):
        os.eventfd_read(self.fd)
        events, self.events = self.events, []
        return events

    def get_value(self, number):
        return self.value

    def set_value(self, number, value):
        self.value = value

    def release(self):
        os.close(self.fd)
        del self.chip.lines[self.number]


class Chip:
    def __init__(self):
        self.lines, self.others = {}, {}

    def request_lines(self, config, consumer):
        ((number, settings),) = config.items()
        if number in self.lines or number in self.others:
            raise OSError(16, "Device or resource busy")
        self.lines[number] = Line(self, number, settings)
        return self.lines[number]

    def get_info(self):
        return SimpleNamespace(num_lines=54)

    def get_line_info(self, pin):
        return SimpleNamespace(offset=pin, used=pin in self.others, consumer=self.others.get(pin))

    def close(self, *_):
        pass

    __exit__ = close

    def __enter__(self):
        return self


@pytest.fixture
def chip(monkeypatch):
    chip = Chip()
    monkeypatch.setattr(gpiod, "Chip", lambda path: chip)
    return chip


@pytest.fixture
def factory(chip, tmp_path, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with closing(open_pin_factory(with_chips(tmp_path, PI_ZERO))) as factory:
        yield factory
    assert chip.lines == {}


def test_the_kernel_debounces_and_times_the_edges(chip, factory):
    edges, pins = [], {Button.BONUS: (17,), Button.ROLL: (23,)}
    with closing(Buttons(pins, factory, lambda *edge: edges.append(edge))):
        asked = chip.lines[23].settings
        assert (asked.bias.name, asked.edge_detection) == ("PULL_UP", Edge.BOTH)
        assert asked.debounce_period == timedelta(milliseconds=3)
        with factory.lock:  # as when the Pi is too busy to read them
            chip.lines[23].change(False, ms_ago=90_000)
            chip.lines[17].change(False, ms_ago=60_000)
            chip.lines[23].change(True, ms_ago=30_000)
        eventually(lambda: len(edges) == 3)
    assert [(button, down, age // 30_000) for button, down, age in edges] == [
        (Button.ROLL, True, 3),
        (Button.BONUS, True, 2),
        (Button.ROLL, False, 1),
    ]


def test_an_output_starts_at_its_level(chip, factory):
    with OutputDevice(25, initial_value=True, pin_factory=factory) as reset:
        assert chip.lines[25].settings.output_value is Value.ACTIVE
        reset.off()
        assert chip.lines[25].value is Value.INACTIVE


def test_pins_that_others_hold_are_known_and_refused(chip, factory, tmp_path):
    chip.others = {8: "spi0 CS0", 9: None, 17: "oddsbox"}
    assert held_pins(tmp_path) == {8: "spi0 CS0", 9: "a bus that is turned on"}
    with pytest.raises(BadInput, match="cannot have GPIO8"):
        Buttons({Button.ROLL: (8,)}, factory, print)
