"""A ready-made card, with a stand-in for the systemd unit that writes to its drive."""

import os
import resource
import shutil
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

import pytest

from oddsbox.daemon.messages import TimeTold
from oddsbox.drivers.card import Card
from oddsbox.storage import backups, card_drive
from oddsbox.storage.card_backups import CardBackups
from tests.player import Player

QUESTION = "Restore backup.db?"
MINUTE = 60_000


class Box:
    def __init__(self, root):
        self.card, self.state = Card(root), root / "state"
        self.drive = self.card.backups
        self.drive.mkdir(parents=True)
        self.file = self.drive / "backup.db"
        self.backups = CardBackups(self.state, self.drive)
        self.jobs = []

    def unit(self, job=None):
        self.jobs += [job] if job else []
        try:
            if self.backups.is_due():
                self.backups.write()
        except backups.UNREADABLE:
            return "The backup failed."

    @contextmanager
    def on(self, **options):
        options = {"seed": None, "clock_is_set": lambda: False} | options
        with Player(self.state, card=self.card, **options) as player:
            player.runner.machine = self.unit
            self.unit()
            yield player

    def play(self, rolls=0, then=""):
        """Gives what is said at the start, and the rolls at the end. Then the plug is pulled."""
        with self.on() as player:
            top = player.runner.box.ui.screen
            told = f"{top.title}: {top.text}" if hasattr(top, "text") else player.text
            if hasattr(top, "text"):
                player.tap("ap")
            for _ in range(rolls):
                player.tap("roll")
            player.run(then)
            return " ".join(told.split()), player.table.permanent.rolls

    def evening(self, rolls):
        self.play(rolls, "hold ap; choose Shut down")

    def restore(self):
        assert QUESTION in self.play(then="hold roll")[0]
        return self.play()

    def rewrite(self):
        """A new image, with the old `oddsbox` folder copied back."""
        shutil.rmtree(self.state)

    def files(self):
        return {file.name: backups.extent(file).rolls for file in self.drive.iterdir()}


@pytest.fixture
def box(tmp_path):
    return Box(tmp_path / "one")


@pytest.fixture
def other(tmp_path):
    return Box(tmp_path / "other")


def test_fat_is_written_only_when_there_is_something_new(box):
    assert not box.backups.is_due()
    box.play()
    assert not box.backups.is_due()
    box.play(2)
    assert box.backups.is_due()
    box.play()
    assert not box.backups.is_due()
    box.play(then="hold ap; choose Settings; choose Brightness; choose 20")
    assert box.backups.is_due()
    box.unit()
    box.file.unlink()
    assert box.backups.is_due()


def test_its_own_backup_raises_no_question(box):
    box.evening(2)
    box.play(1)
    told, rolls = box.play()
    assert ("estore" in told, rolls) == (False, 3)
    assert box.files() == {"backup.db": 3, "backup-previous.db": 2}


@pytest.mark.parametrize("rolls", [0, 2])
def test_an_unplayed_boxs_backup_restores_nothing_and_stops_no_backup(box, other, rolls):
    other.play()
    box.play(rolls)
    backups.write(other.state / "journal.db", box.file, for_page=True)
    assert box.play(1) == ("Nothing to restore: backup.db has no play in it.", rolls + 1)
    assert box.unit() is None
    assert box.files()["backup.db"] == rolls + 1


def test_last_weeks_folder_takes_play_back_only_if_the_referee_says_so(box, tmp_path):
    def copy_last_week_back():
        shutil.copytree(tmp_path / "last week", box.drive, dirs_exist_ok=True)

    box.evening(2)
    shutil.copytree(box.drive, tmp_path / "last week")
    box.evening(3)
    copy_last_week_back()
    with box.on() as player:
        player.looks_like("which-games")
        player.run("tap roll; tap ap; tap penalty; wait 3600000")
    told, rolls = box.play(then="tap bonus")
    assert (QUESTION in told, rolls, box.files()["backup.db"]) == (True, 5, 5)
    assert QUESTION not in box.play()[0]
    copy_last_week_back()
    assert box.restore()[1] == 2


def test_a_new_card_says_how_far_its_backup_goes(box):
    with box.on() as player:
        player.run("tap roll 2")
        player.runner.post(TimeTold(datetime.fromisoformat("2031-05-06T20:41:30+02:00"), "+0200"))
        player.run(f"wait {11 * MINUTE}; tap roll 2")  # one wakes it, and one is never backed up
    assert datetime.fromtimestamp(box.file.stat().st_mtime).year == 2031
    box.rewrite()
    assert box.play() == (
        "Restored: backup.db has 2 rolls, up to 2031-05-06 20:41 at Beat the Odds sample. "
        "Any later play is not in it.",
        2,
    )
    assert "estore" not in box.play(1)[0]


def test_a_card_that_has_only_read_its_table_files_has_no_play(box, other, tmp_path):
    other.evening(3)
    (table := tmp_path / "friday.toml").write_text('[[character]]\nname = "Ayla"')
    with box.on(table=table):
        pass
    shutil.copy(other.file, box.file)
    told, rolls = box.play()
    assert ("Restored: backup.db has 3 rolls, up to night 1" in told, rolls) == (True, 3)


