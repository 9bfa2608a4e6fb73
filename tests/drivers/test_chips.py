"""The virtual chips, held against luma's own drivers, which are known to work on real ones."""

import pytest
from luma.core.error import DeviceNotFoundError
from luma.oled import device

from oddsbox.boards import PanelWiring
from oddsbox.frames import BLANK, WIDTH, to_image
from oddsbox.sim import chips
from oddsbox.sim.chips import VirtualPanel
from tests.drivers.pictures import every_wiring, noise

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata")
PICTURE = noise(1)


def stock(glass, chip="ssd1306", rotate=0):
    oled = getattr(device, chip)(serial_interface=glass.connect(), rotate=rotate // 90)
    oled.display(to_image(PICTURE))
    return oled


@every_wiring
def test_it_shows_what_stock_luma_sends(wiring):
    glass = VirtualPanel(wiring)
    oled = stock(glass, wiring.chip, wiring.rotate)
    oled.contrast(9)
    assert (glass.frame(), glass.contrast, glass.on) == (PICTURE, 9, True)
    oled.hide()
    assert glass.frame() == BLANK


def test_a_stock_picture_takes_1034_bytes_and_93_ms_at_100_khz(monkeypatch):
    slept = []
    monkeypatch.setattr(chips.time, "sleep", slept.append)
    glass = VirtualPanel(PanelWiring(), hz=100_000)
    oled = stock(glass)
    glass.bytes_sent = 0
    slept.clear()
    oled.display(to_image(PICTURE))
    assert glass.bytes_sent == 1034
    assert sum(slept) == pytest.approx(0.09306)


@pytest.mark.parametrize(("chip", "driver"), [("sh1106", "ssd1306"), ("ssd1306", "sh1106")])
def test_the_wrong_driver_gives_the_wrong_picture_and_no_error(chip, driver):
    glass = VirtualPanel(PanelWiring(chip=chip))
    stock(glass, driver)
    assert glass.frame() not in (PICTURE, BLANK)


def test_a_reset_chip_is_dark_and_in_page_mode():
    glass = VirtualPanel(PanelWiring())
    oled = stock(glass)
    glass.reset()
    oled.show()
    assert glass.frame() == BLANK
    oled.command(0x8D, 0x14, 0xA1, 0xC8)
    oled.display(to_image(PICTURE))
    assert glass.frame()[:WIDTH] == PICTURE[-WIDTH:]  # every page fell on the first


@pytest.mark.parametrize(
    ("code", "expected"),
    [(0xA7, bytes(255 - byte for byte in PICTURE)), (0xA5, b"\xff" * 1024)],
    ids=["inverted", "all lit"],
)
def test_display_modes(code, expected):
    glass = VirtualPanel(PanelWiring())
    stock(glass).command(code)
    assert glass.frame() == expected


def test_unplugged_it_raises_as_luma_does():
    glass = VirtualPanel(PanelWiring())
    glass.plugged = False
    with pytest.raises(DeviceNotFoundError):
        glass.connect().command(0xAF)
    with pytest.raises(OSError, match="Input/output"):
        glass.connect().data([0])
