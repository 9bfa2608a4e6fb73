"""Disks and journals in trouble. Each fault is really caused."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from oddsbox.drivers import mounts
from oddsbox.errors import BadInput
from oddsbox.storage import salvage
from oddsbox.storage.archive import Archive
from tests.support import ROOT, lacking, needs

WOUND = "hold penalty; choose Defend; dice 3; tap roll"
PAGE = 4096


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "state" / "journal.db"


def seqs(journal):
    return [record.seq for record in Archive(journal).events()]


@contextmanager
def full_disk():
    """No file may grow. Python ignores the signal, so each write fails instead."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(autouse=True)
def quiet(caplog):
    caplog.set_level(
        "CRITICAL", "oddsbox"
    )  # under `full_disk`, a captured log could not grow either


def test_play_goes_on_with_a_full_disk_and_all_is_written_when_it_returns(start, journal):
    box = start()
    with full_disk():
        box.run(
            f"{WOUND}; expect #1 not saved; expect NOT SAVING; tap roll 2; hold ap; choose Undo"
        )
        sent_meanwhile = box.events[2:]
    assert sent_meanwhile == []
    box.run("wait 2500")
    assert "NOT SAVING" not in box.text
    assert [event["seq"] for event in box.events] == seqs(journal) == [1, 2, 3, 4, 5, 6]
    before = box.runner.box.ledger.campaigns
    assert start().runner.box.ledger.campaigns == before


def test_a_result_that_needed_no_new_dice_is_marked_too(start):
    box = start()
    box.run("tap roll; hold ap; choose Fix; choose Bran")
    with full_disk():
        box.run("choose Plain action; expect #1 not saved")


def test_a_disk_that_is_full_from_the_start(start, journal):
    with full_disk():
        box = start()
        box.run("tap roll; expect not saved")
    box.run("wait 600")
    assert seqs(journal) == [1, 2, 3]


def test_a_commit_that_was_written_but_reported_failed_is_not_written_twice(
    start, journal, monkeypatch
):
    box = start()
    write = box.runner.disk.journal.write

    def write_and_complain(commits):
        write(commits)
        monkeypatch.undo()
        raise OSError

    monkeypatch.setattr(box.runner.disk.journal, "write", write_and_complain)
    box.run("tap roll 2; wait 600")
    assert seqs(journal) == [1, 2, 3, 4]


@pytest.fixture
def played(start, journal):
    box = start()
    box.run(f"{WOUND}; tap roll 150")
    start.stop()
    return bytearray(journal.read_bytes())


def page_of(data, text):
    return data.index(text) // PAGE * PAGE


@pytest.mark.parametrize("harm", ["events", "state", "header", "tail"])
def test_a_damaged_journal_is_set_aside_whole_and_salvaged(start, oddsbox, journal, played, harm):
    if harm == "tail":
        del played[-3 * PAGE :]
    else:
        at = {
            "events": page_of(played, b'"seq":70,'),
            "state": page_of(played, b"table:sample"),
            "header": 0,
        }[harm]
        played[at : at + PAGE] = bytes(PAGE)
    journal.write_bytes(played)
    box = start()
    box.run("expect Journal damaged; tap roll; hold ap; choose Undo; expect Nothing to undo")
    assert (journal.parent / "damaged-1" / "journal.db").read_bytes() == played
    assert box.sheet("Ayla")["injuries"] == 2
    (gap,) = (event for event in box.events if event["type"] == "gap")
    lost = [seq for first, last in gap["lost"] for seq in range(first, last + 1)]
    assert sorted(seqs(journal) + lost) == list(range(1, gap["seq"] + 1))
    assert (len(lost) < 25, bool(lost)) == (True, harm in ("events", "tail"))
    assert oddsbox("verify", journal).exit_code == 0
    export = oddsbox("log", "--state", journal.parent, "--night", 1, "--format", "jsonl").output
    assert oddsbox("verify", "-", input=export).exit_code == 0
    start().run("tap roll; expect #152")


def test_a_journal_that_is_all_noise_is_set_aside_too(start, journal, played):
    journal.write_bytes(b"noise" * 5000)
    start().run("expect Journal damaged; tap roll; tap roll; expect #1")
    assert (journal.parent / "damaged-1" / "journal.db").read_bytes() == b"noise" * 5000


def test_damage_that_comes_to_light_in_play_loses_no_wound(start, journal, played):
    box = start()
    with journal.open("r+b") as file:
        file.seek(page_of(played, b'"seq":130,'))
        file.write(bytes(PAGE))
    box.run(f"{WOUND}; hold ap; choose History; wait 600; expect Journal damaged")
    assert start().sheet("Ayla")["injuries"] == 4


