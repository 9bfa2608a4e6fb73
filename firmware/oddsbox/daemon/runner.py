"""What the two runners share: feeding the loop, and routing its effects."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from oddsbox.daemon import loop
from oddsbox.daemon.disk import Disk
from oddsbox.daemon.launch import Launch, Started
from oddsbox.daemon.messages import (
    Answer,
    Effect,
    FileChanged,
    Input,
    JobDone,
    Publish,
    Read,
    Save,
    Stop,
    WorkOut,
)
from oddsbox.drivers.panel import Panel
from oddsbox.history.records import Record
from oddsbox.storage.backups import UNREADABLE
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.moves import Job, RunJob

_log = logging.getLogger(__name__)
Listener = Callable[[tuple[Record, ...]], None]
Machine = Callable[[Job], str | None]
"""Does a job, however long it takes. Gives the reason if it could not."""


class Runner(ABC):
    def __init__(self, launch: Launch, started: Started, panel: Panel, machine: Machine) -> None:
        self.box = started.box  # replaced whole at each step, so any thread may read it
        self.panel = panel
        self.machine = machine
        self.off = False  # it is shutting down
        self._backups = launch.backups
        self.table_folder = launch.table_folder
        self.serial = started.serial
        self.disk = Disk(started.journal, self.post)
        self.listeners: list[Listener] = [self._send_to_serial]
        """Told of each event once it is saved and shown. They must not block."""
        self._carry_out(started.effects)
        for notice in launch.notices:
            self.post(notice)

    @abstractmethod
    def post(self, given: Input) -> None:
        """Queue an input."""

    @abstractmethod
    def _begin(self, asked: RunJob) -> None: ...

    @abstractmethod
    def _work_out(self, calculations: tuple[Calculation, ...]) -> None: ...

    def _do(self, asked: RunJob) -> None:
        """It takes as long as the job does."""
        failure = self._answer_for_the_backup(asked.job) or self.machine(asked.job)
        if failure and asked.job == "shut down":
            self.off = False
        self.post(JobDone(asked, failure))
        if asked.job == "restore" and not failure:
            self.post(Stop())  # systemd starts the box again, and that restores

    def _answer_for_the_backup(self, job: Job) -> str | None:
        try:
            if self._backups and job == "restore":
                self._backups.confirm_restore()
            elif self._backups and job in ("back up", "shut down"):
                self._backups.close_question()
        except UNREADABLE as error:
            return f"Nothing has changed ({error})."
        return None

    def _send_to_serial(self, records: tuple[Record, ...]) -> None:
        if self.serial:
            self.serial.send(record.fields for record in records)

    def look_at_files(self, *, settled: bool = False) -> None:
        for loaded in self.table_folder.changes(settled=settled):
            if loaded.fault:
                _log.error("%s: %s", loaded.path, loaded.fault.replace("\n", "; "))
            self.post(FileChanged(loaded))

    def _step(self, now: int, given: Input | None) -> None:
        self.box, effects = loop.step(self.box, now, given)
        self._carry_out(effects)

    def _carry_out(self, effects: list[Effect]) -> None:
        for effect in effects:
            match effect:
                case Save() | Read():
                    self.disk.add(effect)
                case Publish(records):
                    for listener in self.listeners:
                        listener(records)
                case Answer(request, reply):
                    request.answer(reply)
                case WorkOut(calculations):
                    self._work_out(calculations)
                case RunJob():
                    self.off |= effect.job == "shut down"
                    self._begin(effect)
