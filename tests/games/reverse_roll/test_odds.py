"""All hundred throws, against a second reading of the rules that works on the digits as text."""

from fractions import Fraction
from itertools import product

import pytest

from oddsbox.games.reverse_roll.rules import d100, odds
from oddsbox.games.reverse_roll.rules.d100 import House, Terms

THROWS = [f"{number:02}" for number in range(100)]
CATASTROPHES = {"01", "02", "03", "04", "05"}
LEVELS = [None] + 25 * ["limited"] + 25 * ["fair"] + 25 * ["good"] + 15 * ["great"]
LEVELS += 10 * ["fantastic"]


def best(throw, tn, flipping):
    """The percentile of the best reading that succeeds, or None."""
    if throw in CATASTROPHES:
        return None
    readings = {throw, throw[::-1] if flipping else throw} - CATASTROPHES
    return max((int(r) or 100 for r in readings if r[1] in "1234567890"[:tn]), default=None)


@pytest.mark.parametrize("flipping", [False, True])
def test_every_throw_at_every_tn(flipping):
    for tn, throw in product(range(1, 11), THROWS):
        reading = d100.read(tuple(map(int, throw)), Terms(tn=tn, may_flip=flipping), House().bands)
        wanted, natural = best(throw, tn, flipping), int(throw) or 100
        miss = "catastrophic" if throw in CATASTROPHES else "failure"
        assert reading.score == wanted
        assert reading.outcome == (LEVELS[wanted] if wanted else miss)
        assert reading.flipped == (wanted not in (None, natural))


@pytest.mark.parametrize(
    ("flipping", "percents"),
    [
        (False, [9, 18, 27, 36, 45, 55, 65, 75, 85, 95]),
        (True, [17, 32, 45, 56, 65, 74, 81, 86, 89, 95]),
    ],
)
def test_chances_of_success(flipping, percents):
    assert [100 * odds.success(Terms(tn=tn, may_flip=flipping)) for tn in range(1, 11)] == percents


@pytest.mark.parametrize(("tn", "theirs", "lead"), [(7, 4, 0), (3, 10, 25), (10, 10, -5)])
def test_chance_of_winning_against_all_ten_thousand_pairs(tn, theirs, lead):
    pairs = product((best(t, tn, True) for t in THROWS), [best(t, theirs, False) for t in THROWS])
    wins = sum(bool(ours and (not other or ours + lead > other)) for ours, other in pairs)
    terms = Terms(tn=tn, may_flip=True, modifier=lead)
    assert odds.win(terms, Terms(tn=theirs)) == Fraction(wins, 10_000)


def test_chance_that_armour_holds():
    for av in range(1, 11):
        assert odds.armour(av) == Fraction(sum(d100.armour_holds(d, av) for d in range(10)), 10)


def test_the_odds_command_follows_the_house_table(oddsbox, tmp_path):
    file = tmp_path / "grim.toml"
    file.write_text(
        'game = "reverse-roll"\n[house]\n'
        'results = [{ name = "graze", up_to = 50 }, { name = "kill", up_to = 100, wounds = 9 }]'
    )
    rows = [line.split() for line in oddsbox("odds", "--table", file).output.splitlines()]
    assert ["10", "95.0%", "5.0%", "0.0%", "45.0%", "50.0%", "4.95"] in rows
