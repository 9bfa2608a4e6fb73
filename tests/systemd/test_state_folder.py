"""The service and the installing user, as two real users, in a folder with the unit's modes."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support import needs

SERVICE, PLAYER = 64001, 64002


@pytest.fixture
def state(keys, monkeypatch):
    if os.geteuid() != 0:
        pytest.skip("only root can act as other users")
    with tempfile.TemporaryDirectory() as name:  # Other users cannot enter pytest's own folders.
        os.chown(name, SERVICE, SERVICE)
        Path(name).chmod(int(keys["StateDirectoryMode"], 8))
        monkeypatch.setenv("ODDSBOX_STATE", name)
        yield Path(name)


def as_user(user, *arguments):
    # Python itself may live in root's home. This capability lets them read it, but write nothing.
    reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    identity = [f"--reuid={user}", f"--regid={user}", f"--groups={SERVICE}"]
    oddsbox = [sys.executable, "-c", "from oddsbox.cli.main import main; main()"]
    return [needs("setpriv"), *identity, *reading, *oddsbox, *arguments]


def rolls_read_by_player():
    log = subprocess.check_output(as_user(PLAYER, "log", "--format=jsonl"), umask=0o077)
    return sum(json.loads(line)["type"] == "roll" for line in log.splitlines())


def test_a_reader_never_locks_the_service_out(state, keys):
    def service_that_has_rolled():
        service = subprocess.Popen(
            as_user(SERVICE, "sim", "--script=-", f"--state={state}"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            umask=int(keys["UMask"], 8),
            bufsize=0,
        )
        service.stdin.write(b"tap roll\n")
        assert any(json.loads(line)["type"] == "roll" for line in service.stdout)
        return service

    with service_that_has_rolled() as service:
        assert rolls_read_by_player() == 1
        service.kill()

    # After a power cut there may be a WAL without its index, which the reader then has to make.
    index = state / "journal.db-shm"
    index.unlink()
    assert rolls_read_by_player() == 1
    assert (index.stat().st_uid, index.stat().st_gid) == (PLAYER, SERVICE)
    for path in (state, *state.glob("journal.db*")):
        assert path.stat().st_mode & 0o067 == 0o060, path

    with service_that_has_rolled() as service:
        service.stdin.close()
        assert service.wait() == 0
    assert rolls_read_by_player() == 2
