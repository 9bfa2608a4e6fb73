import subprocess

import pytest

from tests.support import needs


def verify(folder, text):
    # `verify` wants the program to exist, and passes misspelt keys without this option.
    unit = folder / "oddsbox.service"
    unit.write_text(text.replace("/opt/oddsbox/bin/oddsbox-service", "/bin/true"))
    command = [needs("systemd-analyze"), "verify", "--recursive-errors=no", unit]
    return subprocess.run(command, capture_output=True, text=True)


def test_systemd_finds_no_fault(tmp_path, unit):
    done = verify(tmp_path, unit.read_text())
    assert (done.returncode, done.stderr) == (0, "")


def test_systemd_would_find_a_misspelt_key(tmp_path, unit):
    assert verify(tmp_path, unit.read_text().replace("WatchdogSec", "WatchDogSec")).returncode


def test_systemd_rates_its_exposure_under_2_5_of_10(unit):
    command = [needs("systemd-analyze"), "security", "--offline=true", "--threshold=25", unit]
    subprocess.run(command, check=True)


def test_it_is_watched_and_restarted_for_ever(keys):
    assert (keys["Type"], keys["Restart"], keys["StartLimitIntervalSec"]) == (
        "notify",
        "always",
        "0",
    )
    assert int(keys["WatchdogSec"]) > 0


def test_it_waits_for_nothing(keys):
    assert not set(keys) & {"After", "Requires", "Wants"}


@pytest.mark.parametrize(
    "key", ["PrivateDevices", "DeviceAllow", "DevicePolicy", "ProtectClock", "ProcSubset"]
)
def test_no_hardening_cuts_off_the_hardware(keys, key):
    assert key not in keys


def test_its_account_and_groups_are_made_even_on_a_bare_system(tmp_path, unit, keys):
    (tmp_path / "etc").mkdir()
    command = [needs("systemd-sysusers"), "--dry-run", f"--root={tmp_path}", "-"]
    accounts = unit.with_suffix(".sysusers").read_text()
    said = subprocess.run(
        command, input=accounts, capture_output=True, text=True, check=True
    ).stderr
    assert f"Creating user '{keys['User']}'" in said
    for group in keys["SupplementaryGroups"].split():
        assert f"Creating group '{group}'" in said
