"""Rhythms that tell a result to the whole table, on a buzzer, an LED or the page."""

from msgspec import Struct


class Cue(Struct, frozen=True):
    name: str
    beats: tuple[int, ...]  # milliseconds: on, off, on, and so forth


# An active buzzer has one note, so these differ in how many beats they have, and how long.
SUCCESS = Cue("success", (70, 70, 70))
FAILURE = Cue("failure", (420,))
NEITHER = Cue("neither", (70,))
CRITICAL = Cue("critical", (50, 50, 50, 50, 50, 50, 320))
DISASTER = Cue("disaster", (320, 90, 320))
DEATH = Cue("death", (500, 250, 500, 250, 1000))
RESULTS = (SUCCESS, FAILURE, NEITHER, CRITICAL, DISASTER, DEATH)

_CLICK_MS = 6
_FIRST_GAP_MS = 24


def rattle(ms: int) -> Cue:
    """Clicks that slow down as the dice do, and have stopped before they land."""
    beats, gap = [_CLICK_MS], _FIRST_GAP_MS
    while sum(beats) + 2 * gap + _CLICK_MS <= ms:
        beats += gap, _CLICK_MS
        gap = gap * 4 // 3
    return Cue("rattle", tuple(beats))
