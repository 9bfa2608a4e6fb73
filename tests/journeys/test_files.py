"""Editing a table's file between evenings, and during one."""

import pytest

from oddsbox.errors import BadInput
from oddsbox.values import replace

AYLA = '[[character]]\nname = "Ayla"\nbody = "strong"\nmind = "slow"\naction_points = 2\n'
BRAN = '[[character]]\nname = "Bran"\n'
OGRE = '[[creature]]\nname = "Ogre"\nboxes = 4\n'
TABLE = AYLA + BRAN + OGRE
EDIT = "hold ap; choose Party; choose Ayla; choose Edit"


@pytest.fixture
def box(start):
    """Everyone is hurt, and Ayla has spent a point."""
    box = start(TABLE)
    box.run("hold penalty; choose Attack; tap ap; dice 4 4; tap roll")
    box.run("hold penalty; choose Defend; dice 3; tap roll; hold bonus; choose Bran")
    box.run("choose Defend; dice 5; tap roll")
    return box


def wounds(box):
    return {sheet.name: sheet.injuries for sheet in box.table.party}


def test_a_restart_resumes_the_same_table_and_the_same_file_changes_nothing(box, start):
    def played(table):
        return replace(table, permanent=replace(table.permanent, files=()))

    before = box.table
    assert start(TABLE).table == before
    for box in (start(TABLE + "# a comment"), start()):
        assert (played(box.table), box.table.roller.name) == (played(before), "Bran")


def test_an_edit_to_one_line_changes_one_thing(box, start):
    box.run(f"{EDIT}; choose Body; choose wiry")
    before = box.sheet("Ayla")
    box = start(TABLE.replace("slow", "quick"))
    assert box.sheet("Ayla") == before | {"mind": "quick"}
    assert box.events[-1]["text"] == "The file changed: Ayla (mind)"


def test_a_load_is_one_undoable_step_that_a_restart_does_not_repeat(box, start):
    before, edited = (
        replace(box.table, permanent=None),
        TABLE.replace("slow", "quick") + BRAN.replace("Bran", "Cleo"),
    )
    start(edited).run("hold ap; choose Undo file edit")
    assert replace(start(edited).table, permanent=None) == before


def test_a_sheet_that_leaves_the_file_comes_back_with_its_wounds(box, start):
    assert wounds(start(AYLA + OGRE)) == {"Ayla": 2, "Ogre": 2}
    assert wounds(start(TABLE)) == {"Ayla": 2, "Bran": 1, "Ogre": 2}


def test_no_edit_resets_wounds_or_points(box, start):
    assert start(TABLE.replace("action_points = 2", "injuries = 0")).sheet("Ayla")["injuries"] == 2
    assert start(TABLE.replace("action_points = 2", "")).sheet("Ayla")["action_points"] == 1
    assert start(TABLE.replace("boxes = 4", "boxes = 1")).sheet("Ogre")["injuries"] == 1
    assert start(TABLE).sheet("Ogre")["injuries"] == 2


def test_a_sheet_made_on_the_box_and_then_put_in_the_file_is_one_sheet(box, start):
    box.run("hold penalty; choose Add foe; choose Ogre 2; tap roll; dice 2; tap roll")
    box = start(BRAN + AYLA + OGRE + OGRE.replace("Ogre", "Ogre 2"))
    assert list(wounds(box).items()) == [("Bran", 1), ("Ayla", 2), ("Ogre", 2), ("Ogre 2", 1)]


def test_a_change_of_game_is_refused_and_stores_nothing(box, start, tmp_path):
    start.stop()
    before = (tmp_path / "state" / "journal.db").read_bytes()
    with pytest.raises(BadInput, match=r"friday\.toml: this table was begun as Beat the Odds"):
        start('game = "reverse-roll"\n' + BRAN)
    assert (tmp_path / "state" / "journal.db").read_bytes() == before


def test_a_file_saved_during_play_is_merged_and_a_bad_one_is_named(box, tmp_path):
    (tmp_path / "friday.toml").write_text(TABLE.replace("slow", "quicker"))
    box.run("expect The file changed")
    (tmp_path / "friday.toml").write_text(TABLE.replace("body", "bodie"))
    box.run("expect friday.toml; expect did you mean body; tap roll; tap roll; expect #4")
    assert box.sheet("Ayla")["mind"] == "quicker"


