"""The production path, through luma's real i2c() and spi(), down to the bytes."""

import errno
from functools import partial
from types import SimpleNamespace

import pytest
from gpiozero import OutputDevice
from luma.core.interface.serial import spi as luma_spi

from oddsbox.boards import PanelWiring
from oddsbox.drivers.bus import NoPanel, open_bus
from oddsbox.drivers.panel import Panel
from oddsbox.frames import BLANK
from oddsbox.sim.chips import VirtualPanel
from tests.drivers.pictures import every_wiring, noise, patched

SPI = PanelWiring(bus="spi")
DOT = patched(BLANK, 2, 30, 1, 1, b"\x81" * 1024)


@pytest.fixture
def spi(monkeypatch, pins):
    """Stands in for spidev's device, reading the data/command pin as a chip would."""
    wire = SimpleNamespace(glass=VirtualPanel(SPI), open=[], transfers=[], refusal=None)

    class SpiDev:
        def open(self, port, device):
            if wire.refusal:
                raise wire.refusal
            wire.open.append((port, device))
            wire.device = self

        def writebytes(self, values):
            assert pins.pin(SPI.reset).state
            is_data = pins.pin(SPI.dc).state
            wire.transfers.append((is_data, bytes(values)))
            wire.glass.data(values) if is_data else wire.glass.command(*values)

        def close(self):
            wire.open.pop()

    monkeypatch.setattr(luma_spi, "__spidev__", lambda self: SpiDev())
    return wire


def real_panel(wiring, pins):
    return Panel(wiring, partial(open_bus, wiring, pins))


@every_wiring
def test_pictures_arrive_and_the_bus_is_released(wiring, pins, request):
    wire = request.getfixturevalue(wiring.bus)
    wire.glass = VirtualPanel(wiring)
    panel = real_panel(wiring, pins)
    for frame in (noise(1), patched(noise(1), 3, 100, 2, 28, BLANK), DOT):
        panel.show(frame, 255, 0)
        assert wire.glass.frame() == frame
    assert wire.open == [1 if wiring.bus == "i2c" else (0, 0)]
    panel.close()
    assert wire.open == []
    OutputDevice(wiring.dc, pin_factory=pins).close()


@pytest.mark.parametrize(
    ("wiring", "expected"),
    [
        (PanelWiring(), [b"\x3c\x00\x21\x1e\x1e\x22\x02\x02", b"\x3c\x40\x81"]),
        (PanelWiring(chip="sh1106"), [b"\x3c\x00\xb2\x00\x12", b"\x3c\x40\x81"]),
        (SPI, [(False, b"\x21\x1e\x1e\x22\x02\x02"), (True, b"\x81")]),
        (
            PanelWiring(chip="sh1106", bus="spi", rotate=180),
            [(False, b"\xb5\x03\x16"), (True, b"\x81")],
        ),
    ],
)
def test_the_bytes_of_one_changed_column(wiring, expected, pins, request):
    wire = request.getfixturevalue(wiring.bus)
    panel = real_panel(wiring, pins)
    panel.show(BLANK, 255, 0)
    wire.transfers.clear()
    panel.show(DOT, 255, 0)
    assert wire.transfers == expected


def test_the_second_address_is_tried_unless_one_is_given(i2c, pins):
    i2c.address = 0x3D
    real_panel(PanelWiring(), pins).show(DOT, 255, 0)
    assert i2c.glass.frame() == DOT
    with pytest.raises(NoPanel, match="nothing answers at 0x3C on /dev/i2c-1"):
        open_bus(PanelWiring(address=0x3C), pins)


def test_retries_leave_no_device_open(i2c, pins):
    panel = real_panel(PanelWiring(), pins)
    panel.show(DOT, 255, 0)
    i2c.glass.plugged = False
    for now in range(1000, 9000, 500):
        panel.refresh(now)
    assert i2c.open == []
    i2c.glass.plugged = True
    panel.refresh(9000)
    assert i2c.glass.frame() == DOT


@pytest.mark.parametrize(
    ("refusal", "remedy"), [(errno.ENOENT, "do_i2c 0"), (errno.EACCES, "adduser $USER i2c")]
)
def test_an_i2c_bus_that_will_not_open_is_logged_with_its_remedy(
    i2c, pins, caplog, refusal, remedy
):
    i2c.refusal = refusal
    real_panel(PanelWiring(), pins).show(DOT, 255, 0)
    assert remedy in caplog.text


@pytest.mark.parametrize(
    ("refusal", "remedy"),
    [
        (OSError(errno.ENOENT, "missing"), "do_spi 0"),
        (OSError(errno.EACCES, "denied"), "adduser $USER spi"),
        (ImportError(), "python3-spidev"),
    ],
)
def test_an_spi_bus_that_opens_late_finds_its_pins_free(spi, pins, caplog, refusal, remedy):
    spi.refusal = refusal
    panel = real_panel(SPI, pins)
    panel.show(DOT, 255, 0)
    assert remedy in caplog.text
    spi.refusal = None
    panel.refresh(500)
    assert spi.glass.frame() == DOT


def test_opening_spi_pulses_reset(spi, pins):
    bus = open_bus(SPI, pins)
    assert [each.state for each in pins.pin(SPI.reset).states[-3:]] == [True, False, True]
    bus.cleanup()


def test_a_control_pin_in_use_is_named(spi, pins):
    with OutputDevice(SPI.reset, pin_factory=pins), pytest.raises(NoPanel, match="GPIO25"):
        open_bus(SPI, pins)


@pytest.mark.parametrize(("chip", "hz"), [("ssd1306", 8e6), ("ssd1309", 8e6), ("sh1106", 4e6)])
def test_spi_runs_no_faster_than_the_chip_is_rated_for(spi, pins, chip, hz):
    open_bus(PanelWiring(chip=chip, bus="spi"), pins).cleanup()
    assert spi.device.max_speed_hz == hz


def test_an_ssd1309_is_reset_on_i2c_too(i2c, pins):
    bus = open_bus(PanelWiring(chip="ssd1309"), pins)
    assert [each.state for each in pins.pin(25).states][-2:] == [False, True]
    bus.cleanup()
