"""The interface for programs. Times are the processor's, so that a busy machine matters less."""

import random
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

import d20

from bench.common import Row, fresh, timed
from oddsbox import roll

_MANUAL = Path(__file__).parent.parent / "docs" / "python.md"
_THROWS = 2000

# Each is ours, then d20's spelling where that differs. Only what both can throw is here.
_EVERYDAY = [
    ("1d20",),
    ("1d20+5",),
    ("2d20kh1+5",),
    ("2d20kl1+5",),
    ("4d6kh3",),
    ("1d8+2d6+3",),
    ("8d6",),
    ("2d6+1",),
    ("1d100",),
    ("2d6ro<=2+4", "2d6ro<3+4"),
    ("3d6!", "3d6e6"),
    ("{1d8!,1d6!}kh1", "(1d8e8,1d6e6)kh1"),
]
_LARGE = [
    ("100d6",),
    ("100d1000kh50",),
    ("50d10!", "50d10e10"),
    ("60d6r<=3", "60d6rr<4"),
    ("+".join(f"2d{sides}" for sides in range(2, 20)),),
]


def _everyday():
    count, sides = random.randint(1, 8), random.choice([4, 6, 8, 10, 12, 20, 100])
    keep = random.choice(["", "", f"kh{random.randint(1, count)}", "kl1"])
    return (f"{count}d{sides}{keep}{random.choice('+-')}{random.randrange(1000)}",)


def _any_shape():
    ours, theirs = [], []
    for _ in range(random.randint(1, 4)):
        count, sides = random.randint(1, 25), random.randint(4, 1000)
        sides += sides in (66, 666)  # which are read as digits
        low, keep = random.randint(1, sides // 2), random.choice(["", f"kh{count // 2 + 1}", "kl1"])
        rules = [("", ""), ("!", f"e{sides}"), (f"ro<={low}", f"ro<{low + 1}"), ("r1", "rr1")]
        for spelling, rule in zip((ours, theirs), random.choice(rules), strict=True):
            spelling.append(f"{count}d{sides}{rule}{keep}")
    return "+".join(ours), "+".join(theirs)


def _each(throw, expressions):
    """Seconds for a throw, with its total read, since d20 only adds up when asked."""
    seconds = timed(lambda: [throw(dice).total for dice in expressions], clock=time.process_time)
    return seconds / len(expressions)


def _both(expressions):
    ours, theirs = ([spellings[side] for spellings in expressions] for side in (0, -1))
    return _each(roll, ours), _each(d20.Roller().roll, theirs)


def _repeated(spellings, throws):
    """Both parse it once, and then find it in their caches. The best of three turns each."""
    return tuple(map(min, zip(*(_both([spellings] * throws) for _ in range(3)), strict=True)))


def _seeded(dice):
    """d20 takes no seed, so the module that it draws from is seeded instead."""
    throwers = (
        lambda seed: roll(dice, seed=seed),
        lambda seed: random.seed(seed) or d20.roll(dice),
    )
    times = tuple(_each(throw, range(_THROWS)) for throw in throwers)
    random.seed()
    return times


def _row(what, times, goal=None):
    ours, theirs = (mean(side) for side in zip(*times, strict=True))
    gains = [d20_time / our_time for our_time, d20_time in times]
    spread = f" ({min(gains):.1f}× to {max(gains):.1f}×)" if len(gains) > 1 else ""
    return Row(
        f"`roll`, {what}",
        f"{ours * 1e6:.1f} µs, {theirs / ours:.1f}× faster{spread}",
        f"d20 {theirs * 1e6:.1f} µs",
        f"{goal}×" if goal else "",
        min(gains) >= goal if goal else None,
    )


def _chances(scratch):
    """The manual's program as it is written, start and all."""
    folder, text = fresh(scratch), _MANUAL.read_text(encoding="utf-8")
    (folder / "friday.toml").write_text(re.findall(r"(?s)```toml\n(.*?)```", text)[0])
    program = re.findall(r"(?s)```python\n(.*?)```", text)[-1]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.check_output([sys.executable, "-c", program], cwd=folder)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure(scratch):
    everyday = [_repeated(spellings, _THROWS) for spellings in _EVERYDAY]
    yield _row(f"{len(everyday)} everyday expressions, each again and again", everyday, 2)
    new = list({_everyday() for _ in range(_THROWS)})
    yield _row("everyday expressions that neither has seen", [_both(new)], 2)
    yield _row("`4d6kh3`, with a new seed each time", [_seeded("4d6kh3")])
    yield _row(f"{len(_LARGE)} large ones, again and again", [_repeated(s, 100) for s in _LARGE])
    shapes = [_any_shape() for _ in range(_THROWS // 4)]
    yield _row("random shapes that neither has seen", [_both(shapes)])
    yield _row("30 random shapes, again and again", [_repeated(s, 100) for s in shapes[:30]])
    yield Row("The manual's 1,000 fights", f"{_chances(scratch):.1f} s")
