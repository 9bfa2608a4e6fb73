"""A file is the cast and the journal is the play, however files and uploads come and go."""

import json
import shutil

import pytest

AYLA = '[[character]]\nname = "Ayla"\nconcept = "Barbarian"\nbody = "strong"\naction_points = 2\n'
BRAN = '[[character]]\nname = "Bran"\nconcept = "Smuggler"\nmind = "shrewd"\nboxes = 1\n'
FOES = '[[creature]]\nname = "Ogre"\nboxes = 9\n[[creature]]\nname = "Spy"\noffstage = true\n'
TABLE = AYLA + BRAN + FOES
PLAY = "hold penalty; choose Defend; tap ap 2; dice 3 3 3; tap roll"
PARTY = "hold ap; choose Party"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "friday.toml").write_text(TABLE)
    return tmp_path / "tables"


@pytest.fixture
def box(start, folder):
    return start(settings="")


def played(box, name="Ayla"):
    return box.sheet(name)["injuries"], box.sheet(name)["action_points"]


def names(box):
    return [sheet.name for sheet in box.table.party]


def campaigns(box):
    return list(box.runner.box.ledger.campaigns)


def kill_bran(box):
    box.run(f"{PARTY}; choose Bran; {'choose Hurt; choose 1;' * 2} hold ap")


def test_a_download_with_a_new_name_and_trait_is_the_same_character(box):
    download = box.download()
    box.run(PLAY)
    box.upload(download.replace("Ayla", "Zenobia").replace("Barbarian", "Queen"))
    assert (played(box, "Zenobia"), len(box.table.sheets)) == ((2, 0), 4)


def test_an_older_download_leaves_what_play_has_done_since(box):
    download = box.download()
    box.run(f"{PLAY}; hold penalty; choose Add foe; choose Ogre 2; choose Add foe; choose Spy")
    box.run(f"hold ap; {PARTY}; choose Bran; choose Edit; choose Mind; choose calm; hold ap")
    before = box.table.sheets
    assert box.upload(download).text == "Nothing changed"
    assert box.upload(download.replace("strong", "wiry")).text == "Uploaded: Ayla (body)"
    assert {**box.table.sheets, 1: before[1]} == before


def test_two_peoples_downloads_do_not_take_each_others_edits_back(box):
    first, second = box.download("a"), box.download("b")
    box.upload(first.replace("strong", "wiry"))
    box.upload(second.replace("shrewd", "calm"))
    assert (box.sheet("Ayla")["body"], box.sheet("Bran")["mind"]) == ("wiry", "calm")


def test_an_uploads_action_points_are_applied_once_and_again_after_an_undo(box):
    edited = box.download().replace("action_points = 2", "action_points = 5")
    box.upload(edited)
    box.run("hold ap; choose Undo upload; expect AP 2")
    box.upload(edited)
    box.run(f"expect AP 5; {PLAY}")
    box.upload(edited.replace("strong", "wiry"))
    assert played(box) == (2, 3)


def test_a_sheet_that_is_copied_in_an_export_makes_a_new_character(box):
    box.run(PLAY)
    head, ayla, rest = box.download().split("[[character]]")
    box.upload("[[character]]".join([head, ayla.replace("Ayla", "Cleo"), ayla, rest]))
    assert played(box) == (2, 0)
    assert len({box.table.uid(sheet) for sheet in box.table.every_sheet}) == 5


def test_names_can_be_swapped_by_id(box):
    box.run(PLAY)
    box.upload(box.download().replace("Ayla", "X").replace("Bran", "Ayla").replace('"X"', '"Bran"'))
    assert (names(box)[:2], played(box, "Bran")) == (["Bran", "Ayla"], (2, 0))


@pytest.mark.parametrize("exported", [False, True])
def test_a_file_that_is_cut_short_anywhere_and_then_whole_changes_nothing(box, folder, exported):
    file = folder / "friday.toml"
    file.write_text(TABLE.replace("points = 2", "points = 12"))
    box.run("wait 1")
    text = box.download() if exported else file.read_text()
    file.write_text(text)
    box.run(f"{PLAY}; hold penalty; choose Add foe; choose Spy; hold ap")
    box.run(f"{PARTY}; choose Ayla; choose Edit; choose Body; choose wiry; hold ap")
    box.run(f"{PARTY}; choose Ogre; choose Hurt; choose 9; choose Hurt; choose 1; tap ap")
    box.run("choose Clear the fallen; hold ap")
    before = box.table.sheets
    heading = text.index("export =") if exported else 0
    for length in (*range(heading), *range(max(0, text.index("[[") - 3), len(text))):
        for version in (text[:length], text):
            file.write_text(version)
            box.run("wait 1")
        box.run("hold ap; hold ap" if len(box.runner.box.ui.stack) == 1 else "hold ap")
        if box.sheet("Spy")["offstage"]:  # only because that line went, and came back
            assert "offstage = true" not in text[:length]
            box.run("hold penalty; choose Add foe; choose Spy; hold ap")
        assert box.table.sheets == before, text[:length]
        assert names(box) == ["Ayla", "Bran", "Spy"], text[:length]


