"""What the box does not understand is not damage."""

import json
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from oddsbox.core.dice import seal
from oddsbox.daemon.box import screens_of
from oddsbox.daemon.launch import _as_text
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.storage.archive import Archive
from oddsbox.storage.card_backups import CardBackups
from oddsbox.storage.journal import Journal
from tests.storage.test_faults import PAGE, page_of
from tests.support import ROOT

FRIDAY = 'name = "Friday"\ngame = "reverse-roll"\n[[character]]\nname = "Vex"\n'
SUNDAY = 'name = "Sunday"\n[[character]]\nname = "Ayla"\n'
TABLES = "hold ap; choose Tables"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "tables").mkdir()
    return folder


@pytest.fixture
def played(start, folder):
    """Sunday and then Friday, which is left in play. Gives Friday's campaign."""
    (folder / "sunday.toml").write_text(SUNDAY)
    start(settings="").run("tap roll 60")
    (folder / "friday.toml").write_text(FRIDAY)
    box = start(settings="")
    box.run(f"{TABLES}; choose Friday; tap roll 3; hold ap; choose Undo")
    start.stop()
    return box.runner.box.ledger.campaigns["friday"]


def sql(journal, query, *values):
    with closing(sqlite3.connect(journal)) as db, db:
        return db.execute(query, values).fetchall()


def stored(state, table="friday"):
    journal = state / "journal.db"
    return (
        dict(sql(journal, "SELECT key, value FROM state WHERE key LIKE ?", f"%:{table}")),
        sql(
            journal,
            "SELECT seq, record, patch FROM events WHERE tbl = ? AND patch NOT NULL ORDER BY seq",
            table,
        ),
    )


@contextmanager
def game_as(game_class, game="reverse-roll"):
    """Registered as something else, or with None not at all."""
    with pytest.MonkeyPatch.context() as patch:
        classes = GAMES._classes | {game: game_class}
        patch.setattr(GAMES, "_classes", {key: each for key, each in classes.items() if each})
        patch.setattr(GAMES, "_faults", {})
        patch.setattr(GAMES, "_loaded", {k: each for k, each in GAMES._loaded.items() if k != game})
        yield


@contextmanager
def stored_as(state, old, new, table="friday"):
    change = "UPDATE state SET value = CAST(replace(value, ?, ?) AS BLOB) WHERE key = ?"
    sql(state / "journal.db", change, old, new, f"table:{table}")
    yield
    sql(state / "journal.db", change, new, old, f"table:{table}")


CAUSES = {
    "unregistered": lambda state: game_as(None),
    "fails to load": lambda state: game_as("oddsbox.games.absent:Game"),
    "renamed field": lambda state: stored_as(state, '"name":', '"title":"x","name":'),
    "inner field": lambda state: stored_as(state, '"rolls":3', '"throws":3'),
}


@pytest.fixture(params=CAUSES)
def not_understood(request, state, played):
    return CAUSES[request.param](state)


def test_the_other_tables_play_and_it_comes_back_whole(start, state, played, not_understood):
    with not_understood:
        before = stored(state)
        box = start(settings="")
        box.run("expect Friday needs; tap roll; tap roll; expect #61")
        assert list(box.runner.box.ledger.campaigns) == ["sunday"]
        box.run(f"{TABLES}; choose Friday; expect Cannot be played")
        start(settings="").run("tap roll; expect #62")
        start.stop()
        assert (stored(state), list(state.glob("damaged-*"))) == (before, [])
    box = start(settings="")
    assert box.runner.box.ledger.campaigns["friday"] == played
    box.run(f"{TABLES}; choose Friday; hold ap; choose Redo; tap roll; expect #4")


def test_it_is_listed_with_what_it_needs(start, played):
    with game_as(None):
        box = start(settings="")
        friday = box.runner.box.ledger.unreadable["friday"]
        assert (friday.name, friday.game) == ("Friday", "reverse-roll")
        box.run(f"tap roll; {TABLES}; choose Friday; tap roll; expect Needs reverse-roll")


def test_it_goes_through_a_backup_and_a_restore(oddsbox, state, tmp_path, not_understood):
    with not_understood:
        assert oddsbox("backup", tmp_path / "b.db", "--state", state).exit_code == 0
        assert oddsbox("restore", tmp_path / "b.db", "--state", tmp_path / "new").exit_code == 0
        assert stored(tmp_path / "new") == stored(state)


