import pytest

from tests.kiosk.visitors import SETTINGS


@pytest.fixture
def box(start):
    return start(settings=SETTINGS)
