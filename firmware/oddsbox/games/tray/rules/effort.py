"""Roughly how much work exact odds are.

A clock would be simpler, but `verify` must find exact whatever the box did, on any machine.
"""

from math import comb, log10

from oddsbox.games.tray.rules.expression import (
    MOST_EXPLOSIONS,
    Group,
    LikeDice,
    Pool,
    Product,
    Sum,
    Term,
    reach,
)
from oddsbox.games.tray.rules.goal import Goal, first_pool

MOST_STEPS = 2_200_000
_TOO_MANY = 1000 * MOST_STEPS
_MOST_POOLED = 300  # icepool goes one call deeper for each value that a pool can show

Work = tuple[int, int]  # how many totals there can be, and the steps to find their chances


def steps(expression: Sum, goal: Goal) -> int:
    totals, work = _term(expression)
    if goal.faces_asked:
        pool = first_pool(expression)
        telling, values = goal.telling(pool), max(_values(pool))
        ranked = telling.stop - telling.start
        ways = comb(values + ranked - 1, ranked)
        work = 20 * work + 60 * ways * (pool.size**2 if ranked > 1 else 1)
    return work + 100 * totals  # to make each a fraction


def digits(expression: Sum) -> float:
    """Of the number of ways in which the dice can fall."""
    longest = MOST_EXPLOSIONS + 1
    return sum(
        log10(dice.sides) * dice.count * (2 if dice.once else 1) * (longest if dice.explodes else 1)
        for dice in expression.dice
    )


def _term(term: Term) -> Work:
    if isinstance(term, int):
        return 1, 0
    if isinstance(term, Sum):
        parts = [_term(part) for _, part in term.terms]
        return _combined(parts, term) if _has_gaps(term) else _added(parts)
    if isinstance(term, Product):
        return _combined([_term(term.left), _term(term.right)], term)
    if isinstance(term, Group):
        members = [_term(member) for member in term.members]
        totals, work = _pooled(term, _values(term))
        return totals, work + sum(work for _, work in members)
    return _like_dice(term)


def _has_gaps(expression: Sum) -> bool:
    return any(isinstance(term, Product | Sum) for _, term in expression.terms)


def _values(pool: Group | LikeDice) -> list[int]:
    """How many each of its dice or members can come to, gaps and all."""
    if isinstance(pool, Group):
        return [2 * reach(m) + 1 if _has_gaps(m) else _term(m)[0] for m in pool.members]
    return [pool.sides * (MOST_EXPLOSIONS + 1 if pool.explodes else 1)] * pool.count


def _added(parts: list[Work]) -> Work:
    totals, work = 1, 0
    for more, its_work in parts:
        totals, work = totals + more - 1, work + its_work + totals * more
    return totals, work


def _combined(parts: list[Work], whole: Term) -> Work:
    """Where every pair of totals may give another."""
    totals, work = 1, 0
    for more, its_work in parts:
        work += its_work + totals * more
        totals = min(totals * more, 2 * reach(whole) + 1)
    return totals, work + 50 * totals


def _like_dice(dice: LikeDice) -> Work:
    count, sides, longest = dice.count, dice.sides, MOST_EXPLOSIONS + 1
    if not dice.explodes:
        return _pooled(dice, _values(dice))
    if dice.compounds or not (dice.keeps or dice.success):
        chain = longest**2 * sides * sum(map(dice.does_explode, dice.faces)) * 4
        totals, work = _pooled(dice, _values(dice))
        return totals, 2 * work + chain  # its numbers are long
    if not dice.keeps:
        worths = 2 * longest + 1 if dice.failure else longest + 1
        return _added([(worths, 0)] * count)
    size = count * longest  # there is a pool for each number of explosions
    kept, are_alike = len(dice.kept(size)), sum(map(dice.does_explode, dice.faces)) == 1
    is_quick = are_alike and kept > 1  # since icepool's pools take like dice together
    _, work = _pooled(dice, [sides] * (count + 2 if is_quick else size))
    return sides * kept, (work + 60 * size) * size * count // 2


def _pooled(pool: Pool, values: list[int]) -> Work:
    worths = values
    if pool.success:  # each is worth 0 or 1, or with failures -1 too
        worths = [3 if pool.failure else 2] * len(values)
    if not pool.keeps:
        return _added([(worth, 0) for worth in worths])
    kept = pool.kept(len(values))
    depth = min(kept.stop, len(values) - kept.start)  # icepool starts from the nearer end
    totals = max(worths) * len(kept)
    if depth == 1:
        return totals, 10 * sum(values)
    if max(values) > _MOST_POOLED:
        return totals, _TOO_MANY
    if isinstance(pool, Group):  # the ways to share out its members at each value
        ways = 3 ** len(set(pool.members)) * len(values)
    else:
        ways = depth * len(values) // 2
    return totals, max(values) * ways * (50 + totals // 2)
