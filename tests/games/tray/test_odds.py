"""The odds of dice notation, against known figures and against throwing every possible way."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest

from oddsbox import Estimate, odds, roll
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules import forecast
from oddsbox.games.tray.rules.goal import Goal
from oddsbox.games.tray.rules.notation import parse, read_back
from oddsbox.games.tray.rules.throwing import throw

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


@pytest.mark.parametrize(
    ("dice", "lowest", "highest", "count", "mean"),
    [
        ("(1d6 − 1)", 0, 5, 6, "5/2"),
        ("1d10x10", 10, 100, 10, "55"),
        ("2*(1d8+3)", 8, 22, 8, "15"),
        ("4d6/2", 2, 12, 11, "27/4"),
        ("d66", 11, 66, 36, "77/2"),
        ("1W6+2", 3, 8, 6, "11/2"),
        ("3d6dh1dl1", 1, 6, 6, "7/2"),
        ("3d6kh2dl1", 1, 6, 6, "119/24"),
        ("2d6min3", 6, 12, 7, "8"),
        ("2d6max4", 2, 8, 7, "6"),
        ("1d8[slashing] + 2d6[fire]", 3, 20, 18, "23/2"),
        ("/r 1d20+5", 6, 25, 20, "31/2"),
        ("{3d6}kh2", 2, 12, 11, "203/24"),
        ("4d6s", 4, 24, 21, "14"),
        ("1d10*10", 10, 100, 10, "55"),
        ("1d10×10", 10, 100, 10, "55"),
        ("4d6sd", 4, 24, 21, "14"),
    ],
)
def test_notation_as_people_paste_it(dice, lowest, highest, count, mean):
    found = odds(dice)
    assert (min(found), max(found), len(found)) == (lowest, highest, count)
    assert sum(total * chance for total, chance in found.items()) == Fraction(mean)
    assert roll(dice, seed=1).total in found


class OutOfFaces(Exception):
    pass


def by_brute_force(expression, read=lambda thrown: thrown.total):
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
            found[read(throw(expression, deal))] += chance
        except OutOfFaces as wanted:
            (possible,) = wanted.args
            dice = endless.get(possible)
            standing = [face for face in possible if not (dice and dice.is_rerolled(face))]
            ways += (((*faces, face), chance / len(standing)) for face in standing)
    return None  # too many ways to list


def random_notation(rng):
    def ending():
        keep = rng.choice(["", "", "kh1", "kl1", "kh2", "dl1", "dh1", "dh1dl1", "kh2kl1"])
        return keep + rng.choice(["", "", ">=2", "<=2", ">=3f1", "=1f>=1", ">=0f=-1"])

    def dice(sides, count, explosions):
        rerolls = rng.choice(["", "", "r1", "ro1", "ro<=2", "r<=0", "ro"])
        limit = rng.choice(["", "", "", "min2", "max2"])
        return f"{count}d{sides}{rerolls}{rng.choice(explosions)}{limit}{ending()}"

    one, other = rng.sample(["2", "3", "4", "F"], 2)
    if rng.random() < 0.4:
        return dice(one, rng.randint(1, 2), ["!1", "!!1", "!", "!!", ""])
    parts = dice(one, rng.randint(1, 3), [""]), dice(other, 1, ["", "", "!1"])
    if rng.random() < 0.3:
        return f"({parts[0]}-3)*({parts[1]})/2"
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
        assert read_back(str(expression)) == expression, text
        if listed := by_brute_force(expression):
            checked += 1
            assert forecast.exact(expression, Goal()).totals == listed, text


@pytest.mark.parametrize("under", [False, True])
@pytest.mark.parametrize(
    ("dice", "best", "worst"),
    [
        ("1d6+1d4", (5,), (1,)),
        ("3d6kh1", (6, 6), (1,)),
        ("2d6kl1", (6, 6), (1, 1)),
        ("3d6dh1dl1-1", (6,), (2,)),
        ("2+3d6", (6, 6, 5), (1, 1, 2)),
        ("{1d4,1d6}kh1", (4, 4), (1, 1)),
    ],
)
def test_outcomes_by_faces_match_brute_force(dice, best, worst, under):
    critical, fumble = (worst, best) if under else (best, worst)
    expression, goal = parse(dice), Goal(target=5, under=under, critical=critical, fumble=fumble)
    listed = by_brute_force(expression, lambda thrown: goal.outcome(expression, thrown))
    assert +Counter(forecast.exact(expression, goal).bands) == listed


def test_the_games_own_table_gives_each_die(oddsbox):
    rows = map(str.split, oddsbox("odds", "--game", "tray", "--exact").output.splitlines())
    assert ["d20", "1/20", "21/2", "553/40", "287/40"] in rows


def test_the_table_has_a_bar_chart_and_bad_notation_exits_with_2(oddsbox):
    lines = oddsbox("odds", "2d6", "+", "1").output.splitlines()
    assert lines[0] == "2d6 + 1: from 3 to 13, mean 8.00"
    assert lines[8].split() == ["8", "16.7%", "58.3%", "#" * 40]
    assert "-4" in oddsbox("odds", "-1d4").output
    for *words, said in (("2d", "at the end"), ("--exact", "100d1000", "too large for exact")):
        refused = oddsbox("odds", *words)
        assert (refused.exit_code, said in refused.output) == (2, True)


@pytest.mark.parametrize(
    ("dice", "mean"), [("100d1000", 50_050), ("100d100>=50ro1!", 52), ("2d1000!dl1", 668)]
)
def test_what_is_too_large_is_estimated_and_says_so(oddsbox, dice, mean):
    found = json.loads(oddsbox("odds", "--json", dice).output)
    assert (found["estimated"], found["mean"]) == (True, pytest.approx(mean, rel=0.02))
    assert f"estimated from {found['throws']:,} throws" in oddsbox("odds", dice).output
    assert (type(odds(dice)), odds(dice).throws) == (Estimate, found["throws"])


@pytest.mark.parametrize(("dice", "target"), [("5d6!kh3", 15), ("10d10!!kh5", 45)])
def test_exploding_dice_that_are_kept_have_exact_odds_and_an_estimate_agrees(dice, target):
    ways = forecast.forecast, forecast.estimate
    exact, rough = (way(parse(dice), Goal(target=target)) for way in ways)
    assert (exact.trials, float(rough.chance)) == (0, pytest.approx(exact.chance, abs=0.04))


def test_an_estimate_is_marked_and_never_stored(start):
    box = start('game = "tray"\n[[roll]]\nname = "Horde"\ndice = "19d1000"\ntarget = 9500')
    box.run("expect ~; expect Estimated odds; tap roll")
    assert ("chance" in box.last_roll, box.table.permanent.luck.sheets) == (False, {})
