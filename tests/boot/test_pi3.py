"""The card on an emulated Pi 3, seen through the bytes on its I2C bus."""

import time

import pytest

from oddsbox.frames import BLANK
from tests.boot.cards import GIB, Card
from tests.boot.emulators import Pi3, stock_files

WATCH_S = 30


@pytest.fixture
def play_screen(start):
    return start().rig.chip.frame()


@pytest.fixture
def tree(shipped, tmp_path):
    return shipped.take("bcm2837-rpi-3-b.dtb", tmp_path / "pi3.dtb")


def test_the_card_reaches_the_play_screen_three_times_sooner_than_stock(
    shipped, firmware, tree, upgraded, play_screen, power_on, tmp_path
):
    card = shipped.copy(tmp_path / "card.img")
    pi = power_on(Pi3, card.path, *firmware, tree)
    picture = pi.seconds_until(lambda frame: frame != BLANK)
    first = pi.seconds_until(play_screen.__eq__)

    disk = upgraded.copy(tmp_path / "stock.img").path
    files = stock_files("/dev/mmcblk0")
    stock = power_on(Pi3, disk, *files, tree).seconds_until(lambda frame: frame != BLANK)
    print(f"\nFirst picture {picture:.1f} s, play screen {first:.1f} s; stock {stock:.1f} s")
    assert stock / first >= 3


def test_a_changed_panel_needs_only_a_reboot_and_an_idle_box_sleeps(
    firmware, tree, play_screen, power_on, tmp_path
):
    card = Card.flashed(tmp_path / "card.img", 8 * GIB)
    settings = card.take("oddsbox/settings.toml", tmp_path / "shipped.toml").read_text()
    settings = settings.replace("# sleep_minutes = 10", "sleep_minutes = 3")
    card.set(settings.replace('# chip = "ssd1306"', 'chip = "sh1106"'))
    pi = power_on(Pi3, card.path, *firmware, tree, shell=True, chip="sh1106")
    pi.seconds_until(play_screen.__eq__)
    pi.settle()
    assert pi.sh("ls /dev/spidev0.? | wc -l") == "2"
    assert int(pi.sh("df --output=size -BM /var/lib/oddsbox | tail -1 | tr -d M")) > 7000

    awake = wake_ups(pi)
    assert pi.frame() != BLANK
    pi.seconds_until(BLANK.__eq__)
    asleep = wake_ups(pi)
    print(f"\nWake-ups a second: {awake:.1f} awake, {asleep:.1f} asleep")
    assert awake <= 15
    assert asleep <= 2


def wake_ups(pi):
    """Each time that any of the daemon's threads has slept, and so woken."""
    daemon = pi.sh("systemctl show --property MainPID --value oddsbox")
    total = f"cat /proc/{daemon}/task/*/status | awk '/^voluntary/ {{n += $2}} END {{print n}}'"
    before, began = int(pi.sh(total)), time.monotonic()
    time.sleep(WATCH_S)
    return (int(pi.sh(total)) - before) / (time.monotonic() - began)
