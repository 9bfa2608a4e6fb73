#!/bin/bash
# Runs inside a new Debian: installs the released Oddsbox, plays a game, and leaves this one beside it.
set -euo pipefail

cp -R /run/checkout /root/checkout
mkdir -p /boot/firmware
echo arm_64bit=1 >/boot/firmware/config.txt
echo console=tty1 >/boot/firmware/cmdline.txt
echo '/dev/root / ext4 defaults 0 0' >/etc/fstab
echo stock >/etc/hostname

# The release asks for Raspberry Pi's lgpio, which Debian lacks. It plays here on mock pins.
mkdir -p /run/lgpio/DEBIAN
printf '%s\n' 'Package: python3-lgpio' 'Version: 0' 'Architecture: all' 'Maintainer: Oddsbox' \
    'Description: an empty stand-in' >/run/lgpio/DEBIAN/control
dpkg-deb --build /run/lgpio /run/lgpio.deb
dpkg --install /run/lgpio.deb
/run/checkout/released/device/install.sh

install -d -o _oddsbox -g _oddsbox -m 2770 /var/lib/oddsbox
yes 'tap roll' | head -40 >/run/evening.txt || true
runuser -u _oddsbox -- oddsbox sim --script /run/evening.txt --state /var/lib/oddsbox \
    --config /boot/firmware/oddsbox/settings.toml >/root/evening.jsonl

# The emulator has no network, so what the upgrade would fetch is fetched now.
sh -ec "$(/root/checkout/device/install.sh --dry-run | grep -o '/usr/bin/apt-get install .*')"
/opt/oddsbox/bin/pip download --quiet --dest /root/wheels hatchling '/root/checkout[web]'
