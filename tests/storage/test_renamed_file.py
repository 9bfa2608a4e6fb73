"""A table that 0.2.0 saved after its friday.toml had been renamed to quest.toml, and edited."""

import pytest

from tests.storage.test_migration import load, move_files

AYLA = '[[character]]\nname = "Ayla"\n'


@pytest.fixture
def friday(tmp_path):
    """Where its file used to be."""
    journal, folder = tmp_path / "state" / "journal.db", tmp_path / "tables"
    load(journal, "format-2-renamed.sql")
    move_files(journal, folder)
    folder.mkdir()
    (folder / "quest.toml").write_text(AYLA + 'edge = "tracking"\n')
    return folder / "friday.toml"


def test_another_campaign_under_the_old_name_is_asked_about_once(start, friday):
    start(settings="").run("expect Ayla")
    friday.write_text('[[character]]\nname = "Rex"\n')
    start(settings="").run("expect Which table is this?; choose A new table")
    box = start(settings="")
    tables = box.runner.box.ledger.own_tables()
    assert [[sheet.name for sheet in table.party] for table in tables] == [["Ayla"], ["Rex"]]
    assert box.runner.box.waiting == ()


def test_the_old_file_takes_no_edit_back(start, friday):
    friday.write_text(AYLA)
    box = start(settings="")
    assert (box.runner.box.waiting, box.sheet("Ayla")["edge"]) == ((), "tracking")
    friday.write_text(AYLA + 'flaw = "rash"\n')
    box.run("wait 1; expect Which table is this?; choose friday")
    assert box.sheet("Ayla").items() >= {"edge": "tracking", "flaw": "rash"}.items()
    assert start(settings="").runner.box.waiting == ()
