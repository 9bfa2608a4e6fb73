import shutil
from pathlib import Path

import pytest

from oddsbox.drivers.card import Card
from oddsbox.storage.card_backups import CardBackups
from tests.player import Player


class Box:
    """A card's folders, and evenings played on them."""

    def __init__(self, root):
        self.card, self.state = Card(root), root / "state"
        self.card.backups.mkdir(parents=True)
        self.file = self.card.backups / "backup.db"
        self.backups = CardBackups(self.state, self.card.backups)

    def play(self, rolls=0):
        """Gives what the panel says at the start, and how many rolls the box has at the end."""
        with Player(self.state, card=self.card, seed=None) as box:
            told = " ".join(box.text.split())
            if box.runner.box.ui.stack[1:]:
                box.run("tap ap")
            for _ in range(rolls):
                box.run("tap roll")
            return told, box.table.permanent.rolls

    def files(self):
        return sorted(file.name for file in self.card.backups.iterdir())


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
    box.backups.write()
    box.play()
    assert not box.backups.is_due()
    box.file.unlink()
    assert box.backups.is_due()


def test_its_own_backup_never_takes_the_place_of_later_play(box):
    box.play(2)
    box.backups.write()
    box.play(1)
    told, rolls = box.play()
    assert ("Restored" in told, rolls) == (False, 3)


def test_a_backup_from_elsewhere_is_restored_once_and_what_it_replaces_is_kept(box, other):
    other.play(3)
    other.backups.write()
    box.play(1)
    shutil.copy(other.file, box.file)
    told, rolls = box.play(1)
    assert ("Restored" in told, rolls) == (True, 4)
    assert box.play()[1] == 4
    box.backups.write()
    assert box.files() == ["backup-previous.db", "backup.db", "replaced-1.db"]
    shutil.move(box.card.backups / "replaced-1.db", box.file)
    assert box.play()[1] == 1


def test_an_earlier_backup_of_the_same_box_can_be_gone_back_to(box):
    for _ in range(2):
        box.play(2)
        box.backups.write()
    shutil.copy(box.card.backups / "backup-previous.db", box.file)
    assert box.play()[1] == 2


def test_a_file_that_cannot_be_read_is_reported_and_never_overwritten(box):
    box.play(1)
    box.file.write_bytes(b"half a copy")
    told, rolls = box.play()
    assert ("Not restored" in told, rolls) == (True, 1)
    box.backups.write()
    assert (box.card.backups / "unread.db").read_bytes() == b"half a copy"


def test_a_box_with_no_games_falls_back_on_the_previous_backup(box):
    for _ in range(2):
        box.play(1)
        box.backups.write()
    shutil.rmtree(box.state)
    box.file.write_bytes(box.file.read_bytes()[:5000])
    told, rolls = box.play()
    assert ("backup-previous.db" in told, rolls) == (True, 1)


@pytest.mark.parametrize("share", [0, 0.5, 0.99, 1])
@pytest.mark.parametrize("victim", ["backup-previous.db", "backup.db"])
def test_a_plug_pulled_in_mid_copy_leaves_a_backup_and_restores_nothing(
    box, monkeypatch, victim, share
):
    def copy(original, file, whole=shutil.copyfileobj):
        whole(original, file)
        if Path(file.name).name == victim:
            file.truncate(int(file.tell() * share))
            raise KeyboardInterrupt

    box.play(1)
    box.backups.write()
    box.play(1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfileobj", copy)
        with pytest.raises(KeyboardInterrupt):
            box.backups.write()
    told, rolls = box.play()
    assert ("estored" in told, rolls, box.backups.is_due()) == (False, 2, True)
    box.backups.write()
    assert box.files() == ["backup-previous.db", "backup.db"]
    shutil.rmtree(box.state)
    assert box.play()[1] == 2


def test_the_last_backup_from_before_a_loss_is_never_overwritten(box):
    box.play(3)
    box.backups.write()
    (box.state / "journal.db").write_bytes(b"")
    for _ in range(3):
        box.play(1)
        box.backups.write()
    shutil.copy(box.card.backups / "before-damage.db", box.file)
    told, rolls = box.play()
    assert ("Restored" in told, rolls) == (True, 3)


def test_a_setting_changed_on_the_box_is_worth_a_backup(box):
    box.play(1)
    box.backups.write()
    with Player(box.state) as player:
        player.run("hold ap; choose Settings; choose Brightness; choose 20")
    assert box.backups.is_due()
