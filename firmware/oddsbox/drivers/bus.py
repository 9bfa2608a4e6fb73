"""The panel's bus: luma's I2C or SPI interface, opened on the real hardware."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Protocol

from gpiozero import Factory, OutputDevice
from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from oddsbox.boards import PanelWiring

ADDRESSES = (0x3C, 0x3D)
NO_OPERATION = 0xE3
SPI_HZ = {"ssd1306": 8_000_000, "ssd1309": 8_000_000, "sh1106": 4_000_000}
RESET_SECONDS = {"ssd1306": 0.001, "ssd1309": 0.1, "sh1106": 0.001}
"""How long reset is held, and then waited for. An SSD1309's board has its own supply to start."""


class Bus(Protocol):
    """What luma calls a serial interface."""

    def command(self, *codes: int) -> None: ...

    def data(self, data: Sequence[int]) -> None: ...

    def cleanup(self) -> None: ...


class NoPanel(OSError):
    """The panel cannot be reached."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}: {remedy}")
        self.cause = cause
        self.remedy = remedy


def device_node(wiring: PanelWiring) -> str:
    if wiring.bus == "i2c":
        return f"/dev/i2c-{wiring.bus_number}"
    return f"/dev/spidev{wiring.bus_number}.{wiring.device}"


def bus_off(wiring: PanelWiring) -> NoPanel:
    return NoPanel(
        f"{device_node(wiring)} does not exist",
        f"run `sudo raspi-config nonint do_{wiring.bus} 0` and reboot",
    )


def bus_forbidden(wiring: PanelWiring) -> NoPanel:
    return NoPanel(
        f"this user may not open {device_node(wiring)}",
        f"run `sudo adduser $USER {wiring.bus}` and log in again",
    )


def no_spidev() -> NoPanel:
    return NoPanel("spidev is missing", "run `sudo apt install python3-spidev`")


def open_bus(wiring: PanelWiring, pin_factory: Factory) -> Bus:
    """Open the panel's bus, or raise an OSError having left nothing open."""
    with ExitStack() as on_failure:
        pins = _ControlPins(pin_factory)
        on_failure.callback(pins.close)
        try:
            if wiring.has_reset:
                pins.pulse(wiring.reset, RESET_SECONDS[wiring.chip])
            bus = find_on_i2c(wiring)[0] if wiring.bus == "i2c" else _open_spi(wiring, pins)
        except DeviceNotFoundError as error:
            raise bus_off(wiring) from error
        except (DevicePermissionError, PermissionError) as error:
            raise bus_forbidden(wiring) from error
        on_failure.pop_all()
        return _BusWithPins(bus, pins)


def find_on_i2c(wiring: PanelWiring) -> tuple[Bus, int]:
    """The bus and the address at which a panel answers. Asking does not disturb its picture."""
    addresses = ADDRESSES if wiring.address is None else (wiring.address,)
    for address in addresses:
        bus = i2c(port=wiring.bus_number, address=address)
        try:
            bus.command(NO_OPERATION)
        except (DeviceNotFoundError, OSError):
            bus.cleanup()
        else:
            return bus, address
    tried = " or ".join(f"0x{address:02X}" for address in addresses)
    remedy = "check the panel's four wires, and its address in the settings"
    if wiring.chip == "ssd1309":
        remedy += f"; join any RES pin to GPIO{wiring.reset}, or on a four-pin board bridge D2"
    raise NoPanel(f"nothing answers at {tried} on {device_node(wiring)}", remedy)


def _open_spi(wiring: PanelWiring, pins: "_ControlPins") -> Bus:
    try:
        bus: Bus = spi(
            gpio=pins,
            port=wiring.bus_number,
            device=wiring.device,
            bus_speed_hz=SPI_HZ[wiring.chip],
            gpio_DC=wiring.dc,
            gpio_RST=None,
        )
    except ImportError as error:
        raise no_spidev() from error
    return bus


class _ControlPins:
    """As much of RPi.GPIO as luma's SPI uses, over gpiozero, which also works on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "output"

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._outputs: dict[int, OutputDevice] = {}

    def setup(self, pin: int, _direction: str) -> None:
        try:
            self._outputs[pin] = OutputDevice(pin, initial_value=True, pin_factory=self._factory)
        except Exception as error:  # each pin library has errors of its own
            raise NoPanel(
                f"GPIO{pin} cannot be used ({error})", "stop the program that holds it"
            ) from error

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def pulse(self, pin: int, seconds: float) -> None:
        self.setup(pin, self.OUT)
        for level in (self.LOW, self.HIGH):
            self.output(pin, level)
            time.sleep(seconds)

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class _BusWithPins:
    """luma releases only the pins that it opened itself."""

    def __init__(self, bus: Bus, pins: _ControlPins) -> None:
        self._bus, self._pins = bus, pins

    def command(self, *codes: int) -> None:
        self._bus.command(*codes)

    def data(self, data: Sequence[int]) -> None:
        self._bus.data(data)

    def cleanup(self) -> None:
        self._pins.close()
        self._bus.cleanup()
