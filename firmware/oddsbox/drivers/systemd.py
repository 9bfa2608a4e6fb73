"""What the box says to systemd: that it is ready, alive or stopping, and what else to do."""

import os
import socket
import subprocess
from contextlib import suppress

POWER_OFF_SECONDS = 5


class Notifier:
    """The sd_notify protocol. It does nothing outside systemd, and never blocks or raises."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        limit = os.environ.get("WATCHDOG_USEC", "")
        limit_ms = int(limit) // 1000 if address and limit.isdecimal() else 0
        self._period_ms = limit_ms // 3  # so one lost message is not fatal
        self._due = 0

    def ready(self) -> None:
        self._send(b"READY=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def feed(self, now: int) -> int | None:
        """Feed the watchdog if it is time. Returns when it next is, in monotonic milliseconds."""
        if not self._period_ms:
            return None
        if now >= self._due:
            self._send(b"WATCHDOG=1")
            self._due = now + self._period_ms
        return self._due

    def _send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message, socket.MSG_DONTWAIT, self._address)


def power_off() -> str | None:
    return systemctl("poweroff", seconds=POWER_OFF_SECONDS)


def systemctl(*words: str, seconds: float) -> str | None:
    """Ask, and wait for the answer. Returns a short reason if it is no."""
    try:
        answer = subprocess.run(
            ["systemctl", "--no-ask-password", *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except OSError:
        return "No systemctl here"
    except subprocess.TimeoutExpired:
        return "No answer in time"
    if answer.returncode == 0:
        return None
    # systemctl writes "what it tried: why it failed".
    complaint = answer.stderr.strip().partition("\n")[0]
    return complaint.rpartition(": ")[2].rstrip(".") or "Refused"
