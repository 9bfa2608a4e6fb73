import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

from oddsbox.drivers.gpio import header_chip, open_pin_factory
from oddsbox.errors import BadInput
from tests.drivers.machines import PI_4, PI_ZERO, pi_5, put, with_chips

# For where lgpio has no wheel: its constants, and what importing it does to the directory.
LGPIO_STAND_IN = """
import os
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
os.chdir(os.environ.get("LG_WD", "."))
os.mkfifo(".lgd-nfy0")
"""


@pytest.fixture(autouse=True)
def no_named_factory(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


def refusal(root):
    with pytest.raises(BadInput) as caught:
        open_pin_factory(root)
    (line,) = str(caught.value).splitlines()
    assert "`oddsbox sim`" in line
    return line


@pytest.mark.parametrize(
    ("chips", "header"),
    [
        (PI_ZERO, 0),
        (PI_4, 0),
        ({2: "raspberrypi,bcm2711-gpio"}, 2),
        *[(pi_5(number), number) for number in (0, 4, 15)],
    ],
)
def test_the_headers_chip_is_found(tmp_path, chips, header):
    assert header_chip(with_chips(tmp_path, chips)) == header


@pytest.mark.parametrize(
    ("revision", "chips", "header", "moved"),
    [("9000c1", PI_ZERO, 0, False), ("d04170", pi_5(15), 15, True)],
    ids=["Zero W", "Pi 5 with LG_WD"],
)
def test_a_press_through_the_real_lgpio_factory(tmp_path, revision, chips, header, moved):
    start = tmp_path / "start"
    start.mkdir()
    env = os.environ | ({"LG_WD": str(tmp_path)} if moved else {})
    if not importlib.util.find_spec("lgpio"):
        env["PYTHONPATH"] = str(put(tmp_path, "lib/lgpio.py", LGPIO_STAND_IN).parent)
    script = Path(__file__).with_name("press_through_lgpio.py")
    command = [sys.executable, script, with_chips(tmp_path, chips), revision]
    assert json.loads(subprocess.check_output(command, cwd=start, env=env)) == {
        "chip": header,
        "alert": [23, 3, 32],  # both edges, pulled up
        "debounce": 3000,
        "edges": [["roll", True], ["roll", False]],
        "closed": header,
        "directory": str(start.resolve()),
    }
    assert list(start.iterdir()) == []


def test_mock_pins_are_given_only_when_asked_for(tmp_path, monkeypatch):
    assert "no Raspberry Pi header" in refusal(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "Mock")
    assert isinstance(open_pin_factory(tmp_path), MockFactory)


@pytest.mark.parametrize(("name", "cause"), [("mokc", "called 'mokc'"), ("lgpio", "no Raspberry")])
def test_a_named_factory_that_is_not_there(tmp_path, monkeypatch, name, cause):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", name)
    assert cause in refusal(tmp_path)


def test_a_named_factory_that_fails(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("GPIOZERO_MOCK_REVISION", "none")
    assert "the mock pin factory failed" in refusal(tmp_path)


def test_a_chip_without_its_device_or_permission(tmp_path, monkeypatch):
    with_chips(tmp_path, PI_ZERO)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may open anything
    assert "adduser $USER gpio" in refusal(tmp_path)
    (tmp_path / "dev/gpiochip0").unlink()
    assert "/dev/gpiochip0 does not exist" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("raise ImportError", "apt install python3-lgpio"), ("raise OSError('no FIFO')", "no FIFO")],
)
def test_an_lgpio_that_will_not_load(tmp_path, monkeypatch, source, cause):
    monkeypatch.syspath_prepend(put(tmp_path, "lib/lgpio.py", source).parent)
    start = Path.cwd()
    assert cause in refusal(with_chips(tmp_path, PI_ZERO))
    assert Path.cwd() == start
