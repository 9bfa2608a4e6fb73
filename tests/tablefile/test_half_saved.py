"""A file that is read before its end has arrived shows nobody, and loses nothing."""

import pytest

from tests.tablefile.tables import AYLA, BRAN, LICH, hurt, question, wounds

WHOLE = ["Is this the whole file?", "Yes: show its last sheet"]
OGRE = '[[creature]]\nname = "Ogre"\nboxes = 5\n'
RETIRED = OGRE + "retired = true\n"


def on_stage(box):
    box.run("wait 1")
    return [sheet.name for sheet in box.table.party if not sheet.offstage]


def cuts(text):
    """At the end of each line, since most other places are a mistake in the file."""
    return [text[: place + 1] for place, letter in enumerate(text) if letter == "\n"]


@pytest.mark.parametrize("version", ["the same", "typed over", "an export"])
def test_no_cut_shows_a_hidden_foe(begin, save, version):
    box = begin(text := AYLA + RETIRED + LICH)
    text = {"typed over": text.replace("Lich", "Wraith"), "an export": box.download()}.get(
        version, text
    )
    for cut in cuts(text):
        save(cut)
        assert on_stage(box) in ([], ["Ayla"]), cut
        save(AYLA + RETIRED + LICH if version == "typed over" else text)
        assert (on_stage(box), question(box)) == (["Ayla"], None)


def test_a_line_that_hid_the_last_sheet_is_deleted_after_a_question_that_names_nobody(begin, save):
    box = begin(AYLA + LICH)
    save(AYLA + LICH.replace("offstage = true\n", ""))
    assert question(box) == WHOLE
    box.choose("Yes")
    save(AYLA + BRAN + LICH.replace("offstage = true\n", ""))
    assert (on_stage(box), question(box)) == (["Ayla", "Bran", "Lich"], None)


@pytest.mark.parametrize(
    ("foes", "shown"),
    [
        (LICH.replace("true", "false"), ["Lich"]),
        (LICH.replace("offstage = true\n", "") + OGRE, ["Lich", "Ogre"]),
        (LICH + OGRE, ["Ogre"]),
    ],
)
def test_an_edit_that_cannot_be_a_cut_is_not_asked_about(begin, save, foes, shown):
    box = begin(AYLA + LICH)
    save(AYLA + foes)
    assert on_stage(box) == ["Ayla", *shown]


def test_an_upload_is_always_whole(begin):
    box = begin(AYLA + LICH)
    box.upload(box.download().replace("offstage = true\n", ""))
    assert on_stage(box) == ["Ayla", "Lich"]


def test_a_new_sheets_wounds_arrive_with_the_rest_of_it(begin, save):
    box = begin(AYLA)
    goblins = '[[creature]]\nname = "Goblin"\ncount = 2\nboxes = 20\ninjuries = 12\n'
    for cut in [*cuts(goblins)[1:-1], goblins[:-2], goblins + OGRE, goblins + OGRE + "dead = true"]:
        save(AYLA + cut)
        box.run("wait 1")
    assert wounds(box) == {"Ayla": 0, "Goblin 1": 12, "Goblin 2": 12, "Ogre": "dead"}


def test_once_a_sheet_is_played_its_wounds_are_the_boxs(begin, save):
    box = begin(AYLA + BRAN)
    box.run("tap roll")
    hurt(box, "Bran")
    save(f"{AYLA}injuries = 3\n{BRAN}injuries = 3")
    assert (wounds(box), question(box)) == ({"Ayla": 0, "Bran": 1}, None)
