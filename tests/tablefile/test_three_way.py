"""Nothing that someone entered vanishes unseen, and no value appears that nobody wrote."""

import pytest

from tests.tablefile.tables import AYLA, BRAN, PARTY, question

EDIT = f"{PARTY}; choose Ayla; choose Edit"


@pytest.mark.parametrize(("answer", "kept"), [("Box:", "rapier"), ("File:", "rope")])
def test_a_list_that_both_have_changed_is_a_clash(begin, start, save, answer, kept):
    box = begin(AYLA + 'props = ["axe"]')
    box.run(f"{EDIT}; choose Props; choose Add; choose rapier; hold ap")
    save(AYLA + 'props = ["axe", "rope"]')
    assert question(box) == ["Props of Ayla?", "Box: axe, rapier (deadly)", "File: axe, rope"]
    box.looks_like("question-clash")
    box.run(f"choose Read both; expect rapier (deadly); expect axe, rope; tap ap; choose {answer}")
    box = start(settings="")
    assert ([p["name"] for p in box.sheet("Ayla")["props"]], question(box)) == (["axe", kept], None)


def test_points_that_play_has_moved_are_a_clash_and_one_answer_can_settle_all(begin, save):
    box = begin(AYLA + BRAN)
    box.run("tap ap; tap roll; hold bonus; choose Bran; tap ap; tap roll")
    save(f"{AYLA}action_points = 3\n{BRAN}action_points = 4")
    assert question(box) == ["Action points of Ayla?", "Box: 0", "File: 3", "The file's, for all 2"]
    box.choose("The file's")
    assert [sheet.action_points for sheet in box.table.party] == [3, 4]


def test_a_last_line_with_no_newline_is_an_edit_like_any_other(begin, save):
    box = begin(AYLA + "action_points = 10")
    save(AYLA + "action_points = 1")
    box.run("expect AP 1")
    assert box.sheet("Ayla")["action_points"] == 1


def test_a_clash_in_the_notes_is_not_shown_to_the_players_unasked(begin, save):
    box = begin(AYLA + 'notes = "A spy"')
    box.upload(box.download().replace("A spy", "A queen"))
    save(AYLA + 'notes = "A traitor"')
    assert question(box) == ["Notes of Ayla?", "The box's", "The file's"]


@pytest.mark.parametrize("edited", ["before it goes", "while it is gone", "never"])
def test_a_line_that_goes_and_comes_back_unchanged_is_no_edit(begin, save, edited):
    box = begin(AYLA + 'body = "strong"')
    for moment, text in (("before it goes", AYLA), ("while it is gone", AYLA + 'body = "strong"')):
        if moment == edited:
            box.run(f"{EDIT}; choose Body; choose wiry; hold ap")
        save(text)
        assert question(box) is None
    assert box.sheet("Ayla")["body"] == ("strong" if edited == "never" else "wiry")


def test_a_deleted_line_resets_its_field_once(begin, save):
    box = begin(AYLA + 'body = "strong"')
    save(AYLA)
    box.run("wait 1")
    assert "body" not in box.sheet("Ayla")
    box.run("hold ap; choose Undo file edit")
    save(AYLA + BRAN)
    assert (question(box), box.sheet("Ayla")["body"]) == (None, "strong")


def test_an_export_that_is_read_half_saved_over_a_typed_file_takes_nothing_away(begin, save):
    box = begin(AYLA + BRAN + "[house]\nboxes = 9")
    before, whole = box.table, box.download()
    for text in (whole[: whole.index("export")], whole):
        save(text)
        box.run("wait 1")
    assert (box.table.sheets, box.table.house) == (before.sheets, before.house)


def test_going_back_from_an_export_to_the_typed_file_takes_nothing_away(begin, save):
    box = begin(AYLA + "action_points = 3")
    box.run(f"tap ap; tap roll; {EDIT}; choose Body; choose wiry; hold ap")
    box.run(f"{PARTY}; choose New character; choose Random; hold ap")
    before = box.table.sheets
    for text in (box.download(), AYLA + "action_points = 3"):
        save(text)
        assert (question(box), box.table.sheets) == (None, before)


def test_two_exports_of_an_unchanged_table_do_not_take_each_others_edits_back(
    begin, oddsbox, tmp_path
):
    box = begin(AYLA + BRAN)
    one, other = (oddsbox("party", "--toml", "--state", tmp_path / "state").stdout for _ in "ab")
    box.upload(one.replace("Ayla", "Isla"))
    box.upload(other.replace("Bran", "Brin"))
    assert [sheet.name for sheet in box.table.party] == ["Isla", "Brin"]


def test_an_old_download_is_not_applied_twice_unasked(begin, start):
    box = begin(AYLA + BRAN)
    old = box.download("old").replace("Barbarian", "Queen")
    box.upload(old)
    for concept in [*(f"Number {n}" for n in range(12)), "Barbarian"]:
        was = box.sheet("Ayla")["concept"]
        box.upload(box.download(concept).replace(was, concept))
    box = start(settings="")
    assert box.upload(old).text == "Nothing changed"
    assert box.upload(old.replace("Bran", "Brin")).status == "asking"
    assert question(box) == ["Apply this old file again?", "Yes, old edits too"]
    assert box.sheet("Ayla")["concept"] == "Barbarian"
    box.choose("Yes")
    assert box.sheet("Ayla")["concept"] == "Queen"
    assert box.upload(old.replace("Bran", "Bron")).text == "Uploaded: Bron (name)"


def test_no_file_in_the_folder_is_forgotten(begin, start, save):
    box = begin(AYLA + BRAN)
    copies = [box.download(str(n)) for n in range(14)]
    for n, text in enumerate(copies):
        save(text, f"week {n}.toml")
    start(settings="")
    save(copies[0].replace("Bran", "Brin"), "week 0.toml")
    box = start(settings="")
    assert (question(box), box.table.party[1].name) == (None, "Brin")
