"""Journal format 2: its migration, its wear, and databases that are not what they seem."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oddsbox.errors import BadInput
from oddsbox.storage import schema
from tests.storage.test_faults import PAGE, WOUND

HERE = Path(__file__).parent
SAID_BY_0_1_0 = json.loads((HERE / "format-1-evening.json").read_text())
FRIDAY = """
[[character]]
name = "Ayla"
concept = "Barbarian"
action_points = 2
[[character]]
name = "Bran"
[[creature]]
name = "Ogre"
boxes = 4
"""


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "state" / "journal.db"


@pytest.fixture
def format_1(journal):
    """Three nights of 0.1.0: a kiosk, a rename, an undo, a waiting blow, a fix with no `roll`."""
    journal.parent.mkdir()
    with closing(sqlite3.connect(journal)) as db:
        db.executescript((HERE / "format-1-evening.sql").read_text())
        db.execute("PRAGMA journal_mode = WAL")
        return [json.loads(text) for (text,) in db.execute("SELECT record FROM events")]


def query(journal, sql):
    with closing(sqlite3.connect(journal)) as db:
        return db.execute(sql).fetchall()


def check_readers(oddsbox, journal, records):
    def read(*words):
        result = oddsbox(*words, "--state", journal.parent)
        assert result.exit_code == 0, result.output
        return result.stdout

    log = list(map(json.loads, read("log", "--format", "jsonl").splitlines()))
    assert log[: len(records)] == records
    assert json.loads(read("tally", "--format", "json")) == SAID_BY_0_1_0["tally"]
    for table, sheets in SAID_BY_0_1_0["parties"].items():
        for was, now in zip(
            sheets, json.loads(read("party", "--json", "--table", table)), strict=True
        ):
            assert was.items() <= now.items()
    assert "Fixed the last roll: Enforcer takes 2" in read("log")
    assert "No fault" in read("verify")


def test_format_1_is_read_as_it_is_and_migrates_whole(start, oddsbox, journal, format_1):
    before = journal.read_bytes()
    check_readers(oddsbox, journal, format_1)
    assert journal.read_bytes() == before

    box = start(seed=None)
    assert ("damaged" not in box.text, query(journal, "PRAGMA user_version")) == (True, [(2,)])
    assert (box.events[0]["type"], box.events[0]["night"]) == ("reveal", 3)
    check_readers(oddsbox, journal, format_1)
    box.run("hold ap; choose History; expect Moss; tap ap; choose Undo fix #1")
    assert (box.sheet("Moss")["sp"], box.sheet("Enforcer")["sp"]) == (7, 4)
    box.run(
        "hold ap; choose Fix roll; choose Iñez; choose Shoot Enforcer; tap roll; expect 2 wounds"
    )
    box.run("hold ap; choose Tables; choose brawl; dice 9 9 1; choose Parry; expect 4 wounds")
    box.run("hold ap; choose Undo roll #1; expect Strike Thug; expect Round 1")

    box = start(FRIDAY.replace("Barbarian", "Queen"))
    assert box.events[-1]["text"] == "The file changed: Ayla (concept)"
    assert (box.sheet("Ayla")["action_points"], box.sheet("Wren")["injuries"]) == (1, 2)
    box.run("hold ap; choose Luck; expect Wren; expect vs 1.5")
    assert oddsbox("verify", journal).exit_code == 0


def test_redo_and_an_unchanged_file_survive_the_migration(start, format_1):
    box = start(FRIDAY)
    box.run("hold ap; choose Redo roll #4")
    assert box.sheet("Ogre")["injuries"] == 3


def test_a_file_whose_cast_changed_before_the_upgrade_is_still_that_tables(start, format_1):
    box = start(FRIDAY.replace("Ayla", "Dara").replace("Barbarian", "Spy").replace("Bran", "Eli"))
    box.run("expect Who is Eli?; choose Someone new")
    assert (box.table.id, box.sheet("Dara")["concept"]) == ("friday", "Spy")


def test_a_kill_at_any_step_of_the_migration_loses_nothing(journal, format_1, tmp_path):
    def ledger():
        with schema.reading(journal) as db:
            return schema.read_ledger(db, with_steps=True)

    whole, pristine = ledger(), journal.read_bytes()
    for statements in range(1000):
        shutil.rmtree(journal.parent)
        journal.parent.mkdir()
        journal.write_bytes(pristine)
        if not (child := os.fork()):
            die_after(statements, journal)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        assert ledger() == whole
        schema.open_to_write(journal).close()
        assert (ledger(), query(journal, "PRAGMA user_version")) == (whole, [(2,)])
        if not killed:
            break
    assert 40 < statements < 999


def die_after(statements, journal):
    """In a child process: migrate, and be killed as SQLite begins one statement too many."""
    connect, left = sqlite3.connect, iter(range(statements))

    def trace(_):
        if next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    def tracing(*given, **named):
        (db := connect(*given, **named)).set_trace_callback(trace)
        return db

    try:
        sqlite3.connect = tracing
        schema.open_to_write(journal).close()
    finally:
        os._exit(0)


def test_a_damaged_journal_in_format_1_is_salvaged(start, journal, format_1):
    data = bytearray(journal.read_bytes())
    at = data.index(b'"seq":5,') // PAGE * PAGE
    journal.write_bytes(data[:at] + bytes(PAGE) + data[at + PAGE :])
    box = start(FRIDAY)
    box.run("expect Journal damaged")
    assert (box.sheet("Ayla")["action_points"], box.sheet("Wren")["injuries"]) == (1, 2)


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
        ["night", "play:1:friday", "seq", "table:friday"],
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
