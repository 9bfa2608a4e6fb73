"""Finding and opening the GPIO header, on any Pi from the Zero to the 5."""

import os
from contextlib import chdir
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

from gpiozero import Factory

from oddsbox.errors import BadInput

# The header's chip changes number between models and kernels, so it is known by its make.
HEADER_CHIPS = (b",rp1-gpio", b",bcm2711-gpio", b",bcm2835-gpio")


class NoGpio(BadInput):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(
            f"No GPIO, as {cause}: {remedy}, or play on this computer with `oddsbox sim`"
        )
        self.cause = cause
        self.remedy = remedy


def open_pin_factory(root: Path = Path("/")) -> Factory:
    """The pins that GPIOZERO_PIN_FACTORY names, or else lgpio's.

    Call it before starting threads: it leaves the working directory for a moment.
    """
    name = factory_name()
    return _open_lgpio(header_chip(root)) if name == "lgpio" else _open_named(name)


def factory_name() -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or "lgpio"


def header_chip(root: Path) -> int:
    """The number of the header's gpiochip, which this user is able to open."""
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
    return int(chip.removeprefix("gpiochip"))


def no_lgpio() -> NoGpio:
    return NoGpio(
        "lgpio is missing",
        "run `sudo apt install python3-lgpio` and make the venv with --system-site-packages",
    )


def _open_lgpio(chip: int) -> Factory:
    try:
        # Importing lgpio makes and opens a FIFO in the working directory, which may be read-only.
        with TemporaryDirectory() as scratch, chdir(scratch):
            from oddsbox.drivers.lgpio_factory import ChipFactory
        return ChipFactory(chip)
    except ImportError as error:
        raise no_lgpio() from error
    except Exception as error:  # lgpio's own error class cannot be named before it is imported
        raise NoGpio(
            f"lgpio cannot open gpiochip{chip} ({error})", "try `oddsbox doctor`"
        ) from error


def _open_named(name: str) -> Factory:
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
