"""Exact odds, in closed form. A pool is given by its net: dice for, less dice against."""

from fractions import Fraction
from functools import cache
from math import comb

from oddsbox.games.beat_the_odds.rules.ladder import (
    LADDER,
    Action,
    House,
    Kept,
    beats_the_odds,
    damage,
    rank,
    size,
)


def ways(net: int) -> dict[Kept, int]:
    """How many of the pool's throws give each kept face and multiple."""
    dice = size(net)
    least_kept, *middle, most_kept = LADDER if net > 0 else LADDER[::-1]
    # The face at the wrong end of the ladder is kept only when every die shows it.
    counts = {(least_kept, dice): 1}
    for rung, face in enumerate(middle, 2):
        counts[face, 1] = rung**dice - (rung - 1) ** dice
    for multiple in range(1, dice + 1):
        counts[most_kept, multiple] = comb(dice, multiple) * 5 ** (dice - multiple)
    return counts


@cache
def success(net: int) -> Fraction:
    all_one_way = Fraction(1, 2 ** size(net))
    return 1 - all_one_way if net > 0 else all_one_way


@cache
def beating(net: int, theirs: Kept) -> Fraction:
    higher = (count for kept, count in ways(net).items() if rank(kept) > rank(theirs))
    return Fraction(sum(higher), 6 ** size(net))


@cache
def winning(net: int, rival_net: int) -> Fraction:
    """A contest in which neither has thrown."""
    total = sum(count * beating(net, kept) for kept, count in ways(rival_net).items())
    return Fraction(total, 6 ** size(rival_net))


def faces(net: int) -> dict[int, Fraction]:
    """The chance of keeping each face, worst to best."""
    counts = dict.fromkeys(LADDER, 0)
    for (face, _), count in ways(net).items():
        counts[face] += count
    throws = 6 ** size(net)
    return {face: Fraction(count, throws) for face, count in counts.items()}


def expected_damage(net: int, action: Action, house: House, *, dealt: bool) -> Fraction:
    """The mean boxes dealt to the target, or else taken by the roller."""
    total = sum(
        count * damage(action, face, multiple, house)
        for (face, multiple), count in ways(net).items()
        if beats_the_odds(face) == dealt
    )
    return Fraction(total, 6 ** size(net))
