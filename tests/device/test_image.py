"""The parts of the card that need no emulator. `make boot-test` has the rest."""

import re
import subprocess

import pytest
import zxingcpp
from click.testing import CliRunner

from oddsbox.boards import PanelWiring
from oddsbox.cli.card import card as card_command
from oddsbox.drivers import card as card_module
from oddsbox.drivers import wifi
from oddsbox.drivers.card import Card
from oddsbox.drivers.oled import upside_down
from oddsbox.errors import BadInput
from oddsbox.frames import BLANK
from oddsbox.sim.chips import VirtualPanel
from oddsbox.storage import settings
from oddsbox.ui.web_link import Hotspot, WebLink
from oddsbox.values import replace
from tests.device.early import IMAGE, as_on_an_ssd1306, early_message, pictures
from tests.drivers.machines import put
from tests.player import zoomed
from tests.support import ROOT, needs


def test_the_scripts_pass_shellcheck():
    files = [*IMAGE.rglob("*"), *(ROOT / "tests" / "boot").glob("*.sh")]
    scripts = [
        f for f in files if f.is_file() and re.match(rb"#!.*sh\n|# shellcheck", f.read_bytes())
    ]
    assert len(scripts) > 5
    subprocess.run([needs("shellcheck"), *scripts], check=True)


def sent(frame, chip):
    panel = VirtualPanel(PanelWiring(chip=chip))
    for control, *rest in pictures["writes"](frame):
        panel.data(rest) if control else panel.command(*rest)
    return panel.frame()


@pytest.mark.parametrize("chip", ["ssd1306", "ssd1309", "sh1106"])
def test_the_first_picture_suits_every_chip_and_leaves_no_noise(chip):
    frame = sent(pictures["dice"](), chip)
    assert frame != BLANK
    assert not any(frame[:128] + frame[::128])
    assert upside_down(frame).strip(b"\0") == frame.strip(b"\0")


@pytest.mark.parametrize("name", pictures["MESSAGES"])
def test_no_chip_loses_any_of_an_early_message(name):
    for frame in (early_message(name), upside_down(early_message(name))):
        assert sent(frame, "sh1106") == frame
        assert sent(frame, "ssd1306") == as_on_an_ssd1306(frame)
    assert not any(byte & 0x80 for byte in early_message(name)[-128:]), "it runs off the bottom"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("", "i2c 1 60,61 24 - 0"),
        ('board = "waveshare-hat"', "spi 0 0 24 25 180"),
        ('[panel]\nchip = "ssd1309"\naddress = 0x3D', "i2c 1 61 24 25 0"),
    ],
)
def test_the_panel_is_noted_for_the_initramfs(tmp_path, monkeypatch, text, note):
    (tmp_path / "settings.toml").write_text(text)
    monkeypatch.setenv("ODDSBOX_CONFIG", str(tmp_path / "settings.toml"))
    (card := Card(tmp_path)).panel_note.parent.mkdir(parents=True)
    assert CliRunner().invoke(card_command, ["apply-settings"], obj=card).exit_code == 0
    assert card.panel_note.read_text() == f"{note}\n"


def test_a_wifi_key_is_the_one_that_the_standard_gives():
    """The test vector of IEEE 802.11i."""
    key = "f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e"
    assert f"psk={key}\n" in wifi.joining("IEEE", "password", "gb")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[wifi]\nname = "a"\npassword = "hunter2"', "password must be 8 to 63"),
        ('[wifi]\nname = "a"\npassword = 20072007', "in quotes"),
        ('[wifi]\npassword = "hunter2007"', "no name"),
        (f'[wifi]\nname = "{"é" * 17}"', "longer than"),
        ('[wifi]\ncountry = "GB\\nx"', "two letters"),
        ('[ssh]\nkey = "-----BEGIN OPENSSH PRIVATE KEY----- hunter2"', "public key"),
    ],
)
def test_a_wrong_login_is_refused_without_repeating_it(text, complaint):
    with pytest.raises(BadInput, match=complaint) as refusal:
        settings.parse(text.encode())
    assert "hunter2" not in str(refusal.value)
    assert "2007" not in str(refusal.value)


