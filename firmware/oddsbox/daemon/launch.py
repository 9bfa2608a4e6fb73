"""From the command line's options to a box that is ready to start, or to one clear error.

What only some boxes use is imported where it is used, to spare every other start.
"""

import logging
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from oddsbox.boards import Button, check_pins
from oddsbox.core.text import printable
from oddsbox.daemon import fallback, loop
from oddsbox.daemon.box import AT_TABLE, Box, Setup
from oddsbox.daemon.clock import Clock, in_order
from oddsbox.daemon.messages import Effect, Notice
from oddsbox.drivers.card import Card
from oddsbox.drivers.mounts import IN_MEMORY, file_system, is_wiped_overlay
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history import records
from oddsbox.history.dates import as_sealed
from oddsbox.history.ledger import Ledger
from oddsbox.history.records import Record, read_leniently
from oddsbox.history.rolls import LATEST
from oddsbox.storage import places, schema, toml_files
from oddsbox.storage.card_backups import CardBackups
from oddsbox.storage.journal import Journal
from oddsbox.storage.settings import LastGood, Settings, WebSettings, address, load_settings
from oddsbox.storage.table_folder import LoadedFile, TableFolder
from oddsbox.ui.controller import Ui
from oddsbox.ui.drawing import qr
from oddsbox.ui.mode import Mode
from oddsbox.ui.web_link import WebLink
from oddsbox.values import Values, replace

if TYPE_CHECKING:
    from oddsbox.drivers.serial_log import SerialLog

_log = logging.getLogger(__name__)
_SPARE_CODE_LENGTH = 7
_NOWHERE = Path(os.devnull)  # a folder in which no file is found, and none can be made


def _as_text(entry: Values) -> str:
    return read_leniently(GAMES, entry).line if "seq" in entry else str(entry["text"])


class Options(Struct, frozen=True, kw_only=True):
    state: Path | None  # with none, nothing is read from a journal or saved in one
    config: Path | None = None
    table: Path | None = None
    serial: str | None = None
    kiosk: bool = False
    web: str | None = None
    seed: str | None = None
    unattended: bool = False
    """Nobody is at a keyboard, so a mistake in a file goes to the panel and play goes on."""
    held_pins: dict[int, str] = {}  # those that the kernel has given to others
    card: Card | None = None  # the image, if the box was booted from it
    isolated: bool = False
    """Read no settings but those named, so that a script plays the same on every machine."""
    clock_is_set: Callable[[], bool] = lambda: True
    """Whether the system's date can be believed yet."""


class Started(Struct, frozen=True):
    box: Box
    effects: list[Effect]  # not yet carried out
    journal: Journal
    serial: "SerialLog | None"


