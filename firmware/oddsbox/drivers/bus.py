"""The panel's bus: luma's I2C or SPI interface, opened on the real hardware."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Protocol

from gpiozero import Factory, OutputDevice
from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from oddsbox.boards import PanelWiring

ADDRESSES = (0x3C, 0x3D)
NO_OPERATION = 0xE3
SPI_HZ = 8_000_000
RESET_SECONDS = 0.001  # both chips ask for some microseconds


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
    try:
        return find_on_i2c(wiring)[0] if wiring.bus == "i2c" else _open_spi(wiring, pin_factory)
    except DeviceNotFoundError as error:
        raise bus_off(wiring) from error
    except (DevicePermissionError, PermissionError) as error:
        raise bus_forbidden(wiring) from error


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
    raise NoPanel(
        f"nothing answers at {tried} on {device_node(wiring)}",
        "check the panel's four wires, and its address in the settings",
    )


def _open_spi(wiring: PanelWiring, pin_factory: Factory) -> Bus:
    with ExitStack() as on_failure:
        pins = _ControlPins(pin_factory)
        on_failure.callback(pins.close)
        try:
            bus = _Spi(wiring, pins)
        except ImportError as error:
            raise no_spidev() from error
        on_failure.pop_all()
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

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class _Spi(spi):  # type: ignore[misc]
    def __init__(self, wiring: PanelWiring, pins: _ControlPins) -> None:
        self._pins = pins
        super().__init__(
            gpio=pins,
            port=wiring.bus_number,
            device=wiring.device,
            bus_speed_hz=SPI_HZ,
            gpio_DC=wiring.dc,
            gpio_RST=wiring.reset,
            reset_hold_time=RESET_SECONDS,
            reset_release_time=RESET_SECONDS,
        )

    def cleanup(self) -> None:
        self._pins.close()  # luma releases only pins that it opened itself
        super().cleanup()