def test_an_older_export_saved_over_the_file_gives_no_points_back(box, folder):
    older = box.download()
    box.run("tap ap; tap roll")
    for text in (older, box.download(), older):
        (folder / "friday.toml").write_text(text)
        box.run("tap ap; tap roll")
    assert played(box) == (0, 0)


def test_a_file_with_a_wholly_new_name_is_asked_about(box, start, folder):
    box.run(PLAY)
    (folder / "friday.toml").rename(folder / "quest.toml")
    start(settings="").run("expect Which table is this?; choose friday")
    box = start(settings="")
    assert (campaigns(box), played(box), box.runner.box.waiting) == (["friday"], (2, 0), ())


def test_an_unrelated_file_of_the_same_name_waits_for_an_answer(start, tmp_path, oddsbox):
    for place, text in (("a", TABLE), ("b", '[[character]]\nname = "Cleo"\n' + FOES)):
        (tmp_path / place).mkdir()
        (tmp_path / place / "party.toml").write_text(text)
    a, b = (tmp_path / place / "party.toml" for place in "ab")
    start(a).run(PLAY)
    for _ in range(2):
        box = start(b)
        box.run("expect Which table is this?; tap roll; expect Ayla")
        assert (campaigns(box), played(box)) == (["party"], (2, 0))
    assert oddsbox("party", "--table", b, "--state", tmp_path / "state").exit_code == 2
    box.run("hold ap; choose Answer; choose A new table; expect Cleo")
    assert (played(start(a)), names(start(b))[0]) == ((2, 0), "Cleo")
    assert "Cleo" in oddsbox("party", "--table", b, "--state", tmp_path / "state").output


def test_an_upload_renamed_on_the_page_and_then_loaded_as_a_file_has_no_twin(start):
    box = start()
    box.upload(TABLE)
    box.run(f"{PLAY}; {PARTY}; choose Ayla; choose Rename; choose Wren")
    box = start(TABLE)
    assert (names(box), played(box, "Wren")) == (["Wren", "Bran", "Ogre", "Spy"], (2, 0))


def test_a_question_changes_nothing_until_it_is_answered_and_waits_for_the_kiosk(
    box, start, folder
):
    box.run(PLAY)
    before = box.table
    (folder / "friday.toml").write_text(TABLE.replace("Ayla", "Isla").replace("strong", "wiry"))
    box = start(settings='[kiosk]\nenabled = true\ncode = "ap ap ap ap"')
    box.run("expect Press any button")
    assert box.runner.box.ledger.table("friday") == before
    box.run("down bonus; down penalty; wait 5000; up bonus; up penalty; tap ap 4; choose Leave")
    box.run("expect Who is Isla?; choose Ayla, renamed")
    assert played(box, "Isla") == (2, 0)


def test_points_in_a_file_that_the_box_cannot_compare_are_asked_about(start):
    box = start()
    box.run("hold ap; choose Tables; choose New table; choose Beat; choose 1 player")
    text = f'[[character]]\nname = "{names(box)[0]}"\naction_points = 4'
    assert box.upload(text, "box-1.toml").status == "asking"
    box.run("expect Which table is this?; choose Table 1; choose File: 4; expect AP 4")


def test_an_export_has_the_retired_and_the_cleared_and_moves_to_another_box(box, start, tmp_path):
    box.run(f"{PLAY}; hold penalty; choose Add foe; choose Ogre 2; hold ap")
    box.run(f"{PARTY}; choose Bran; choose Retire")
    box.run("choose Ogre 2; choose Hurt; choose 9; choose Hurt; choose 1; tap ap; choose Clear")
    download, before = box.download(), box.table
    start.stop()
    shutil.rmtree(tmp_path / "state")
    table = start(download).table
    assert [(table.uid(s), s.name, s.retired, s.injuries) for s in table.every_sheet] == [
        (before.uid(s), s.name, s.retired, s.injuries) for s in before.every_sheet
    ]
    assert (table.campaign, len(table.party)) == (before.campaign, 3)


