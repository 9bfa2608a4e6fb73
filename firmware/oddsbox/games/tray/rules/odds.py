"""An expression's exact odds, by icepool. Loading it is slow, so only this module does."""

from collections.abc import Callable
from fractions import Fraction

import icepool
from icepool import Die

from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.effort import MOST_STEPS, steps
from oddsbox.games.tray.rules.expression import MOST_EXPLOSIONS, Group, LikeDice, Pool, Sum, Term


def totals(expression: Sum) -> dict[int, Fraction]:
    """The chance of each total, lowest first."""
    if steps(expression) > MOST_STEPS:
        raise BadInput("can be thrown, but is too large for exact odds; try fewer dice or sides")
    die = _sum(expression)
    ways = die.denominator()
    return {int(total): Fraction(count, ways) for total, count in die.items() if count}


def _sum(expression: Sum) -> Die:
    parts = (_term(term) if sign > 0 else -_term(term) for sign, term in expression.terms)
    return sum(parts, icepool.Die([0]))


def _term(term: Term) -> Die:
    if isinstance(term, int):
        return term
    if isinstance(term, Group):
        return _pooled(term, [_sum(member) for member in term.members])
    face = icepool.Die(term.faces)
    if term.once:
        face = icepool.Die([face if term.is_rerolled(first) else first for first in term.faces])
    elif term.rerolls:
        face = face.reroll(term.is_rerolled, depth="inf")
    if term.compounds or not term.explodes:
        return _pooled(term, [_chain(term, face, lambda value: value)] * term.count)
    if term.keep:
        return _kept_among_explosions(term, face)
    return term.count @ _chain(term, face, term.worth)


def _chain(dice: LikeDice, face: Die, worth: Callable[[int], object]) -> Die:
    """What one die is worth, with all that it explodes into."""
    chain = face.map(worth)
    for _ in range(MOST_EXPLOSIONS if dice.explodes else 0):
        ends = (chain + worth(f) if dice.does_explode(f) else worth(f) for f in face.outcomes())
        chain = icepool.Die(list(ends), times=face.quantities())
    return chain


def _pooled(pool: Pool, values: list[Die]) -> Die:
    if (keep := pool.keep) and keep.how_many(len(values)) == 1:  # far quicker than a pool
        return (icepool.highest if keep.highest else icepool.lowest)(values).map(pool.worth)
    if keep:
        every = icepool.Pool(values)
        kept = (every.highest if keep.highest else every.lowest)(keep.how_many(len(values)))
        return kept.sum(map=pool.worth).simplify()
    if all(value is values[0] for value in values):
        return len(values) @ values[0].map(pool.worth)
    return sum(value.map(pool.worth) for value in values)


def _kept_among_explosions(dice: LikeDice, face: Die) -> Die:
    """The pool's size is itself thrown: so many dice with an exploding face, so many without."""
    if not any(map(dice.does_explode, face.outcomes())):
        return _pooled(dice, [face] * dice.count)
    exploding = face.filter(dice.does_explode, depth="inf")
    others = face.reroll(dice.does_explode, depth="inf")
    one_die = _chain(
        dice, face, lambda f: icepool.Vector((1, 0) if dice.does_explode(f) else (0, 1))
    )
    sizes = dice.count @ one_die.simplify()
    pools = [_pooled(dice, [exploding] * some + [others] * rest) for some, rest in sizes.outcomes()]
    return icepool.Die(pools, times=sizes.quantities())
