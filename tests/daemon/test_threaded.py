"""The daemon on real threads and the real clock. Waits poll, so nothing here depends on speed."""

import json
import os
import pty
import select
import signal
import socket
import subprocess
import sys
import time
import tty
from contextlib import chdir, closing
from threading import Event, Thread

import pytest

from oddsbox.boards import Button
from oddsbox.daemon import loop, threaded
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.messages import Stop
from oddsbox.daemon.threaded import Threaded
from oddsbox.drivers.card import Card
from oddsbox.frames import BLANK
from oddsbox.games.beat_the_odds.screens import play
from oddsbox.games.tray.rules import odds
from oddsbox.sim.rig import MockHardware
from oddsbox.storage import backups
from oddsbox.storage.archive import Archive
from oddsbox.ui.drawing.render import read, render
from tests import kills
from tests.support import eventually


class Live:
    def __init__(self, state, machine=lambda _: None, **options):
        launch = Launch(Options(state=state, **options))
        self.rig = MockHardware(launch.settings.wiring, hz=400_000)
        self.runner = Threaded(launch, self.rig.panel, machine=machine)
        self.picture, self.events, self.healthy = (), [], None
        self.runner.watchers.append(lambda display, _: setattr(self, "picture", display.picture))
        self.runner.listeners.append(lambda sent: self.events.extend(r.fields for r in sent))
        self.buttons = self.rig.wire(self.runner.edge)
        self.thread = Thread(
            target=lambda: setattr(self, "healthy", self.runner.run()), daemon=True
        )
        self.thread.start()

    def tap(self, button):
        self.rig.drive(button, down=True)
        self.rig.drive(button, down=False)
        time.sleep(0.02)

    def hold(self, button, until):
        self.rig.drive(button, down=True)
        self.shows(until)
        self.rig.drive(button, down=False)
        time.sleep(0.02)

    def shows(self, text):
        eventually(lambda: text in read(self.picture))

    def stop(self):
        self.runner.post(Stop())
        self.thread.join(20)
        self.buttons.close()


@pytest.fixture
def live(tmp_path):
    boxes = []
    yield lambda **options: boxes.append(Live(tmp_path / "state", **options)) or boxes[-1]
    for box in boxes:
        box.stop()


@pytest.fixture
def port():
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    received = bytearray()

    def lines():
        while select.select([ours], [], [], 0)[0]:
            received.extend(os.read(ours, 65536))
        return received.decode().split("\r\n")[:-1]

    yield os.ttyname(theirs), lines
    os.close(ours)
    os.close(theirs)


def test_from_button_to_panel_to_journal_to_serial_line(live, port, tmp_path):
    name, lines = port
    box = live(serial=name)
    box.tap(Button.BONUS)
    box.hold(Button.PENALTY, until="Attack Ogre")
    box.tap(Button.ROLL)
    box.tap(Button.ROLL)
    box.shows("#1")
    eventually(lambda: box.rig.chip.frame() == render(box.picture))
    eventually(lambda: '"roll"' in "".join(lines()))
    box.stop()
    saved = [record.fields for record in Archive(tmp_path / "state" / "journal.db").events()]
    assert [json.loads(line) for line in lines() if line] == saved
    assert (saved[-1]["target"], saved[-1]["net"]) == ("Ogre", 1)
    assert (box.healthy, box.rig.chip.frame()) == (True, BLANK)


def test_the_readable_serial_log_lets_no_control_character_through(start, port):
    name, lines = port
    settings = f'[serial]\nport = "{name}"\nformat = "text"'
    start('[[character]]\nname = "A\\u001b@\\u0007"', settings).run("dice 4; tap roll")
    eventually(lambda: "00:00 #1 A\ufffd@\ufffd acts, one die: 4 = typical success" in lines())


def test_a_stalled_disk_blocks_no_press_and_the_result_is_marked(live, monkeypatch):
    box, returned = live(), Event()
    eventually(lambda: box.events)
    write = box.runner.disk.journal.write
    monkeypatch.setattr(
        box.runner.disk.journal, "write", lambda commits: returned.wait(20) and write(commits)
    )
    box.tap(Button.ROLL)
    box.shows("#1 not saved")
    box.tap(Button.BONUS)
    box.shows("best of 2")
    box.shows("NOT SAVING: disk is slow")
    assert box.events[-1]["type"] != "roll"
    returned.set()
    eventually(lambda: box.events[-1]["type"] == "roll")


def test_a_fault_in_a_screen_is_shown_and_play_goes_on(live, monkeypatch):
    monkeypatch.setattr(play.Result, "draw", lambda *_: 1 / 0)
    box = live()
    box.tap(Button.ROLL)
    box.shows("Something went wrong")
    box.tap(Button.AP)
    box.tap(Button.BONUS)
    box.shows("best of 2")
    assert box.events[-1]["type"] == "roll"


@pytest.mark.parametrize("part", ["home screen", "panel", "disk"])
def test_a_fault_that_cannot_be_played_around_ends_the_process(live, monkeypatch, part):
    box = live()
    box.shows("Ayla")
    broken = {
        "home screen": (loop, "step"),
        "panel": (box.rig.panel, "show"),
        "disk": (box.runner.disk.journal, "write"),
    }
    monkeypatch.setattr(*broken[part], lambda *_: 1 / 0)
    box.tap(Button.ROLL)
    box.thread.join(20)
    assert box.healthy is False


