import hashlib
import hmac
from collections import Counter

import pytest
from scipy import stats

from oddsbox.core import dice
from oddsbox.core.dice import Dice
from oddsbox.core.luck import Fortune
from oddsbox.core.text import percent
from oddsbox.errors import WrongFace
from oddsbox.history import statistics


def test_the_dice_follow_the_documented_scheme():
    def by_the_book(counter):
        digest = hmac.new(b"key", b"dice" + counter.to_bytes(8, "big"), hashlib.sha256).hexdigest()
        return int(digest, 16) % 6 + 1

    assert Dice(b"key", 40).throw(6, 50) == tuple(map(by_the_book, range(40, 90)))


def test_a_draw_that_would_bias_the_die_is_passed_over(monkeypatch):
    draws = iter([b"\xff" * 32, (4).to_bytes(32, "big")])
    monkeypatch.setattr(dice, "derive", lambda *_: next(draws))
    cursor = Dice(b"key")
    assert (cursor.throw(6), cursor.counter) == ((5,), 2)


def test_another_label_is_another_stream():
    assert Dice(b"key").throw(100, 8) != Dice(b"key", label="whim").throw(100, 8)


def test_scripted_faces_come_first_and_mark_only_their_own_roll():
    cursor = Dice(b"key", scripted=(6,))
    assert cursor.throw(6, 2) == (6, Dice(b"key", 1).throw(6)[0])
    assert cursor.receipt() == {"counter": [0, 2], "scripted": True}
    cursor.throw(6)
    assert cursor.receipt() == {"counter": [2, 3]}
    with pytest.raises(WrongFace, match="1 to 6"):
        Dice(b"key", scripted=(7,)).throw(6)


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
    words = [statistics.luck_words(Fortune(100, won, 50, 25)) for won in (35, 44, 52, 61)]
    assert words == ["Very unlucky", "A little unlucky", "About as expected", "Very lucky"]


def test_a_chance_is_never_rounded_to_certainty():
    assert [percent(p) for p in (0, 1e-6, 0.125, 0.875, 0.9999, 1)] == (
        ["0%", "<1%", "13%", "88%", ">99%", "100%"]
    )
