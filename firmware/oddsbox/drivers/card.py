"""What the daemon can ask of a system booted from the image. The units are in device/image."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

import msgspec

from oddsbox.drivers.mounts import read_text
from oddsbox.drivers.systemd import power_off, systemctl
from oddsbox.ui.moves import Job
from oddsbox.ui.web_link import Hotspot
from oddsbox.values import replace

HOTSPOT_ADDRESS = "10.42.0.1"
_BACKUP_SECONDS = 600
_HOTSPOT_SECONDS = 90
_NO_BACKUP = (
    "The backup failed. Your games are still in the box. If the card's ODDSBOX drive is full, "
    "move its kept-N.db files to a computer."
)


class Card:
    def __init__(self, root: Path = Path("/")) -> None:
        self.backups = root / "boot/firmware/oddsbox"
        self.secrets = root / "var/data/secrets"
        self.panel_note = root / "var/data/panel"
        self.settings_run = root / "run/oddsbox-settings"
        self.hotspot_run = root / "run/oddsbox-hotspot"  # systemd removes it with the hotspot
        self.hotspot_login = self.hotspot_run / "login.json"
        self.hotspot_joined = self.hotspot_run / "joined"  # there for a while after a phone joins
        self._notice = root / "run/oddsbox-notice"
        self._backing_up = Lock()

    def trouble(self) -> tuple[str, str] | None:
        """The title and text of what went wrong while the card was mounted."""
        title, _, text = read_text(self._notice).strip().partition("\n")
        return (title, text) if title else None

    def hotspot(self) -> Hotspot | None:
        with suppress(OSError, msgspec.DecodeError):
            login = msgspec.json.decode(self.hotspot_login.read_bytes(), type=Hotspot)
            return replace(login, just_joined=self.hotspot_joined.exists())
        return None

    def do(self, job: Job) -> str | None:
        """Gives the reason if it could not."""
        match job:
            case "back up" | "restore":  # the next start restores, once the box's games are safe
                with self._backing_up:  # or systemd would answer with a backup that began earlier
                    failed = systemctl("start", "oddsbox-backup.service", seconds=_BACKUP_SECONDS)
                return failed and _NO_BACKUP
            case "shut down":
                failure = self.do("back up")
                return f"{failure} It is safe to pull the plug." if failure else power_off()
            case "start Wi-Fi":
                failed = systemctl("start", "oddsbox-hotspot.service", seconds=_HOTSPOT_SECONDS)
                return failed and "The radio did not answer. The manual's card page says more."
            case "stop Wi-Fi":
                return systemctl("stop", "oddsbox-hotspot.service", seconds=_HOTSPOT_SECONDS)
