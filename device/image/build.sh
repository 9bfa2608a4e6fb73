#!/bin/bash
# Builds build/oddsbox.img.xz, a card for the Pi Zero 2 W, 3 and 4, and build/oddsbox-update.zip,
# which upgrades such a card. Needs Debian or Ubuntu, and root.
set -euo pipefail
((EUID == 0)) || exec sudo "$0" "$@"
umask 022

here=$(dirname "$(readlink -f "$0")")
checkout=$(dirname "$(dirname "$here")")
out=$checkout/build
work=$(mktemp -d /var/tmp/oddsbox-image.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work" # apt downloads as a user of its own

packages=(
    linux-image-arm64 tiny-initramfs raspi-firmware systemd-sysv udev dbus kmod python3
    busybox-static cpio device-tree-compiler dosfstools e2fsprogs erofs-utils fdisk xz-utils zstd
    firmware-brcm80211 wireless-regdb wpasupplicant iw iproute2 openssh-server
    systemd-resolved systemd-timesyncd
)

"$here/need.sh" dosfstools e2fsprogs genimage mtools xz-utils zip
"$here/debian.sh" "$work/root" "$(IFS=, && echo "${packages[*]}")" device/image/customise.sh

echo "Packing the card, which takes a few minutes more."
mv "$work/root/boot/firmware" "$work/boot"
mkdir "$work/root/boot/firmware" "$work/out"
# A start is as quick as its reads are few, and Debian 13's own tool packs tighter than older ones.
cp "$here/clusters.txt" "$work/root/run"
chroot "$work/root" mkfs.erofs --quiet -zzstd,level=12 -C131072 --compress-hints=/run/clusters.txt \
    -Eztailpacking --exclude-path=root.erofs --exclude-path=run/clusters.txt /root.erofs /
mv "$work/root/root.erofs" "$work"
"$here/pack.sh" "$work" "$work/out"

install -d -o "${SUDO_UID:-0}" -g "${SUDO_GID:-0}" "$out"
install -m 644 -o "${SUDO_UID:-0}" -g "${SUDO_GID:-0}" "$work"/out/* "$out"
echo "Write $out/oddsbox.img.xz to a new card, or unpack oddsbox-update.zip on one in use."
echo "docs/card.md says how."
