"""An expression's exact odds, as the number of ways in which each total comes up."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import comb
from operator import neg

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
from oddsbox.games.tray.rules.notation import MOST_DICE
from oddsbox.games.tray.rules.ways import Dice, Ways, Work, added, every, mapped, pour, ranked

Outcomes = dict[Band | None, Ways]  # apart, by whatever the faces make of a throw


def outcomes(expression: Sum, goal: Goal, work: Work) -> Outcomes:
    """Raises `TooMuchWork`."""
    if not goal.faces_asked:
        return {None: _total(expression, work)}
    pool, terms = first_pool(expression), list(expression.terms)
    terms.remove((1, pool))
    kept, telling = pool.kept(pool.size), goal.telling(pool)
    counted = slice(kept.start - telling.start, kept.stop - telling.start)
    dice = _members(pool, work)
    shown = len({value for die, _ in dice for value in die})
    work.spend(130 * comb(shown + len(telling) - 1, len(telling)))  # to judge each way they fall
    first: Outcomes = defaultdict(Counter)
    for values, count in ranked(dice, telling, lambda value: (value,), work).items():
        first[goal.by_faces(values)][sum(sorted(values)[counted])] += count
    rest = _total(Sum(tuple(terms)), work)
    return {special: added(rest, ways, work) for special, ways in first.items()}


def _total(term: Term, work: Work) -> Ways:
    return _sum(_parts(term, work), work)


def _sum(parts: Dice, work: Work) -> Ways:
    ways = {0: 1}
    for die, count in parts:
        ways = added(ways, die, work, count)
    return ways


def _parts(term: Term, work: Work) -> Dice:
    """Those that add up to it. Adding one die at a time is quicker than adding their totals."""
    if isinstance(term, int):
        return [({term: 1}, 1)]
    if isinstance(term, Sum):
        return [
            (die if sign > 0 else mapped(die, neg, work), count)
            for sign, part in term.terms
            for die, count in _parts(part, work)
        ]
    if isinstance(term, Product):
        return [(_product(term, work), 1)]
    if isinstance(term, Group) or not term.grows:
        return _kept(term, _members(term, work), work)
    if term.keeps:
        return [(_kept_among_explosions(term, work), 1)]
    return [(_chain(term, lambda face: term.worth(term.value_of(face)), work), term.count)]


def _product(product: Product, work: Work) -> Ways:
    left, right, found = (
        _total(product.left, work),
        _total(product.right, work),
        defaultdict[int, int](int),
    )
    work.spend(3 * len(left) * len(right), every(left), every(right))
    for one, count in left.items():
        for other, more in right.items():
            found[product.of(one, other)] += count * more
    return found


def _members(pool: Group | LikeDice, work: Work) -> Dice:
    if isinstance(pool, Group):
        return [(_total(member, work), count) for member, count in Counter(pool.members).items()]
    return [(_chain(pool, pool.value_of, work), pool.count)]


def _kept(pool: Pool, dice: Dice, work: Work) -> Dice:
    size = sum(count for _, count in dice)
    if len(kept := pool.kept(size)) == size:
        return [(mapped(die, pool.worth, work), count) for die, count in dice]
    return [(ranked(dice, kept, pool.worth, work), 1)]


def _faces(dice: LikeDice, work: Work) -> tuple[Ways, Ways]:
    """After any rerolls: those that explode, and those that do not."""
    work.spend(dice.sides * (5 + 5 * len(dice.rerolls)))
    ways = dict.fromkeys(dice.standing, 1)
    if dice.once:
        again = set(filter(dice.is_rerolled, ways))
        ways = {face: len(again) + (0 if face in again else dice.sides) for face in ways}
    exploding = {face: ways.pop(face) for face in list(ways) if dice.does_explode(face)}
    return exploding, ways


def _chain(dice: LikeDice, worth: Callable[[int], int], work: Work) -> Ways:
    """What one die is worth, with all that it explodes into."""
    exploding, others = (mapped(faces, worth, work) for faces in _faces(dice, work))
    chain = {0: 1}
    for _ in range(MOST_EXPLOSIONS + 1 if exploding else 1):
        ways, chain = every(chain), added(chain, exploding, work) if exploding else {}
        work.spend(len(others), ways)
        pour(chain, others, 0, ways)
    return chain


def _kept_among_explosions(dice: LikeDice, work: Work) -> Ways:
    """The pool's size is itself thrown: so many dice with an exploding face, so many without."""
    kinds = [mapped(faces, dice.value_of, work) for faces in _faces(dice, work)]
    base = MOST_DICE + 1  # in which the two numbers are one number's digits
    one_die = _chain(dice, lambda face: base if dice.does_explode(face) else 1, work)
    found: Ways = {}
    for size, count in _sum([(one_die, dice.count)], work).items():
        pool = [(die, n) for die, n in zip(kinds, divmod(size, base), strict=True) if n]
        totals = _sum(_kept(dice, pool, work), work)
        work.spend(20 + len(totals), count, every(totals))
        pour(found, totals, 0, count // every(totals))
    return found
