"""`oddsbox card`: the work of the image's own systemd units. People have no need to run it."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import msgspec

from oddsbox.boards import PanelWiring
from oddsbox.drivers import wifi
from oddsbox.drivers.bus import ADDRESSES
from oddsbox.drivers.card import Card
from oddsbox.drivers.mounts import read_text
from oddsbox.errors import BadInput
from oddsbox.storage import places
from oddsbox.storage.backups import UNREADABLE
from oddsbox.storage.card_backups import CardBackups
from oddsbox.storage.safe_files import replacing
from oddsbox.storage.settings import load_settings

_USB_SERIAL = "/dev/ttyGS0"


@click.group(hidden=True)
@click.pass_context
def card(ctx: click.Context) -> None:
    """For the units of a card made by `make image`."""
    ctx.ensure_object(Card)


@card.command("backup-is-due")
@click.pass_obj
def backup_is_due(booted: Card) -> None:
    sys.exit(0 if CardBackups(places.state_dir(None), booted.backups).is_due() else 1)


@card.command("back-up")
@click.pass_obj
def back_up(booted: Card) -> None:
    try:
        CardBackups(places.state_dir(None), booted.backups).write()
    except UNREADABLE as error:
        raise BadInput(f"no backup was made ({error})") from None


@card.command("apply-settings")
@click.pass_obj
def apply_settings(booted: Card) -> None:
    """Only the file counts: root must not take an SSH key from the daemon's last good settings."""
    settings = load_settings(None)
    _note_panel(booted.panel_note, settings.wiring.panel)
    if settings.serial.port == _USB_SERIAL:
        subprocess.run(["modprobe", "--all", "dwc2", "g_serial"], check=False)
    if (home := settings.wifi).name:
        joining = wifi.joining(home.name, home.password, home.country)
        (booted.settings_run / "wifi.conf").write_text(joining)
        _start("oddsbox-wifi.service")
    if settings.ssh.key:
        (booted.settings_run / "ssh-key").write_text(f"{settings.ssh.key}\n")
        _start("ssh.service")


def _note_panel(path: Path, panel: PanelWiring) -> None:
    """For the initramfs, which must say why a box cannot start, and cannot read the settings."""
    addresses = ",".join(map(str, ADDRESSES if panel.address is None else [panel.address]))
    place = panel.device if panel.bus == "spi" else addresses
    reset = panel.reset if panel.has_reset else "-"
    line = f"{panel.bus} {panel.bus_number} {place} {panel.dc} {reset} {panel.rotate}\n"
    if read_text(path) != line:
        with suppress(OSError), replacing(path) as draft:
            draft.write_text(line)


@card.command("prepare-hotspot")
@click.pass_obj
def prepare_hotspot(booted: Card) -> None:
    kept = booted.secrets / "hotspot.json"
    if not kept.exists():
        with replacing(kept, 0o600) as draft:
            draft.write_bytes(msgspec.json.encode(wifi.new_hotspot()))
    booted.hotspot_login.write_bytes(kept.read_bytes())
    if not (hotspot := booted.hotspot()):
        kept.unlink()
        raise BadInput("the hotspot's password was damaged; start it again for a new one")
    country = ""
    with suppress(BadInput):  # a mistake in the settings is no reason to go without the page
        country = load_settings(None).wifi.country
    (booted.hotspot_run / "wifi.conf").write_text(wifi.hosting(hotspot, country))


def _start(unit: str) -> None:
    subprocess.run(["systemctl", "start", "--no-block", unit], check=True)
