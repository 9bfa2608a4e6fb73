import pytest

from tests.support import ROOT


@pytest.fixture
def unit():
    return ROOT / "systemd/oddsbox.service"


@pytest.fixture
def keys(unit):
    return dict(line.split("=", 1) for line in unit.read_text().splitlines() if line[:1].isalpha())
