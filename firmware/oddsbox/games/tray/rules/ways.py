"""Counting the ways in which dice can fall, within an allowance of work.

Work is counted in steps and not by a clock, so that every machine finds the same odds exact.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from math import comb, prod
from typing import TypeVar

Ways = dict[int, int]  # in how many each total comes up
Dice = list[tuple[Ways, int]]  # so many of each kind
T = TypeVar("T")
Worth = TypeVar("Worth", int, tuple[int, ...])  # numbers add up, and tuples join


class TooMuchWork(ValueError):
    def __str__(self) -> str:
        return "it is too large for exact odds"


class Work:
    """A step is the time that it takes to multiply two small counts and add them to a third."""

    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int, one: int = 0, other: int = 0) -> None:
        """Before they are taken, on numbers as long as these two."""
        area = (one.bit_length() + 160) * (other.bit_length() + 160)
        self._left -= steps + steps * area // 64_000
        if self._left < 0:
            raise TooMuchWork

    def through(self, rounds: Collection[T]) -> Iterator[T]:
        """For rounds that only grow harder. It gives up once the rest are out of reach."""
        for done, each in enumerate(rounds, 1):
            before = self._left
            yield each
            if (before - self._left) * (len(rounds) - done) > self._left:
                raise TooMuchWork


def every(ways: Ways) -> int:
    return sum(ways.values())


def mapped(ways: Ways, worth: Callable[[int], int], work: Work) -> Ways:
    work.spend(5 * len(ways))
    found: Ways = defaultdict(int)
    for total, count in ways.items():
        found[worth(total)] += count
    return found


def pour(into: dict[Worth, int], ways: dict[Worth, int], plus: Worth, times: int) -> None:
    for total, count in ways.items():
        into[total + plus] = into.get(total + plus, 0) + count * times


def added(ways: Ways, die: Ways, work: Work, times: int = 1) -> Ways:
    """With that die thrown so many times more.

    Most of a die's faces are as likely as the one before. So where it is quicker, only the rises
    from face to face are multiplied out, and a running sum of those gives the counts.
    """
    work.spend(4 * len(die))
    edges = {*die, *(face + 1 for face in die)}
    rises = {face: rise for face in edges if (rise := die.get(face, 0) - die.get(face - 1, 0))}
    lowest, highest, size = min(die), max(die), every(die)
    for _ in work.through(range(times)):
        span = range(min(ways) + lowest, max(ways) + highest + 1)
        plainly, by_rises = (len(ways) + 2) * len(die), (len(ways) + 2) * len(rises) + len(span)
        work.spend(min(plainly, by_rises) + len(ways), every(ways), size)
        found: Ways = {}
        for face, count in (rises if by_rises < plainly else die).items():
            pour(found, ways, face, count)
        ways, running = found, 0
        if by_rises < plainly:
            ways = {total: running for total in span if (running := running + found.get(total, 0))}
    return ways


def ranked(
    dice: Dice, places: range, worth: Callable[[int], Worth], work: Work
) -> dict[Worth, int]:
    """What those at these places from the lowest are worth, given so many of each kind of die.

    It goes through the faces from the nearer end, and gives each to any number of the dice that
    have none yet. Once the places are filled, the other dice may show any face that is left.
    """
    size = sum(counts := tuple(count for _, count in dice))
    if from_the_top := size - places.start < places.stop:
        places = range(size - places.stop, size - places.start)
    work.spend(50 + sum(10 * len(die) for die, _ in dice))
    faces = ((face, kind, n) for kind, (die, _) in enumerate(dice) for face, n in die.items())
    later = [every(die) for die, _ in dice]  # the ways to show a face that is yet to come
    typical = 1 << sum(every(die).bit_length() * count for die, count in dice) // 4
    filled: dict[Worth, int] = {}
    # The worth so far, by how many of each kind are still waiting for a face.
    unfilled: dict[tuple[int, ...], dict[Worth, int]] = {counts: {worth(0) * 0: 1}}
    for face, kind, ways in work.through(sorted(faces, reverse=from_the_top)):
        later[kind] -= ways
        before, unfilled, each = unfilled, {}, worth(face)
        for waiting, sums in before.items():
            placed, alike = size - sum(waiting), waiting[kind]
            skipped, room = max(0, places.start - placed), places.stop - placed
            so_far = max(sums.values())
            work.spend(10 * min(alike + 1, room) + 3 * len(dice), typical, typical)
            filling = (later[kind] + ways) ** alike
            for given in range(min(alike + 1, room)):
                choices = comb(alike, given) * ways**given
                filling -= choices * later[kind] ** (alike - given)
                if later[kind] or given == alike:
                    work.spend(len(sums), so_far, choices)
                    rest = _with(waiting, kind, alike - given)
                    kept = each * max(0, given - skipped)
                    pour(unfilled.setdefault(rest, {}), sums, kept, choices)
            if filling:
                filling *= prod(map(pow, later, _with(waiting, kind, 0)))
                work.spend(len(sums), so_far, filling)
                pour(filled, sums, each * (room - skipped), filling)
    return filled


def _with(counts: tuple[int, ...], kind: int, count: int) -> tuple[int, ...]:
    return *counts[:kind], count, *counts[kind + 1 :]
