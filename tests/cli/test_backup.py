import shutil

import pytest

from tests.storage.test_faults import PAGE, WOUND


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def backup(start, oddsbox, state, tmp_path):
    """Made in play with two boxes crossed. The box then crossed two more, and was killed."""
    box, file = start(seed=None), tmp_path / "friday.db"
    box.run(WOUND)
    assert oddsbox("backup", file, "--state", state).exit_code == 0
    box.run(WOUND)
    killed = {path: path.read_bytes() for path in state.iterdir()}
    start.stop()
    for path, data in killed.items():
        path.write_bytes(data)
    return file


def test_a_restore_brings_back_the_backup_and_sets_aside_what_was_there(
    start, oddsbox, state, backup
):
    assert backup.stat().st_mode & 0o077 == 0
    result = oddsbox("restore", backup, "--state", state)
    assert (result.exit_code, "replaced-1" in result.output) == (0, True)
    box = start()
    assert (box.sheet("Ayla")["injuries"], "damaged" in box.text) == (2, False)
    assert oddsbox("verify", "--state", state).exit_code == 0
    assert "injuries = 4" in oddsbox("party", "--toml", "--state", state / "replaced-1").output


def test_a_backup_is_restored_to_a_new_folder(oddsbox, backup, tmp_path):
    assert oddsbox("restore", backup, "--state", tmp_path / "new").exit_code == 0
    assert "injuries = 2" in oddsbox("party", "--toml", "--state", tmp_path / "new").output


def test_a_backup_copied_in_by_hand_does_not_replay_the_old_wal(start, oddsbox, state, backup):
    shutil.copy(backup, state / "journal.db")
    assert "injuries = 2" in oddsbox("party", "--toml", "--state", state).output
    box = start()
    assert (box.sheet("Ayla")["injuries"], "damaged" in box.text) == (2, False)


def test_restore_refuses_while_the_box_runs(start, oddsbox, state, backup):
    box = start()
    result = oddsbox("restore", backup, "--state", state)
    assert (result.exit_code, "another Oddsbox" in result.output) == (2, True)
    box.run("tap roll; expect #3")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"name = 'friday'",
        lambda data: data[:-PAGE],
        lambda data: data[:PAGE] + bytes(PAGE) + data[2 * PAGE :],
        lambda data: data.replace(b'"kept":3', b'"kepu":3'),
    ],
)
def test_a_bad_backup_changes_nothing(oddsbox, state, backup, spoil):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = {path: path.read_bytes() for path in state.iterdir()}
    result = oddsbox("restore", backup, "--state", state)
    assert (result.exit_code, "not a sound backup" in result.output) == (2, True)
    assert {path: path.read_bytes() for path in state.iterdir()} == before


def test_backup_replaces_only_an_earlier_backup(oddsbox, state, backup, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    for file in (notes, tmp_path, state / "journal.db", tmp_path / "absent" / "x.db"):
        assert oddsbox("backup", file, "--state", state).exit_code == 2
    assert (notes.read_text(), oddsbox("backup", backup, "--state", state).exit_code) == ("mine", 0)


def test_backup_leaves_another_folders_journal_alone(oddsbox, state, backup, tmp_path):
    other = tmp_path / "other"
    assert oddsbox("sim", "--script", "-", "--state", other, input="tap roll").exit_code == 0
    before = (other / "journal.db").read_bytes()
    assert oddsbox("backup", other / "journal.db", "--state", state).exit_code == 2
    assert (other / "journal.db").read_bytes() == before


@pytest.mark.parametrize("rolls", [0, 1, 5])
def test_backup_typed_for_restore_on_a_new_box_replaces_nothing(oddsbox, backup, tmp_path, rolls):
    before, new = backup.read_bytes(), tmp_path / "new"
    oddsbox("sim", "--script", "-", "--state", new, input="tap roll\n" * rolls)
    result = oddsbox("backup", backup, "--state", new)
    assert (result.exit_code, "oddsbox restore" in result.output) == (2, True)
    assert backup.read_bytes() == before


def test_backup_leaves_one_that_is_later_than_the_games(start, oddsbox, state, backup, tmp_path):
    assert oddsbox("backup", later := tmp_path / "later.db", "--state", state).exit_code == 0
    assert oddsbox("restore", backup, "--state", state).exit_code == 0
    assert oddsbox("backup", later, "--state", state).exit_code == 2
    start(seed=None).run("tap roll 5")
    assert oddsbox("backup", later, "--state", state).exit_code == 2
    assert oddsbox("backup", backup, "--state", state).exit_code == 0


def test_backup_leaves_the_last_one_from_before_damage(start, oddsbox, state, backup):
    start().runner.disk.damaged = True
    start.stop()
    assert (state / "damaged-1").exists()
    assert oddsbox("backup", backup, "--state", state).exit_code == 2
