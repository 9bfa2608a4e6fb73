#!/bin/bash
# Usage: debian.sh FOLDER PACKAGE,PACKAGE... SCRIPT [FILE]...
#
# Makes a 64-bit Debian 13 in FOLDER, and runs one of the checkout's scripts inside it, with the
# checkout and any further files in /run/checkout. The card and the boot test's stock system use it.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
checkout=$(dirname "$(dirname "$here")")
folder=$1 packages=$2 script=$3

"$here/need.sh" ca-certificates debian-archive-keyring mmdebstrap
[[ $(uname -m) == aarch64 ]] || "$here/need.sh" arch-test binfmt-support qemu-user-static

lent=$(mktemp -d)
trap 'rm -rf "$lent"' EXIT
mkdir -p "$lent/checkout" "$lent/systemd/resolve"
cp -R "$checkout"/{LICENSE,README.md,pyproject.toml,device,docs,firmware,systemd} "${@:4}" "$lent/checkout"
chmod -R u=rwX,go=rX "$lent"
# pip, inside, finds and trusts the same servers as this computer does.
cp /etc/resolv.conf "$lent/systemd/resolve/stub-resolv.conf"
cp /etc/ssl/certs/ca-certificates.crt "$lent"

# shellcheck disable=SC2016 # mmdebstrap gives the folder to each hook as $1
mmdebstrap --architectures=arm64 --variant=minbase --components=main,non-free-firmware \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg --include="$packages" \
    --customize-hook="cp -R '$lent/.' \"\$1/run\"" \
    --customize-hook='chroot "$1" env -u SUDO_USER -u PYTHONPATH SYSTEMD_OFFLINE=1 \
        PIP_CERT=/run/ca-certificates.crt REQUESTS_CA_BUNDLE=/run/ca-certificates.crt \
        /run/checkout/'"$script" \
    trixie "$folder"
