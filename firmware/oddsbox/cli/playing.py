"""What `run` and the live simulator share: the daemon on the real clock, and perhaps its page."""

import logging
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from gpiozero import Factory

from oddsbox.daemon.box import Display
from oddsbox.daemon.launch import Launch
from oddsbox.daemon.messages import Notice, Stop
from oddsbox.daemon.runner import Machine
from oddsbox.daemon.threaded import Threaded, Watcher
from oddsbox.drivers.card import Card
from oddsbox.drivers.cue_player import CuePlayer
from oddsbox.drivers.panel import Panel
from oddsbox.errors import BadInput
from oddsbox.frames import Frame
from oddsbox.storage.settings import address

if TYPE_CHECKING:
    from oddsbox.web.server import Server

_log = logging.getLogger(__name__)


@contextmanager
def daemon(launch: Launch, panel: Panel, pins: Factory, machine: Machine) -> Iterator[Threaded]:
    server = _bind(launch)
    runner = Threaded(launch, panel, machine=machine, page=server.page if server else None)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: runner.post(Stop()))
    if server:
        server.start(runner)
    try:
        with closing(CuePlayer(launch.settings.wiring, pins)) as player:
            runner.watchers.append(playing_cues(player))
            yield runner
    finally:
        if server:
            server.close()


def playing_cues(player: CuePlayer) -> Watcher:
    """A watcher is told only once the panel has the picture, so no cue comes before its result."""
    last = None

    def watch(display: Display, _: Frame) -> None:
        nonlocal last
        if (sounded := display.box.ui.sounded) != last:
            last, wanted = sounded, display.box.ledger.box_state.preferences
            player.play(sounded.cue, sound=wanted.sound, light=wanted.light)

    return watch


def _bind(launch: Launch) -> "Server | None":
    if not (listen := launch.settings.web.listen):
        return None
    try:
        return _server(listen, launch.options.card)
    except BadInput as error:
        if not launch.options.unattended or launch.options.web:
            raise
        _log.error("%s", error)
        launch.notices.append(Notice("No web page", f"{error}\nPlay goes on without it."))
        return None


def _server(listen: str, card: Card | None) -> "Server":
    try:
        from oddsbox.web.server import Server

        return Server(*address(listen), hotspot=card.hotspot if card else lambda: None)
    except ModuleNotFoundError as error:
        remedy = 'use `make sim-web`, or `pip install ".[web]"`'
        raise BadInput(f"the page needs {error.name}; in the project's folder, {remedy}") from None