class Launch:
    """Reads and checks every file. Nothing is stored until a runner takes what `start` gives."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._state = options.state or _NOWHERE
        self.notices: list[Notice] = []
        reads_files = options.config is not None or not options.isolated
        self._home = places.settings_file(options.config).parent if reads_files else None
        self._filed = self._read_settings() if reads_files else Settings()
        self.settings = _overridden(self._filed, options)
        if options.unattended and not options.card and self._filed != self._filed.without_logins:
            _log.warning(
                "[wifi] and [ssh] are only for a card made by `make image`; use raspi-config"
            )
        self.table_folder = TableFolder(
            self._home and self._home / self.settings.tables, options.table
        )
        found = self.table_folder.changes()
        for faulty in (loaded for loaded in found if loaded.fault):
            self._report_table(faulty, self._peek())
        self._files = [loaded for loaded in found if not loaded.fault]
        self._kiosk = self._read_kiosk() if self.settings.kiosk.enabled else None
        self.backups = options.card and CardBackups(self._state, options.card.backups)

    def start(
        self, now: int, wall: datetime, page: WebLink | None = None, *, virtual: bool = False
    ) -> Started:
        """On a `virtual` clock, it looks for damage now, and goes on from the last event's time."""
        journal = self._open_journal()
        try:
            ledger, recent = journal.load(inspect=virtual)
            which_games = None
            if self.backups and (card := self.options.card):
                found = self.backups.look(journal, is_salvaged=bool(ledger.box_state.salvage))
                self.notices += (Notice(*told) for told in (found.notice, card.trouble()) if told)
                which_games = found.question
                if found.is_restored:
                    ledger, recent = journal.load(inspect=False)
            ledger = self._without_unreadable(fallback.without_broken_screens(ledger))
            wall = max(wall, ledger.dated_until or wall) if virtual else wall
            started = in_order(wall, ledger.dated_until) if self.options.clock_is_set() else None
            clock = Clock(origin=now, first=ledger.seq + 1, started=started)
            box = self._new_box(ledger, recent, now, page)
            box = replace(box, clock=clock, which_games=which_games)
            if page:  # only it shows them
                rolls = {t: tuple(journal.last_rolls(t, LATEST)) for t in ledger.campaigns}
                box = replace(box, rolls=rolls)
            box, effects, misfits = loop.start(box, self._files, self._filed.play)
            for loaded in misfits:
                self._report_table(loaded, ledger)
        except BadInput:
            journal.close()
            raise
        for waiting in box.waiting:
            _log.warning("%s is not read yet: %s", waiting.arrival.name, waiting.question)
        if self.options.unattended:
            LastGood(self._state).save(self._filed)
        return Started(box, effects, journal, self._open_serial(recent))

    def _open_journal(self) -> Journal:
        if self.options.state:
            return Journal(self.options.state)
        from oddsbox.storage.memory_journal import MemoryJournal

        return MemoryJournal()

    def _without_unreadable(self, ledger: Ledger) -> Ledger:
        """Turn away from whatever needs a table that cannot be read, and say so."""
        for table in ledger.unreadable.values():
            _log.warning("%s", printable(table.excuse))
        if playing := ledger.unreadable.get(ledger.box_state.table):
            self.notices.append(Notice("Cannot be played", f"{playing.excuse}."))
        if self._kiosk:
            from oddsbox.kiosk.story import TABLE

            if kiosk := ledger.unreadable.get(TABLE):
                self.notices.append(Notice("The kiosk is off", f"{kiosk.excuse}."))
                self._kiosk = None
        return fallback.with_a_table_to_play(ledger)

    def _new_box(
        self, ledger: Ledger, recent: tuple[Record, ...], now: int, page: WebLink | None
    ) -> Box:
        seed = self.options.seed
        if seed is None:
            secret = secrets.token_bytes()
        else:
            secret = sha256(seed.encode(errors="replace")).digest()
        setup = Setup(
            secret=secret,
            seeded=seed is not None,
            entropy=secrets.token_bytes(),
            samples=fallback.samples(ledger),
            page=page,
            kiosk=self._kiosk,
            on_card=self.options.card is not None,
            outputs=tuple(self.settings.wiring.outputs),
            standing_fault=self._standing_fault(),
        )
        return Box(
            setup=setup,
            ledger=ledger,
            ui=Ui((), touched=now, landed=now),
            now=now,
            mode=self._kiosk or AT_TABLE,
            stopwatch_began=now,
            recent=recent,
        )

    def _standing_fault(self) -> str:
        """Why saves that succeed will still be lost, if they will."""
        state, root = self._state, Path("/")
        # A simulator is often given a folder in memory on purpose.
        in_memory = self.options.unattended and file_system(state.resolve(), root)[0] in IN_MEMORY
        if not self.options.state or not (in_memory or is_wiped_overlay(state, root)):
            return ""
        _log.error("%s will be wiped at the next boot; `oddsbox doctor` says more", state)
        return "lost at boot"

    def _read_settings(self) -> Settings:
        path = places.settings_file(self.options.config)
        try:
            return load_settings(self.options.config, self.options.held_pins)
        except BadInput as error:
            last_good = LastGood(self._state).load(self.options.held_pins)
            if not self.options.unattended or (self.options.config and last_good is None):
                raise
            self._report(LoadedFile(path, fault=str(error).replace(f"{path}: ", "")))
            return last_good or Settings()

    def _read_kiosk(self) -> Mode:
        from oddsbox.kiosk import pages
        from oddsbox.kiosk.mode import Kiosk
        from oddsbox.kiosk.story import KioskSetup
        from oddsbox.storage import adventure_files

        wanted = self.settings.kiosk
        adventures = []
        for path in toml_files.files_in(self._home / wanted.adventures) if self._home else ():
            try:
                adventures.append(pages.check(adventure_files.parse(toml_files.read_bytes(path))))
            except BadInput as error:
                self._report(LoadedFile(path, fault=str(error)))
        if wanted.link:
            qr.rows(wanted.link)  # so that no press waits for it
        setup = KioskSetup(
            adventures=tuple(adventures) or adventure_files.built_in(),
            idle_seconds=wanted.idle_seconds,
            code=wanted.code,
            spare_code=tuple(secrets.choice(tuple(Button)) for _ in range(_SPARE_CODE_LENGTH)),
            link=wanted.link,
        )
        return Kiosk(setup)

    def _report_table(self, loaded: LoadedFile, ledger: Ledger) -> None:
        """The file of an unreadable table waits with it, and is no reason not to play."""
        table = fallback.waiting_for(ledger, loaded)
        if table and loaded.path != self.options.table:
            _log.warning("%s is not read: %s", loaded.path, printable(table.excuse))
        else:
            self._report(replace(loaded, fault=table.excuse) if table else loaded)

    def _peek(self) -> Ledger:
        from oddsbox.storage.archive import Archive

        with suppress(BadInput):
            return Archive(self._state.absolute() / schema.FILE_NAME).ledger()
        return Ledger()

    def _report(self, loaded: LoadedFile) -> None:
        """A file's fault ends the launch, or goes to the panel."""
        path, fault = loaded.path, loaded.fault
        if not self.options.unattended or path == self.options.table:
            with toml_files.naming_file(path):
                raise BadInput(fault)
        _log.error("%s: %s", path, fault.replace("\n", "; "))
        self.notices.append(loop.file_notice(loaded))

    def _open_serial(self, backlog: tuple[Record, ...]) -> "SerialLog | None":
        serial, bookmark = self.settings.serial, self._state / "serial-bookmark.json"
        if not serial.port:
            if bookmark.exists():  # the port may be turned on again, and is owed this run's events
                from oddsbox.drivers.serial_queue import rewind

                rewind(bookmark, present=backlog[-1].seq if backlog else 0)
            return None
        from oddsbox.drivers.serial_log import SerialLog

        render = _as_text if serial.format == "text" else records.as_json
        sent = [as_sealed(record.fields) for record in backlog]  # so that a repeat is exact
        return SerialLog(serial.port, serial.baud, render, bookmark, sent)


def _overridden(settings: Settings, options: Options) -> Settings:
    if options.serial:
        settings = replace(settings, serial=replace(settings.serial, port=options.serial))
        check_pins(settings.wiring, options.serial)
    if options.kiosk:
        settings = replace(settings, kiosk=replace(settings.kiosk, enabled=True))
    if options.web:
        address(options.web)
        settings = replace(settings, web=WebSettings(options.web))
    return settings
