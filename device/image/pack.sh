#!/bin/bash
# Usage: pack.sh FOLDER OUT
#
# Makes a card's image and the update in OUT, from FOLDER/boot and FOLDER/root.erofs.
set -euo pipefail
shopt -s extglob

here=$(dirname "$(readlink -f "$0")")
work=$1 out=$2

cd "$work/boot"
system=$(echo system-*)
sha256sum !(config.txt|oddsbox|system-*) "$system"/* >"$work/boot.sha256"
mv "$work/boot.sha256" "$work/root.erofs" "$system"
sha256sum "$system/root.erofs" >"$system/root.sha256"
# config.txt comes last, so that a copy made in this order leaves the old system whole until its end.
zip -q -X -n .erofs "$out/oddsbox-update.zip" \
    "$system"/!(root.erofs) "$system/root.erofs" !(config.txt|oddsbox|system-*) config.txt

# A new card has its root installed already. EROFS leaves its first sector free for the version.
mkdir -p "$work"/{parts,tree/empty}
mv "$system/root.erofs" "$work/parts"
echo "${system#system-}" | dd of="$work/parts/root.erofs" conv=notrunc status=none
mv "$work/boot" "$work/tree"
genimage --loglevel 0 --config "$here/genimage.cfg" --rootpath "$work/tree" --tmppath "$work/tmp" \
    --inputpath "$work/parts" --outputpath "$work/parts"
xz --threads=0 -0 --stdout "$work/parts/oddsbox.img" >"$out/oddsbox.img.xz"