@pytest.mark.parametrize("harm", ["middle", "end", "database"])
def test_a_damaged_wal_is_noticed_but_a_torn_last_commit_is_no_damage(
    start, oddsbox, journal, harm
):
    box = start()
    box.run(f"{WOUND}; tap roll 9")
    sent, log = box.events, journal.with_name("journal.db-wal")
    files = {path: bytearray(path.read_bytes()) for path in (journal, log)}  # as the plug left them
    start.stop()
    if harm == "database":
        files[journal].clear()
    else:
        files[log][len(files[log]) * 3 // 4 if harm == "middle" else -100] ^= 1
    for path, data in files.items():
        path.write_bytes(data)
    box = start()
    assert box.sheet("Ayla")["injuries"] == 2
    assert ("Journal damaged" in box.text) == (harm != "end")
    if harm != "end":
        assert (journal.parent / "damaged-1" / log.name).read_bytes() == files[log]
        assert (box.events[-1]["lost"] == []) == (harm == "database")
        capture = "\n".join(map(json.dumps, sent + box.events))
        assert oddsbox("verify", "-", input=capture).exit_code == 0


def test_a_record_that_is_json_but_makes_no_sense_is_damage(start, oddsbox, journal, played):
    journal.write_bytes(played.replace(b'"kept":3', b'"kepu":3'))
    assert oddsbox("log", "--state", journal.parent).exit_code == 2
    assert oddsbox("verify", "--state", journal.parent).exit_code == 1
    start().run("expect Journal damaged")
    assert oddsbox("log", "--state", journal.parent).exit_code == 0


def test_a_rescue_that_keeps_failing_makes_one_copy(start, journal, played, monkeypatch):
    box = start()
    box.runner.disk.damaged = True
    monkeypatch.setattr(salvage, "rebuild", lambda *_: (journal / "absent").read_bytes())
    box.run("tap roll; wait 10000; expect not saved")
    monkeypatch.undo()
    box.run("wait 600; expect Journal damaged")
    assert (
        len(list(journal.parent.glob("damaged-*"))) <= 2
    )  # with its WAL, and once that is folded in


def test_a_journal_from_a_newer_version_is_refused_untouched(start, oddsbox, journal, played):
    with closing(sqlite3.connect(journal)) as db:
        db.execute("PRAGMA user_version = 4")
    before = {path: path.read_bytes() for path in journal.parent.iterdir()}
    with pytest.raises(BadInput, match="newer Oddsbox"):
        start()
    assert oddsbox("log", "--state", journal.parent).exit_code == 2
    assert {path: path.read_bytes() for path in journal.parent.iterdir()} == before


def test_a_second_daemon_on_the_same_state_is_refused(start, oddsbox, journal):
    box = start()
    result = oddsbox("sim", "--script", "-", "--state", journal.parent, input="tap roll")
    assert (result.exit_code, "another Oddsbox" in result.output) == (2, True)
    box.run("tap roll; expect #1")


def test_a_reader_left_open_holds_nothing(start, journal, played):
    box = start()
    parked = Archive(journal).events()
    next(parked)
    box.run("tap roll 3")
    with closing(sqlite3.connect(journal, timeout=0)) as db:
        assert db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
    assert len(list(parked)) == 154


def test_a_journal_in_format_1_opens_whole(start, oddsbox, journal):
    """The dump was made by the simulator. It must never be regenerated, only joined by others."""
    journal.parent.mkdir()
    with closing(sqlite3.connect(journal)) as db:
        db.executescript((ROOT / "tests" / "storage" / "format-1.sql").read_text())
    box = start()
    assert (box.sheet("Ayla")["injuries"], box.sheet("Ogre")["injuries"]) == (2, 4)
    box.run("hold ap; choose Redo roll #3")
    assert box.sheet("Ogre")["dead"]
    box.run("hold ap; choose Tables; choose Reverse; hold ap; choose Undo")
    assert oddsbox("verify", journal).exit_code == 0


def test_a_read_only_disk(tmp_path):
    """A real read-only mount, in a namespace of the test's own."""
    script = """
        mount -t tmpfs none "$1" || exit 77
        echo "tap roll" | "$0" -m oddsbox sim --script - --state "$1" >/dev/null
        mount -o remount,ro "$1"
        { printf '%s\\n' "tap roll" "expect #2 not saved" "expect read-only" "snap $2/2.png"
          until [ -e "$2/2.png" ] || [ $((n += 1)) -gt 200 ]; do sleep 0.1; done
          mount -o remount,rw "$1"; echo "wait 600"
        } | "$0" -m oddsbox sim --script - --state "$1"
    """
    (tmp_path / "disk").mkdir()
    command = ["sh", "-c", script, sys.executable, tmp_path / "disk", tmp_path]
    unshare = [needs("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"], check=False).returncode:
        lacking("mount namespaces are not allowed")
    result = subprocess.run([*unshare, *command], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert [json.loads(line)["type"] for line in result.stdout.splitlines()] == [
        "reveal",
        "night",
        "roll",
    ]


@pytest.mark.parametrize(
    ("upper", "warns"), [("/media/rw/overlay", True), ("/var/lib/layers", False)]
)
def test_an_overlay_in_memory_is_not_saving_but_a_containers_is(start, monkeypatch, upper, warns):
    table = f"overlay / overlay rw,lowerdir=/ro,upperdir={upper} 0 0\nnone /media/rw tmpfs rw 0 0"
    monkeypatch.setattr(mounts, "read_text", lambda path: table if path.name == "mounts" else "")
    box = start()
    box.run("tap roll")
    assert ("NOT SAVING: lost at boot" in box.text) == warns
