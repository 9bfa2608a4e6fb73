"""Throwing an expression. Each die is finished, rerolls and explosions too, before the next."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from oddsbox.core.summary import FATE_SIGNS, Face
from oddsbox.games.tray.rules.expression import MOST_EXPLOSIONS, Group, LikeDice, Pool, Sum, Term
from oddsbox.values import replace

Deal = Callable[[range], int]  # gives one of these faces


class Thrown(Struct, frozen=True):
    total: int
    faces: tuple[Face, ...]  # in the order thrown


def throw(expression: Sum, deal: Deal) -> Thrown:
    parts = [(sign, _term(term, deal)) for sign, term in expression.terms]
    total = sum(sign * part.total for sign, part in parts)
    return Thrown(total, tuple(face for _, part in parts for face in part.faces))


def picked_up(expression: Sum) -> tuple[Face, ...]:
    return tuple(face for dice in expression.dice for face in [_face(dice, 1)] * dice.count)


def _term(term: Term, deal: Deal) -> Thrown:
    if isinstance(term, int):
        return Thrown(term, ())
    if isinstance(term, Group):
        return _pooled(term, [throw(member, deal) for member in term.members])
    return _pooled(term, [value for _ in range(term.count) for value in _one_die(term, deal)])


def _one_die(dice: LikeDice, deal: Deal) -> list[Thrown]:
    """The die, and any that it explodes into."""
    chain = []
    for explosions in range(MOST_EXPLOSIONS + 1):
        rerolled: list[Face] = []
        while dice.is_rerolled(value := deal(dice.faces)) and not (dice.once and rerolled):
            rerolled.append(replace(_face(dice, value), kept=False))
        exploded = dice.does_explode(value) and explosions < MOST_EXPLOSIONS
        chain.append(Thrown(value, (*rerolled, replace(_face(dice, value), exploded=exploded))))
        if not exploded:
            break
    if dice.compounds:
        faces = tuple(face for link in chain for face in link.faces)
        return [Thrown(sum(link.total for link in chain), faces)]
    return chain


def _face(dice: LikeDice, value: int) -> Face:
    label = ""
    if dice.fate:
        label = FATE_SIGNS[value]
    elif dice.sides == 2:  # or it would be drawn as a coin
        label = str(value)
    return Face(dice.sides, value, lowest=dice.faces[0], label=label)


def _pooled(pool: Pool, values: Sequence[Thrown]) -> Thrown:
    kept = list(range(len(values)))
    if keep := pool.keep:
        kept.sort(key=lambda place: values[place].total, reverse=keep.highest)
        kept = kept[: keep.how_many(len(values))]
    faces: list[Face] = []
    for place, value in enumerate(values):
        for face in value.faces:
            if place not in kept:
                face = replace(face, kept=False, successes=0)
            elif pool.success and face.kept:
                face = replace(face, successes=pool.worth(value.total))
            faces.append(face)
    return Thrown(sum(pool.worth(values[place].total) for place in kept), tuple(faces))
