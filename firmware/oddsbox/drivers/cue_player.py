"""The buzzer and the LED. They keep time on a thread of their own, so no press waits for a cue."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from gpiozero import DigitalOutputDevice, Factory

from oddsbox.boards import Board
from oddsbox.core.cues import Cue
from oddsbox.errors import BadInput

_log = logging.getLogger(__name__)
_CLOSE_S = 0.2

_Job = tuple[Sequence[int], Sequence[DigitalOutputDevice]]


class CuePlayer:
    """Both are off from the start, between cues, and after any error."""

    def __init__(self, board: Board, factory: Factory) -> None:
        self._parts: dict[str, DigitalOutputDevice] = {}
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="cues", daemon=True)
        for part, pin in board.outputs.items():
            try:
                self._parts[part] = DigitalOutputDevice(pin, pin_factory=factory)
            except Exception as error:  # each pin library has errors of its own
                self.close()
                raise BadInput(
                    f"The {part} cannot have GPIO{pin} ({error}): stop the program that holds it, "
                    "or choose another pin"
                ) from error
        if self._parts:
            self._thread.start()

    def play(self, cue: Cue | None, *, sound: bool = True, light: bool = True) -> None:
        """It cuts short any cue that is playing. None only does that."""
        if self._parts:
            wanted = {"buzzer": sound, "LED": light}
            parts = [device for part, device in self._parts.items() if wanted[part]]
            self._jobs.put((cue.beats if cue else (), parts))

    def close(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(_CLOSE_S)
        self._switch_off()
        while self._parts:
            self._parts.popitem()[1].close()

    def _serve(self) -> None:
        job = self._jobs.get()
        while job:
            try:
                job = self._play(*job)
            except Exception:  # a cue is never worth stopping play for
                _log.exception("A cue could not be played")
                self._switch_off()
                job = self._jobs.get()

    def _play(self, beats: Sequence[int], parts: Sequence[DigitalOutputDevice]) -> _Job | None:
        """Gives the next job, as soon as there is one."""
        self._switch_off()
        for place, ms in enumerate(beats):
            for part in parts:
                part.value = place % 2 == 0
            with suppress(Empty):
                return self._jobs.get(timeout=ms / 1000)
        self._switch_off()
        return self._jobs.get()

    def _switch_off(self) -> None:
        for part in list(self._parts.values()):
            with suppress(Exception):
                part.off()
