"""The initramfs's panel script, with files in place of the buses and the pins."""

import subprocess

import pytest

from oddsbox.boards import PanelWiring
from oddsbox.sim.chips import VirtualPanel
from tests.device.early import IMAGE, early_message, pictures
from tests.drivers.machines import put
from tests.support import needs

# Each stand-in says what the panel would be sent.
STAND_INS = """
mount() { [ "$5" = /dev/card4 ]; }
umount() { :; }
usleep() { :; }
i2ctransfer() { [ "$2 ${3#*@}" = "1 61" ] && shift 3 && echo "$@" >>sent; }
xxd() { printf '%s ' "$(cat sys/class/gpio/gpio536/direction)" >>sent; cat >>sent; echo >>sent; }
"""


def shown(folder, note, wiring):
    for rotate, turn in ((0, bytes), (180, pictures["upside_down"])):
        pictures["save"](
            turn(early_message("unfinished")), put(folder, f"pictures/unfinished-{rotate}")
        )
    put(folder, "games/panel", f"{note}\n")
    put(folder, "dev/spidev0.0")
    put(folder, "sys/class/gpio/gpiochip512/label", "pinctrl-bcm2835\n")
    put(folder, "sys/class/gpio/gpiochip512/base", "512\n")
    for pin in (536, 537):
        put(folder, f"sys/class/gpio/gpio{pin}/direction")
    script = (IMAGE / "initramfs/panel.sh").read_text()
    for place in ("/games", "/pictures", "/sys/", "/dev/spidev"):
        script = script.replace(place, f".{place}")
    subprocess.run(
        [needs("dash"), "-c", f"{STAND_INS}{script}show unfinished"], cwd=folder, check=True
    )

    panel = VirtualPanel(wiring)
    for kind, *rest in map(str.split, (folder / "sent").read_text().splitlines()):
        data = bytes.fromhex(rest[0]) if wiring.bus == "spi" else bytes(map(int, rest))
        panel.data(data) if kind in ("high", "64") else panel.command(*data)
    return panel.frame()


@pytest.mark.parametrize(
    ("note", "wiring"),
    [
        ("i2c 1 60,61 24 - 0", PanelWiring(chip="sh1106")),
        ("spi 0 0 24 25 180", PanelWiring(chip="sh1106", bus="spi", rotate=180)),
    ],
)
def test_a_message_reaches_the_panel_that_the_box_last_played_on(tmp_path, note, wiring):
    assert shown(tmp_path, note, wiring) == early_message("unfinished")
