"""Changing a journal's files so that a kill or a pulled plug leaves the old ones or the new."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from oddsbox.storage import wal


@contextmanager
def replacing(path: Path, mode: int = 0o660) -> Iterator[Path]:
    """Gives an empty file to fill, which then takes the place of `path` and of any WAL of it."""
    draft = path.with_name(f".{path.name}.new")
    leftovers = [draft.with_name(draft.name + end) for end in ("", "-journal", "-wal", "-shm")]
    try:
        _remove(*leftovers)
        draft.touch(mode)  # SQLite gives its other files the same mode
        with suppress(OSError):  # whatever the umask, the service must be able to write it
            draft.chmod(mode)
        yield draft
        sync(draft)
        _remove(wal.beside(path), wal.index(path))
        draft.replace(path)
        sync(path.parent)
    finally:
        with suppress(OSError):
            _remove(*leftovers)


def set_aside(path: Path, why: str) -> Path:
    """Copy a journal and its WAL to a new folder, such as `damaged-1`, and give the copy's path."""
    names = [file.name for file in files_of(path)]
    for number in count(1):
        folder = path.with_name(f"{why}-{number}")
        if not folder.exists():
            break
        if filecmp.cmpfiles(path.parent, folder, names, shallow=False)[0] == names:
            return folder / path.name  # an earlier try got this far
    folder.mkdir(0o770)
    try:
        for file in files_of(path):
            sync(Path(shutil.copy(file, folder)))
        sync(folder)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)  # half a copy, of files that are still in place
        raise
    return folder / path.name


def files_of(path: Path) -> list[Path]:
    return [file for file in (path, wal.beside(path)) if file.exists()]


def _remove(*paths: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
