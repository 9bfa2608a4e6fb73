import socket
import sys
import uuid
from tempfile import TemporaryDirectory

import pytest

from oddsbox.drivers import systemd
from oddsbox.drivers.systemd import Notifier, power_off


@pytest.fixture(params=["path", "abstract"] if sys.platform == "linux" else ["path"])
def manager(request, monkeypatch):
    """systemd's side of the notify socket. Returns a function that reads what has come."""
    # pytest's own scratch paths can be too long for a socket.
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear:
        name = f"{folder}/notify" if request.param == "path" else f"@oddsbox-{uuid.uuid4()}"
        ear.bind(name.replace("@", "\0"))
        ear.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", name)
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")

        def heard():
            try:
                return [ear.recv(100), *heard()]
            except BlockingIOError:
                return []

        yield heard


def test_a_services_life(manager):
    notifier = Notifier()
    notifier.ready()
    assert [notifier.feed(now) for now in (5, 10_004, 10_005)] == [10_005, 10_005, 20_005]
    notifier.stopping()
    assert manager() == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


@pytest.mark.parametrize("limit", ["", "0", "soon"])
def test_without_a_watchdog_nothing_is_fed(manager, monkeypatch, limit):
    monkeypatch.setenv("WATCHDOG_USEC", limit)
    assert Notifier().feed(0) is None
    assert manager() == []


def test_a_manager_that_does_not_read_never_blocks_us(manager):
    notifier = Notifier()
    for _ in range(2000):
        notifier.ready()
    assert 0 < len(manager()) < 2000


def test_outside_systemd_or_with_its_socket_gone_nothing_happens(monkeypatch, tmp_path):
    monkeypatch.setenv("WATCHDOG_USEC", "3000000")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    assert Notifier().feed(0) is None
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    assert Notifier().feed(0) == 1000


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """Takes the real program off the PATH, and returns a function that installs a fake."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(body):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return install


def test_power_off_asks_for_no_password(systemctl, tmp_path):
    systemctl(f'echo "$@" > "{tmp_path}/asked"')
    assert power_off() is None
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("echo 'Call to PowerOff failed: Access denied' >&2; exit 1", "Access denied"),
        ("exit 1", "Refused"),
    ],
)
def test_a_refusal_gives_a_short_reason(systemctl, body, reason):
    systemctl(body)
    assert power_off() == reason


def test_a_missing_or_hung_systemctl(systemctl, monkeypatch):
    assert power_off() == "No systemctl here"
    systemctl("exec /bin/sleep 30")
    monkeypatch.setattr(systemd, "POWER_OFF_SECONDS", 0.05)
    assert power_off() == "No answer in time"