def test_it_survives_the_salvage_of_damage_elsewhere(start, state, played, not_understood):
    with not_understood:
        before, data = stored(state), bytearray((state / "journal.db").read_bytes())
        at = page_of(data, b'"seq":30,')
        data[at : at + PAGE] = bytes(PAGE)
        (state / "journal.db").write_bytes(data)
        start(settings="")
        start.stop()
        assert (stored(state), (state / "damaged-1").exists()) == (before, True)
    assert start(settings="").runner.box.ledger.table("friday") == played.table


def test_its_own_lost_rows_are_rebuilt_from_its_patches(start, state, folder, played):
    (folder / "friday.toml").unlink()
    sql(state / "journal.db", "DELETE FROM state WHERE key = 'cast:1:friday'")
    with game_as(None):
        assert list(start(settings="").runner.box.ledger.unreadable) == ["friday"]
    assert (state / "damaged-1").exists()
    table = start(settings="").runner.box.ledger.table("friday")
    assert (table.sheets, table.next_roll) == (played.table.sheets, 4)


def test_it_waits_out_the_migration(start, state):
    state.mkdir()
    with closing(sqlite3.connect(state / "journal.db")) as db:
        db.executescript((ROOT / "tests" / "storage" / "format-1.sql").read_text())
    sample, archive = "sample/reverse-roll", Archive(state / "journal.db")
    before = archive.ledger().table(sample)
    with game_as(None):
        assert list(start().runner.box.ledger.unreadable) == [sample]
        start.stop()
    assert sql(state / "journal.db", "PRAGMA user_version") == [(3,)]
    assert archive.ledger().table(sample) == before
    start().run(f"{TABLES}; choose Reverse; hold ap; choose Undo; tap roll")
    start.stop()
    assert archive.ledger().table(sample).next_roll > before.next_roll


@pytest.mark.parametrize(
    ("name", "text"),
    [("friday.toml", SUNDAY.replace("Sunday", "Other")), ("copy.toml", FRIDAY), ("x.toml", None)],
    ids=["its id", "its name", "its export"],
)
def test_no_upload_takes_its_place_or_makes_a_twin(start, oddsbox, state, played, name, text):
    export = oddsbox("party", "--toml", "--state", state).output.replace('"Friday"', '"Other"')
    with stored_as(state, '"rolls":3', '"throws":3'):
        box = start(settings="")
        assert "Friday needs another version" in str(box.upload(text or export, name))
        assert list(box.runner.box.ledger.campaigns) == ["sunday"]
        start.stop()


def test_its_file_makes_no_twin_under_another_name(start, state, folder):
    (folder / "friday.toml").write_text(FRIDAY.removeprefix('name = "Friday"'))
    start(settings="").run("tap roll 3")
    start.stop()
    (folder / "friday.toml").rename(folder / "moved.toml")
    with stored_as(state, '"rolls":3', '"throws":3'):
        assert list(start(settings="").runner.box.ledger.campaigns) == ["sample/beat-the-odds"]
        start.stop()


def test_asking_for_it_by_its_file_is_refused_with_the_reason(start, folder, played):
    with game_as(None), pytest.raises(BadInput, match="Friday needs"):
        start(folder / "friday.toml")


def test_a_new_table_takes_the_next_number(start):
    start().run(f"{TABLES}; choose New table; choose Reverse; choose 2 players")
    start.stop()
    with game_as(None):
        box = start()
        box.run(f"tap roll; {TABLES}; choose New table; choose Beat; choose 2 players")
        assert box.table.id == "box/2"


def test_with_every_sample_unreadable_there_is_still_a_table(start, state):
    start().run(f"{TABLES}; choose Reverse; {TABLES}; choose Dice tray")
    start.stop()
    sql(
        state / "journal.db",
        """UPDATE state SET value = CAST('{"new":1,' || substr(value, 2) AS BLOB)
        WHERE key LIKE 'table:%'""",
    )
    before = stored(state, "sample/beat-the-odds")
    box = start()
    box.run("tap roll; tap roll; expect #1")
    assert (box.table.id, len(box.runner.box.ledger.unreadable)) == ("sample/beat-the-odds (2)", 3)
    assert stored(state, "sample/beat-the-odds") == before


