"""The odds of dice notation, against known figures and against throwing every possible way."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest

from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.notation import parse
from oddsbox.games.tray.rules.odds import totals
from oddsbox.games.tray.rules.throwing import throw
from oddsbox.storage import table_files

# Each has its mean, and the chances of some runs of totals.
EVERYDAY = [
    ("1d20+5", "31/2", [(15, 999, "11/20")]),
    ("2d20kh1+5", "753/40", [(15, 999, "319/400")]),
    ("2d20kl1+5", "487/40", [(15, 999, "121/400")]),
    ("4d6kh3", "15869/1296", [(15, 999, "25/108")]),
    ("1d8+2d6+3", "29/2", []),
    ("8d6", "28", []),
    ("4dF+2", "2", [(2, 999, "50/81"), (3, 999, "31/81")]),
    ("{1d8!,1d6!}kh1", None, [(4, 999, "13/16"), (8, 999, "71/288")]),
    ("3d6kh1", "119/24", [(4, 999, "7/8"), (6, 999, "91/216")]),
    ("2d6+1", "8", [(-99, 6, "5/18"), (7, 9, "4/9"), (10, 999, "5/18")]),
    ("12d6>=5", "4", [(1, 999, "527345/531441"), (4, 999, "107515/177147")]),
    ("7d10>=6f1", "14/5", [(1, 999, "56331/62500"), (3, 999, "9337/16000")]),
    ("1d100", "101/2", [(-99, 60, "3/5")]),
    ("6d6>=6", "1", [(1, 999, "31031/46656"), (2, 999, "12281/46656")]),
    ("2d12+2", "15", []),
]


@pytest.mark.parametrize(("dice", "mean", "chances"), EVERYDAY)
def test_everyday_rolls(oddsbox, dice, mean, chances):
    found = json.loads(oddsbox("odds", dice, "--json").output)
    assert mean in (None, found["mean"])
    for low, high, chance in chances:
        run = (Fraction(p) for total, p in found["totals"].items() if low <= int(total) <= high)
        assert sum(run) == Fraction(chance)


def test_the_sample_has_them_all():
    sample = table_files.samples()["sample/tray"]()
    assert [entry.values["dice"] for entry in sample.entries] == [row[0] for row in EVERYDAY]


class OutOfFaces(Exception):
    pass


def by_brute_force(expression):
    """An endless reroll is the same as a die without those faces."""
    endless = {dice.faces: dice for dice in expression.dice if not dice.once}
    found, ways = Counter(), [((), Fraction(1))]
    for _ in range(1500):
        if not ways:
            return found
        faces, chance = ways.pop()
        left = list(reversed(faces))

        def deal(possible, left=left):
            if not left:
                raise OutOfFaces(possible)
            return left.pop()

        try:
            found[throw(expression, deal).total] += chance
        except OutOfFaces as wanted:
            (possible,) = wanted.args
            dice = endless.get(possible)
            standing = [face for face in possible if not (dice and dice.is_rerolled(face))]
            ways += (((*faces, face), chance / len(standing)) for face in standing)
    return None  # too many ways to list


def random_notation(rng):
    def ending():
        keep = rng.choice(["", "", "kh1", "kl1", "kh2", "dl1", "dh1"])
        return keep + rng.choice(["", "", ">=2", "<=2", ">=3f1", "=1f>=1", ">=0f=-1"])

    def dice(sides, count, explosions):
        rerolls = rng.choice(["", "", "r1", "ro1", "ro<=2", "r<=0", "ro"])
        return f"{count}d{sides}{rerolls}{rng.choice(explosions)}{ending()}"

    one, other = rng.sample(["2", "3", "4", "F"], 2)
    if rng.random() < 0.4:
        return dice(one, rng.randint(1, 2), ["!1", "!!1", "!", "!!", ""])
    parts = dice(one, rng.randint(1, 3), [""]), dice(other, 1, ["", "", "!1"])
    if rng.random() < 0.5:
        return f"{parts[0]}{rng.choice('+-')}{parts[1]}-2"
    return f"1-{{{parts[0]},{parts[1]}+1}}{ending()}"


def test_random_small_expressions_match_brute_force_and_survive_being_written_out():
    rng, checked = random.Random(1), 0
    while checked < 120:
        text = random_notation(rng)
        try:
            expression = parse(text)
        except BadInput:
            continue
        assert parse(str(expression)) == expression, text
        if listed := by_brute_force(expression):
            checked += 1
            assert totals(expression) == listed, text


def test_the_table_has_a_bar_chart_and_bad_notation_exits_with_2(oddsbox):
    lines = oddsbox("odds", "2d6", "+", "1").output.splitlines()
    assert lines[0] == "2d6 + 1: from 3 to 13, mean 8.00"
    assert lines[8].split() == ["8", "16.7%", "58.3%", "#" * 40]
    assert "-4" in oddsbox("odds", "-1d4").output
    for dice, words in (("2d", "at the end"), ("100d1000", "too large for exact odds")):
        refused = oddsbox("odds", dice)
        assert (refused.exit_code, words in refused.output) == (2, True)
