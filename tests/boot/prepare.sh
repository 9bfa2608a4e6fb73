#!/bin/bash
# Installs the emulator, and builds the stock Debian that the card is compared with.
set -euo pipefail
((EUID == 0)) || exec sudo "$0" "$@"
cd "$(dirname "$0")/../.."

RELEASED=7d7375f

device/image/need.sh cpio device-tree-compiler dosfstools e2fsprogs fdisk mtools xz-utils
# The Pi's I2C controller and a second serial port on `virt` came with QEMU 9.
new_enough() { qemu-system-aarch64 --version 2>/dev/null | grep -qE 'version (9\.[1-9]|[1-9][0-9])'; }
if ! new_enough && grep -q '^VERSION_CODENAME=bookworm' /etc/os-release; then
    apt-get update -qq
    if ! apt-cache policy | grep -q bookworm-backports; then
        # shellcheck disable=SC2016 # the variable is apt's
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)
        echo "deb $mirror bookworm-backports main" >/etc/apt/sources.list.d/backports.list
        apt-get update -qq
    fi
    apt-get install -y -qq --no-install-recommends -t bookworm-backports qemu-system-arm
fi
new_enough || device/image/need.sh qemu-system-arm
new_enough || { echo "The boot test needs QEMU 9.1 or later." >&2 && exit 1; }

[[ build/stock/root.img -nt build/oddsbox.img.xz ]] && exit
work=$(mktemp -d /var/tmp/oddsbox-stock.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
git -c safe.directory="$PWD" archive --prefix=released/ $RELEASED | tar -x -C "$work"
device/image/debian.sh "$work/root" linux-image-arm64,initramfs-tools,systemd-sysv,udev,dbus,python3 \
    stock.sh tests/boot/stock.sh "$work/released"

rm -rf build/stock
mkdir build/stock
cp "$work"/root/boot/vmlinuz-* build/stock/kernel
cp "$work"/root/boot/initrd.img-* build/stock/initramfs
mkfs.ext4 -q -d "$work/root" -E lazy_itable_init=0 build/stock/root.img 2G
chown -R "${SUDO_UID:-0}:${SUDO_GID:-0}" build/stock
