import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep every test away from the real settings and saved games."""
    monkeypatch.setenv("ODDSBOX_CONFIG", str(tmp_path / "home" / "settings.toml"))
    monkeypatch.setenv("ODDSBOX_STATE", str(tmp_path / "home" / "state"))
