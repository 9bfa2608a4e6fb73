# shellcheck shell=dash disable=SC2154,SC2034 # init sets `version`, and reads `upgrade`
# An update is unpacked on the card's drive, as files 0-system-VERSION-*, the device trees, and a
# config.txt that names the kernel among those files. So this is always the initramfs of the
# running kernel, and `version` is the system that must go with them.
#
# The root is never run from the drive. Once every file has been checked it is copied to partition
# 2, whose first line is the version that it holds in whole. oddsbox-start then tidies the drive.

# Sets `upgrade` to "done", "unfinished" or nothing, or else does not return.
take_any_upgrade() {
    upgrade='' own=0-system-$version
    if mount -t vfat -o ro /dev/card1 /drive; then
        cd /drive || exit
        if has_news || ! is_installed; then check_and_install; fi
        cd / && umount /drive
    else
        is_installed || give_up unreadable
    fi
}

is_installed() {
    # shellcheck disable=SC3045 # busybox has -n
    read -r -n 64 installed </dev/card2 && [ "$installed" = "$version" ]
}

has_news() {
    for file in 0-system-*; do
        [ "${file%-*}" = "$own" ] || return 0
    done
    [ -e "$own-root.erofs" ]
}

check_and_install() {
    show upgrading
    sha256sum -s -c "$own-boot.sha256" || give_up unfinished
    if sha256sum -s -c "$own-root.sha256"; then
        install_root "$own-root.erofs" || give_up unreadable
        upgrade="done"
    else
        is_installed || give_up unfinished
        upgrade=unfinished
    fi
}

# The version is wiped first and written last, so after a power cut this starts again.
install_root() {
    size=$(stat -c %s "$1")
    [ "$size" -le "$(blockdev --getsize64 /dev/card2)" ] || give_up no-room
    echo | write_root && write_root <"$1" && blockdev --flushbufs /dev/card2 &&
        cmp -s -n "$size" "$1" /dev/card2 && # a worn card can take a write and not keep it
        echo "$version" | write_root
}

write_root() {
    dd of=/dev/card2 bs=1M conv=fsync status=none
}
