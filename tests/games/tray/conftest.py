import pytest

from oddsbox.games.tray.rules import forecast


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(forecast, "_TRIAL_DICE", 30_000)
