"""Showing that a slow command is at work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from oddsbox.core.text import percent

EVERY_S = 0.5  # so a quick command shows nothing
_CLEAR = "\r\x1b[K"


@contextmanager
def shown(doing: str, share_done: Callable[[], float] | None = None) -> Iterator[None]:
    """A line on standard error, if that is a terminal. It goes before the result is printed."""
    if not sys.stderr.isatty():
        yield
        return
    began, done = time.monotonic(), Event()

    def draw() -> None:
        while not done.wait(EVERY_S):
            so_far = percent(share_done()) if share_done else f"{time.monotonic() - began:.0f} s"
            print(f"{_CLEAR}{doing}: {so_far}", end="", file=sys.stderr, flush=True)
        print(_CLEAR, end="", file=sys.stderr, flush=True)

    drawer = Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield
    finally:
        done.set()
        drawer.join()
