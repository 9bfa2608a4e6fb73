import os

import pytest
from gpiozero.pins.mock import MockFactory

from oddsbox.drivers.gpio import header_chip, open_pin_factory
from oddsbox.errors import BadInput
from tests.drivers.machines import PI_4, PI_ZERO, linux_only, pi_5, with_chips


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
    assert header_chip(with_chips(tmp_path, chips)) == tmp_path / f"dev/gpiochip{header}"


def test_mock_pins_are_given_only_when_asked_for(tmp_path, monkeypatch):
    assert "no Raspberry Pi header" in refusal(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "Mock")
    assert isinstance(open_pin_factory(tmp_path), MockFactory)


def test_a_named_factory_that_is_not_there(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    assert "called 'mokc'" in refusal(tmp_path)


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


@linux_only
def test_a_device_that_is_no_chip(tmp_path):
    assert "will not open" in refusal(with_chips(tmp_path, PI_ZERO))
