"""An expression's exact odds, by icepool. Loading it is slow, so only this module does."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

import icepool
from icepool import Die

from oddsbox.games.tray.rules.expression import (
    MOST_EXPLOSIONS,
    Group,
    LikeDice,
    Pool,
    Product,
    Sum,
    Term,
)
from oddsbox.games.tray.rules.goal import Band, Goal, first_pool

Chances = dict[tuple[int, Band | None], Fraction]
"""For each total, and whatever the faces make of it."""


def chances(expression: Sum, goal: Goal) -> Chances:
    if not goal.faces_asked:
        return {(total, None): chance for total, chance in _listed(_term(expression))}
    pool = first_pool(expression)
    terms = list(expression.terms)
    terms.remove((1, pool))
    kept, telling = pool.kept(pool.size), goal.telling(pool)
    counted = slice(kept.start - telling.start, kept.stop - telling.start)

    def read(values: tuple[int, ...]) -> icepool.Vector:
        special = goal.by_faces(values)
        return icepool.Vector((sum(values[counted]), specials.index(special)))

    specials = (None, *goal.outcomes)
    first = _ranked(_members(pool), telling).map(read, star=False)
    whole = first + _term(Sum(tuple(terms))).map(lambda rest: icepool.Vector((rest, 0)))
    return {(total, specials[special]): chance for (total, special), chance in _listed(whole)}


def _listed(die: Die) -> list[tuple[Die, Fraction]]:
    ways = die.denominator()
    return [(outcome, Fraction(count, ways)) for outcome, count in die.items() if count]


def _term(term: Term) -> Die:
    if isinstance(term, int):
        return icepool.Die([term])
    if isinstance(term, Sum):
        parts = (_term(part) if sign > 0 else -_term(part) for sign, part in term.terms)
        return sum(parts, icepool.Die([0]))
    if isinstance(term, Product):
        return term.of(_term(term.left), _term(term.right))
    if isinstance(term, Group) or not term.grows:
        return _pooled(term, _members(term))
    if term.keeps:
        return _kept_among_explosions(term)
    return term.count @ _chain(term, lambda face: term.worth(term.value_of(face)))


def _members(pool: Group | LikeDice) -> list[Die]:
    if isinstance(pool, Group):
        return [_term(member) for member in pool.members]
    return [_chain(pool, pool.value_of)] * pool.count


def _face(dice: LikeDice) -> Die:
    face = icepool.Die(dice.standing)
    if not dice.once:
        return face
    stay = [first for first in dice.faces if not dice.is_rerolled(first)]
    return icepool.Die([face, *stay], times=[dice.sides - len(stay), *[1] * len(stay)])


def _chain(dice: LikeDice, worth: Callable[[int], object]) -> Die:
    """What one die is worth, with all that it explodes into."""
    face = _face(dice)
    chain = face.map(lambda shown: worth(shown))
    kinds = Counter[tuple[object, bool]]()  # faces that are worth the same are followed once
    for shown, ways in face.items():
        kinds[worth(shown), dice.does_explode(shown)] += ways
    for _ in range(MOST_EXPLOSIONS if dice.explodes else 0):
        ends = [chain + value if explodes else value for value, explodes in kinds]
        chain = icepool.Die(ends, times=list(kinds.values()))
    return chain


def _pooled(pool: Pool, values: list[Die]) -> Die:
    kept = pool.kept(len(values))
    if len(kept) == len(values):
        if all(value is values[0] for value in values):
            return len(values) @ values[0].map(pool.worth)
        return sum(value.map(pool.worth) for value in values)
    if len(kept) == 1:
        return _one_of(values, kept.start).map(pool.worth)
    return icepool.Pool(values)[kept.start : kept.stop].sum(map=pool.worth).simplify()


def _ranked(values: list[Die], places: slice) -> Die:
    """Those at these places, from the lowest, as a tuple."""
    if places.stop - places.start == 1:
        return _one_of(values, places.start).map(lambda value: (value,))
    return icepool.Pool(values)[places].expand()


def _one_of(values: list[Die], place: int) -> Die:
    if place in (0, len(values) - 1):  # far quicker than a pool
        return (icepool.highest if place else icepool.lowest)(values)
    return icepool.Pool(values)[place : place + 1].sum()


def _kept_among_explosions(dice: LikeDice) -> Die:
    """The pool's size is itself thrown: so many dice with an exploding face, so many without."""
    face = _face(dice)
    if not any(map(dice.does_explode, face.outcomes())):
        return _pooled(dice, [face.map(dice.value_of)] * dice.count)
    exploding = face.filter(dice.does_explode, depth="inf").map(dice.value_of)
    others = face.reroll(dice.does_explode, depth="inf").map(dice.value_of)
    one_die = _chain(dice, lambda f: icepool.Vector((1, 0) if dice.does_explode(f) else (0, 1)))
    sizes = dice.count @ one_die.simplify()
    pools = [_pooled(dice, [exploding] * some + [others] * rest) for some, rest in sizes.outcomes()]
    return icepool.Die(pools, times=sizes.quantities())
