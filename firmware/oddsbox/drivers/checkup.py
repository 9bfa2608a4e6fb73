"""The hardware checks of `oddsbox doctor`. None claims a pin or a port, so play can go on."""

import os
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from luma.core.error import Error as LumaError
from msgspec import Struct

from oddsbox.boards import UART_PORTS, Board, PanelWiring, check_pins
from oddsbox.drivers import bus, gpio
from oddsbox.drivers.mounts import IN_MEMORY, file_system, read_text
from oddsbox.errors import BadInput
from oddsbox.values import replace

FAST_I2C_HZ = 400_000
PI_5_DEBUG_UART = "ttyAMA10"
# The models whose buses follow a core clock that drops when idle: their names, their sections in
# config.txt, and that clock's usual lowest and highest MHz.
CORE_CLOCKS = (
    (r"Zero 2", ("pi0", "pi02"), 250, 400),
    (r"Zero", ("pi0", "pi0w"), 250, 400),
    (r"(Pi|Module) 3", ("pi3",), 250, 400),
    (r"(Pi|Module) 4", ("pi4",), 200, 500),
)


class Finding(Struct, frozen=True):
    topic: str
    verdict: Literal["ok", "note", "fail"]
    text: str
    remedy: str = ""


def examine(board: Board, serial_port: str | None, state: Path, root: Path) -> Iterator[Finding]:
    """`root` stands for / when /proc, /sys, /dev and /run are read."""
    yield _model(root)
    yield _gpio(board, serial_port, root)
    yield (reached := _bus(board.panel, root))
    if reached.verdict != "fail":
        yield _panel(board.panel)
    yield _serial(serial_port, root)
    yield _saves(state, root)


def _model_name(root: Path) -> str:
    return read_text(root / "proc/device-tree/model").rstrip("\0")


def _model(root: Path) -> Finding:
    model = _model_name(root)
    if model.startswith("Raspberry Pi"):
        return Finding("Model", "ok", model)
    return Finding("Model", "fail", "this is not a Raspberry Pi", "play here with `oddsbox sim`")


def _gpio(board: Board, serial_port: str | None, root: Path) -> Finding:
    if name := gpio.named_factory():
        text = f"the {name} pin factory is in use, and was not checked"
        return Finding("GPIO", "note", text, "unset GPIOZERO_PIN_FACTORY")
    try:
        chip = gpio.header_chip(root)
        check_pins(board, serial_port, gpio.held_pins(root))
    except gpio.NoGpio as fault:
        return _failed("GPIO", fault)
    except BadInput as clash:
        cause, _, remedy = str(clash).rpartition(": ")
        return Finding("GPIO", "fail", cause, remedy)
    return Finding("GPIO", "ok", f"the header is /dev/{chip.name}")


def _bus(panel: PanelWiring, root: Path) -> Finding:
    name = bus.device_node(panel)
    if not _under(root, name).exists():
        return _failed("Bus", bus.bus_off(panel))
    if not os.access(_under(root, name), os.R_OK | os.W_OK):
        return _failed("Bus", bus.bus_forbidden(panel))
    if panel.bus == "spi":
        if not find_spec("spidev"):
            return _failed("Bus", bus.no_spidev())
        return Finding("Bus", "ok", f"{name} at {bus.SPI_HZ[panel.chip] // 1_000_000} MHz")
    clock = root / f"sys/bus/i2c/devices/i2c-{panel.bus_number}/of_node/clock-frequency"
    hz = int.from_bytes(os.fsencode(read_text(clock)))
    if hz >= FAST_I2C_HZ and (share := _idle_core_share(root)) < 1:
        text = f"{name} at {hz // 1000} kHz, but at {hz * share / 1000:.0f} kHz while the Pi idles"
        remedy = "run `sudo device/install.sh`, which pins the core clock, and reboot"
        return Finding("Bus", "note", text, remedy)
    if hz >= FAST_I2C_HZ:
        return Finding("Bus", "ok", f"{name} at {hz // 1000} kHz")
    return Finding(
        "Bus",
        "note",
        f"{name} at {hz // 1000} kHz, which is slow" if hz else f"{name} at an unknown speed",
        f"add dtparam=i2c_arm_baudrate={FAST_I2C_HZ} to /boot/firmware/config.txt and reboot",
    )