def test_every_file_in_the_folder_is_a_table_with_its_own_state(start, tmp_path):
    (tmp_path / "tables").mkdir()
    for name, text in {
        "a.toml": AYLA,
        "b.toml.txt": BRAN,
        "._a.toml": "\0",
        "a.toml~": "?",
    }.items():
        (tmp_path / "tables" / name).write_text(text)
    box = start(settings="")
    box.run(
        "expect Ayla; tap ap; tap roll; hold ap; choose Tables; choose b; expect Bran; tap roll"
    )
    assert box.last_roll["roll"] == 1
    start(settings="").run("expect Bran; hold ap; choose Tables; choose a; expect AP 1")


def test_unattended_a_bad_file_or_setting_never_stops_play(start, tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "a.toml").write_text(AYLA)
    start(settings="[play]\nbrightness = 100", unattended=True)
    (tmp_path / "tables" / "a.toml").write_text(AYLA.replace('"Ayla"', "“Ayla”"))
    box = start(settings="[play]\nbrightnes = 10", unattended=True)
    box.run("expect a.toml; expect curly quotes; tap roll; expect settings.toml; expect brightnes")
    box.run("tap roll; expect Ayla; tap roll; expect #1")
    assert box.rig.chip.contrast == 255


def test_a_letter_that_the_font_lacks_is_spelt_in_latin_and_is_stored_unharmed(start):
    dragon, bird = (start(f'[[character]]\nname = "A{letter}"').image for letter in "龍鳥")
    assert bird != dragon == start('[[character]]\nname = "ALong"').image
    box = start('[[character]]\nname = "A龍🎲"')
    box.run("tap roll")
    assert start().table.roller.name == box.last_roll["who"] == "A龍🎲"


@pytest.mark.parametrize(
    ("old", "new"),
    [("Goblin", "Hobgoblin"), ("Rat", "Bat"), ("Guard A", "Guard B"), ("Orc", "Orcs")],
)
def test_next_weeks_foe_does_not_inherit_last_weeks_death(start, old, new):
    start(BRAN + f'[[creature]]\nname = "{old}"').run(
        "hold penalty; tap roll; dice 6; tap roll;" * 2
    )
    assert [
        (foe.name, foe.injuries) for foe in start(BRAN + f'[[creature]]\nname = "{new}"').table.foes
    ] == [(new, 0)]


def test_a_foe_cleared_on_the_box_does_not_capture_its_namesake_in_the_file(start):
    box = start(BRAN)
    box.run("hold penalty; choose Add foe; choose New; choose Ogre; choose 1; tap ap")
    box.run("hold penalty; tap roll; dice 6; tap roll;" * 2 + "hold ap; choose Party; choose Clear")
    assert [foe.name for foe in start(BRAN + OGRE).table.foes] == ["Ogre"]


def test_a_file_that_catches_up_with_a_renaming_on_the_box_keeps_the_wounds(box, start):
    box.run("hold ap; choose Party; choose Bran; choose Rename; choose Wren")
    assert wounds(start(TABLE.replace("Bran", "Wren")))["Wren"] == 1


def test_a_mistake_in_the_kiosks_code_is_not_shown_to_visitors(start):
    start(settings="[kiosk]\nenabled = true", unattended=True)
    box = start(settings='[kiosk]\nenabled = true\ncode = [\n"roll", "ap", ap]', unattended=True)
    box.run("expect settings.toml; expect has a mistake")
    assert "roll" not in box.text


def test_a_folder_that_the_settings_name_must_exist(start):
    with pytest.raises(BadInput, match='adventures is "nope", but there is no such folder'):
        start(settings='[kiosk]\nadventures = "nope"')


def test_a_new_name_with_a_new_id_is_someone_new(start):
    table = '[[character]]\nname = "Ayla"\n[[creature]]\nbody = "huge"\nname = "{}"\nid = "{}"'
    start(table.format("Ogre", "a")).run("hold penalty; choose Attack; dice 2; tap roll")
    assert start(table.format("Troll", "b")).sheet("Troll")["injuries"] == 0


@pytest.mark.parametrize("fate", ["deleted", "broken"])
def test_a_question_goes_with_the_file_that_raised_it(start, tmp_path, fate):
    (file := tmp_path / "tables" / "saturday.toml").parent.mkdir()
    file.write_text(TABLE)
    box = start(settings="")
    box.run("hold penalty; choose Defend; dice 3; tap roll")
    file.write_text(TABLE.replace("Ayla", "Mordecai"))
    box.run("choose Decide later")
    file.unlink() if fate == "deleted" else file.write_text("[[character")
    box.run("tap ap")
    assert not box.runner.box.waiting
    file.write_text(TABLE.replace("Ayla", "Mordecai"))
    box.run("expect Mordecai")
