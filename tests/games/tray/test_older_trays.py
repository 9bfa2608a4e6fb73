"""A tray that 0.2.0 saved, whose rolls are now refused or mean something else."""

import pytest

from tests.storage.test_migration import load


@pytest.fixture
def state(tmp_path):
    load(tmp_path / "state" / "journal.db", "format-2-tray.sql")
    return tmp_path / "state"


def test_its_records_keep_the_meaning_that_they_were_thrown_with(oddsbox, state):
    log = oddsbox("log", "--state", state).output
    for line in ("3d6<=12: 5 3 1 = 3", "1d66+1: 59 = 60", "2d20>=15: 2 13 = 0", "85 = fail"):
        assert line in log
    assert (
        "No fault found in 24 events.\nProven: 17 rolls"
        in oddsbox("verify", "--state", state).output
    )


def test_its_recap_finds_no_fault(oddsbox, state):
    assert "17 rolls, counting any undone" in oddsbox("recap", "--state", state).output


def test_it_opens_and_plays_by_todays_meanings(start, oddsbox, state):
    box = start(seed=None)
    box.run("expect Cthulhu; dice 85; tap roll")
    assert box.last_roll["success"] is None
    box.run("tap ap; expect every face; tap bonus; tap roll; expect need mending")
    box.run("tap penalty; expect target; tap ap")
    box.run("hold bonus; choose Chart; dice 3 5; tap roll; expect 35")
    box.run("hold ap; choose Undo; hold ap; choose Undo; hold ap; choose Undo roll #18")
    assert oddsbox("verify", "--state", state).exit_code == 0


def test_a_roll_whose_arrival_was_undone_can_be_redone(start, state):
    start(seed=None).run("hold ap; choose Redo file edit; hold bonus; choose Late; expect 1d8")


def test_its_rolls_are_no_characters_but_a_file_can_make_one_of_them(start, state):
    box = start(seed=None)
    assert {sheet["kind"] for sheet in box.party.values()} == {"roll"}
    assert {filed.kind for filed in box.table.permanent.files[0].sheets} == {"roll"}
    download = box.download().replace("[[roll]]", "[[character]]", 1)
    head, _, rest = download.partition('dice = "1d100"')
    box.upload(head + rest[rest.index('[[roll]]\nname = "Check"') :].replace("k1!", "!!k1"))
    assert (box.sheet("Cthulhu")["kind"], box.table.characters[0].bands) == ("character", ())


def test_the_service_names_the_mistake_in_its_file_and_plays_on(start, state, tmp_path):
    (folder := tmp_path / "tables").mkdir()
    (folder / "old-rolls.toml").write_text('game = "tray"\nroll = {name = "IQ", dice = "3d6<=12"}')
    box = start(settings="", unattended=True, seed=None)
    box.run("expect IQ; hold ap; expect Cthulhu; tap roll")
    assert box.last_roll["table"] == "old-rolls"
