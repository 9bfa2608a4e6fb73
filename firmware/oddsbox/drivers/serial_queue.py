"""The records that a serial port is still owed, remembered across restarts."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

Entry = dict[str, Any]

CATCH_UP = 200  # how many events a port gets after an outage


class Bookmark(msgspec.Struct, frozen=True):
    port: str
    seq: int  # the last event that was written in full, or named as skipped


class SerialQueue:
    def __init__(self, port: str, path: Path, backlog: Sequence[Entry]) -> None:
        self._path = path
        self._saved = _read(path)
        present = backlog[-1]["seq"] if backlog else 0
        known = self._saved if self._saved and self._saved.port == port else None
        self._place = Bookmark(port, min(known.seq, present) if known else present)
        self._waiting = deque(record for record in backlog if record["seq"] > self._place.seq)
        if self._waiting and self._waiting[0]["seq"] > self._place.seq + 1:
            self._waiting.appendleft(_skipped(self._place.seq + 1, self._waiting[0]["seq"] - 1))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, records: Iterable[Entry]) -> None:
        self._waiting.extend(records)

    def take(self) -> Entry:
        return self._waiting.popleft()

    def put_back(self, record: Entry) -> None:
        self._waiting.appendleft(record)

    def done(self, record: Entry) -> None:
        self._place = Bookmark(self._place.port, _span(record)[1])

    def trim(self) -> None:
        """Replace all but the latest events with one record that names them."""
        dropped = [self.take() for _ in range(len(self._waiting) - CATCH_UP)]
        if dropped:
            self.put_back(_skipped(_span(dropped[0])[0], _span(dropped[-1])[1]))

    @property
    def unsaved(self) -> bool:
        return self._place != self._saved

    def save(self) -> None:
        """Write the bookmark, with no sync: a stale one only makes some lines come twice."""
        if self.unsaved:
            self._saved = self._place
            _write(self._path, self._place)


def rewind(path: Path, present: int) -> None:
    """After a restore, event numbers are used again, and the new events have not been sent."""
    if (saved := _read(path)) and saved.seq > present:
        _write(path, Bookmark(saved.port, present))


def _write(path: Path, bookmark: Bookmark) -> None:
    draft = path.with_name(path.name + ".new")
    with suppress(OSError):
        draft.write_bytes(msgspec.json.encode(bookmark))
        draft.replace(path)


def _read(path: Path) -> Bookmark | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Bookmark)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return None


def _skipped(first: int, last: int) -> Entry:
    text = f"Skipped events {first} to {last}"
    return {"type": "skipped", "first": first, "last": last, "text": text}


def _span(record: Entry) -> tuple[int, int]:
    """The first and last event that a record accounts for."""
    if "seq" in record:
        return record["seq"], record["seq"]
    return record["first"], record["last"]
