"""Throwing an expression. Each die is finished, rerolls and explosions too, before the next.

Records are verified by dealing their dice again, so that order can never change.
"""

from collections.abc import Callable, Iterable
from operator import itemgetter

from msgspec import Struct

from oddsbox.core.summary import FATE_SIGNS, Face
from oddsbox.games.tray.rules.expression import (
    FATE,
    MOST_EXPLOSIONS,
    Group,
    LikeDice,
    Pool,
    Product,
    Sum,
    Term,
)
from oddsbox.values import replace

Deal = Callable[[range], int]  # gives one of these faces
_Member = tuple[int, int, int]
"""One value of a pool, and where its faces start and stop among all that have been thrown."""
_VALUE = itemgetter(0)


class Thrown(Struct, frozen=True):
    """What some dice notation came to."""

    total: int
    faces: tuple[Face, ...]  # in the order thrown

    @property
    def dice(self) -> tuple[int, ...]:
        """Every die in the order thrown, with those that were rerolled or dropped."""
        return tuple(face.value for face in self.faces)

    @property
    def kept(self) -> tuple[int, ...]:
        """The dice that count."""
        return tuple(face.value for face in self.faces if face.kept)

    def __repr__(self) -> str:
        return f"Thrown(total={self.total}, dice={self.dice}, kept={self.kept})"


def throw(expression: Sum, deal: Deal) -> Thrown:
    faces: list[Face] = []
    return Thrown(_sum(expression, deal, faces), tuple(faces))


def picked_up(expression: Sum) -> tuple[Face, ...]:
    return tuple(face for dice in expression.dice for face in [_face(dice, 1)] * dice.count)


def dealing(dice: Iterable[int]) -> Deal:
    """Deals dice that have been thrown already."""
    left = list(dice)[::-1]
    return lambda _: left.pop()


def values_in(pool: Group | LikeDice, deal: Deal) -> list[int]:
    """What each of its dice or members comes to, kept or not, from the lowest."""
    members = _group(pool, deal, []) if isinstance(pool, Group) else _like_dice(pool, deal, [])
    return sorted(map(_VALUE, members))


def _sum(expression: Sum, deal: Deal, faces: list[Face]) -> int:
    """Like those below, it adds what it throws to `faces`."""
    total = 0
    for sign, term in expression.terms:
        total += sign * _term(term, deal, faces)
    return total


def _term(term: Term, deal: Deal, faces: list[Face]) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, LikeDice):
        return _pooled(term, _like_dice(term, deal, faces), faces)
    if isinstance(term, Group):
        return _pooled(term, _group(term, deal, faces), faces)
    if isinstance(term, Product):
        return term.of(_term(term.left, deal, faces), _term(term.right, deal, faces))
    return _sum(term, deal, faces)


def _group(group: Group, deal: Deal, faces: list[Face]) -> list[_Member]:
    members = []
    for expression in group.members:
        start = len(faces)
        members.append((_sum(expression, deal, faces), start, len(faces)))
    return members


def _like_dice(dice: LikeDice, deal: Deal, faces: list[Face]) -> list[_Member]:
    members, possible = [], dice.faces
    is_limited = dice.least is not None or dice.most is not None
    for _ in range(dice.count):
        start, total, explosions_left = len(faces), 0, MOST_EXPLOSIONS
        while True:
            value = deal(possible)
            while dice.rerolls and dice.is_rerolled(value):
                faces.append(_face(dice, value, kept=False))
                value = deal(possible)
                if dice.once:
                    break
            total += dice.value_of(value) if is_limited else value
            if not (dice.explodes and explosions_left and dice.explodes.holds(value)):
                break
            faces.append(_face(dice, value, exploded=True))
            explosions_left -= 1
            if not dice.compounds:
                members.append((total, start, len(faces)))
                start, total = len(faces), 0
        faces.append(_face(dice, value))
        members.append((total, start, len(faces)))
    return members


def _face(dice: LikeDice, value: int, kept: bool = True, exploded: bool = False) -> Face:
    if dice.fate:
        return Face(dice.sides, value, kept, FATE[0], FATE_SIGNS[value], exploded)
    label = str(value) if dice.sides == 2 else ""  # or it would be drawn as a coin
    return Face(dice.sides, value, kept, 1, label, exploded)


def _pooled(pool: Pool, members: list[_Member], faces: list[Face]) -> int:
    """The pool's total. Its faces are marked as dropped, or with what they are worth."""
    for keep in pool.keeps:
        members.sort(key=_VALUE, reverse=keep.highest)  # of equals, the first thrown stays
        kept = keep.how_many(len(members))
        for _, start, stop in members[kept:]:
            for place in range(start, stop):
                faces[place] = replace(faces[place], kept=False, successes=0)
        members = members[:kept]
    if not pool.success:
        return sum(map(_VALUE, members))
    total = 0
    for value, start, stop in members:
        total += (worth := pool.worth(value))
        for place in range(start, stop):
            if faces[place].kept and faces[place].successes != worth:
                faces[place] = replace(faces[place], successes=worth)
    return total
