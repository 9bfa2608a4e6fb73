"""The fewest bytes in which an SSD1306's windows can turn one picture into another.

Every window is charged the least that one can cost, as if it never needed both its columns and
its pages set. The search is exact. It goes column by column, and keeps the cheapest way to each
set of windows that could be open there. That is far too slow for a driver.
"""

from functools import cache
from math import inf

from oddsbox.drivers.windows import WINDOW_COST
from oddsbox.frames import PAGES, WIDTH


@cache
def _open_windows(top=0):
    """Every set of windows that one column can hold, each as its first page and its height."""
    if top == PAGES:
        return [()]
    sets = list(_open_windows(top + 1))
    for height in range(1, PAGES - top + 1):
        sets += (((top, height), *rest) for rest in _open_windows(top + height))
    return sets


@cache
def _states():
    """The smaller sets first: each one's pages as bits, and the sets with one window fewer."""
    sets = sorted(_open_windows(), key=len)
    place = {windows: n for n, windows in enumerate(sets)}
    return [
        (
            sum((1 << height) - 1 << top for top, height in windows),
            [place[windows[:n] + windows[n + 1 :]] for n in range(len(windows))],
        )
        for windows in sets
    ]


def least_bytes(old, new):
    states = _states()
    costs = [0] + [inf] * (len(states) - 1)
    for column in range(WIDTH):
        cells = enumerate(zip(old[column::WIDTH], new[column::WIDTH], strict=True))
        changed = sum(1 << page for page, (before, after) in cells if before != after)
        for n in reversed(range(len(states))):  # any window may close, for nothing
            for fewer in states[n][1]:
                if costs[n] < costs[fewer]:
                    costs[fewer] = costs[n]
        for n, (_, smaller) in enumerate(states):  # and any may open
            for fewer in smaller:
                if costs[fewer] + WINDOW_COST < costs[n]:
                    costs[n] = costs[fewer] + WINDOW_COST
        costs = [
            inf if changed & ~pages else cost + pages.bit_count()
            for cost, (pages, _) in zip(costs, states, strict=True)
        ]
    return min(costs)
