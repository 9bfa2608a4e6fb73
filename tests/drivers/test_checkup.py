import errno
import os

import pytest

from oddsbox.boards import BOARDS, Board, PanelWiring
from oddsbox.drivers import checkup
from tests.drivers.machines import healthy_pi, put

SPI = PanelWiring(bus="spi")


@pytest.fixture
def pi(tmp_path, monkeypatch, i2c):
    return healthy_pi(tmp_path / "pi", monkeypatch)


def findings(pi, panel=None, port="/dev/serial0"):
    board = Board(BOARDS["hand-wired"].pins, panel or PanelWiring())
    found = checkup.examine(board, port, pi.parent / "my saves/oddsbox", pi)
    return {each.topic: f"{each.verdict}: {each.text}; {each.remedy}" for each in found}


def notice(pi, *arguments, **options):
    """The one finding that is not ok."""
    (line,) = [line for line in findings(pi, *arguments, **options).values() if line[:2] != "ok"]
    return line


def test_a_healthy_box_passes_and_keeps_its_picture(pi, i2c):
    assert findings(pi) == {
        "Model": "ok: Raspberry Pi Zero W Rev 1.1; ",
        "GPIO": "ok: the header is /dev/gpiochip0; ",
        "Bus": "ok: /dev/i2c-1 at 400 kHz; ",
        "Panel": "ok: answers at 0x3C; ",
        "Serial": "ok: /dev/serial0, with no console on it; ",
        "Saves": f"ok: saved in {pi.parent.resolve()}/my saves/oddsbox; ",
    }
    assert (i2c.transfers, i2c.open) == ([b"\x3c\x00\xe3"], [])


@pytest.mark.parametrize(
    ("path", "content", "verdict", "words"),
    [
        ("proc/device-tree/model", None, "fail", "oddsbox sim"),
        ("dev/gpiochip0", None, "fail", "/dev/gpiochip0 does not exist"),
        ("dev/i2c-1", None, "fail", "do_i2c 0"),
        ("dev/ttyS0", None, "fail", "--serial uart"),
        ("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", b"\0\1\x86\xa0", "note", "100 kHz"),
        ("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", None, "note", "baudrate=400000"),
        ("boot/firmware/config.txt", "[pi4]\ncore_freq=250", "note", "250 kHz while the Pi idles"),
        ("proc/cmdline", "console=ttyS0,115200 console=tty1", "fail", "console is on ttyS0"),
        ("proc/cmdline", "console=serial0,115200", "fail", "cmdline.txt"),
        ("proc/mounts", "overlayroot / overlay rw,lowerdir=/ro 0 0", "fail", "overlay off"),
        ("proc/mounts", "/dev/mmcblk0p2 / ext4 ro,noatime 0 0", "fail", "read-only"),
    ],
)
def test_each_fault_is_found_with_its_remedy(pi, path, content, verdict, words):
    (pi / path).unlink() if content is None else put(pi, path, content)
    assert notice(pi).startswith(verdict)
    assert words in notice(pi)


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("gpiochip0", "$USER gpio"),
        ("i2c-1", "$USER i2c"),
        ("serial0", "$USER dialout"),
        ("my saves", "--user $USER"),
    ],
)
def test_a_missing_permission(pi, monkeypatch, name, remedy):
    (pi.parent / "my saves").mkdir()
    # Modes would not stop root, who may be running this.
    monkeypatch.setattr(
        os, "access", lambda path, mode: path.name != name if mode else path.exists()
    )
    assert remedy in notice(pi)


def test_a_missing_library(pi, monkeypatch):
    monkeypatch.setattr(checkup, "find_spec", lambda name: None)
    assert "apt install python3-spidev" in findings(pi, SPI)["Bus"]


def test_a_button_on_a_pin_that_a_bus_holds(pi, monkeypatch):
    monkeypatch.setattr(checkup.gpio, "held_pins", lambda root: {17: "spi1 CS1"})
    assert "spi1 CS1" in notice(pi)


def test_a_panel_elsewhere_or_nowhere(pi, i2c):
    i2c.address = 0x3D
    assert "it is at 0x3D" in notice(pi, PanelWiring(address=0x3C))
    i2c.glass.plugged = False
    assert "nothing answers at 0x3C or 0x3D" in notice(pi)
    i2c.refusal = errno.ENODEV
    assert "will not open" in notice(pi)


def test_what_cannot_be_checked_is_not_called_ok(pi, monkeypatch):
    assert notice(pi, SPI).startswith("note: a panel on SPI")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert notice(pi).startswith("note: the mock pin factory")


def test_serial_ports(pi):
    assert findings(pi, port=None)["Serial"] == "ok: off; "
    assert "plug it in" in notice(pi, port="/dev/ttyUSB0")
    assert "--serial usb" in notice(pi, port="/dev/ttyGS0")
    put(pi, "dev/ttyGS0")
    (pi / "run/systemd/units").mkdir(parents=True)
    (pi / "run/systemd/units/invocation:getty@ttyGS0.service").symlink_to("0123")
    assert "mask --now getty@ttyGS0.service" in notice(pi, port="/dev/ttyGS0")
    (pi / "dev/serial0").unlink()
    (pi / "dev/serial0").symlink_to(put(pi, "dev/ttyAMA10"))
    assert "debug socket" in notice(pi)


@pytest.mark.parametrize(("kind", "verdict"), [("ext4", "ok"), ("tmpfs", "fail")])
def test_the_innermost_mount_decides_whether_saves_last(pi, kind, verdict):
    place = rf"{pi.parent.resolve()}/my\040saves"
    put(pi, "proc/mounts", f"/dev/sda1 {place} {kind} rw 0 0\noverlay / overlay rw 0 0\n")
    assert findings(pi)["Saves"].startswith(verdict)
