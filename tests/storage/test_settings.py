import re

import pytest

from oddsbox.boards import Button
from oddsbox.drivers import wifi
from oddsbox.errors import BadInput
from oddsbox.storage import settings, table_files, toml_files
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


def wifi_line(line):
    return settings.parse(f'[wifi]\nname = "Home"\n{line}\n'.encode()).wifi


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        *((rf'"hunter\{letter}wo12"', "single quotes") for letter in "tnrbfeq"),
        (r'"hunter2007\t"', "single quotes"),
        (r'"hunter2007\"', "single quotes"),
        ('"hunter"2007"', "single quotes"),
        ('"hunter2007"#1"', "single quotes"),
        ('"hunter"20"07" # ours', "single quotes"),
        ("'hunter's 2007'", "double quotes"),
        ("'hunter2007'#1'", "double quotes"),
        ('"hunter\'s "2007""', "'''"),
        ("2007hunter", "goes in quotes"),
        (f'"hunter{"0" * 58}"', "64 hex digits"),
    ],
)
def test_a_mistyped_password_gets_its_remedy_and_is_not_repeated(typed, remedy):
    with pytest.raises(BadInput, match=remedy) as refusal:
        wifi_line(f"password = {typed}")
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"'pass\two12'", r"pass\two12"),
        (r'"pass\\two12"', r"pass\two12"),
        ("'pass\"word\"#1'", 'pass"word"#1'),
        ("'''it's \"ours\"'''", 'it\'s "ours"'),
        ('"password1"#the "new" one', "password1"),
    ],
)
def test_each_remedy_gives_the_password_that_was_meant(typed, meant):
    assert wifi_line(f"password = {typed}").password == meant


@pytest.mark.parametrize(
    "text", [r'tables = "my\tables"', '[wifi]\nname = "a\\nb"', '[serial]\nport = "dev\\ttyS0"']
)
def test_a_backslash_is_not_lost_in_other_settings(text):
    with pytest.raises(BadInput, match="single quotes"):
        settings.parse(text.encode())


def test_a_key_of_64_hex_digits_is_used_as_it_is():
    home = wifi_line(f'password = "{"aB3" * 21}0"')
    assert f"psk={'ab3' * 21}0\n" in wifi.joining(home.name, home.password, "")


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDSBOX_CONFIG", str(tmp_path / "settings.toml"))
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("name", ["settings.toml.txt", "settings.txt"])
@pytest.mark.parametrize("beside", [None, EXAMPLE, 'Board = "Waveshare HAT"'], ids=bool)
def test_settings_saved_as_text_are_read(usual, name, beside):
    usual.with_name(name).write_text('board = "waveshare-hat"')
    if beside:
        usual.write_text(beside)
    assert load_settings(None).board == "waveshare-hat"


def test_the_box_does_not_choose_between_two_edited_files(usual):
    usual.write_text('board = "adafruit-bonnet"')
    usual.with_name("settings.toml.txt").write_text('board = "waveshare-hat"')
    with pytest.raises(BadInput, match=r"settings\.toml and settings\.toml\.txt differ; delete"):
        load_settings(None)
    assert load_settings(usual).board == "adafruit-bonnet"


@pytest.mark.parametrize("name", ["settings.toml", "settings.toml.rtf", "settings.rtf"])
@pytest.mark.parametrize("start", [rb"{\rtf1\ansi\ansicpg1252", b"PK\x03\x04\x14\x00\xff"])
def test_rich_text_is_to_be_saved_as_plain_text(usual, name, start):
    usual.with_name(name).write_bytes(start + b'\nboard = "waveshare-hat"\\\n}')
    with pytest.raises(BadInput, match=f"{name}: .*save it as plain text"):
        load_settings(None)


def test_a_table_saved_as_rich_text_is_not_passed_over(tmp_path):
    (tmp_path / "friday.toml.rtf").write_text(r"{\rtf1\ansi")
    (path,) = toml_files.files_in(tmp_path)
    with pytest.raises(BadInput, match="plain text"):
        table_files.load(path)
