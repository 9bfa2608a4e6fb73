"""The chance of each face being kept, worked out once in a new process. Imports are not timed."""

import subprocess
import sys
from statistics import median

from bench.common import Row, ms, run

_WAYS = {
    "ours": (
        "from oddsbox.games.beat_the_odds.rules import odds",
        "list(odds.faces({n} - 1).values())",
    ),
    "icepool": ("import icepool", "icepool.d6.highest({n}).probabilities()"),
    "dyce": (
        "from dyce import H, P; from fractions import Fraction",
        "[Fraction(count, 6**{n}) for count in ({n} @ P(H(6))).at(-1).values()]",
    ),
}
_PROGRAM = """
import time, warnings
warnings.simplefilter("ignore")
{setup}
began = time.perf_counter()
chances = {work}
print(time.perf_counter() - began, *chances)
"""


def cold(way, dice):
    setup, work = _WAYS[way]
    command = [sys.executable, "-c", _PROGRAM.format(setup=setup, work=work.format(n=dice))]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(5)]
    return median(float(run[0]) for run in runs), runs[0][1:]


_NOTATION = {
    "an everyday roll": "2d20kh1+5",
    "a large pool": "100d10>=6f1",
    "the largest handful": "20d100",
    "exploding and kept": "10d10!!kh5",
    "among the slowest that are exact": "100d20",
    "estimated": "100d100",
}


def measure(_):
    start, _ = run("odds", "--game", "tray")
    for what, dice in _NOTATION.items():
        seconds = median(run("odds", dice)[0] for _ in range(3))
        yield Row(f"`oddsbox odds`, {what}: `{dice}`", ms(seconds), f"{ms(start)} with no dice")
    for dice in (3, 10, 20):
        (ours, answer), (icepool, second), (dyce, third) = (cold(way, dice) for way in _WAYS)
        assert answer == second == third
        gain = min(icepool, dyce) / ours
        baseline = f"icepool {ms(icepool)}, dyce {ms(dyce)}"
        yield Row(
            f"Exact odds of {dice} dice, cold",
            f"{ms(ours)}, {gain:.0f}× faster",
            baseline,
            "5×",
            gain >= 5,
        )
