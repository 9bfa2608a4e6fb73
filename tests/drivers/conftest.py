import pytest
from gpiozero.pins.mock import MockFactory

from tests.drivers.machines import stub_i2c


@pytest.fixture
def pins():
    with MockFactory() as factory:
        yield factory


@pytest.fixture
def i2c(monkeypatch):
    return stub_i2c(monkeypatch)
