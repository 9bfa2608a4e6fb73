"""Which rectangles to send, so that a new frame costs the fewest bytes on the bus."""

from oddsbox.frames import PAGES, WIDTH, Frame

Window = tuple[int, int, int, int]
"""Top page, bottom page, left column, right column, all inclusive as the chips take them."""

WHOLE: Window = (0, PAGES - 1, 0, WIDTH - 1)

# On I2C each transfer starts with an address and a control byte. A window takes two transfers and
# three bytes to place its columns; an SSD1306 takes three more when the pages change as well.
WINDOW_COST = 7
BAND_COST = 3

_ZERO_OR_ONE = bytes([0] + [1] * 255)
_GAPS = {height: bytes(WINDOW_COST // height + 1) for height in range(1, PAGES + 1)}
"""The narrowest stretch of unchanged columns that is dearer to send than to step over."""


def changes(old: Frame, new: Frame, tallest: int) -> list[Window]:
    """Windows of at most `tallest` pages that cover every byte that differs.

    The changed pages are cut into bands, and each band into runs of columns. Going down the
    frame, each page tries every band that could end on it, on top of the best plan above that.
    """
    plans: list[tuple[int, list[Window]]] = [(0, [])]
    changed: list[int] = []  # each page's changed bits, as one number so that bands are an OR
    for bottom in range(PAGES):
        before = old[bottom * WIDTH : (bottom + 1) * WIDTH]
        after = new[bottom * WIDTH : (bottom + 1) * WIDTH]
        if before == after:
            changed.append(0)
            plans.append(plans[-1])
            continue
        changed.append(int.from_bytes(before) ^ int.from_bytes(after))
        options = []
        band = 0
        for top in range(bottom, max(bottom - tallest, -1), -1):
            if not changed[top]:
                break
            band |= changed[top]
            cost, windows = _runs(band, top, bottom)
            cost_above, windows_above = plans[top]
            options.append((cost_above + cost, windows_above + windows))
        plans.append(min(options))
    # Sorted, so that windows on the same pages follow one another and share that command.
    return sorted(_joined([_trimmed(window, old, new) for window in plans[-1][1]], tallest))


def _joined(windows: list[Window], tallest: int) -> list[Window]:
    """A die runs on from one band into the next, and is cheaper as one window than as two."""
    joined: list[Window] = []
    for lower in windows:
        for place, upper in enumerate(joined):
            if upper[1] + 1 != lower[0] or lower[1] - upper[0] >= tallest:
                continue
            both = upper[0], lower[1], min(upper[2], lower[2]), max(upper[3], lower[3])
            if _area(both) + BAND_COST <= _area(upper) + _area(lower) + WINDOW_COST:
                joined[place] = both
                break
        else:
            joined.append(lower)
    return joined


def _area(window: Window) -> int:
    top, bottom, left, right = window
    return (bottom - top + 1) * (right - left + 1)


def _trimmed(window: Window, old: Frame, new: Frame) -> Window:
    """Without any pages at its top or bottom that are unchanged in its own columns."""
    top, bottom, left, right = window
    if top == bottom or right - left < BAND_COST:
        return window
    changed = []
    for page in range(top, bottom + 1):
        row = slice(page * WIDTH + left, page * WIDTH + right + 1)
        if old[row] != new[row]:
            changed.append(page)
    return changed[0], changed[-1], left, right


def _runs(band: int, top: int, bottom: int) -> tuple[int, list[Window]]:
    """The cheapest windows for one band, and their cost in bytes."""
    height = bottom - top + 1
    gap = _GAPS[height]
    columns = band.to_bytes(WIDTH).translate(_ZERO_OR_ONE) + gap
    cost, windows = BAND_COST, []
    left = columns.find(1)
    while left >= 0:
        end = columns.find(gap, left)
        windows.append((top, bottom, left, end - 1))
        cost += WINDOW_COST + (end - left) * height
        left = columns.find(1, end)
    return cost, windows