def test_luck_and_the_log_follow_a_sheet_through_renames(box, folder, oddsbox, tmp_path):
    def rolls(name):
        log = oddsbox("log", "--state", tmp_path / "state", "--name", name, "--format", "jsonl")
        records = (json.loads(line) for line in log.stdout.splitlines())
        return [record["roll"] for record in records if record["type"] == "roll"]

    box.run(f"tap roll; {PARTY}; choose Ayla; choose Rename; choose Wren; hold ap; tap roll")
    (folder / "friday.toml").write_text(TABLE.replace("Ayla", "Isla"))
    box.run("choose Wren, renamed; choose File: Isla; tap roll")
    assert rolls("Isla") == rolls("wren") == rolls("Ayla") == [1, 2, 3]
    box.run(f"{PARTY}; choose Bran; choose Rename; choose Wren; choose Roll; tap roll")
    assert (rolls("Isla"), rolls("Wren")) == ([1, 2, 3], [4])
    box.run("hold ap; choose Luck; expect Isla; expect vs 1.5; expect vs 0.5")
    report = oddsbox("stats", "--state", tmp_path / "state").output.splitlines()
    assert [(row.split()[0], row.split()[-3]) for row in report[1:3]] == [
        ("Isla", "3"),
        ("Wren", "1"),
    ]


def test_party_never_gives_another_table_than_the_one_named(oddsbox, folder):
    for wanted in (folder / "friday.toml", "friday.toml"):
        result = oddsbox("party", "--toml", "--table", wanted)
        assert (result.exit_code, "[[character]]" in result.output) == (2, False)


def test_party_does_not_take_a_file_in_another_folder_for_the_one_played(box, oddsbox, tmp_path):
    (tmp_path / "friday.toml").touch()
    for place, status in (("tables", 0), ("nowhere", 2), ("", 2)):
        wanted = tmp_path / place / "friday.toml"
        assert (
            oddsbox("party", "--table", wanted, "--state", tmp_path / "state").exit_code == status
        )


def test_an_export_from_the_last_box_edits_the_right_sheet_on_the_next(
    box, start, folder, tmp_path
):
    box.run("hold ap; choose Party; choose New character; choose Random; hold ap")
    first, second = box.download("a"), box.download("b")
    start.stop()
    shutil.rmtree(tmp_path / "state")
    box = start(first)
    assert box.upload(second.replace('"Ogre"', '"Troll"')).text == "Uploaded: Troll (name)"
    assert box.sheet("Troll")["boxes"] == 9


def test_a_download_from_after_a_backup_fits_the_restored_table(box, start, oddsbox, tmp_path):
    state, backup = tmp_path / "state", tmp_path / "backup.db"
    oddsbox("backup", backup, "--state", state)
    box.run("hold penalty; choose Add foe; choose Ogre 2")
    download = box.download()
    start.stop()
    assert oddsbox("restore", backup, "--state", state).exit_code == 0
    box = start(settings="")
    box.run("hold penalty; choose Add foe; choose New foe; choose Rat; choose 1")
    assert box.upload(download).text == "Uploaded: Ogre 2 joins"
    assert box.sheet("Rat")["boxes"] == 1


def test_the_same_edit_to_a_second_like_download_is_applied_too(box):
    for _ in range(2):
        box.upload(box.download().replace("action_points = 2", "action_points = 3"))
        assert played(box) == (0, 3)
        box.run("tap ap; tap roll")


def test_a_new_file_under_a_tables_old_name_is_asked_about(box, start, folder):
    (folder / "friday.toml").rename(folder / "quest.toml")
    start(settings="").run("choose friday")
    (folder / "friday.toml").write_text('[[character]]\nname = "Rex"')
    start(settings="").run("expect Which table is this?; choose A new table")
    box = start(settings="")
    assert (names(box)[0], len(campaigns(box)), box.runner.box.waiting) == ("Ayla", 2, ())


@pytest.mark.parametrize("kind", ["character", "creature"])
def test_a_newcomer_does_not_inherit_a_fallen_foe_of_the_same_name(box, folder, kind):
    box.run("hold penalty; choose Add foe; choose New foe; choose Rat; choose 1; hold ap")
    box.run(f"{PARTY}; choose Rat; {'choose Hurt; choose 1;' * 2} hold ap")
    (folder / "friday.toml").write_text(f'{TABLE}[[{kind}]]\nname = "Rat"')
    box.run("wait 1")
    assert (box.sheet("Rat")["dead"], box.sheet("Rat 2")["dead"]) == (True, False)


def test_a_typed_file_knows_a_sheet_that_was_made_and_renamed_on_the_box(box, folder):
    box.run("hold penalty; choose Add foe; choose New foe; choose Rat; choose 3; hold ap")
    box.run(f"{PARTY}; choose Rat; choose Hurt; choose 2; choose Rename; choose Wolf; hold ap")
    (folder / "friday.toml").write_text(f'{TABLE}[[creature]]\nname = "Rat"\nboxes = 3')
    box.run("wait 1")
    assert (names(box)[2:], box.sheet("Wolf")["injuries"]) == (["Ogre", "Spy", "Wolf"], 2)
