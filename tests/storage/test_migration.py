"""Journals and downloads that the releases wrote."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oddsbox.storage import schema
from tests.storage.test_card_backups import Box
from tests.storage.test_faults import PAGE
from tests.storage.test_format import query

HERE = Path(__file__).parent / "released"
SAID_BY_0_1_0 = json.loads((HERE / "format-1-evening.json").read_text())
FILE, DOWNLOAD = ((HERE / f"format-2-{name}.toml").read_text() for name in ("friday", "download"))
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


def load(journal, name):
    """Gives its records."""
    journal.parent.mkdir()
    with closing(sqlite3.connect(journal)) as db:
        db.executescript((HERE / name).read_text())
        db.execute("PRAGMA journal_mode = WAL")
        return [json.loads(text) for (text,) in db.execute("SELECT record FROM events")]


def move_files(journal, folder):
    move = "UPDATE state SET value = CAST(replace(value, '/tables', ?) AS BLOB)"
    with closing(sqlite3.connect(journal)) as db, db:
        db.execute(move + " WHERE key LIKE 'files:%'", (str(folder),))


@pytest.fixture
def format_1(journal):
    """Three nights of 0.1.0: a kiosk, a rename, an undo, a waiting blow, a fix with no `roll`."""
    return load(journal, "format-1-evening.sql")


@pytest.fixture
def format_2(journal, tmp_path):
    """A night of 63a04ad: a file that was edited, two uploads, edits on the box and an undo."""
    records = load(journal, "format-2-evening.sql")
    move_files(journal, tmp_path)
    return records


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
    assert ("damaged" not in box.text, query(journal, "PRAGMA user_version")) == (True, [(3,)])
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
    box.run("expect Who is Dara?; choose They are all new")
    assert (box.table.id, box.sheet("Dara")["concept"]) == ("friday", "Spy")


@pytest.mark.parametrize("released", ["format_1", "format_2"])
@pytest.mark.slow
def test_a_kill_at_any_step_of_the_migration_loses_nothing(journal, released, request):
    request.getfixturevalue(released)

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
        assert (ledger(), query(journal, "PRAGMA user_version")) == (whole, [(3,)])
        if not killed:
            break
    assert 30 < statements < 999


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


def test_line_breaks_that_format_1_dropped_come_back_as_no_edit(start, journal):
    load(journal, "format-1-lines.sql")
    text = '[[character]]\nname = "Ayla"\ndescription = """\nTall.\nA scar."""'
    box = start(text)
    box.run("hold ap; choose Redo roll #1")
    assert [event["type"] for event in box.events] == ["reveal", "night", "redo"]
    assert box.sheet("Ayla")["description"] == "Tall.\nA scar."
    assert start(text.replace("Tall", "Short")).sheet("Ayla")["description"] == "Short.\nA scar."


def test_an_unrelated_file_does_not_take_a_format_1_table_for_its_name(start, format_1):
    start('[[character]]\nname = "Rex"').run("expect Which table is this?")


def test_format_2_is_read_as_it_is_and_migrates_whole(start, oddsbox, journal, format_2):
    def check():
        state = ("--state", journal.parent)
        log = oddsbox("log", "--format", "jsonl", *state).stdout.splitlines()
        assert list(map(json.loads, log))[: len(format_2)] == format_2
        for table, sheets in json.loads((HERE / "format-2-evening.json").read_text()).items():
            assert json.loads(oddsbox("party", "--json", "--table", table, *state).stdout) == sheets
        assert "No fault" in oddsbox("verify", *state).stdout

    before = journal.read_bytes()
    check()
    assert journal.read_bytes() == before
    box = start(FILE + "# only a remark")
    box.run("wait 1")
    assert [event["type"] for event in box.events] == ["reveal", "night"]
    assert (query(journal, "PRAGMA user_version"), box.runner.box.waiting) == ([(3,)], ())
    check()
    box.run("hold ap; choose Redo roll #3")
    assert box.sheet("Ayla")["injuries"] == 2
    while box.runner.box.context.campaign.done:
        box.run("hold ap; choose Undo")
    assert [(s.name, s.injuries) for s in box.table.characters] == [
        ("Ayla", 0),
        ("Bran", 0),
        ("Cleo", 0),
    ]


@pytest.mark.parametrize("name", ["format-1-evening.sql", "format-2-evening.sql"])
def test_a_new_card_takes_a_releases_backup(journal, tmp_path, name):
    records, box = load(journal, name), Box(tmp_path / "card")
    shutil.copy(journal, box.file)
    assert box.play()[0].startswith("Restored")
    restored = query(box.state / "journal.db", "SELECT record FROM events ORDER BY seq")
    assert [json.loads(text) for (text,) in restored[: len(records)]] == records


def test_a_file_of_format_2s_is_edited_as_ever(start, format_2):
    edited = FILE.replace("shrewd", 'calm"\nflaw = "vain').replace("Goblin", "Orc")
    box = start(edited.replace("strong", "huge") + '[[character]]\nname = "Cleo"')
    box.run("choose Goblin, renamed; expect Body of Ayla?; choose Box: wiry")
    assert box.events[-1]["text"] == (
        "The file changed: Wren (mind), Cleo comes back, Orc 1 (name), Orc 2 (name)"
    )
    assert (box.sheet("Cleo")["injuries"], box.sheet("Orc 2")["injuries"]) == (2, 2)


@pytest.mark.parametrize("way", ["uploaded again", "saved over the file"])
def test_an_edited_download_of_format_2s_changes_only_what_was_edited(start, format_2, way):
    edited = DOWNLOAD.replace("Barbarian", "Queen").replace('"Ayla"', '"Isla"')
    box = start(FILE)
    before = box.sheet("Ayla")
    if way == "uploaded again":
        box.upload(edited)
    else:
        box = start(edited)
        box.run("wait 1")
    assert box.events[-1]["text"].endswith(": Isla (name)")
    assert box.sheet("Isla") == before | {"name": "Isla"}
