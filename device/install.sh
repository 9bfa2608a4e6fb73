#!/bin/bash
# Turns a Raspberry Pi into an Oddsbox, from the checkout that this file is in.
set -euo pipefail
umask 022

usage() {
    cat <<'END'
Usage: sudo device/install.sh [OPTION]...

Installs Oddsbox, or upgrades it. Saved games and tables are never touched, and a setting changes
only when an option names it.

  --board NAME         hand-wired (the default), adafruit-bonnet or waveshare-hat
  --serial KIND        send the log to the header's uart, to a computer over usb, or off
  --web, --no-web      serve the web page to the home network, on port 8080
  --kiosk, --no-kiosk  start as a convention kiosk
  --user NAME          who may read the games and use the hardware (default: whoever ran sudo)
  --dry-run            show what would be done, and change nothing
  --uninstall          remove Oddsbox, but keep saved games, settings and tables
  --purge              with --uninstall: delete those too
  -h, --help           show this
END
}

checkout=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# For tests: a folder that stands for /. Even system commands are taken from under it.
root=${ODDSBOX_INSTALL_ROOT:-}
boot=$root/boot/firmware
venv=$root/opt/oddsbox
launcher=$root/usr/local/bin/oddsbox
unit=$root/etc/systemd/system/oddsbox.service
sysusers=$root/etc/sysusers.d/oddsbox.conf
polkit_rule=$root/etc/polkit-1/rules.d/50-oddsbox.rules
udev_rules=$root/etc/udev/rules.d/60-oddsbox.rules
built_from=$venv/built-from
account=_oddsbox

# Whatever is compiled comes from apt, because 32-bit Pis get few wheels. Every board's libraries and
# the page's are installed, so that they can be turned on in the settings with no network at hand.
packages=(
    i2c-tools polkitd python3-venv
    python3-aiohttp python3-cbor2 python3-jinja2 python3-pil python3-spidev
)

user=${SUDO_USER:-}
wishes=()
dry_run=false
uninstall=false
purge=false

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

step() { printf '\n== %s\n' "$*"; }

# Every change goes through here or through configure.py, which is what makes a dry run dry.
run() {
    echo "+ ${*}"
    $dry_run || "$@"
}

system() { run "$root$1" "${@:2}"; }

configure() {
    "$root/usr/bin/python3" -I "$checkout/device/configure.py" --root "$root/" "${wishes[@]}" "$@"
}

apply_configuration() {
    if $dry_run; then configure --dry-run; else configure; fi
}

read_options() {
    while (($#)); do
        case $1 in
            --board=* | --serial=* | --user=*)
                set -- "${1%%=*}" "${1#*=}" "${@:2}"
                continue
                ;;
            --board | --serial | --user)
                (($# > 1)) || refuse "$1 needs a value. See --help."
                if [[ $1 == --user ]]; then user=$2; else wishes+=("$1=$2"); fi
                shift
                ;;
            --web | --no-web | --kiosk | --no-kiosk) wishes+=("$1") ;;
            --dry-run) dry_run=true ;;
            --uninstall) uninstall=true ;;
            --purge) purge=true ;;
            -h | --help) usage && exit ;;
            *) refuse "there is no option $1. See --help." ;;
        esac
        shift
    done
    if $uninstall; then
        ((${#wishes[@]} == 0)) || refuse "--uninstall does not go with ${wishes[0]}."
        wishes=(--undo)
    elif $purge; then
        refuse "--purge only goes with --uninstall."
    fi
}

check_machine() {
    [[ -f $boot/config.txt && -f $boot/cmdline.txt ]] ||
        refuse "$boot has no config.txt and cmdline.txt. Run this on a Pi, under Raspberry Pi OS" \
            "Bookworm or Trixie. To play on this computer instead, run: make sim"
    $dry_run || [[ $("$root/usr/bin/id" -u) == 0 ]] || refuse "this needs root. Run it with sudo."
    if grep -qE '^\S+ / overlay ' "$root/proc/mounts"; then
        refuse "the overlay file system is on, so every change would vanish at the next boot." \
            "Turn it off in raspi-config, under Performance Options, and reboot."
    fi
    if grep -qE '^\S+ /boot/firmware \S+ ro[, ]' "$root/proc/mounts"; then
        refuse "/boot/firmware is read-only. Run: sudo mount -o remount,rw /boot/firmware"
    fi
    # Whatever configure.py would refuse is refused now, while nothing has changed.
    configure --dry-run >/dev/null
}

choose_packages() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release")
    case $release in
        bookworm) packages+=(gcc libc6-dev python3-dev) ;; # for msgspec and gpiod, where they have no wheel
        trixie) packages+=(python3-libgpiod python3-msgspec) ;;
        *) refuse "this system is ${release:-unknown}; Oddsbox needs Bookworm or Trixie." ;;
    esac
}

