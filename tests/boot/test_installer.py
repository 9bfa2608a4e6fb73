"""The real installer, on a booted stock Debian. The `upgraded` fixture has run it once."""

import json

from tests.boot.emulators import ON_VIRT, Virt, stock_files

INSTALL = "/root/checkout/device/install.sh"


def test_an_upgrade_keeps_the_games_and_an_uninstall_leaves_only_them(upgraded, power_on, tmp_path):
    box = power_on(Virt, upgraded.copy(tmp_path / "stock.img").path, *stock_files("/dev/vda"))
    box.sh("until systemctl is-active -q multi-user.target; do sleep 2; done")
    box.write("/boot/firmware/oddsbox/settings.toml", ON_VIRT.replace("serial0", "ttyAMA0"))
    assert "Oddsbox is installed" in box.sh(f"{INSTALL} --web")  # with no network
    box.sh("systemctl restart oddsbox")

    before = [json.loads(line) for line in box.sh("cat /root/evening.jsonl").splitlines()]
    rolls = [event for event in before if event["type"] == "roll"]
    assert len(rolls) >= 10
    assert box.roll()["roll"] == rolls[-1]["roll"] + 1
    after = [json.loads(line) for line in box.sh("oddsbox log --format jsonl").splitlines()]
    assert [event["seal"] for event in after[: len(before)]] == [event["seal"] for event in before]
    box.sh("oddsbox verify")

    assert "Oddsbox is removed" in box.sh(f"{INSTALL} --uninstall")
    left = box.sh("find /etc /opt /usr/local /boot /var/lib -ipath '*oddsbox*' -not -type d")
    assert "/var/lib/oddsbox/journal.db" in left
    assert all(path.startswith(("/var/lib/oddsbox/", "/boot/firmware/")) for path in left.split())
    assert box.sh("cat /boot/firmware/config.txt") == "arm_64bit=1"
