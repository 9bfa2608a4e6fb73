"""Whether the system's date can be believed. With no clock or network, a Pi makes one up."""

import time
from pathlib import Path

from oddsbox.drivers.mounts import read_text

_AGREES_S = 60


def is_set(root: Path = Path("/")) -> bool:
    """By the network, or by a hardware clock. One with no battery starts in 1970, and disagrees."""
    if (root / "run/systemd/timesync/synchronized").exists():
        return True
    kept = read_text(root / "sys/class/rtc/rtc0/since_epoch").strip()
    return kept.isdecimal() and abs(int(kept) - time.time()) < _AGREES_S
