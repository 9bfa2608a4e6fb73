"""Roughly how much work an expression's exact odds are, so that too much is refused at once."""

from oddsbox.games.tray.rules.expression import MOST_EXPLOSIONS, Group, LikeDice, Pool, Sum, Term

MOST_STEPS = 3_000_000
_MOST_POOLED = 300  # icepool goes one call deeper for each value that a pool can show

Estimate = tuple[int, int]  # how many totals there can be, and the steps to find their chances


def steps(expression: Sum) -> int:
    return _sum(expression)[1]


def _sum(expression: Sum) -> Estimate:
    return _added([_term(term) for _, term in expression.terms])


def _added(parts: list[Estimate]) -> Estimate:
    totals, work = 1, 0
    for more, its_work in parts:
        totals, work = totals + more - 1, work + its_work + totals * more
    return totals, work


def _term(term: Term) -> Estimate:
    if isinstance(term, int):
        return 1, 0
    if isinstance(term, Group):
        members = [_sum(member) for member in term.members]
        values = [totals for totals, _ in members]
        totals, work = _pooled(term, values, arrangements=3 ** len(set(term.members)) * len(values))
        return totals, work + sum(work for _, work in members)
    return _like_dice(term)


def _like_dice(dice: LikeDice) -> Estimate:
    count, sides, longest = dice.count, dice.sides, MOST_EXPLOSIONS + 1
    if not dice.explodes:
        return _pooled(dice, [sides] * count, arrangements=count**2)
    if dice.compounds or not (dice.keep or dice.success):
        chain = longest**2 * sides * sum(map(dice.does_explode, dice.faces)) * 4
        totals, work = _pooled(dice, [sides * longest] * count, arrangements=count**2)
        return totals, 2 * work + chain  # its numbers are long
    if not dice.keep:
        worths = 2 * longest + 1 if dice.failure else longest + 1
        return _added([(worths, 0)] * count)
    size = count * longest
    totals, work = _pooled(dice, [sides] * size, arrangements=size * count)
    return totals, work * size * count // 4


def _pooled(pool: Pool, values: list[int], *, arrangements: int) -> Estimate:
    """`arrangements` is in how many ways the dice can be shared out at each value."""
    worths = values
    if pool.success:  # each is worth 0 or 1, or with failures -1 too
        worths = [3 if pool.failure else 2] * len(values)
    if not pool.keep:
        return _added([(worth, 0) for worth in worths])
    kept = pool.keep.how_many(len(values))
    totals = max(worths) * kept
    if kept == 1:
        return totals, 10 * sum(values)
    if max(values) > _MOST_POOLED:
        return totals, MOST_STEPS + 1
    return totals, max(values) * arrangements * (30 + totals // 2)
