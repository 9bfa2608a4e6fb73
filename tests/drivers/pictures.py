"""Frames and wirings for the panel's tests."""

import random

import pytest
from hypothesis import strategies as st

from oddsbox.boards import PanelWiring
from oddsbox.frames import BLANK, PAGES, WIDTH

every_wiring = pytest.mark.parametrize(
    "wiring",
    [
        PanelWiring(chip=chip, bus=bus, rotate=rotate)
        for chip in ("ssd1306", "ssd1309", "sh1106")
        for bus in ("i2c", "spi")
        for rotate in (0, 180)
    ],
    ids=lambda wiring: f"{wiring.chip}-{wiring.bus}-{wiring.rotate}",
)


def noise(seed):
    return random.Random(seed).randbytes(len(BLANK))


def patched(frame, page, column, height, width, source):
    """`frame` with one rectangle of `source` laid over it, cut at the edges."""
    result = bytearray(frame)
    for row in range(page, min(page + height, PAGES)):
        span = slice(row * WIDTH + column, row * WIDTH + min(column + width, WIDTH))
        result[span] = source[span]
    return bytes(result)


@st.composite
def films(draw):
    """Frames of which each differs from the last in a few rectangles, of any size."""
    patch = st.tuples(
        st.integers(0, PAGES - 1),
        st.integers(0, WIDTH - 1),
        st.integers(1, PAGES),
        st.integers(1, 12) | st.integers(1, WIDTH),
        st.just(BLANK) | st.integers(0, 99).map(noise),
    )
    frames = [BLANK]
    for patches in draw(st.lists(st.lists(patch, max_size=4), min_size=1, max_size=5)):
        frames.append(frames[-1])
        for each in patches:
            frames[-1] = patched(frames[-1], *each)
    return frames[1:]
