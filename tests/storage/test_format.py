"""The journal's format: its wear, and databases that are not what they seem."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from oddsbox.errors import BadInput
from tests.storage.test_faults import WOUND


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "state" / "journal.db"


def query(journal, sql):
    with closing(sqlite3.connect(journal)) as db:
        return db.execute(sql).fetchall()


def test_a_roll_changes_no_row_of_any_sheets_description(start, journal):
    box = start(
        "".join(f'[[character]]\nname = "P{n}"\ndescription = "{"x" * 2000}"\n' for n in range(99))
    )
    box.run("tap roll")
    before = dict(query(journal, "SELECT key, value FROM state"))
    box.run(WOUND)
    after = dict(query(journal, "SELECT key, value FROM state"))
    changed = {key: len(value) for key, value in after.items() if value != before[key]}
    assert (sorted(changed), sum(changed.values()) < 1000) == (
        ["night", "play:1:friday", "seq", "table:friday", "time"],
        True,
    )


@pytest.mark.parametrize("version", [0, 1, 2, 7])
@pytest.mark.parametrize("table", ["recipes (name)", "events (id, title)"])
def test_another_programs_database_is_refused_untouched(start, oddsbox, journal, version, table):
    journal.parent.mkdir()
    query(journal, f"CREATE TABLE {table}")
    query(journal, f"PRAGMA user_version = {version}")
    before = journal.read_bytes()
    with pytest.raises(BadInput, match="another program's database"):
        start()
    assert oddsbox("log", "--state", journal.parent).exit_code == 2
    assert [path.read_bytes() for path in journal.parent.iterdir()] == [before]


def test_a_journal_that_was_dumped_and_reloaded_plays_on(start, journal):
    start().run(WOUND)
    start.stop()
    with closing(sqlite3.connect(journal)) as db:
        dump = "\n".join(db.iterdump())
    journal.unlink()
    with closing(sqlite3.connect(journal)) as db:
        db.executescript(dump)
    start().run("tap roll; expect #2")
    box = start()
    box.run("hold ap; choose Undo roll #2; hold ap; choose Undo roll #1")
    assert not list(journal.parent.glob("damaged-*"))


def test_an_empty_journal_is_not_taken_for_a_new_one(start, oddsbox, journal):
    journal.parent.mkdir()
    journal.touch()
    assert "it is empty" in oddsbox("log", "--state", journal.parent).output
    start().run("expect Journal damaged; tap roll; tap roll; expect #1")


@pytest.mark.parametrize("back", ["moved back", "made again"])
def test_a_folder_that_vanishes_is_reported_and_nothing_is_lost(start, journal, tmp_path, back):
    box = start()
    box.run(WOUND)
    if back == "moved back":
        journal.parent.rename(tmp_path / "away")
    else:
        shutil.rmtree(journal.parent)
    box.run(f"{WOUND}; expect #2 not saved; expect NOT SAVING: folder gone; wait 3000")
    assert not journal.parent.exists()
    (tmp_path / "away").rename(journal.parent) if back == "moved back" else journal.parent.mkdir()
    box.run("wait 600; tap roll")
    assert "NOT SAVING" not in box.text
    before = box.runner.box.ledger.campaigns
    assert start().runner.box.ledger.campaigns == before


@pytest.mark.parametrize("name", ["journal.db", "journal.db-wal"])
def test_a_file_that_is_deleted_in_play_is_written_again(start, journal, name):
    box = start()
    box.run(WOUND)
    journal.with_name(name).unlink()
    box.run("tap roll; expect #2")
    assert query(journal, "SELECT count(*) FROM events") == [(4,)]