def test_the_wifi_password_is_taken_exactly_and_not_stored_with_the_games(tmp_path):
    read = settings.parse(b'[wifi]\nname = "a"\npassword = " two  spaces "')
    assert read.wifi.password == " two  spaces "
    settings.LastGood(tmp_path).save(read)
    assert all(b"spaces" not in file.read_bytes() for file in tmp_path.iterdir())


def test_each_box_makes_its_own_hotspot_password_and_keeps_it(tmp_path):
    def start_hotspot(name):
        card = Card(tmp_path / name)
        for folder in (card.secrets, card.hotspot_run):
            folder.mkdir(parents=True, exist_ok=True)
        assert CliRunner().invoke(card_command, ["prepare-hotspot"], obj=card).exit_code == 0
        return card.hotspot()

    assert start_hotspot("one") == start_hotspot("one") != start_hotspot("other")


def test_the_hotspot_picture_can_be_scanned_and_leads_to_the_page(start, tmp_path):
    box, on = start(card=Card(tmp_path)), []
    page = WebLink(lambda: "http://10.42.0.1:8080", lambda: next(iter(on), None))
    box.runner.box = replace(box.runner.box, setup=replace(box.runner.box.setup, page=page))
    box.run("hold ap; choose Web page; choose Start hotspot; expect Starting")
    on.append(Hotspot("Oddsbox-482", "k7mhd3xuva"))
    box.run("wait 1; expect k7mhd3xuva; expect Oddsbox-482")
    box.looks_like("hotspot")
    assert zxingcpp.read_barcode(zoomed(box.image).convert("L")).text == on[0].invitation
    box.run("tap roll; expect Keep it private; tap ap; choose Stop hotspot")


def test_a_phone_that_joins_is_told_to_stay_connected_and_the_next_can_still_scan(start, tmp_path):
    box = start(card=(card := Card(tmp_path)))
    put(tmp_path, card.hotspot_login, '{"name": "Oddsbox-482", "password": "k7mhd3xuva"}')
    page = WebLink(lambda: "http://10.42.0.1:8080", card.hotspot)
    box.runner.box = replace(box.runner.box, setup=replace(box.runner.box.setup, page=page))
    box.run("hold ap; choose Web page; choose Join hotspot; expect Scan to join")
    card.hotspot_joined.touch()
    box.run("wait 500; expect stay connected")
    box.looks_like("hotspot-joined")
    assert zxingcpp.read_barcode(zoomed(box.image).convert("L")).text == card.hotspot().invitation
    card.hotspot_joined.unlink()
    box.run("wait 500; expect k7mhd3xuva; tap roll; expect stay connected; expect Keep it private")


def test_the_box_stays_on_and_says_so_if_its_last_backup_fails(monkeypatch):
    asked = []
    monkeypatch.setattr(card_module, "systemctl", lambda *words, seconds: "Job failed")
    monkeypatch.setattr(card_module, "power_off", lambda: asked.append("off"))
    assert "backup failed" in Card().do("shut down")
    assert not asked


def test_trouble_with_the_card_is_the_first_thing_on_the_panel(start, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/oddsbox-notice").write_text("Card repaired\nCheck your games.\n")
    start(card=Card(tmp_path)).run("expect Card repaired; expect Check your games")


def test_a_button_on_a_pin_that_the_kernel_holds_is_a_mistake_in_the_settings(start):
    start(settings="[pins]\nroll = 5", unattended=True)
    box = start(settings="[pins]\nroll = 18", unattended=True, held_pins={18: "spi1 CS0"})
    box.run("expect GPIO18; tap ap; tap roll; expect #1")
