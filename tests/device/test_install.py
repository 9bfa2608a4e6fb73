import json
import subprocess

import pytest

from tests.support import ROOT, needs

CONFIG, CMDLINE = "boot/firmware/config.txt", "boot/firmware/cmdline.txt"
SETTINGS = "boot/firmware/oddsbox/settings.toml"
MODULES = "etc/modules-load.d/oddsbox.conf"
EVERYTHING = ("--board", "waveshare-hat", "--serial=uart", "--web", "--kiosk")


def test_shellcheck_finds_nothing():
    subprocess.run([needs("shellcheck"), ROOT / "device/install.sh"], check=True)


def test_a_first_install(pi):
    before = pi.files()
    said = pi.install()
    after = pi.files()

    assert pi.calls[0] == "apt-get update"
    assert {"python3-pil", "python3-cbor2", "gcc"} < set(pi.calls[1].split())
    assert pi.calls[2:] == [
        "python3 -m venv --system-site-packages /opt/oddsbox",
        "python -m pip install --disable-pip-version-check --no-cache-dir --prefer-binary "
        f"{ROOT.resolve()}[web]",
        "systemd-sysusers /etc/sysusers.d/oddsbox.conf",
        "usermod --append --groups _oddsbox,gpio,i2c,spi,dialout -- ayla",
        "systemctl daemon-reload",
        "systemctl enable oddsbox.service",
        "systemctl restart --no-block oddsbox.service",
        "sync ",
    ]
    tables = [path.name for path in (ROOT / "device/tables").iterdir()]
    copies = {
        "etc/systemd/system/oddsbox.service": "systemd/oddsbox.service",
        "etc/polkit-1/rules.d/50-oddsbox.rules": "device/oddsbox.rules",
        "etc/udev/rules.d/60-oddsbox.rules": "device/oddsbox.udev",
        SETTINGS: "device/settings.toml",
        **{f"boot/firmware/oddsbox/tables/{name}": f"device/tables/{name}" for name in tables},
    }
    for copy, source in copies.items():
        assert after[copy] == (ROOT / source).read_bytes()
    assert after["usr/local/bin/oddsbox"] == pi.root / "opt/oddsbox/bin/oddsbox"
    config = after[CONFIG].decode()
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in config
    assert "[pi3]\ncore_freq=250\ncore_freq_min=250\n" in config
    assert after[CONFIG].startswith(before[CONFIG])
    assert after[f"{CONFIG}.oddsbox-backup"] == before[CONFIG]
    assert after[CMDLINE] == before[CMDLINE]
    assert pi.lines(MODULES) == ["i2c-dev"]
    assert "sudo reboot" in said


def test_trixie_needs_no_compiler(pi):
    pi.write("etc/os-release", "VERSION_CODENAME=trixie\n")
    pi.install()
    assert "python3-msgspec" in pi.calls[1].split()
    assert "gcc" not in pi.calls[1].split()


@pytest.mark.parametrize("again", [EVERYTHING, ()])
def test_a_second_run_changes_nothing(pi, again):
    pi.install(*EVERYTHING)
    first = pi.files()
    assert "reboot" not in pi.install(*again)
    assert pi.files() == first


def test_an_upgrade_leaves_games_settings_and_tables_alone(pi):
    pi.install()
    for table in (pi.boot / "oddsbox/tables").iterdir():
        table.unlink()
    pi.write("boot/firmware/oddsbox/tables/friday.toml", 'name = "Friday"')
    pi.write(SETTINGS, "\ufeff[play]\r\nbrightness = 20")
    pi.write("var/lib/oddsbox/journal.db", "wounds")
    before = pi.files()
    pi.write("etc/systemd/system/oddsbox.service", "an older unit")
    pi.install()
    assert pi.files() == before


def test_the_options_become_settings_and_boot_lines(pi):
    before = pi.files()
    pi.install(*EVERYTHING)
    assert pi.settings.board == "waveshare-hat"
    assert pi.settings.serial.port == "/dev/serial0"
    assert pi.settings.web.listen == "0.0.0.0:8080"
    assert pi.settings.kiosk.enabled
    assert b"dtparam=spi=on\nenable_uart=1\n" in pi.files()[CONFIG]
    assert pi.lines(CMDLINE) == ["console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait"]
    assert pi.files()[f"{CMDLINE}.oddsbox-backup"] == before[CMDLINE]

    pi.install("--serial", "usb", "--no-web", "--no-kiosk")
    assert not pi.settings.web.listen
    assert not pi.settings.kiosk.enabled
    assert pi.settings.serial.port == "/dev/ttyGS0"
    assert b"dtparam=spi=on\ndtoverlay=dwc2,dr_mode=peripheral\n" in pi.files()[CONFIG]
    assert pi.lines(MODULES) == ["dwc2", "g_serial"]
    assert pi.files()[CMDLINE] == before[CMDLINE]


