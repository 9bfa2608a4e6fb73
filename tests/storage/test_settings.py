import re

import pytest

from oddsbox.boards import Button
from oddsbox.errors import BadInput
from oddsbox.storage import settings, table_files
from oddsbox.storage.settings import Settings, load_settings
from tests.support import ROOT

EXAMPLE = (ROOT / "device" / "settings.toml").read_text()


def test_the_example_changes_nothing_until_it_is_edited_and_each_of_its_lines_is_valid():
    assert settings.parse(EXAMPLE.encode()) == Settings()
    edited = settings.parse(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE).encode())
    assert edited.wiring.pins == Settings().wiring.pins
    assert (edited.kiosk.enabled, edited.play["hold_ms"]) == (True, 500)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "device" / "tables").iterdir()), ids=lambda p: p.name
)
def test_the_example_tables_load(path):
    assert table_files.load(path).entries


def test_a_board_is_chosen_by_name_and_any_pin_can_be_overridden():
    text = 'Board = "Waveshare HAT"\n[pins]\nroll = [26, "12"]\nap = 4\n[panel]\nrotate = 0'
    board = settings.parse(text.encode()).wiring
    assert (board.pins[Button.ROLL], board.pins[Button.AP], board.pins[Button.BONUS]) == (
        (26, 12),
        (4,),
        (6,),
    )
    assert (board.panel.chip, board.panel.rotate) == ("sh1106", 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pins]\nroll = 17", "17"),
        ("[pins]\nroll = 3", "I2C"),
        ("[panel]\nrotate = 90", "one of 0, 180"),
        ("[play]\ntumble_ms = 900", "from 0 to 500"),
        ('[kiosk]\ncode = ["roll"]', "at least 4"),
        ('[web]\nlisten = "everywhere"', "HOST:PORT"),
        ("[seriel]", "did you mean serial"),
    ],
)
def test_a_wrong_setting_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        settings.parse(text.encode())


def test_the_page_binds_to_loopback_unless_told_otherwise():
    listens = ("80", ":80", "0.0.0.0:80", "[::1]:80")
    assert [settings.address(listen)[0] for listen in listens] == [
        "127.0.0.1",
        "127.0.0.1",
        "0.0.0.0",
        "::1",
    ]


def test_a_code_may_be_one_string():
    assert settings.parse(b'[kiosk]\ncode = "roll, AP ap bonus"').kiosk.code == (
        "roll",
        "ap",
        "ap",
        "bonus",
    )


@pytest.mark.parametrize(
    ("pasted", "remedy"),
    [('[wifi]\nname = "Home"', "move its lines under the first"), ('board = "x"', "to the top")],
)
def test_lines_pasted_at_the_end_of_the_cards_file_are_told_where_to_go(start, pasted, remedy):
    with pytest.raises(BadInput, match=remedy):
        start(settings=(ROOT / "device" / "settings.toml").read_text() + pasted)


def test_the_uk_is_gb(tmp_path):
    (tmp_path / "settings.toml").write_text('[wifi]\ncountry = "uk"')
    assert load_settings(tmp_path / "settings.toml").wifi.country == "GB"
