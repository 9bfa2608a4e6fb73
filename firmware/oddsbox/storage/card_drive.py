"""The copies of the games on the card's drive, which any computer can read and replace.

On FAT, a rename that is cut short can spoil the file. So each is made on its own, while another
whole copy lies untouched.
"""

import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from oddsbox.storage import backups
from oddsbox.storage.backups import UNREADABLE
from oddsbox.storage.safe_files import sync


class CardDrive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.newest = folder / "backup.db"
        self.incoming = folder / "backup-new.db"
        self.previous = folder / "backup-previous.db"

    def kept(self) -> dict[int, Path]:
        """Copies that have play which the box has not, by number. Only people delete them."""
        names = (re.fullmatch(r"kept-([0-9]+)\.db", file.name) for file in self._folder.iterdir())
        return {int(name[1]): self._folder / name[0] for name in names if name}

    def put_newest(self, backup: Path) -> None:
        self._bring_in(backup)
        if _has_all_of(backup, self.newest):
            self._make_way(self.previous, backup)
            self._rename(self.newest, self.previous)
        else:
            self._make_way(self.newest, backup)
        self._rename(self.incoming, self.newest)

    def put_kept(self, backup: Path) -> None:
        self._bring_in(backup)
        self._keep(self.incoming)

    def _bring_in(self, backup: Path) -> None:
        """No other file is touched until this one is whole, so a full drive spoils none."""
        last = backups.extent(backup).last
        # A computer shows the file's date, which must not be one that a Pi has made up.
        dated = datetime.fromisoformat(last.time).timestamp() if last and last.time else 0
        try:
            with backup.open("rb") as original, self.incoming.open("wb") as copy:
                shutil.copyfileobj(original, copy)
            os.utime(self.incoming, (dated, dated))
            sync(self.incoming)
        except OSError:
            self.incoming.unlink(missing_ok=True)
            raise
        finally:
            sync(self._folder)

    def _make_way(self, file: Path, backup: Path) -> None:
        """It is deleted only if it has nothing that another copy lacks."""
        if not file.exists():
            return
        copies = (backup, *self.kept().values())
        if _is_blank(file) or any(_has_all_of(copy, file) for copy in copies):
            file.unlink()
            sync(self._folder)
        else:
            self._keep(file)

    def _keep(self, file: Path) -> None:
        self._rename(file, self._folder / f"kept-{max(self.kept(), default=0) + 1}.db")

    def _rename(self, file: Path, path: Path) -> None:
        file.rename(path)
        sync(path)
        sync(self._folder)


def _has_all_of(copy: Path, file: Path) -> bool:
    with suppress(*UNREADABLE):
        return backups.continues(copy, file)
    return False


def _is_blank(file: Path) -> bool:
    with suppress(*UNREADABLE):
        return not (file.stat().st_size and backups.version(file))
    return False