def _idle_core_share(root: Path) -> float:
    """How much of its speed the core clock keeps when idle, going by config.txt."""
    for name, sections, lowest, highest in CORE_CLOCKS:
        if re.search(name, _model_name(root)):
            mhz, applies = {"core_freq_min": lowest, "core_freq": highest}, True
            for line in read_text(root / "boot/firmware/config.txt").splitlines():
                if section := re.match(r"\[(.*)\]", line):
                    applies = section[1] in ("all", *sections)
                elif applies and (setting := re.match(r"(core_freq\w*)=([1-9]\d*)", line)):
                    mhz[setting[1]] = int(setting[2])
            return mhz["core_freq_min"] / mhz["core_freq"]
    return 1


def _panel(panel: PanelWiring) -> Finding:
    if panel.bus == "spi":
        text = "a panel on SPI cannot answer"
        return Finding("Panel", "note", text, "look at it with `oddsbox doctor --test`")
    try:
        return Finding("Panel", "ok", f"answers at 0x{_address(panel):02X}")
    except bus.NoPanel as fault:
        missing = _failed("Panel", fault)
    except (OSError, LumaError) as fault:
        return Finding("Panel", "fail", f"the bus will not open ({fault})", "reboot")
    try:
        other = _address(replace(panel, address=None))
    except (OSError, LumaError):
        return missing
    return replace(missing, remedy=f"it is at 0x{other:02X}: set that as address under [panel]")


def _address(panel: PanelWiring) -> int:
    found, address = bus.find_on_i2c(panel)
    found.cleanup()
    return address


def _serial(port: str | None, root: Path) -> Finding:
    if port is None:
        return Finding("Serial", "ok", "off")
    node = _under(root, port)
    installer = "run `sudo device/install.sh --serial {}` and reboot"
    if not node.exists():
        remedy = "plug it in, or correct port under [serial]"
        if port in (*UART_PORTS, "/dev/ttyGS0"):
            remedy = installer.format("uart" if port in UART_PORTS else "usb")
        return Finding("Serial", "fail", f"{port} does not exist", remedy)
    if not os.access(node, os.R_OK | os.W_OK):
        remedy = "run `sudo adduser $USER dialout` and log in again"
        return Finding("Serial", "fail", f"this user may not open {port}", remedy)
    tty = node.resolve().name
    if port in UART_PORTS and tty == PI_5_DEBUG_UART:
        text = f"{port} is the Pi 5's debug socket, not the header's pins"
        return Finding("Serial", "note", text, installer.format("uart"))
    consoles = re.findall(r"\bconsole=(\w+)", read_text(root / "proc/cmdline"))
    if on_it := [name for name in consoles if (root / "dev" / name).resolve().name == tty]:
        remedy = "take the serial console= out of /boot/firmware/cmdline.txt and reboot"
        return Finding("Serial", "fail", f"the system's console is on {on_it[0]}", remedy)
    for unit in (f"serial-getty@{tty}.service", f"getty@{tty}.service"):
        if (root / f"run/systemd/units/invocation:{unit}").is_symlink():  # while the unit runs
            remedy = f"run `sudo systemctl mask --now {unit}`"
            return Finding("Serial", "fail", f"a login prompt is running on {tty}", remedy)
    return Finding("Serial", "ok", f"{port}, with no console on it")


def _saves(state: Path, root: Path) -> Finding:
    state = state.resolve()
    kind, options = file_system(state, root)
    if kind == "overlay":
        remedy = "turn the overlay off in raspi-config, under Performance Options, and reboot"
        return Finding(
            "Saves", "fail", f"{state} is under an overlay: saves vanish at boot", remedy
        )
    if kind in IN_MEMORY:
        remedy = "give --state a directory on the card"
        return Finding("Saves", "fail", f"{state} is in memory: saves vanish at boot", remedy)
    if "ro" in options:
        remedy = "reboot; if it stays so, the card is failing, so copy the saves off it"
        return Finding("Saves", "fail", f"{state} is on a read-only disk", remedy)
    nearest = next(path for path in (state, *state.parents) if os.access(path, os.F_OK))
    if not os.access(nearest, os.W_OK | os.X_OK):
        remedy = "run `sudo device/install.sh --user $USER` and log in again, or give --state"
        return Finding("Saves", "fail", f"this user may not write to {nearest}", remedy)
    return Finding("Saves", "ok", f"saved in {state}")


def _failed(topic: str, fault: gpio.NoGpio | bus.NoPanel) -> Finding:
    return Finding(topic, "fail", fault.cause, fault.remedy)


def _under(root: Path, name: str) -> Path:
    return root / Path(name).absolute().relative_to("/")