def test_the_panel_names_the_file_that_has_the_replaced_games(box, other):
    other.evening(9)
    for number in (1, 2):
        box.evening(number)
        shutil.copy(other.file, box.file)
        told, rolls = box.restore()
        had = 1 if number == 1 else 11
        assert f"The box had {had} roll" in told
        assert (told.endswith(f"that is now kept-{number}.db."), rolls) == (True, 9)
        assert box.files()[f"kept-{number}.db"] == had
        box.rewrite()
        box.play()
    shutil.copy(box.drive / "kept-1.db", box.file)
    assert box.restore()[1] == 1


def test_a_backup_that_is_turned_down_is_kept_however_many_there_are(box, other):
    box.evening(1)
    for _ in range(6):
        other.evening(1)
        shutil.copy(other.file, box.file)
        box.play(then="tap bonus")
    assert box.files() == {"backup.db": 1} | {f"kept-{n}.db": n for n in range(1, 7)}


def test_no_restore_goes_ahead_until_the_boxs_games_are_on_the_drive(box, other):
    other.evening(3)
    box.evening(1)
    shutil.copy(other.file, box.file)
    with box.on() as player:
        player.runner.machine = lambda _: "The drive is full."
        player.hold("roll")
        assert "Could not restore" in player.text
    told, rolls = box.play()
    assert (QUESTION in told, rolls) == (True, 1)


def test_the_kiosk_asks_no_visitor_which_games_to_keep(box, other):
    other.evening(3)
    box.evening(1)
    shutil.copy(other.file, box.file)
    with box.on(kiosk=True) as player:
        assert QUESTION not in player.text
    assert QUESTION in box.play()[0]


def test_a_full_drive_spoils_no_copy(box, monkeypatch):
    def copy_to_a_small_drive(original, file, whole=shutil.copyfileobj):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
        try:
            whole(original, file)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    box.evening(1)
    box.evening(1)
    monkeypatch.setattr(shutil, "copyfileobj", copy_to_a_small_drive)
    with box.on() as player:
        player.run(f"tap roll; wait {11 * MINUTE}; expect Could not back up; wait {60 * MINUTE}")
    assert box.jobs.count("back up") == 1
    assert box.files() == {"backup.db": 2, "backup-previous.db": 1}


@pytest.mark.parametrize(("sleep", "rest"), [(2, 2), (0, 10), (60, 10)])
def test_it_backs_up_once_when_play_rests(box, tmp_path, sleep, rest):
    (settings := tmp_path / "settings.toml").write_text(f"[play]\nsleep_minutes = {sleep}")
    with box.on(config=settings) as player:
        player.run(f"tap roll; wait {rest * MINUTE - 5000}")
        assert box.jobs == []
        player.wait(5000)
        assert box.files() == {"backup.db": 1}
        player.wait(60 * MINUTE)
        assert (box.jobs, player.text == "") == (["back up"], bool(sleep))


def test_a_file_that_cannot_be_read_is_reported_and_kept(box):
    box.play(1)
    box.file.write_bytes(b"half a copy")
    told, rolls = box.play()
    assert ("Not restored" in told, rolls) == (True, 1)
    assert (box.drive / "kept-1.db").read_bytes() == b"half a copy"


def test_a_card_with_no_play_falls_back_on_the_previous_backup(box):
    box.evening(1)
    box.evening(1)
    box.rewrite()
    os.truncate(box.file, 5000)
    told, rolls = box.play()
    assert ("backup-previous.db has 1 roll" in told, rolls) == (True, 1)


def test_a_plug_pulled_at_any_step_leaves_a_backup_and_raises_no_question(tmp_path, monkeypatch):
    def pulled(path):
        if next(steps) == last:
            if Path(path).is_file() and not last:  # the copy had not reached the card
                os.truncate(path, 5000)
            raise KeyboardInterrupt

    model = Box(tmp_path / "model")
    model.evening(1)
    model.evening(1)
    model.play(1)
    for last in count():
        box, steps = Box(tmp_path / str(last)), count()
        shutil.copytree(tmp_path / "model", tmp_path / str(last), dirs_exist_ok=True)
        with monkeypatch.context() as patch:
            patch.setattr(card_drive, "sync", pulled)
            try:
                box.backups.write()
                break
            except KeyboardInterrupt:
                pass
        new_card = Box(tmp_path / f"new {last}")
        shutil.copytree(box.drive, new_card.drive, dirs_exist_ok=True)
        assert new_card.play()[1] in (2, 3)
        told, rolls = box.play()
        assert ("estore" in told, rolls, box.files()["backup.db"]) == (False, 3, 3)
    assert last > 4


def test_a_damaged_journal_is_offered_the_backup(box):
    box.evening(3)
    (box.state / "journal.db").write_bytes(b"")
    with box.on() as player:
        player.run("expect Journal damaged; tap ap; expect no play; expect 3 rolls; hold roll")
    assert box.play()[1] == 3