def test_a_shut_down_that_fails_says_why(live):
    box = live(machine=lambda _: "Not allowed")
    box.hold(Button.AP, until="Undo")
    box.tap(Button.BONUS)
    box.tap(Button.BONUS)
    box.hold(Button.ROLL, until="Not allowed")


def test_a_file_saved_during_play_is_noticed(live, tmp_path):
    (tmp_path / "t.toml").write_text('[[character]]\nname = "Ayla"')
    box = live(table=tmp_path / "t.toml")
    (tmp_path / "t.toml").write_text('[[character]]\nname = "Aylah"')
    box.shows("Aylah")


def test_run_tells_systemd_plays_without_panel_or_port_and_stops_on_sigterm(tmp_path):
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        with chdir(tmp_path):  # a socket's path may only be short
            systemd.bind("notify")
        systemd.settimeout(20)
        extra = {
            "GPIOZERO_PIN_FACTORY": "mock",
            "NOTIFY_SOCKET": "notify",
            "WATCHDOG_USEC": "200000",
        }
        (tmp_path / "settings.toml").write_text("[panel]\nport = 99")
        options = ["--serial", tmp_path / "absent", "--config", tmp_path / "settings.toml"]
        command = [sys.executable, "-m", "oddsbox", "run", *options]
        with subprocess.Popen(
            command, env=os.environ | extra, cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as box:
            try:
                assert sorted(systemd.recv(99) for _ in range(4)) == [
                    b"READY=1",
                    *[b"WATCHDOG=1"] * 3,
                ]
                box.send_signal(signal.SIGTERM)
                complaints = box.communicate(timeout=20)[1]
            finally:
                box.kill()
    assert (box.returncode, "No panel" in complaints, "absent" in complaints) == (0, True, True)
    assert Archive(tmp_path / "home" / "state" / "journal.db").ledger().seq == 2


def test_feeding_the_watchdog_wakes_nothing_else(live, monkeypatch):
    feeds, steps, step = [], [], loop.step
    monkeypatch.setattr(threaded.Notifier, "feed", lambda _, now: feeds.append(now) or now + 1)
    monkeypatch.setattr(loop, "step", lambda *given: steps.append(given) or step(*given))
    live()
    eventually(lambda: len(feeds) > 100)
    assert len(steps) < 20


def test_killed_at_random_moments_nothing_shown_or_sent_is_lost(tmp_path):
    counts = kills.run(tmp_path, kills=12, seed=1)
    assert min(counts.values()) > 0


def test_a_press_never_waits_for_odds(live, monkeypatch, tmp_path):
    finish, real = Event(), odds.chances
    monkeypatch.setattr(odds, "chances", lambda *asked: finish.wait() and real(*asked))
    (file := tmp_path / "ours.toml").write_text('game = "tray"\nroll = [{name="Axe", dice="1d12"}]')
    box = live(table=file)
    try:
        box.tap("bonus")
        box.shows("1d12+1")
        assert "Mean" not in read(box.picture)
    finally:
        finish.set()
    box.shows("Mean 7.5")


def test_the_network_dates_the_night_when_it_comes(live, tmp_path):
    has_network = []
    box = live(clock_is_set=lambda: bool(has_network))
    box.shows("ROLL")
    box.tap(Button.ROLL)
    box.shows("#1")
    has_network.append(True)
    eventually(lambda: box.events and box.events[-1]["type"] == "clock")
    assert box.events[0]["time"] is None
    assert all(record.time for record in Archive(tmp_path / "state" / "journal.db").events())


def test_play_goes_on_through_a_backup_that_never_ends(live, tmp_path, monkeypatch):
    monkeypatch.setattr("oddsbox.daemon.box._REST_MINUTES", 0)
    jobs, ending = [], Event()
    box = live(
        card=Card(tmp_path), machine=lambda job: jobs.append(job) or (ending.wait() and None)
    )
    box.tap(Button.ROLL)
    eventually(lambda: jobs)
    eventually(
        lambda: box.tap(Button.ROLL) or (box.events[-1:] and box.events[-1].get("roll", 0) > 1)
    )
    assert jobs[0] == "back up"
    ending.set()


def test_a_restore_stops_the_daemon_for_systemd_to_start_again(live, start, tmp_path):
    (card := Card(tmp_path)).backups.mkdir(parents=True)
    start().run("tap roll")
    backups.write(tmp_path / "state" / "journal.db", card.backups / "backup.db", for_page=False)
    start().run("tap roll")
    start.stop()
    box = live(card=card)
    box.shows("Restore backup.db?")
    box.rig.drive(Button.ROLL, down=True)
    eventually(lambda: box.healthy)


def test_work_that_can_wait_does_so_however_late_the_first_picture_is(live, monkeypatch):
    drawn, loaded = Event(), Event()
    monkeypatch.setattr(threaded, "_AFTER_START_S", 0)
    monkeypatch.setattr(threaded, "render", lambda picture: drawn.wait() and render(picture))
    monkeypatch.setattr(threaded, "failures", lambda _: loaded.set() or {})
    live()
    too_soon = loaded.wait(0.1)
    drawn.set()
    eventually(loaded.is_set)
    assert not too_soon
