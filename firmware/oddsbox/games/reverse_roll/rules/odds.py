"""Exact odds, by counting the hundred throws."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache

from oddsbox.games.reverse_roll.rules import d100
from oddsbox.games.reverse_roll.rules.d100 import House, Terms

THROWS = 100


@cache
def _passing(tn: int, may_flip: bool) -> tuple[int, ...]:
    """What each throw that succeeds is read as, in order."""
    readings = (d100.best_reading(*divmod(n, 10), tn, may_flip=may_flip) for n in range(THROWS))
    return tuple(sorted(number for number in readings if d100.passes(number, tn)))


def success(terms: Terms) -> Fraction:
    return Fraction(len(_passing(terms.tn, terms.may_flip)), THROWS)


def win(terms: Terms, against: Terms) -> Fraction:
    """The chance of winning an opposed test outright."""
    theirs, lead = _passing(against.tn, against.may_flip), terms.modifier - against.modifier
    beaten = (
        THROWS - len(theirs) + bisect_left(theirs, number + lead)
        for number in _passing(terms.tn, terms.may_flip)
    )
    return Fraction(sum(beaten), THROWS**2)


def stop(parry: Terms, blow: int) -> Fraction:
    """The chance that a parry wins or stands off against a blow of this percentile."""
    numbers = _passing(parry.tn, parry.may_flip)
    return Fraction(len(numbers) - bisect_left(numbers, blow - parry.modifier), THROWS)


def lessen(parry: Terms, blow: int) -> Fraction:
    """The chance that it succeeds and yet loses, which steps the blow down."""
    return success(parry) - stop(parry, blow)


def armour(av: int) -> Fraction:
    return Fraction(11 - av, 10) if av else Fraction(0)


def outcomes(terms: Terms, house: House) -> dict[str, Fraction]:
    """Worst to best. Only steps down can give `no-effect`."""
    counts = Counter(reading.outcome for reading in _readings(terms, house))
    return {name: Fraction(counts[name], THROWS) for name in (*d100.NO_LEVEL, *house.bands)}


def mean_wounds(terms: Terms, house: House) -> Fraction:
    """Of a blow that meets neither parry nor armour."""
    harm = house.harm
    return Fraction(sum(d100.wounds(r.level, harm) for r in _readings(terms, house)), THROWS)


def _readings(terms: Terms, house: House) -> list[d100.Reading]:
    bands = house.bands
    return [d100.read(divmod(n, 10), terms, bands) for n in range(THROWS)]