def test_the_tray_and_the_kiosk_do_not_begin_again_over_theirs(start, state):
    start().run("hold ap; choose Dice tray; tap roll")
    start(kiosk=True)
    start.stop()
    unknown = '"game":', '"new":1,"game":'
    with stored_as(state, *unknown, "box/tray"), stored_as(state, *unknown, "box/kiosk"):
        before = stored(state, "box/tray"), stored(state, "box/kiosk")
        box = start(kiosk=True)
        box.run("expect The kiosk is off; tap roll; hold ap; choose Dice tray; expect needs")
        start.stop()
        assert (stored(state, "box/tray"), stored(state, "box/kiosk")) == before


@pytest.fixture
def renamed_in_a_record(state, played):
    """As another version of the game would have written and sealed Sunday's last roll."""
    records = [record.fields for record in Archive(state / "journal.db").events()]
    roll = next(each for each in records if each.get("roll") == 60)
    roll["counted"] = roll.pop("kept")
    roll["seal"] = seal(bytes.fromhex(next(r["key"] for r in records if "key" in r)), roll)
    change = "UPDATE events SET record = ? WHERE seq = ?"
    sql(state / "journal.db", change, json.dumps(roll), roll["seq"])
    return roll


def test_a_record_with_a_renamed_field_is_kept_and_its_table_plays(
    start, state, renamed_in_a_record
):
    before, box = stored(state, "sunday"), start(settings="")
    box.run(f"{TABLES}; choose Sunday; hold ap; choose History; wait 600; expect #59")
    assert (stored(state, "sunday"), list(state.glob("damaged-*"))) == (before, [])
    assert "#60 A roll that needs another version" in _as_text(renamed_in_a_record)


def test_the_commands_say_what_they_cannot_read(oddsbox, state, folder, played):
    def run(*words):
        result = oddsbox(*words, "--state", state)
        return result.exit_code, result.output

    export = run("log", "--format", "jsonl")
    with game_as(None):
        assert run("log", "--format", "jsonl") == export
        for table in ("friday", "Friday", folder / "friday.toml"):
            assert "#3 A roll that needs reverse-roll" in run("log", "--table", table)[1]
        assert run("log", "--format", "csv", "--name", "Vex")[1].count(",Vex,act,,[") == 3
        assert "Left out: 3 rolls" in run("stats")[1]
        assert "Ayla" in run("stats")[1]
        status, output = run("party")
        assert (status, "Friday needs reverse-roll" in output) == (2, True)
        assert run("party", "--table", "sunday")[0] == 0
        status, output = run("verify")
        assert (status, "3 rolls, as this box needs reverse-roll" in output) == (0, True)


def test_a_record_with_a_renamed_field_is_no_fault(oddsbox, state, tmp_path, renamed_in_a_record):
    for command in (["log"], ["stats"], ["verify"], ["backup", tmp_path / "b.db"]):
        assert oddsbox(*command, "--state", state).exit_code == 0


def test_damage_to_one_of_its_records_is_still_noticed(start, oddsbox, state, played):
    sql(state / "journal.db", "UPDATE events SET record = '{\"se' WHERE seq = 67")
    with game_as(None):
        assert oddsbox("verify", "--state", state).exit_code == 2
        gaps = [event for event in start(settings="").events if event["type"] == "gap"]
        start.stop()
    assert [gap["lost"] for gap in gaps] == [[[67, 67]]]


def test_the_cards_backup_has_it_and_gives_it_back(tmp_path, state, not_understood):
    (card := tmp_path / "card").mkdir()
    with not_understood, closing(Journal(tmp_path / "new")) as journal:
        CardBackups(state, card).write()
        found = CardBackups(tmp_path / "new", card).look(journal, is_salvaged=False)
        assert (found.is_restored, stored(tmp_path / "new")) == (True, stored(state))


def test_a_game_whose_screens_fail_to_load_is_missing_too(start, played):
    screens_of.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "oddsbox.games.reverse_roll.screens", None)
        start(settings="").run("expect Friday needs; tap roll; tap roll; expect #61")
    assert start(settings="").runner.box.ledger.campaigns["friday"] == played


def test_a_game_that_fails_to_load_is_left_out_and_its_new_file_is_told_why(start):
    with game_as("oddsbox.games.absent:Game"):
        assert [game.id for game in GAMES.values()] == ["beat-the-odds", "tray"]
        with pytest.raises(BadInput, match=r"friday.toml: the game reverse-roll fails to load"):
            start(FRIDAY)
