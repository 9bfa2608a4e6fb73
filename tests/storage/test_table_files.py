import unicodedata

import pytest

from oddsbox.core import party
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.tablefile.contents import table_id
from oddsbox.tablefile.merge import new_table
from oddsbox.values import replace

CLEAN = """\
name = "Friday"
game = "beat-the-odds"

[house]
boxes = 6
missed_attack_hurts = true

[[character]]
name = "Zoë"
action_points = 0
props = [{ name = "mail shirt", role = "protective" }]

[[character]]
name = "Bran"
penalties = [0, 1]

[[creature]]
name = "Ogre"
offstage = true
"""


def parse(text):
    return table_files.parse(text if isinstance(text, bytes) else text.encode(), "friday")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("name", "Name").replace("game", "GAME").replace("[house]", "[House]"),
        CLEAN.replace("[[character]]", "[[Character]]", 1),
        CLEAN.replace("= 6", '= " 6"').replace("true", '"Yes"'),
        CLEAN.replace("= 6", "= 6.0"),
        CLEAN.replace("beat-the-odds", "Beat the Odds"),
        CLEAN.replace("action_points", "action-points"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace('"Bran"', '" Bran  "').replace(" = ", "\xa0=  ").replace("\n", " \n "),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_table(text):
    assert parse(text) == parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("penalties", "penaltys"),
            r'#2 \("Bran"\): unknown key "penaltys"; did you mean penalties',
        ),
        (CLEAN.replace('"Bran"', "“Bran”"), "line 14 .*curly quotes"),
        (CLEAN.replace('"Bran"', "Bran"), "line 14 .*goes in quotes"),
        (CLEAN.replace('"Bran"', '"Bran'), "line 14 .*not closed"),
        (CLEAN.replace('"Ogre"', '"ZOË "'), '"ZOË" is repeated'),
        (CLEAN.replace('name = "Bran"', ""), "#2: name is missing"),
        (CLEAN.replace("Bran", "B" * 61), "61 characters; shorten it to 60"),
        (
            CLEAN.replace("= 6", "= 31"),
            "house: boxes is 31; it must be a whole number from 1 to 30",
        ),
        (CLEAN.replace("= 6", "= true"), "boxes is true"),
        (CLEAN.replace("boxes = 6", "boxes = 6\nBoxes = 5"), "given twice"),
        (CLEAN.replace("beat-the-odds", "chess"), 'game is "chess"; it must be one of'),
        (CLEAN.replace("offstage", "action_points"), "unknown key"),
        (CLEAN + '[[creature]]\nname = "x"\n' * 98, "101 sheets; the limit is 100"),
        (CLEAN + "#" * 1_000_000, "1 MB"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("", "is empty"),
        ("name = 0x" + "f" * 4000, "a huge number"),
        ("name" + ".a" * 500 + " = 1", "name is a section"),
        ("boxes = 4", r"move it under \[house\]"),
        (CLEAN + 'game = "reverse-roll"', "move it to the top"),
        ('[[character]]\nname = "Vera"\naim = 7', 'put game = "reverse-roll" at the top'),
        (CLEAN.replace("action_points", "action points"), "join the words"),
        (CLEAN.replace("Bran", r"C:\Users"), "backslash"),
    ],
    ids=lambda value: value[:30] if len(value) < 80 else "",
)
def test_a_mistake_gets_a_message_that_names_it(text, message):
    with pytest.raises(BadInput, match=message):
        parse(text)


@pytest.mark.parametrize(
    "file",
    [
        parse(CLEAN.replace("Bran", r"B\u001b\u009b\"龍")),
        *(table_files.samples()[f"sample/{game.id}"]() for game in GAMES.values()),
    ],
)
def test_a_written_table_loads_back_to_the_same_sheets(file):
    table = new_table(GAMES, file)
    table = table.put(replace(table.every_sheet[1], dead=True))
    written = table_files.write(table)
    again = new_table(GAMES, parse(written))
    assert [party.report(GAMES[again.game], again, s) for s in again.party] == [
        party.report(GAMES[table.game], table, s) for s in table.party
    ]
    assert again.house == table.house
    assert written.replace("\n", "").isprintable()


def test_a_table_is_known_by_its_files_name():
    names = ("friday.toml", "friday.TOML", "friday.toml.txt", "friday", "v1.2.toml")
    assert list(map(table_id, names)) == [*["friday"] * 4, "v1.2"]


def test_every_mistake_is_named_at_once():
    text = """
        nmae = "Friday"
        [house]
        boxes = 99
        [[character]]
        name = Ayla
        edge = “archery”
        [[character]]
        name = "Bran"
        boxes = 1
        penalties = [1, 2]
        gear = ["chain"]
        drive = "Be left alone"
        notes = "Only at night."
        [[creature]]
        name = "bran"
        props = [{ role = "sharp" }]
    """
    with pytest.raises(BadInput) as error:
        parse(text)
    wanted = (
        "line 6",
        "line 7",
        "nmae",
        "99",
        "gear",
        "drive",
        "props #1",
        "repeated",
        "penalties",
    )
    for words, mistake in zip(wanted, error.value.lines, strict=True):
        assert words in mistake


def test_headings_in_any_case_keep_their_order_and_text_is_left_alone():
    sheets = (
        f'[[{kind}]]\nname = "{n}"\n' for n, kind in enumerate(["character", "Character"] * 2)
    )
    file = parse("".join(sheets) + 'description = """\n[Wanted In Rome]\nTall."""')
    assert [entry.name for entry in file.entries] == ["0", "1", "2", "3"]
    assert file.entries[-1].values["description"] == "[Wanted In Rome]\nTall."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[character]]\nname\u3000=\u3000"花子"', "line 2 .*a full-width space"),
        ('[[character]]\nname ＝ "花子"', "line 2 .*a full-width ＝; retype it as ="),
        ('export = "abc"', "export has been changed"),
        ('[[Character]]\nname = "A"\n[[character.props]]\nname = "B"', "not spelt as its sheet"),
        ("a" + ".a" * 50_000 + " = 1", "too deeply nested"),
        ("[a" + ".a" * 50_000 + "]", "too deeply nested"),
        ('name = "a' + "\u0301\u0323" * 50_000 + '"', "over 30 accents"),
    ],
    ids=range(7),
)
def test_an_odd_file_is_refused_in_words(text, message):
    with pytest.raises(BadInput, match=message):
        parse(text)
