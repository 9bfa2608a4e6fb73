"""Where the settings and the saved games are, when nobody says."""

import os
from pathlib import Path

_INSTALLED_SETTINGS = Path("/boot/firmware/oddsbox")
_INSTALLED_STATE = Path("/var/lib/oddsbox")


def settings_file(given: Path | None) -> Path:
    folder = _home("XDG_CONFIG_HOME", ".config", _INSTALLED_SETTINGS)
    return Path(given or os.environ.get("ODDSBOX_CONFIG") or folder / "settings.toml").absolute()


def saved_as(path: Path) -> list[Path]:
    """The files beside it that an editor makes by adding an ending, or by changing its own."""
    names = [f"{name}{ending}" for ending in (".txt", ".rtf") for name in (path.name, path.stem)]
    return [other for other in map(path.with_name, names) if other != path and other.is_file()]


def state_dir(given: Path | None) -> Path:
    folder = _home("XDG_STATE_HOME", ".local/state", _INSTALLED_STATE)
    return Path(given or os.environ.get("ODDSBOX_STATE") or folder).absolute()


def _home(variable: str, usual: str, installed: Path) -> Path:
    if installed.is_dir():
        return installed
    return Path(os.environ.get(variable) or Path.home() / usual) / "oddsbox"
