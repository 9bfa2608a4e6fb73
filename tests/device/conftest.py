"""A folder that stands for a Pi's root, with stand-ins for its system commands."""

import subprocess
import sys

import pytest

from oddsbox.storage.settings import load_settings
from tests.support import ROOT, needs

CONFIG = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"
FILES = {
    "boot/firmware/config.txt": CONFIG,
    "boot/firmware/cmdline.txt": CMDLINE,
    "etc/os-release": "VERSION_CODENAME=bookworm\n",
    "etc/passwd": "ayla:x:1000:1000::/home/ayla:/bin/bash\n",
    "proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0",
    "proc/mounts": "/dev/root / ext4 rw 0 0\n/dev/mmcblk0p1 /boot/firmware vfat rw 0 0\n",
}

# Each notes its call, and fails if $FAIL is its name.
RECORD = 'echo "${0##*/} $*" >>"$CALLS"; [ "$FAIL" != "${0##*/}" ] || exit 1\n'
STAND_INS = {
    "usr/bin/apt-get": RECORD + '[ "$1" != install ] || touch "$CALLS.installed"',
    "usr/bin/dpkg-query": '[ -f "$CALLS.installed" ] && echo installed',
    "usr/bin/gpasswd": RECORD,
    "usr/bin/sync": RECORD,
    "usr/bin/systemctl": RECORD,
    "usr/bin/systemd-sysusers": RECORD + 'echo _oddsbox:x:990:990::/:/bin/false >>"$PASSWD"',
    "usr/sbin/userdel": RECORD,
    "usr/sbin/usermod": RECORD,
    "usr/bin/id": 'if [ $# = 1 ]; then echo "${MY_ID:-0}"; else grep -q "^$3:" "$PASSWD"; fi',
    "usr/bin/python3": (
        f'[ "$1" = -m ] || exec "{sys.executable}" -S "$@"\n{RECORD}'
        '[ "$2" != venv ] || { mkdir -p "$4/bin"; '
        'cp "$0" "$4/bin/python"; cp "$0" "$4/bin/oddsbox"; }'
    ),
}


class Pi:
    def __init__(self, folder):
        self.root = folder / "a pi"
        self.boot = self.root / "boot/firmware"
        self.settings_file = self.boot / "oddsbox/settings.toml"
        self._calls = folder / "calls"
        (self.root / "usr/local/bin").mkdir(parents=True)
        for name, text in FILES.items():
            self.write(name, text)
        for name, script in STAND_INS.items():
            self.write(name, f"#!/bin/sh\n{script}\n").chmod(0o755)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def install(self, *options, status=0, **variables):
        """Runs the installer, and returns all that it said."""
        self._calls.write_text("")
        environment = {
            "PATH": "/usr/bin:/bin",
            "ODDSBOX_INSTALL_ROOT": str(self.root),
            "SUDO_USER": "ayla",
            "CALLS": str(self._calls),
            "PASSWD": str(self.root / "etc/passwd"),
        }
        done = subprocess.run(
            [ROOT / "device/install.sh", *options],
            env=environment | variables,
            cwd=self.root,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    @property
    def calls(self):
        """The system commands of the last run, as they would read on a Pi."""
        return self._calls.read_text().replace(str(self.root), "").splitlines()

    @property
    def settings(self):
        """As the box reads them."""
        return load_settings(self.settings_file)

    def lines(self, name):
        return (self.root / name).read_text(encoding="utf-8").splitlines()

    def files(self):
        """Everything that the installer itself may have written."""
        return {
            str(path.relative_to(self.root)): path.readlink()
            if path.is_symlink()
            else path.read_bytes()
            for path in self.root.rglob("*")
            if not path.is_dir() and path.name != "passwd"
        }


@pytest.fixture
def pi(tmp_path):
    needs("dpkg")  # The installer is written for Debian's bash and coreutils.
    return Pi(tmp_path)
