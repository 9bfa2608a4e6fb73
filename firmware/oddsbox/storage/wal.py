"""Noticing a damaged write-ahead log, which SQLite passes over in silence.

It stops at the first frame with a bad checksum. That is right for the one commit that a power cut
may tear, but after a bad page in the middle it would lose the rest of an evening without a word.
The layouts are those of SQLite's own documents on its file and WAL-index formats.
"""

import struct
from contextlib import suppress
from pathlib import Path

_HEADER = struct.Struct(">8xI4x8s8x")  # the page size, and the salt that marks the current frames
_FRAME = struct.Struct(">4xI8s8x")  # the database's size if the frame ends a commit, and the salt
_INDEX = struct.Struct("=16xI")  # how many frames SQLite has accepted
_MODE = slice(18, 20)  # in the database's header; twos mean that it uses a WAL


def beside(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def index(path: Path) -> Path:
    return path.with_name(f"{path.name}-shm")


def is_orphaned(path: Path) -> bool:
    log = beside(path)
    with suppress(FileNotFoundError):
        return log.stat().st_size > _HEADER.size and not (path.exists() and path.stat().st_size)
    return False


def is_stale(path: Path) -> bool:
    """Whether a backup has been copied in beside the WAL of another journal."""
    with suppress(OSError):
        return bool(beside(path).stat().st_size) and is_turned_off(path)
    return False


def is_turned_off(path: Path) -> bool:
    """Whether the file uses no WAL. That tells a backup from a journal that has been played."""
    with path.open("rb") as file:
        return file.read(_MODE.stop)[_MODE] == b"\1\1"


def lost_commits(path: Path) -> bool:
    """Call it after a connection has opened the WAL, and while this process has none open."""
    commits = 0
    with suppress(FileNotFoundError, struct.error), beside(path).open("rb", buffering=0) as log:
        (accepted,) = _INDEX.unpack_from(index(path).read_bytes())
        page, salt = _HEADER.unpack(log.read(_HEADER.size))
        log.seek(_HEADER.size + accepted * (_FRAME.size + page))
        while True:  # to the end of the file
            size, frame_salt = _FRAME.unpack(log.read(_FRAME.size))
            if size and frame_salt == salt:
                commits += 1
            log.seek(page, 1)
    return commits > 1
