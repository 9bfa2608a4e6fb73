"""The serial log: one line an event, from a thread of its own, whatever the port does."""

import errno
import logging
import os
import socket
import termios
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from select import select
from time import monotonic

import serial

from oddsbox.drivers.serial_queue import Entry, SerialQueue

log = logging.getLogger(__name__)

NEWLINE = b"\r\n"
FAULTS = (OSError, ValueError, OverflowError, termios.error)  # the middle two are for a bad baud

GADGET_WRITES = 16  # a USB gadget holds this many for its host, and `out_waiting` counts none

# In seconds.
RETRY = 1.0
STALL = 2.0  # a line that takes longer than this means that nobody is reading
DRAIN_POLL = 0.01
SAVE_EVERY = 10.0
LAST_CHANCE = 0.2
CLOSE_LIMIT = 0.3


class SerialLog:
    """`backlog` is the journal's tail from before this start; `bookmark` says how much is owed."""

    def __init__(
        self,
        port: str,
        baud: int,
        render: Callable[[Entry], str],
        bookmark: Path,
        backlog: Sequence[Entry],
    ) -> None:
        self._inbox: deque[Entry] = deque()
        self._waker, self._woken = socket.socketpair()
        self._waker.setblocking(False)
        self._stop_at: float | None = None
        self._queue = SerialQueue(port, bookmark, backlog)
        self._writer = _Writer(port, baud, render, self._queue)
        self._thread = threading.Thread(target=self._run, name="serial log", daemon=True)
        self._thread.start()

    def send(self, records: Iterable[Entry]) -> None:
        self._inbox.extend(records)
        self._wake()

    def close(self) -> None:
        self._stop_at = monotonic() + LAST_CHANCE
        self._wake()
        self._thread.join(CLOSE_LIMIT)
        self._waker.close()

    def _wake(self) -> None:
        with suppress(OSError):  # full, and so ringing already, or closed
            self._waker.send(b"!")

    def _run(self) -> None:
        save_at = 0.0
        while True:
            stop_at = self._stop_at  # read first, so that all that was sent before is collected
            self._queue.add([self._inbox.popleft() for _ in range(len(self._inbox))])
            wake_at = self._writer.work()
            if stop_at is not None and (not self._writer.busy or monotonic() >= stop_at):
                break
            if self._queue.unsaved and monotonic() >= save_at:
                self._queue.save()
                save_at = monotonic() + SAVE_EVERY
            self._wait(wake_at, stop_at, save_at if self._queue.unsaved else None)
        self._queue.save()
        self._writer.close()
        self._woken.close()

    def _wait(self, *deadlines: float | None) -> None:
        soonest = min((at for at in deadlines if at is not None), default=None)
        timeout = None if soonest is None else max(soonest - monotonic(), 0)
        reading, writing = self._writer.descriptors()
        ready, _, _ = select([self._woken.fileno(), *reading], writing, [], timeout)
        if self._woken.fileno() in ready:
            self._woken.recv(4096)


class _Writer:
    """Moves lines from the queue to the port without ever waiting.

    pyserial only opens the port: its `write` cannot say how much of a line went out. The kernel
    is given one line at a time, so that the bookmark never counts what is stuck in a buffer.
    """

    def __init__(self, name: str, baud: int, render: Callable[[Entry], str], queue: SerialQueue):
        self._name, self._baud, self._render, self._queue = name, baud, render, queue
        self._port: serial.Serial | None = None
        self._retry_at = 0.0
        self._missed = False
        self._record: Entry | None = None  # the one on its way
        self._rest = b""  # what the kernel has yet to take of it
        self._unsure: deque[Entry] = deque()  # written, but perhaps still inside this machine
        self._hidden = GADGET_WRITES if Path(name).name.startswith("ttyGS") else 0
        self._stalls_at = 0.0
        self._interrupted = bool(queue)  # so the listener may hold half a line

    @property
    def busy(self) -> bool:
        return self._port is not None and (self._record is not None or bool(self._queue))

    def descriptors(self) -> tuple[list[int], list[int]]:
        """What to wait on, for reading and for writing."""
        port = [self._port.fileno()] if self._port else []
        return port, port if self._rest else []

    def work(self) -> float | None:
        """Take one step. Returns when to come back, if the descriptors will not tell."""
        stalled = self._record is not None and monotonic() >= self._stalls_at
        if stalled or self._missed or self._interrupted:
            self._queue.trim()
        if self._port is None and monotonic() < self._retry_at:
            return self._retry_at
        try:
            self._port = self._port or self._open()
            _discard_noise(self._port)
            return self._write(self._port)
        except FAULTS as fault:
            self._lose(fault)
            return self._retry_at

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(*FAULTS):
                if port.out_waiting:  # closing would wait for it, and so would our exit
                    port.reset_output_buffer()
            with suppress(*FAULTS):
                port.close()

    def _open(self) -> serial.Serial:
        port = serial.Serial(self._name, self._baud)
        if self._missed:
            log.warning("The serial port %s is back", self._name)
        self._missed = False
        return port

    def _write(self, port: serial.Serial) -> float | None:
        if self._record is None:
            if not self._queue:
                return None
            self._record = self._queue.take()
            self._rest = (NEWLINE if self._interrupted else b"") + self._line(self._record)
            self._interrupted = False
            self._stalls_at = monotonic() + STALL
        if self._rest:
            with suppress(BlockingIOError):
                self._rest = self._rest[os.write(port.fileno(), self._rest) :]
        now = monotonic()
        if self._rest:
            return None
        if port.out_waiting:
            return now + (DRAIN_POLL if now < self._stalls_at else RETRY)
        self._unsure.append(self._record)
        if len(self._unsure) > self._hidden:
            self._queue.done(self._unsure.popleft())
        self._record = None
        return now

    def _line(self, record: Entry) -> bytes:
        try:
            return self._render(record).encode(errors="replace") + NEWLINE
        except Exception:  # one bad record must not end the log
            log.exception("Event %s cannot be written to the serial log", record.get("seq"))
            return b""

    def _lose(self, fault: Exception) -> None:
        if not self._missed:
            log.warning(
                "No serial log on %s, so playing on without it; %s", self._name, _why(fault)
            )
        self._missed = True
        self._interrupted |= self._port is not None
        if self._record:
            self._queue.put_back(self._record)
        while self._unsure:
            self._queue.put_back(self._unsure.pop())
        self._record, self._rest = None, b""
        self._retry_at = monotonic() + RETRY
        self.close()


def _discard_noise(port: serial.Serial) -> None:
    # Reading also notices a hang-up while idle. A USB adapter that is still held open when it
    # is plugged in again comes back under another name.
    with suppress(BlockingIOError):
        if select([port], [], [], 0)[0] and not os.read(port.fileno(), 4096):
            raise OSError(errno.EIO, "it hung up")


def _why(fault: Exception) -> str:
    code = getattr(fault, "errno", None)
    if code == errno.EACCES:
        return "this user may not open it: run `sudo adduser $USER dialout` and log in again"
    cause = os.strerror(code) if code else fault
    return f"{cause}: plug it in, or check the port and baud in the settings"
