"""Scratch /proc, /sys and /dev trees that look like a Pi's, and an I2C bus to go with them."""

import errno
import sys
from types import SimpleNamespace

import pytest
import smbus2

from oddsbox.boards import PanelWiring
from oddsbox.sim.chips import VirtualPanel

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="libgpiod needs Linux")

PI_ZERO = {0: "brcm,bcm2835-gpio"}
PI_4 = {0: "brcm,bcm2711-gpio\0brcm,bcm2835-gpio", 1: "raspberrypi,firmware-gpio"}


def pi_5(header):
    return {1: "brcm,brcmstb-gpio", 10: "brcm,brcmstb-gpio", header: "raspberrypi,rp1-gpio"}


def put(root, name, content=b""):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def with_chips(root, chips):
    for number, make in chips.items():
        put(root, f"sys/bus/gpio/devices/gpiochip{number}/of_node/compatible", make + "\0")
        put(root, f"dev/gpiochip{number}")
    return root


def healthy_pi(root, monkeypatch):
    """A Pi Zero on which every check passes, given a panel."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.syspath_prepend(put(root, "lib/spidev.py").parent)
    put(root, "boot/firmware/config.txt", "[pi0]\ncore_freq=250\n[pi4]\ncore_freq=500\n")
    for name in ("i2c-1", "spidev0.0", "ttyS0"):
        put(root, f"dev/{name}")
    (root / "dev/serial0").symlink_to("ttyS0")
    put(root, "proc/device-tree/model", "Raspberry Pi Zero W Rev 1.1\0")
    put(root, "proc/cmdline", "console=tty1 rootwait\n")
    put(root, "proc/mounts", "/dev/mmcblk0p2 / ext4 rw,errors=remount-ro 0 0\n")
    put(root, "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
    return with_chips(root, PI_ZERO)


def stub_i2c(monkeypatch):
    """Stubs smbus2's device calls, and nothing above them, with a virtual panel at the far end."""
    wire = SimpleNamespace(
        glass=VirtualPanel(PanelWiring()), address=0x3C, open=[], transfers=[], refusal=None
    )

    def open_device(bus, number):
        if wire.refusal:
            raise OSError(wire.refusal, "refused", f"/dev/i2c-{number}")
        wire.open.append(number)

    def transfer(address, control, *rest):
        if address != wire.address or not wire.glass.plugged:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        wire.transfers.append(bytes([address, control, *rest]))
        {0x00: lambda: wire.glass.command(*rest), 0x40: lambda: wire.glass.data(rest)}[control]()

    stubs = {
        "open": open_device,
        "close": lambda bus: wire.open.pop(),
        "write_i2c_block_data": lambda bus, to, control, codes: transfer(to, control, *codes),
        "i2c_rdwr": lambda bus, message: transfer(message.addr, *message),
    }
    for name, stub in stubs.items():
        monkeypatch.setattr(smbus2.SMBus, name, stub)
    return wire
