"""`make boot-test` runs these. They take about 45 minutes, and print what they measure."""

import pytest

from tests.boot.cards import STOCK, Card
from tests.boot.emulators import ON_VIRT, Virt, boot_files, stock_files


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    return Card.flashed(tmp_path_factory.mktemp("shipped") / "card.img")


@pytest.fixture(scope="session")
def firmware(shipped):
    return boot_files(shipped, shipped.path.parent)


@pytest.fixture(scope="session")
def tree(shipped):
    return shipped.take("bcm2837-rpi-3-b.dtb", shipped.path.with_name("pi3.dtb"))


@pytest.fixture
def play_screen(start):
    return start().rig.chip.frame()


@pytest.fixture
def card(shipped, tmp_path):
    """A new card, set up for `virt`'s pins."""
    card = shipped.copy(tmp_path / "card.img")
    card.set(ON_VIRT)
    return card


@pytest.fixture
def power_on():
    """Starts an emulator, having pulled the plug on the one before."""
    running = []

    def pull_the_plug():
        while running:
            running.pop().pull_the_plug()

    def power_on(kind, *arguments, **options):
        pull_the_plug()
        running.append(kind(*arguments, **options))
        return running[0]

    power_on.pull_the_plug = pull_the_plug
    yield power_on
    pull_the_plug()


@pytest.fixture(scope="session")
def upgraded(tmp_path_factory):
    """Stock Debian, on which the real installer has upgraded a running release."""
    disk = Card(STOCK / "root.img").copy(tmp_path_factory.mktemp("stock") / "stock.img")
    box = Virt(disk.path, *stock_files("/dev/vda", "systemd.setenv=GPIOZERO_PIN_FACTORY=mock"))
    try:
        box.wait_until_ready()
        box.sh("systemctl unset-environment GPIOZERO_PIN_FACTORY")
        said = box.sh("PIP_NO_INDEX=1 PIP_FIND_LINKS=/root/wheels /root/checkout/device/install.sh")
        assert "Oddsbox is installed" in said
        box.sh("systemctl poweroff --no-block")
        box.wait_until_off()
    finally:
        box.pull_the_plug()
    return disk