check_user() {
    [[ -z $user ]] || "$root/usr/bin/id" -u -- "$user" &>/dev/null ||
        refuse "there is no user $user. Give --user the name that you log in with."
}

boot_state() { cat "$boot/config.txt" "$boot/cmdline.txt"; }

# These two are skipped when they have nothing to do, so that changing an option needs no network.
install_packages() {
    local states
    # shellcheck disable=SC2016 # the variable is dpkg's
    if states=$("$root/usr/bin/dpkg-query" --show --showformat='${db:Status-Status}\n' \
        "${packages[@]}" 2>/dev/null) && ! grep -qvx installed <<<"$states"; then
        echo "All are there."
        return
    fi
    system /usr/bin/apt-get update
    DEBIAN_FRONTEND=noninteractive system /usr/bin/apt-get install --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

install_program() {
    local fingerprint
    fingerprint=$(
        cd "$checkout"
        {
            readlink -f "$root/usr/bin/python3"
            find pyproject.toml firmware -type f -not -name '*.pyc' -exec sha256sum {} + | LC_ALL=C sort
        } | sha256sum | cut -c -16
    )
    if [[ -f $built_from-$fingerprint && -x $venv/bin/oddsbox ]]; then
        echo "It is up to date."
        return
    fi
    run rm -f "$built_from"-*
    system /usr/bin/python3 -m venv --system-site-packages "$venv"
    run "$venv/bin/python" -m pip install --disable-pip-version-check --no-cache-dir --prefer-binary \
        "${checkout}[web]"
    run touch "$built_from-$fingerprint"
}

install_oddsbox() {
    step "Packages"
    install_packages

    step "The program"
    install_program
    run install -m 644 "$checkout/docs/troubleshooting.md" "$venv/troubleshooting.md"
    run ln -sfn "$venv/bin/oddsbox" "$launcher"

    step "Accounts"
    run install -D -m 644 "$checkout/systemd/oddsbox.sysusers" "$sysusers"
    system /usr/bin/systemd-sysusers "$sysusers"
    run install -D -m 644 "$checkout/device/oddsbox.rules" "$polkit_rule"
    run install -D -m 644 "$checkout/device/oddsbox.udev" "$udev_rules"
    if [[ -n $user ]]; then
        system /usr/sbin/usermod --append --groups "$account,gpio,i2c,spi,dialout" -- "$user"
    fi

    step "Settings and boot files"
    apply_configuration
    # Only the first time, so that a table once deleted stays deleted.
    [[ -d $boot/oddsbox/tables ]] || run cp -R "$checkout/device/tables" "$boot/oddsbox/tables"
    run mkdir -p "$boot/oddsbox/adventures"

    step "The service"
    run install -D -m 644 "$checkout/systemd/oddsbox.service" "$unit"
    system /usr/bin/systemctl daemon-reload
    system /usr/bin/systemctl enable oddsbox.service
    # Before the first reboot the hardware may be out of reach, which is no failure of the install.
    system /usr/bin/systemctl restart --no-block oddsbox.service
}

uninstall_oddsbox() {
    step "The service and the program"
    [[ ! -f $unit ]] || system /usr/bin/systemctl disable --now oddsbox.service
    run rm -rf "$unit" "$sysusers" "$polkit_rule" "$udev_rules" "$launcher" "$venv"
    system /usr/bin/systemctl daemon-reload

    step "Boot files"
    apply_configuration

    # Without --purge the account stays, so that its saved games never pass to a stranger.
    if $purge; then
        step "Saved games, settings and tables"
        run rm -rf "$root/var/lib/oddsbox" "$boot/oddsbox" "$boot"/{config,cmdline}.txt.oddsbox-backup
        if grep -q "^$account:" "$root/etc/passwd"; then
            system /usr/bin/gpasswd --members "" "$account" # an empty group goes with its user
            system /usr/sbin/userdel "$account"
        fi
    fi
}

sign_off() {
    if $dry_run; then
        step "That was a dry run: nothing has changed."
        return
    fi
    system /usr/bin/sync # the plug may be pulled next
    if $uninstall; then
        step "Oddsbox is removed."
        $purge || echo "Kept: saved games in /var/lib/oddsbox, settings in /boot/firmware/oddsbox."
    else
        step "Oddsbox is installed."
        echo "Settings and tables are in /boot/firmware/oddsbox. To check the box: oddsbox doctor"
        if [[ -n $user ]]; then
            echo "$user can read the games from the next login."
        else
            echo "Only root can read the games. To let someone else, run this again with --user NAME."
        fi
    fi
    [[ $(boot_state) == "$boot_before" ]] || echo "The boot files changed. Now run: sudo reboot"
}

read_options "$@"
$uninstall || choose_packages
check_machine
$uninstall || check_user
boot_before=$(boot_state)
trap 'echo "install.sh: the last step failed. Fix what it reports, and run this again." >&2' EXIT
if $uninstall; then uninstall_oddsbox; else install_oddsbox; fi
trap - EXIT
sign_off
