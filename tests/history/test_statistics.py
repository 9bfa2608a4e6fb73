from collections import Counter

import pytest
from scipy import stats

from oddsbox.core.dice import Dice
from oddsbox.core.luck import PlayerLuck
from oddsbox.history import statistics


@pytest.mark.parametrize("sides", [2, 4, 6, 10, 20, 100])
def test_the_verdict_agrees_with_scipy_and_finds_our_dice_fair(sides):
    faces = Counter(Dice(b"key").throw(sides, 3000))
    counts = [faces[face] for face in range(1, sides + 1)]
    ours, theirs = statistics.fairness(counts), stats.chisquare(counts)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert ours.short == "Looks fair"


@pytest.mark.parametrize("freedom", [1, 2, 3, 5, 9, 19, 99])
@pytest.mark.parametrize("statistic", [0, 0.01, 3, 20.5, 150, 900, 1e6])
def test_the_chi_square_tail_against_scipy(freedom, statistic):
    expected = stats.chi2.sf(statistic, freedom)
    assert statistics.chi_square_tail(statistic, freedom) == pytest.approx(expected, rel=1e-9)


def test_a_loaded_die_is_caught_only_below_one_in_a_thousand():
    assert statistics.fairness([90, 90, 90, 90, 90, 150]).short.startswith("Warning")
    assert statistics.fairness([92, 92, 92, 92, 92, 140]).short == "Looks fair"  # p = 0.0017
    assert "Too few" in statistics.fairness([0, 0, 0, 0, 0, 29]).short


def test_luck_in_words():
    words = [statistics.luck_words(PlayerLuck(100, won, 50, 25)) for won in (35, 44, 52, 61)]
    assert words == ["Very unlucky", "A little unlucky", "About as expected", "Very lucky"]


def test_the_last_bar_names_only_faces_that_the_die_has():
    assert statistics.bars("d25", [1] * 25)[-2:] == [("23-24", 2), ("25", 1)]
