"""The card on an emulated Pi 3, seen through the bytes on its I2C bus."""

import time

from oddsbox.frames import BLANK
from tests.boot.cards import GIB, SYSTEM, Card
from tests.boot.emulators import Pi3, stock_files

WATCH_S = 30
TIMED_BOOTS = 3


def test_the_card_reaches_the_play_screen_four_times_sooner_than_stock(
    shipped, firmware, tree, upgraded, play_screen, power_on, tmp_path
):
    """Turn and turn about, and the best of each: other work on this computer only ever adds."""

    def timed(pi, shown):
        return pi.seconds_until(shown), pi.processor_seconds()

    pictures, cards, stocks = [], [], []
    for _ in range(TIMED_BOOTS):
        pi = power_on(Pi3, shipped.copy(tmp_path / "card.img").path, *firmware, tree)
        pictures.append(timed(pi, BLANK.__ne__))
        cards.append(timed(pi, play_screen.__eq__))
        disk = upgraded.copy(tmp_path / "stock.img").path
        stocks.append(timed(power_on(Pi3, disk, *stock_files("/dev/mmcblk0"), tree), BLANK.__ne__))
    for name, runs in {"First picture": pictures, "Play screen": cards, "Stock": stocks}.items():
        print(f"\n{name}:", ", ".join(f"{s:.1f} s ({busy:.1f} busy)" for s, busy in runs), end="")
    sooner = min(stocks)[0] / min(cards)[0]
    print(f"\n{sooner:.2f} times sooner")
    assert sooner >= 4


def test_with_no_card_the_panel_says_so_and_the_panic_is_a_restart(firmware, tree, power_on):
    pi = power_on(Pi3, None, *firmware, tree)
    pi.wait_for_message("unreadable")
    pi.wait_until_off()


def test_a_root_that_cannot_be_read_is_told_on_the_panel(
    shipped, firmware, tree, power_on, tmp_path
):
    card = shipped.copy(tmp_path / "card.img")
    card.spoil(SYSTEM, 1024, 4096)
    power_on(Pi3, card.path, *firmware, tree).wait_for_message("unreadable")


def test_a_changed_panel_needs_only_a_reboot_and_an_idle_box_sleeps(
    firmware, play_screen, power_on, tmp_path
):
    """This one has the Zero 2 W's device tree."""
    card = Card.flashed(tmp_path / "card.img", 8 * GIB)
    tree = card.take("bcm2837-rpi-zero-2-w.dtb", tmp_path / "zero.dtb")
    settings = card.take("oddsbox/settings.toml", tmp_path / "shipped.toml").read_text()
    settings = settings.replace("# sleep_minutes = 10", "sleep_minutes = 3")
    card.set(settings.replace('# chip = "ssd1306"', 'chip = "sh1106"'))
    pi = power_on(Pi3, card.path, *firmware, tree, shell=True, chip="sh1106")
    pi.seconds_until(play_screen.__eq__)
    pi.settle()
    assert pi.sh("ls /dev/spidev0.? | wc -l") == "2"
    assert pi.sh("cat /proc/sys/kernel/modprobe") == "/sbin/modprobe"
    assert "roamoff=1" in pi.sh("modprobe --show-depends brcmfmac")
    assert int(pi.sh("df --output=size -BM /var/lib/oddsbox | tail -1 | tr -d M")) > 6500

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
    # The emulated bus takes no time, so core 0, which has its interrupt, would never wait for it.
    pi.sh(f"taskset --all-tasks --cpu-list --pid 1 {daemon}")
    total = f"cat /proc/{daemon}/task/*/status | awk '/^voluntary/ {{n += $2}} END {{print n}}'"
    before, began = int(pi.sh(total)), time.monotonic()
    time.sleep(WATCH_S)
    return (int(pi.sh(total)) - before) / (time.monotonic() - began)
