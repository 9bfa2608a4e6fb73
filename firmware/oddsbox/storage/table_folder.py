"""The table files that the box watches: the tables folder, and any file named on its own."""

from pathlib import Path

from msgspec import Struct

from oddsbox.core.merge import TableFile
from oddsbox.core.text import fold
from oddsbox.errors import BadInput
from oddsbox.storage import table_files, toml_files

_Stamp = tuple[int, int]


class LoadedFile(Struct, frozen=True):
    """A file as it was read, or what is wrong with it."""

    path: Path
    file: TableFile | None = None
    fault: str = ""


class TableFolder:
    def __init__(self, folder: Path | None, named: Path | None) -> None:
        self._folder = folder
        self._named = named
        self._read: dict[Path, _Stamp] = {}
        self._last_seen: dict[Path, _Stamp] = {}

    def changes(self, *, settled: bool = False) -> list[LoadedFile]:
        """What is new since the last call. `settled` waits one more, for a save under way."""
        stamps = {path: _stamp(path) for path in self._paths()}
        owners: dict[str, Path] = {}
        files = []
        for path, stamp in stamps.items():
            owner = owners.setdefault(fold(table_files.table_id(path.name)), path)
            if stamp == self._read.get(path) or (settled and stamp != self._last_seen.get(path)):
                continue
            self._read[path] = stamp
            if owner == path:
                files.append(_read(path))
            elif owner != self._named:
                files.append(
                    LoadedFile(path, fault=f"is the same table as {owner.name}; rename one")
                )
        self._last_seen = stamps
        return files

    def _paths(self) -> list[Path]:
        named = [self._named] if self._named else []
        try:
            return named + (toml_files.files_in(self._folder) if self._folder else [])
        except BadInput:
            assert self._folder
            return [*named, self._folder]  # reading it as a file gives the reason


def _read(path: Path) -> LoadedFile:
    try:
        return LoadedFile(path, table_files.load(path))
    except BadInput as error:
        return LoadedFile(path, fault=str(error))


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size
