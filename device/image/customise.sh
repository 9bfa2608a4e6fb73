#!/bin/bash
# Runs inside a new Debian, and makes it the card's system.
set -euo pipefail
shopt -s extglob

here=$(dirname "$0")
boot=/boot/firmware
version=$(date --utc +%Y%m%d-%H%M%S)
system=0-system-$version # pack.sh says why its files are so named
kernel=$(basename /usr/lib/modules/*)
modules=/usr/lib/modules/$kernel/kernel

make_boot_partition() {
    rm -rf $boot
    mkdir $boot
    cp /usr/lib/raspi-firmware/{bootcode.bin,start{,4}.elf,fixup{,4}.dat} $boot
    cp /usr/share/doc/raspi-firmware/copyright $boot/firmware-licence.txt
    cp "$here"/{config,cmdline}.txt $boot
    cp "/boot/vmlinuz-$kernel" "$boot/$system-kernel8.img"
    rm /boot/!(firmware) /{vmlinuz,initrd.img}* -f

    dtc -q -@ -o /run/header.dtbo "$here/header.dtso"
    for tree in "/usr/lib/linux-image-$kernel"/broadcom/bcm{2837-rpi-@(zero-2-w|3-*),2711-rpi-4*}.dtb; do
        patched=$boot/$(basename "$tree")
        fdtoverlay --input "$tree" --output "$patched" /run/header.dtbo
        fdtput --remove "$patched" /soc/serial@7e201000/bluetooth
        fdtput --type s "$patched" /aliases i2c1 /soc/i2c@7e804000
        fdtput --delete "$patched" /chosen stdout-path
    done
    # This tree's GPIO controller claims pins 4, 5 and 7 to 11 for itself, which shuts SPI out.
    fdtput --delete $boot/bcm2837-rpi-zero-2-w.dtb /soc/gpio@7e200000 pinctrl-0 pinctrl-names
    dtc -q -@ -o /run/usb-device.dtbo "$here/usb-device.dtso"
    patched=$boot/bcm2837-rpi-3-a-plus.dtb
    fdtoverlay --input $patched --output $patched /run/usb-device.dtbo
}

install_oddsbox() {
    "$here/../install.sh" --web
    # A table in the folder would be played in place of the samples, or merged into a restored one.
    mv $boot/oddsbox/tables $boot/oddsbox/examples
    mkdir $boot/oddsbox/tables
    cp "$here/README.txt" $boot/oddsbox
    cp -R "$here/root/." /
    echo "Oddsbox $(oddsbox --version | grep -o "[0-9].*"), built on $(date --utc +%F)" >/opt/oddsbox/release
    printf '%s\n' "kernel=$system-kernel8.img" "initramfs $system-initramfs followkernel" >>$boot/config.txt
}

bundle_the_start() {
    # setuptools, which nothing imports, and a hook for crash reports would each run at every start.
    rm /opt/oddsbox/lib/*/site-packages/distutils-precedence.pth /usr/lib/python3*/sitecustomize.py
    ODDSBOX_STATE=/run/bundling /opt/oddsbox/bin/python -X no_debug_ranges "$here/bundle.py" \
        --card /opt/oddsbox/start.bundle
}

# With the module's own needs, uncompressed and in the order to load them.
early_modules() {
    local list=$1 module
    shift
    modprobe --set-version "$kernel" --all --show-depends "$@" | awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
        while read -r module; do
            xz --decompress --stdout "$module" >"modules/$(basename "$module" .xz)"
            basename "$module" .xz
        done >"modules/$list"
}

make_initramfs() (
    mkdir -p /run/initramfs/{bin,dev,drive,games,modules,pictures,root,sys}
    cd /run/initramfs
    cp /usr/bin/busybox bin
    busybox --list | grep -vx busybox | xargs -I NAME ln -s busybox bin/NAME
    cp "$here"/initramfs/* .
    echo "$version" >version
    /opt/oddsbox/bin/python "$here/pictures.py" pictures
    early_modules first bcm2835_wdt i2c-bcm2835 i2c-dev # a Pi restarts by its watchdog
    early_modules bcm2837 bcm2835 bcm2835-rng
    early_modules bcm2711 fixed gpio-regulator sdhci-iproc iproc-rng200
    early_modules virtual virtio_blk virtio-rng
    early_modules common crc32c_generic erofs ext4 vfat nls_cp437 nls_ascii nls_utf8 spi-bcm2835 \
        autofs4 nfnetlink ip_tables # systemd would load these three, more slowly
    find . | cpio --quiet --create --format=newc | zstd -q -19 -o "$boot/$system-initramfs"
)

choose_services() {
    systemctl enable oddsbox-{backup,grow,settings}.service systemd-networkd.service
    systemctl disable ssh.service wpa_supplicant.service
    # These write to a root that cannot be written, or offer a login that nobody has.
    systemctl mask getty.target ldconfig.service e2scrub_reap.service systemd-firstboot.service \
        systemd-{hwdb-update,journal-catalog-update,machine-id-commit,random-seed}.service \
        systemd-{remount-fs,sysusers,update-done}.service
    # The box has no use for these, and systemd would read each before it starts play.
    rm /usr/lib/systemd/system/{,*.wants/}systemd-@(battery|binfmt|bsod|hibernate|pcr|pstore|sysext|tpm2)*.@(service|socket)
    systemctl set-default oddsbox-first.target
    rm -f /etc/systemd/system/timers.target.wants/* /etc/modules-load.d/oddsbox.conf
    rm /usr/lib/systemd/system-generators/!(systemd-debug-generator)
}

# Nothing of the computer that built it, and nothing that two cards must not share.
scrub() {
    echo oddsbox >/etc/hostname
    rm -f /etc/ssh/ssh_host_* /opt/oddsbox/lib/*/site-packages/oddsbox-*/direct_url.json
    : >/etc/machine-id
    touch /usr/lib/clock-epoch # so that a Pi with no clock starts from the day of the build
}

slim() {
    rm $boot/*.oddsbox-backup
    dpkg-query --show >"$boot/$system-packages.txt"
    rm -rf "/usr/lib/linux-image-$kernel" /usr/lib/raspi-firmware /usr/share/{info,locale,man}/*
    find /usr/share/doc -type f -not -name copyright -delete
    rm -rf "$modules"/{sound,drivers/{ata,bluetooth,gpu,iio,infiniband,md,media,net/ethernet/!(broadcom),nvme,scsi,staging}}
    rm -rf "$modules"/drivers/net/wireless/!(broadcom|virtual) "$modules"/fs/@(btrfs|ceph|f2fs|gfs2|nfs*|ocfs2|smb|xfs)
    depmod "$kernel"
    # Nothing is ever installed on this root, and no Pi has its radio on PCIe.
    rm -rf /usr/share/{perl,python-wheels} /usr/lib/*/{perl,libperl.so*} /opt/oddsbox/{bin,lib/*/site-packages}/pip*
    rm /usr/lib/firmware/{brcm,cypress}/*-pcie*
}

make_boot_partition
install_oddsbox
bundle_the_start
make_initramfs
choose_services
scrub
slim
