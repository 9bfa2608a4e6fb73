"""The table files that the box watches: the tables folder, and any file named on its own."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from oddsbox.core.text import digest, fold
from oddsbox.errors import BadInput
from oddsbox.storage import table_files, toml_files
from oddsbox.tablefile.contents import Source, TableFile, table_id
from oddsbox.values import replace

_SECRET_KEYS = re.compile(rb"off[ _-]?stage|notes", re.IGNORECASE)
_Version = tuple[int, int]  # when a file was last changed, and its size


class LoadedFile(Struct, frozen=True):
    """A file as it was read, or what is wrong with it. With neither, it has gone."""

    path: Path
    file: TableFile | None = None
    source: Source = Source()
    fault: str = ""
    may_hold_secrets: bool = False  # which its mistakes could quote


class TableFolder:
    def __init__(self, folder: Path | None, named: Path | None) -> None:
        self._folder = folder
        self._named = named
        self._read: dict[Path, _Version] = {}
        self._last_seen: dict[Path, _Version] = {}

    def changes(self, *, settled: bool = False) -> list[LoadedFile]:
        """What is new since the last call. `settled` waits one more, for a save under way."""
        versions = {path: _version(path) for path in self._paths()}
        if self._last_seen.keys() != versions.keys():  # a file's questions may depend on the others
            self._read.clear()
        changed = [
            path
            for path, now in versions.items()
            if now != self._read.get(path) and (not settled or now == self._last_seen.get(path))
        ]
        self._read |= {path: versions[path] for path in changed}
        gone = [LoadedFile(path) for path in self._last_seen if path not in versions]
        self._last_seen = versions
        return [*gone, *(read_file(path, named=path == self._named) for path in changed)]

    def _paths(self) -> list[Path]:
        """The one named comes first."""
        try:
            found = toml_files.files_in(self._folder) if self._folder else []
        except BadInput:
            assert self._folder
            found = [self._folder]  # reading it as a file gives the reason
        if not self._named:
            return found
        stem = fold(table_id(self._named.name))  # it stands in for any of the same name
        others = (path for path in found if fold(table_id(path.name)) != stem)
        return [self._named, *others]


def read_file(path: Path, *, named: bool) -> LoadedFile:
    loaded = LoadedFile(path)
    try:
        data = toml_files.read_bytes(path)
        loaded = replace(loaded, may_hold_secrets=bool(_SECRET_KEYS.search(data)))
        file = table_files.parse(data, table_id(path.name))
    except BadInput as error:
        return replace(loaded, fault=str(error))
    folder, neighbours = path.parent.resolve(), frozenset[str]()
    with suppress(OSError):
        neighbours = frozenset(map(_as_text, folder.iterdir()))
    source = Source(
        digest=digest(data), path=_as_text(folder / path.name), neighbours=neighbours, named=named
    )
    return replace(loaded, file=file, source=source)


def _as_text(path: Path) -> str:
    return str(path).encode(errors="replace").decode()  # a name on disk need not be valid text


def _version(path: Path) -> _Version:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size
