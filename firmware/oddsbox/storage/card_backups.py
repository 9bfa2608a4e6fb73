"""When a ready-made card backs up, and when it restores. docs/backups.md has the rules.

The daemon cannot write to the card's drive, so a systemd unit does, in a process of its own.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from oddsbox.history.extent import TwoCopies
from oddsbox.storage import backups, schema
from oddsbox.storage.backups import UNREADABLE
from oddsbox.storage.card_drive import CardDrive
from oddsbox.storage.journal import Journal
from oddsbox.storage.safe_files import replacing


class Found(Struct, frozen=True):
    """What a start made of the card's backup."""

    notice: tuple[str, str] | None = None  # a title and a text
    is_restored: bool = False
    question: TwoCopies | None = None


class CardBackups:
    def __init__(self, state: Path, folder: Path) -> None:
        self._drive = CardDrive(folder)
        self._journal = state / schema.FILE_NAME
        self._staged = state / "backup-draft.db"
        self._replaced = state / "before-restore"
        self._written = state / "backups-written.txt"  # the versions that need no question
        self._question = state / "restore-asked.txt"  # empty, until it has the version to restore

    def look(self, journal: Journal, *, is_salvaged: bool) -> Found:
        """At the start. A journal that was salvaged may have had play, whatever is left of it."""
        confirmed = _lines(self._question)
        self.close_question()
        drive, fault = self._drive, None
        is_unplayed = False
        with suppress(*UNREADABLE):
            is_unplayed = not (is_salvaged or backups.has_play(self._journal))
        spares = (drive.incoming, drive.previous) if is_unplayed else ()
        for file in filter(Path.exists, (drive.newest, *spares)):
            try:
                if self._is_own(file):
                    break
                if not backups.version(file):
                    return Found(("Nothing to restore", f"{file.name} has no play in it."))
                if is_unplayed:
                    return self._restore(journal, file, None)
                return self._restore_or_ask(journal, file, confirmed)
            except UNREADABLE as error:
                cause = str(error).removeprefix(f"{file}: ")
                fault = fault or ("Not restored", f"{file.name} cannot be used: {cause}")
        return Found(fault)

    def confirm_restore(self) -> None:
        """The next backup then keeps the box's games beside the file, for the next start."""
        _note(self._question, backups.version(self._drive.newest))

    def close_question(self) -> None:
        with suppress(OSError):
            self._question.unlink()

    def is_due(self) -> bool:
        if self._question.exists():
            return bool(_lines(self._question))
        with suppress(*UNREADABLE):
            ours = backups.version(self._journal)
            return bool(ours) and ours != backups.version(self._drive.newest)
        return True  # so that trying mends it, or says what is wrong

    def write(self) -> None:
        if not (self.is_due() and backups.version(self._journal)):
            return
        try:
            backups.write(self._journal, self._staged, for_page=False)  # FAT gets only the result
            version = backups.version(self._staged)
            if not self._question.exists():
                _note(self._written, version, *_lines(self._written)[-1:])
                self._drive.put_newest(self._staged)
                _note(self._written, version)
            elif not self._kept_as(version):
                self._drive.put_kept(self._staged)
        finally:
            self._staged.unlink(missing_ok=True)

    def _is_own(self, file: Path) -> bool:
        """Whether it is the box's last backup, and the box has not lost the end of it since."""
        version = backups.version(file)
        if version and version == backups.version(self._journal):
            if version not in _lines(self._written):
                _note(self._written, version)
            return True
        return version in _lines(self._written) and backups.has_end_of(self._journal, file)

    def _restore_or_ask(self, journal: Journal, file: Path, confirmed: list[str]) -> Found:
        if confirmed == [backups.version(file)]:
            ours = backups.version(self._journal)
            if (kept := self._kept_as(ours)) or not ours:
                return self._restore(journal, file, kept)
        copies = TwoCopies(box=backups.extent(self._journal), backup=backups.extent(file))
        with suppress(OSError):  # on a failing disk, it is all the more worth asking
            _note(self._question)
        return Found(question=copies)

    def _restore(self, journal: Journal, file: Path, kept: Path | None) -> Found:
        text = f"{file.name} has {backups.extent(file).in_words}. Any later play is not in it."
        if kept:
            text += f" The box had {backups.extent(kept).in_words}: that is now {kept.name}."
        with backups.checked(file) as backup:
            replaced = journal.restore(backup)
        with suppress(OSError):
            _note(self._written, backups.version(file))
            if replaced:  # only the last is worth its room
                shutil.rmtree(self._replaced, ignore_errors=True)
                replaced.rename(self._replaced)
        return Found(("Restored", text), is_restored=True)

    def _kept_as(self, version: str) -> Path | None:
        for file in self._drive.kept().values():
            with suppress(*UNREADABLE):
                if backups.version(file) == version:
                    return file
        return None


def _lines(path: Path) -> list[str]:
    with suppress(OSError):
        return path.read_text(errors="replace").splitlines()
    return []


def _note(path: Path, *lines: str) -> None:
    with replacing(path) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines))
