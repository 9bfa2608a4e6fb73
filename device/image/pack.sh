#!/bin/bash
# Usage: pack.sh FOLDER OUT
#
# Makes a card's image and the update in OUT, from FOLDER/boot and FOLDER/root.erofs.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$(readlink -f "$0")")
work=$1 out=$2

cd "$work/boot"
system=$(basename 0-system-*-initramfs -initramfs)
sha256sum "$system"-* ./*.dtb cmdline.txt >"$work/boot.sha256"
mv "$work/boot.sha256" "$system-boot.sha256"
mv "$work/root.erofs" "$system-root.erofs"
sha256sum "$system-root.erofs" >"$system-root.sha256"
# A computer copies in the zip's order or by name, and may leave folders until last. So there is no
# folder, and the names put the new system first and config.txt, which turns to it, last.
# The Pi's firmware is left out, as half of it would start nothing that could say so.
zip -q -X -n .erofs "$out/oddsbox-update.zip" "$system"-* ./*.dtb cmdline.txt config.txt

# A new card has its root installed already. EROFS leaves its first sector free for the version.
mkdir -p "$work"/{parts,tree/empty}
mv "$system-root.erofs" "$work/parts/root.erofs"
echo "${system#0-system-}" | dd of="$work/parts/root.erofs" conv=notrunc status=none
mv "$work/boot" "$work/tree"
genimage --loglevel 0 --config "$here/genimage.cfg" --rootpath "$work/tree" --tmppath "$work/tmp" \
    --inputpath "$work/parts" --outputpath "$work/parts"
xz --threads=0 -0 --stdout "$work/parts/oddsbox.img" >"$out/oddsbox.img.xz"
