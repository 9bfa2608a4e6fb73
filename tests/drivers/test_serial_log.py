import json
import os
import pty
import threading
import tty
from contextlib import suppress

import pytest
import serial

from oddsbox.drivers import serial_log
from oddsbox.drivers.serial_log import SerialLog
from tests.support import eventually

TOO_LONG = "x" * 200_000  # for any pty's buffer


def events(first, last, text="Roll"):
    return [{"seq": seq, "text": f"{text} {seq}"} for seq in range(first, last + 1)]


def lines(first, last):
    return [event["text"] for event in events(first, last)]


class Cable:
    """A pty behind a name that comes and goes, as a USB adapter's does."""

    def __init__(self, path):
        self.path, self.ends = path, ()

    def plug(self):
        self.ends = self.far, near = pty.openpty()
        tty.setraw(near)
        os.set_blocking(self.far, False)
        self.heard = b""
        self.path.symlink_to(os.ttyname(near))

    def unplug(self):
        self.path.unlink(missing_ok=True)
        for end in self.ends:
            os.close(end)
        self.ends = ()

    def listen(self):
        with suppress(BlockingIOError):
            while chunk := os.read(self.far, 4096):
                self.heard += chunk
        return self.heard

    def until(self, last):
        """All the lines so far, once `last` has come."""
        eventually(lambda: self.listen().endswith(f"{last}\r\n".encode()))
        return self.heard.decode().split("\r\n")[:-1]

    def first_byte(self):
        with suppress(BlockingIOError):
            self.heard += os.read(self.far, 1)
        return self.heard


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "ttyUSB0")
    cable.plug()
    yield cable
    cable.unplug()


@pytest.fixture
def bookmark(tmp_path):
    return tmp_path / "serial.json"


@pytest.fixture
def start(cable, bookmark, monkeypatch):
    monkeypatch.setattr(serial_log, "RETRY", 0.01)
    started = []

    def start(backlog=(), port=cable.path, baud=115200, bookmark=bookmark):
        started.append(SerialLog(str(port), baud, lambda event: event["text"], bookmark, backlog))
        return started[-1]

    yield start
    for log in started:
        stop(log)


def stop(log):
    log.close()
    log._thread.join()  # on a busy machine it may outlast close()


def test_lines_are_utf_8_and_end_in_cr_lf(start, cable):
    start().send(events(1, 2, "Ζωή"))
    cable.until("Ζωή 2")
    assert cable.heard == "Ζωή 1\r\nΖωή 2\r\n".encode()


def test_a_new_port_starts_at_the_present_and_a_burst_loses_nothing(start, cable):
    start(backlog=events(1, 5)).send(events(6, 900))
    assert cable.until("Roll 900") == lines(6, 900)


def test_closing_lets_pending_lines_out(start, cable, monkeypatch):
    monkeypatch.setattr(serial_log, "LAST_CHANCE", 20)
    log = start()
    log.send(events(1, 20))
    stop(log)
    assert cable.until("Roll 20") == lines(1, 20)


def test_a_missing_port_is_logged_once_and_caught_up_when_it_comes(start, cable, caplog):
    cable.unplug()
    log = start()
    log.send(events(1, 250))
    eventually(lambda: caplog.messages)
    first_try = log._writer._retry_at
    eventually(lambda: log._writer._retry_at > first_try)
    cable.plug()
    assert cable.until("Roll 250") == ["Skipped events 1 to 50", *lines(51, 250)]
    missing, back = caplog.messages
    assert "No such file or directory: plug it in" in missing
    assert back.endswith("is back")


def test_unplugged_in_mid_line_it_sends_that_line_again_on_a_fresh_one(start, cable):
    log = start()
    log.send(events(1, 1))
    cable.until("Roll 1")
    cable.heard = b""
    log.send(events(2, 2, TOO_LONG) + events(3, 3))
    eventually(cable.first_byte)
    cable.unplug()
    cable.plug()
    assert cable.until("Roll 3") == ["", f"{TOO_LONG} 2", "Roll 3"]


def test_an_idle_port_that_is_unplugged_is_let_go(start, cable, caplog):
    start().send(events(1, 1))
    cable.until("Roll 1")
    cable.unplug()
    assert "No serial log" in eventually(lambda: caplog.text)


def test_an_unread_port_finishes_its_line_and_names_what_it_skips(start, cable, monkeypatch):
    monkeypatch.setattr(serial_log, "STALL", 0)
    log = start()
    log.send(events(1, 1, TOO_LONG))
    eventually(cable.first_byte)
    for event in events(2, 500):
        log.send([event])
    assert cable.until("Roll 500") == [f"{TOO_LONG} 1", "Skipped events 2 to 300", *lines(301, 500)]


def test_an_unread_port_does_not_hold_up_the_exit_and_is_owed_its_line(start, cable):
    log = start()
    log.send(history := events(1, 1, TOO_LONG))
    eventually(cable.first_byte)
    stop(log)
    cable.unplug()
    cable.plug()
    start(backlog=history)
    assert cable.until(" 1") == ["", f"{TOO_LONG} 1"]


def test_a_line_still_in_the_kernel_does_not_count_as_written(start, cable, bookmark, monkeypatch):
    monkeypatch.setattr(serial.Serial, "out_waiting", 8)  # a Linux pty always says 0
    log = start()
    log.send(events(1, 2))
    assert cable.until("Roll 1") == ["Roll 1"]
    stop(log)
    assert json.loads(bookmark.read_text())["seq"] == 0