def test_a_pi_5_has_its_own_uart(pi):
    pi.write("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    pi.install("--serial", "uart")
    assert pi.settings.serial.port == "/dev/ttyAMA0"
    assert "dtparam=uart0=on" in pi.lines(CONFIG)


def test_an_edit_keeps_windows_line_ends(pi):
    pi.write(SETTINGS, "# Zoë's\r\n[kiosk]\r\n# enabled = true\r\n")
    pi.install("--kiosk")
    assert pi.settings_file.read_bytes().decode() == "# Zoë's\r\n[kiosk]\r\nenabled = true\r\n"


def test_a_dry_run_needs_no_root_and_changes_nothing(pi):
    before = pi.files()
    said = pi.install("--dry-run", *EVERYTHING, MY_ID="1000")
    assert "apt-get install" in said
    assert "+ enable_uart=1" in said
    assert (pi.files(), pi.calls) == (before, [])

    pi.install()
    before = pi.files()
    assert "userdel" in pi.install("--dry-run", "--uninstall", "--purge")
    assert (pi.files(), pi.calls) == (before, [])


def test_uninstalling_keeps_what_was_played_and_purging_does_not(pi):
    fresh = pi.files()
    pi.install("--serial", "uart")
    pi.write("var/lib/oddsbox/journal.db", "wounds")
    kept = {
        name: content
        for name, content in pi.files().items()
        if name.startswith(("var/lib/", "boot/firmware/oddsbox/"))
    }

    pi.install("--uninstall")
    assert pi.calls[0] == "systemctl disable --now oddsbox.service"
    assert {k: v for k, v in pi.files().items() if not k.endswith("-backup")} == fresh | kept

    pi.install("--uninstall", "--purge")
    assert "userdel _oddsbox" in pi.calls
    assert pi.files() == fresh


def test_a_failed_build_stops_before_the_boot_files_and_can_be_run_again(pi):
    before = pi.files()
    assert "run this again" in pi.install(FAIL="python", status=1)
    assert pi.files()[CONFIG] == before[CONFIG]
    assert not any(call.startswith("systemctl") for call in pi.calls)
    assert "is installed" in pi.install()


def test_without_sudo_nobody_is_given_the_games(pi):
    assert "--user NAME" in pi.install(SUDO_USER="")
    assert not any(call.startswith("usermod") for call in pi.calls)


@pytest.mark.parametrize(
    ("options", "files", "complaint"),
    [
        (["--frob"], {}, "no option --frob"),
        (["--board"], {}, "needs a value"),
        (["--board", "breadboard"], {}, "adafruit-bonnet"),
        (["--purge"], {}, "only goes with --uninstall"),
        (["--uninstall", "--web"], {}, "does not go with --web"),
        (["--user", "bram"], {}, "no user bram"),
        (["--serial=usb"], {"proc/device-tree/model": "Raspberry Pi 3 Model B Plus"}, "Ethernet"),
        ([], {"etc/os-release": "VERSION_CODENAME=bullseye"}, "Bookworm or Trixie"),
        ([], {"proc/mounts": "overlayroot / overlay rw 0 0"}, "would vanish"),
        ([], {"proc/mounts": "/dev/mmcblk0p1 /boot/firmware vfat ro,relatime 0 0"}, "remount"),
        ([], {SETTINGS: "\nboard = hand-wired"}, "line 2"),
        ([], {SETTINGS: 'board = "breadboard"'}, "waveshare-hat"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(pi, options, files, complaint):
    for name, text in files.items():
        pi.write(name, text)
    before = pi.files()
    assert complaint in pi.install(*options, status=2)
    assert (pi.files(), pi.calls) == (before, [])


def test_it_refuses_an_ordinary_user_and_another_kind_of_computer(pi):
    assert "sudo" in pi.install(MY_ID="1000", status=2)
    (pi.root / CONFIG).unlink()
    assert "make sim" in pi.install(status=2)


def test_the_polkit_rule_lets_only_the_service_only_power_off():
    asked = [
        ("_oddsbox", "power-off"),
        ("_oddsbox", "power-off-multiple-sessions"),
        ("_oddsbox", "reboot"),
        ("ayla", "power-off"),
    ]
    script = f"""
        const polkit = {{ Result: {{ YES: "yes" }}, addRule(rule) {{
            for (const [user, verb] of {json.dumps(asked)})
                console.log(rule({{ id: "org.freedesktop.login1." + verb }}, {{ user }}));
        }} }};
        {(ROOT / "device/oddsbox.rules").read_text()}"""
    answers = subprocess.check_output([needs("node"), "-e", script], text=True)
    assert answers.split() == ["yes", "yes", "undefined", "undefined"]


def test_changing_an_option_needs_no_network(pi):
    pi.install()
    pi.install("--kiosk")
    assert pi.settings.kiosk.enabled
    assert not [call for call in pi.calls if call.startswith(("apt-get", "python"))]


def test_cloud_init_is_turned_off_only_once_it_has_set_the_pi_up(pi):
    switch = pi.root / "etc/cloud/cloud-init.disabled"
    pi.install()
    assert not switch.exists()
    pi.write("var/lib/cloud/instance/boot-finished", "")
    pi.install()
    assert switch.exists()
    pi.install("--uninstall")
    assert not switch.exists()
