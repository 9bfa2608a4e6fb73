"""Finding and opening the GPIO header, on any Pi from the Zero to the 5."""

import os
from contextlib import suppress
from pathlib import Path

from gpiozero import Factory

from oddsbox.boards import HEADER_PINS
from oddsbox.errors import BadInput

# The header's chip changes number between models and kernels, so it is known by its make.
HEADER_CHIPS = (b",rp1-gpio", b",bcm2711-gpio", b",bcm2835-gpio")
CONSUMER = "oddsbox"  # how the kernel lists the pins that we hold


class NoGpio(BadInput):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(
            f"No GPIO, as {cause}: {remedy}, or play on this computer with `oddsbox sim`"
        )
        self.cause = cause
        self.remedy = remedy


def open_pin_factory(root: Path = Path("/")) -> Factory:
    """The pins that GPIOZERO_PIN_FACTORY names, or else libgpiod's."""
    name = named_factory()
    return _open_named(name) if name else _open_gpiod(header_chip(root))


def named_factory() -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()


def held_pins(root: Path = Path("/")) -> dict[int, str]:
    """The pins that the kernel would refuse us, and who has each. Another Oddsbox is not listed."""
    with suppress(NoGpio, OSError):
        path = header_chip(root)
        import gpiod  # only Linux has it

        with gpiod.Chip(str(path)) as chip:
            lines = [chip.get_line_info(pin) for pin in HEADER_PINS[: chip.get_info().num_lines]]
        held = (line for line in lines if line.used and line.consumer != CONSUMER)
        return {line.offset: line.consumer or "a bus that is turned on" for line in held}
    return {}


def header_chip(root: Path) -> Path:
    """The header's gpiochip, which this user is able to open."""
    for path in sorted(root.glob("sys/bus/gpio/devices/gpiochip*/of_node/compatible")):
        if any(make.endswith(HEADER_CHIPS) for make in path.read_bytes().split(b"\0")):
            chip = path.parent.parent.name
            break
    else:
        raise NoGpio("no Raspberry Pi header was found", "run this on a Pi")
    if not (root / "dev" / chip).exists():
        raise NoGpio(f"/dev/{chip} does not exist", "reboot")
    if not os.access(root / "dev" / chip, os.R_OK | os.W_OK):
        raise NoGpio(
            f"this user may not open /dev/{chip}", "run `sudo adduser $USER gpio` and log in again"
        )
    return root / "dev" / chip


def _open_gpiod(chip: Path) -> Factory:
    from oddsbox.drivers.gpiod_factory import GpiodFactory  # only Linux has libgpiod

    try:
        return GpiodFactory(str(chip), CONSUMER)
    except OSError as error:
        raise NoGpio(f"{chip} will not open ({error.strerror})", "try `oddsbox doctor`") from error


def _open_named(name: str) -> Factory:
    from importlib.metadata import entry_points  # slow to load, and seldom needed

    remedy = "unset GPIOZERO_PIN_FACTORY"
    factories = entry_points(group="gpiozero_pin_factories")
    if name not in factories.names:
        raise NoGpio(f"gpiozero has no pin factory called {name!r}", remedy)
    try:
        factory = factories[name].load()()
        factory.board_info  # noqa: B018 (some only find out here that this is no Pi)
    except Exception as error:  # each pin library has errors of its own
        reason = " ".join(str(error).split())
        raise NoGpio(f"the {name} pin factory failed ({reason})", remedy) from error
    return factory