def test_a_port_that_hangs_in_close_does_not_hold_up_the_exit(start, cable, monkeypatch):
    log = start()
    log.send(events(1, 1))
    cable.until("Roll 1")
    released, close = threading.Event(), serial.Serial.close
    monkeypatch.setattr(serial.Serial, "close", lambda port: (released.wait(), close(port)))
    log.close()
    assert log._thread.is_alive()
    released.set()


@pytest.mark.parametrize(
    ("backlog", "owed"),
    [
        (events(1, 3), []),
        (events(1, 5), ["", *lines(4, 5)]),
        (events(301, 498), ["", "Skipped events 4 to 300", *lines(301, 498)]),
        (events(1, 1), []),  # a journal that was replaced by a shorter one
    ],
    ids=["nothing", "a little", "too much", "less than nothing"],
)
def test_a_restart_sends_what_is_owed(start, cable, backlog, owed):
    log = start()
    log.send(events(1, 3))
    cable.until("Roll 3")
    stop(log)
    cable.heard = b""
    seq = backlog[-1]["seq"] + 1
    start(backlog).send(events(seq, seq))
    assert cable.until(f"Roll {seq}") == [*owed, f"Roll {seq}"]


def test_a_port_that_never_opened_is_owed_everything_since_it_was_set(start, cable, bookmark):
    cable.unplug()
    log = start(backlog=events(1, 5))
    eventually(bookmark.exists)  # with no clean stop, as when the plug is pulled
    kept = bookmark.read_bytes()
    stop(log)
    bookmark.write_bytes(kept)
    cable.plug()
    start(backlog=events(1, 7))
    assert cable.until("Roll 7") == ["", *lines(6, 7)]


@pytest.mark.parametrize(
    "content", [b"", b'{"port":"/dev/tt', b'{"port":"\xff"}', b"[]", b'{"port":"other","seq":1}']
)
def test_a_torn_bookmark_or_another_ports_means_a_new_port(start, cable, bookmark, content):
    bookmark.write_bytes(content)
    start(backlog=events(1, 5)).send(events(6, 6))
    assert cable.until("Roll 6") == ["Roll 6"]


def test_a_bookmark_that_cannot_be_written_does_not_matter(start, cable, tmp_path):
    log = start(bookmark=tmp_path / "gone" / "serial.json")
    for seq in (1, 2):
        log.send(events(seq, seq))
        assert cable.until(f"Roll {seq}") == lines(1, seq)


@pytest.mark.parametrize(("every", "seq"), [(1000, 0), (0.01, 20)])
def test_the_bookmark_is_written_only_now_and_then(start, cable, bookmark, monkeypatch, every, seq):
    monkeypatch.setattr(serial_log, "SAVE_EVERY", every)
    log = start()
    eventually(bookmark.exists)
    log.send(events(1, 20))
    cable.until("Roll 20")
    eventually(lambda: json.loads(bookmark.read_text())["seq"] == seq)


def test_noise_coming_in_is_ignored(start, cable):
    log = start()
    log.send(events(1, 1))
    cable.until("Roll 1")
    os.write(cable.far, bytes(range(256)) + b"\x13")  # the last is XOFF
    log.send(events(2, 2))
    assert cable.until("Roll 2") == lines(1, 2)


def test_a_record_that_cannot_be_rendered_does_not_end_the_log(start, cable, caplog):
    start().send([{"seq": 1}, *events(2, 2)])
    assert cable.until("Roll 2") == ["Roll 2"]
    assert "Event 1" in caplog.text


def test_a_wrong_port_or_baud_is_logged(start, tmp_path, caplog):
    (tmp_path / "file").touch()
    start(port=tmp_path / "file")
    start(baud=-1)
    eventually(lambda: caplog.text.count("check the port and baud") == 2)


def test_what_a_usb_gadget_may_still_have_held_is_sent_again(start, tmp_path):
    gadget = Cable(tmp_path / "ttyGS0")
    gadget.plug()
    log = start(port=gadget.path)
    log.send(events(1, 20))
    gadget.until("Roll 20")
    gadget.unplug()
    gadget.plug()
    log.send(events(21, 21))
    assert [line for line in gadget.until("Roll 21") if line] == lines(5, 21)
    gadget.unplug()


@pytest.mark.parametrize("rolls_with_the_log_off", [0, 2, 9])
def test_after_a_restore_every_new_event_is_sent(oddsbox, cable, tmp_path, rolls_with_the_log_off):
    state, backup = ("--state", tmp_path / "state"), tmp_path / "backup.db"

    def play(script, *options):
        result = oddsbox("sim", "--script", "-", *state, *options, input=script)
        eventually(lambda: all(thread.name != "serial log" for thread in threading.enumerate()))
        return [json.loads(line) for line in result.stdout.splitlines()]

    play("tap roll", "--serial", cable.path)
    oddsbox("backup", backup, *state)
    play("tap roll 6", "--serial", cable.path)
    assert oddsbox("restore", backup, *state).exit_code == 0
    cable.listen()
    cable.heard = b""

    new = play(f"tap roll {rolls_with_the_log_off}") if rolls_with_the_log_off else []
    new += play("tap roll", "--serial", cable.path)
    assert [json.loads(line) for line in cable.listen().splitlines() if line] == new
