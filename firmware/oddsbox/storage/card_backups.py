"""The backup on the card's boot partition, which any computer can read and replace.

The box remembers which backup it wrote. Any other that it finds there was put there to be restored.
Nothing here is renamed, since on FAT a rename that is cut short can spoil both files.
"""

import os
import shutil
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

from oddsbox.core.text import digest
from oddsbox.errors import BadInput
from oddsbox.storage import backups, schema
from oddsbox.storage.journal import Journal
from oddsbox.storage.safe_files import replacing, sync

UNREADABLE = (BadInput, schema.Damaged, OSError, sqlite3.Error)
_WRITING = "writing"  # among the marks, while a backup is under way
_EXPORTED = "copied-to-card"
# Every start adds a night, and the first a sample table. Neither is worth a write to FAT.
_LAST_PLAY = """SELECT seq || ' ' || json_extract(record, '$.seal') FROM events
    WHERE type NOT IN ('night', 'reveal') AND NOT (type = 'table' AND tbl LIKE 'sample/%')
    ORDER BY seq DESC LIMIT 1"""
_SET_ON_THE_BOX = """SELECT json_extract(CAST(value AS TEXT), '$.preferences', '$.put_away')
    FROM state WHERE key = 'memo'"""


class CardBackups:
    def __init__(self, state: Path, folder: Path) -> None:
        self._state = state
        self._journal = state / schema.FILE_NAME
        self._own_marks = state / "backups-written.txt"
        self._staged = state / "backup-draft.db"
        self._folder = folder
        self._newest = folder / "backup.db"
        self._previous = folder / "backup-previous.db"

    def restore_if_foreign(self, journal: Journal) -> tuple[str, str] | None:
        """Gives a title and a text to tell, if anything happened."""
        # A box with no games at all takes whichever backup it can read.
        new_box = not self._journal.exists()
        told = None
        for file in (self._newest, self._previous) if new_box else (self._newest,):
            if not file.exists() or (not new_box and (self._is_own(file) or self._is_cut_short())):
                continue
            try:
                with backups.checked(file) as backup:
                    replaced = journal.restore(backup)
                self._remember(_mark(file))
            except UNREADABLE as error:
                cause = str(error).removeprefix(f"{file}: ")
                told = told or ("Not restored", f"{file.name} cannot be used: {cause}")
                continue
            text = f"Your games are back, from {file.name}."
            if replaced and _has_play(replaced / schema.FILE_NAME):
                text += f" What was here is kept as {replaced.name}.db."
            return "Restored", text
        return told

    def is_due(self) -> bool:
        with suppress(*UNREADABLE):
            return self._is_behind() or bool(self._to_export())
        return True  # so that trying says what is wrong

    def write(self) -> None:
        """At any moment, a whole backup is on the card."""
        if self._is_behind():
            self._write_newest()
        for folder in self._to_export():
            _copy(self._stage(folder / schema.FILE_NAME), self._free_name(folder.name))
            (folder / _EXPORTED).touch()
        self._staged.unlink(missing_ok=True)

    def _is_behind(self) -> bool:
        mark = _mark(self._journal) if self._journal.exists() else ""
        is_current = self._marks() == [mark] and self._is_own(self._newest)
        return bool(mark) and not is_current

    def _write_newest(self) -> None:
        mark = _mark(self._stage(self._journal))
        if self._newest.exists() and not self._is_cut_short():
            _copy(self._newest, self._place_for_the_old_one())
        # The old one counts as ours meanwhile, or a pulled plug would make it look foreign.
        self._remember(_WRITING, mark, *self._marks())
        _copy(self._staged, self._newest)
        self._remember(mark)

    def _place_for_the_old_one(self) -> Path:
        """It may be overwritten later only if the games still have all that it has."""
        if not (self._is_own(self._newest) and _is_whole(self._newest)):
            return self._free_name("unread")
        is_outgrown = backups.continues(self._staged, self._newest)
        return self._previous if is_outgrown else self._free_name("before-damage")

    def _stage(self, journal: Path) -> Path:
        """SQLite's many small writes are kept off FAT, which gets the finished file."""
        backups.write(journal, self._staged, for_page=False)
        return self._staged

    def _to_export(self) -> list[Path]:
        return [
            folder
            for folder in sorted(self._state.glob("replaced-*"))
            if not (folder / _EXPORTED).exists() and _has_play(folder / schema.FILE_NAME)
        ]

    def _free_name(self, stem: str) -> Path:
        names = (f"{stem}.db" if number == 1 else f"{stem}-{number}.db" for number in count(1))
        return next(path for name in names if not (path := self._folder / name).exists())

    def _is_own(self, file: Path) -> bool:
        with suppress(*UNREADABLE):
            return _mark(file) in self._marks()
        return False

    def _is_cut_short(self) -> bool:
        return _WRITING in self._marks() and not _is_whole(self._newest)

    def _marks(self) -> list[str]:
        return self._own_marks.read_text().splitlines() if self._own_marks.exists() else []

    def _remember(self, *marks: str) -> None:
        with replacing(self._own_marks) as draft:
            draft.write_text("".join(f"{mark}\n" for mark in marks))


def _mark(file: Path) -> str:
    """What tells one state of the games from another. Nothing, if nobody has played."""
    with schema.reading(file) as db:
        if not (last := db.execute(_LAST_PLAY).fetchone()):
            return ""
        return f"{last[0]} {digest(repr(db.execute(_SET_ON_THE_BOX).fetchall()).encode())}"


def _has_play(file: Path) -> bool:
    with suppress(*UNREADABLE):
        return bool(_mark(file))
    return False


def _is_whole(file: Path) -> bool:
    with suppress(*UNREADABLE), backups.checked(file):
        return True
    return False


def _copy(source: Path, path: Path) -> None:
    with source.open("rb") as original, path.open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    sync(path.parent)
