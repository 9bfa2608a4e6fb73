"""The loop's writes and reads, done in order, and held until the disk will take them."""

import errno
import logging
import sqlite3
from collections import deque
from collections.abc import Callable

from oddsbox.daemon.messages import HistoryRead, Input, NotSaving, Read, Rescued, Save, Saved
from oddsbox.storage.journal import Journal
from oddsbox.storage.schema import Damaged

RETRY_MS = 500

_log = logging.getLogger(__name__)
_REASONS: dict[object, str] = {
    "SQLITE_FULL": "disk full",
    "SQLITE_READONLY": "read-only",
    "SQLITE_BUSY": "file locked",
    errno.ENOSPC: "disk full",
    errno.ENOENT: "folder gone",
    errno.EROFS: "read-only",
    errno.EACCES: "read-only",
    errno.EPERM: "read-only",
}


class Disk:
    """One thread may add jobs while another works."""

    def __init__(self, journal: Journal, post: Callable[[Input], None]) -> None:
        self.journal = journal
        self.damaged = False
        self._post = post
        self._saves: deque[Save] = deque()
        self._read: Read | None = None
        self._fault = ""
        self._last_try_failed = False

    @property
    def busy(self) -> bool:
        return bool(self._saves or self._read or self.damaged)

    @property
    def failing(self) -> bool:
        """The last try did not finish, so the next should wait a little."""
        return self.busy and self._last_try_failed

    def add(self, job: Save | Read) -> None:
        if isinstance(job, Save):
            self._saves.append(job)
        else:
            self._read = job

    def work(self) -> None:
        """Do what is waiting. If the disk is still `busy` afterwards, call again later."""
        read = self._read  # taken first, so that it sees every save that was asked for before it
        self._last_try_failed = True
        try:
            self._save()
            self._last_try_failed = False
        except Damaged:
            self.damaged = True
        except (OSError, sqlite3.Error) as error:
            self._report(error)
        if read and not self.damaged:
            self._answer(read)

    def _save(self) -> None:
        if self.damaged:
            salvage = self.journal.rescue()
            self.damaged = False
            _log.error("The journal was damaged; it is saved in %s", salvage.folder)
            self._post(Rescued(salvage))
        if batch := list(self._saves):
            self.journal.write([save.commit for save in batch])
            for _ in batch:
                self._saves.popleft()
            if self._fault:
                _log.warning("Saving again; nothing was lost")
            self._fault = ""
            self._post(Saved(batch[-1].number))

    def _answer(self, read: Read) -> None:
        try:
            self._post(HistoryRead(tuple(self.journal.history(read.table, read.skip, read.count))))
        except Damaged:
            self.damaged = True
        except (OSError, sqlite3.Error):
            self._last_try_failed = True
        else:
            if self._read is read:
                self._read = None

    def _report(self, error: OSError | sqlite3.Error) -> None:
        name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        fault = _REASONS.get(error.errno if isinstance(error, OSError) else name, "disk error")
        if fault != self._fault:
            _log.error("Not saving (%s); play goes on, and it will be written later", error)
            self._post(NotSaving(fault))
        self._fault = fault
