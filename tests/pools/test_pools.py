"""Dice with no box, as a program uses them."""

import multiprocessing
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from scipy.stats import chisquare

import oddsbox
from oddsbox import BadInput, BeatTheOddsPool, ReverseRollPool, Simulator, odds, roll


def loaded_by(program):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).split())


def test_only_what_is_used_is_loaded():
    assert [name for name in loaded_by("import oddsbox") if "oddsbox" in name] == ["oddsbox"]
    throwing = loaded_by("from oddsbox import odds, roll; roll('2d6')")
    assert not throwing & {"icepool", "PIL", "gpiozero", "sqlite3", "click", "oddsbox.core.game"}


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(oddsbox, name).__name__ == name for name in oddsbox.__all__)
    with pytest.raises(AttributeError, match="rol"):
        oddsbox.rol  # noqa: B018


@pytest.mark.parametrize("dice", ["4d6kh3", "{1d4!,2d2ro1}kl1-1", "5d6>=5f1", "4dF"])
def test_throws_follow_the_odds(dice):
    run, throws = Random(1), 3000
    seen = Counter(roll(dice, seed=run).total for _ in range(throws))
    expected = {total: float(chance) * throws for total, chance in odds(dice).items()}
    assert seen.keys() <= expected.keys()
    assert chisquare([seen[total] for total in expected], list(expected.values())).pvalue > 0.01


def hundred_dice(seed=None):
    return roll("100d6", seed=seed).dice


def test_a_seed_repeats_a_throw_and_nothing_else_does():
    assert hundred_dice("x") == hundred_dice("x")
    assert hundred_dice(0) == hundred_dice(0)
    run = Random(1)
    seeds = ["x", "y", "", 0, 1, -1, None, None, run, run]
    assert len(set(map(hundred_dice, seeds))) == len(seeds)


def test_forked_workers_throw_dice_of_their_own():
    fork = multiprocessing.get_context("fork")
    thrown = fork.SimpleQueue()
    worker = fork.Process(target=lambda: thrown.put(hundred_dice()))
    worker.start()
    worker.join()
    assert thrown.get() != hundred_dice()


@pytest.mark.parametrize(("bonus", "penalty"), [(0, 0), (3, 1), (0, 2)])
def test_a_pools_odds_are_those_of_reading_every_throw(bonus, penalty):
    pool = BeatTheOddsPool(bonus=bonus, penalty=penalty)
    results = [pool.read(*dice) for dice in product(range(1, 7), repeat=pool.size)]
    counts = Counter(result.outcome for result in results)
    assert pool.odds() == {name: Fraction(count, len(results)) for name, count in counts.items()}
    assert pool.chance == Fraction(sum(result.success for result in results), len(results))


def test_an_opposed_tests_chance_is_that_of_reading_every_throw():
    pools = ReverseRollPool(tn=4, may_flip=True), ReverseRollPool(tn=7, modifier=-10)
    ours, theirs = ([pool.read(*divmod(n, 10)) for n in range(100)] for pool in pools)
    won = sum(one.contest(other) == "won" for one, other in product(ours, theirs))
    assert pools[0].chance_against(pools[1]) == Fraction(won, 100**2)
    assert pools[0].chance == Fraction(sum(result.success for result in ours), 100)
    assert pools[0].odds()["good"] == Fraction(sum(r.outcome == "good" for r in ours), 100)


@pytest.mark.parametrize(
    ("pool", "faces"), [(BeatTheOddsPool(bonus=2), range(1, 7)), (ReverseRollPool(tn=5), range(10))]
)
def test_a_pool_throws_its_own_dice(pool, faces):
    results = [pool.roll(seed=seed) for seed in range(50)]
    assert {face for result in results for face in result.dice} == set(faces)
    assert results == [pool.read(*pool.roll(seed=seed).dice) for seed in range(50)]


@pytest.mark.parametrize(
    "call",
    [
        "BeatTheOddsPool(bonus=2, action='attack', house={'extra_ones': 'each'})",
        "ReverseRollPool(tn=5, may_flip=True)",
    ],
)
def test_a_pool_shows_as_the_call_that_makes_it(call):
    assert repr(eval(call)) == call


def test_house_rules_apply():
    house = {"missed_attack_hurts": True, "outcomes": list("abcdef")}
    missed = BeatTheOddsPool(action="attack", house=house).read(3)
    assert (missed.damage, missed.outcome, missed.outcome_name) == (2, "failure", "b")
    levels = [{"name": "graze", "up_to": 50}, {"name": "gash", "up_to": 100, "wounds": 7}]
    hit = ReverseRollPool(tn=5, steps=3, house={"results": levels}).read(1, 2)
    assert (hit.outcome, hit.level, hit.damage) == ("gash", 2, 7)


def test_the_box_reads_the_same_faces_alike(tmp_path):
    with Simulator(seed=1) as box:
        box.hold("penalty")
        box.choose("Attack Ogre")
        box.tap("bonus", 2)
        box.tap("roll")
        blow = box.events[-1]
    result = BeatTheOddsPool(bonus=2, action="attack").read(*blow["dice"])
    for key in ("kept", "multiple", "outcome", "success", "damage"):
        assert getattr(result, key) == blow[key]

    (tmp_path / "t.toml").write_text('game = "reverse-roll"\n[[character]]\nname = "Vera"')
    with Simulator(tmp_path / "t.toml", seed=1) as box:
        box.tap("roll", 12)
        tests = [event for event in box.events if event["type"] == "roll"]
    assert {test["success"] for test in tests} == {True, False}
    for test in tests:
        result = ReverseRollPool(tn=test["tn"]).read(*test["dice"])
        for key in ("percentile", "flipped", "level", "outcome", "success"):
            assert getattr(result, key) == test[key]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: roll("2d"), '"2d" has a mistake at the end'),
        (lambda: roll("2d6\x1b"), "character 4"),
        (lambda: roll(20), 'must be text, such as "2d6+1", and not int'),
        (lambda: odds(["2d6"]), "and not list"),
        (lambda: roll("2d6", seed=1.5), "seed is a float"),
        (lambda: BeatTheOddsPool(bonus=-1), "bonus is -1; it must be a whole number from 0"),
        (lambda: BeatTheOddsPool(action="parry"), 'one of "act", "attack", "defend"'),
        (lambda: BeatTheOddsPool(bonus=1).read([3, 4]), "each die: read(6, 6)"),
        (lambda: BeatTheOddsPool(bonus=1).read(6), "best of 2; give one face for each die"),
        (lambda: BeatTheOddsPool().read(7), "is 7; it must be a whole number from 1 to 6"),
        (lambda: BeatTheOddsPool(house={"extra_one": "each"}), "did you mean extra_ones?"),
        (lambda: BeatTheOddsPool(house={"outcomes": ["No"]}), "needs six different names"),
        (lambda: ReverseRollPool(tn=11), "tn is 11; it must be a whole number from 1 to 10"),
        (lambda: ReverseRollPool(tn=5).read(10, 1), "tens is 10"),
        (lambda: ReverseRollPool(tn=5).chance_against(5), "such as ReverseRollPool(tn=5)"),
        (lambda: ReverseRollPool(tn=5, house={"results": []}), "house: results"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(BadInput) as refusal:
        call()
    assert words in str(refusal.value)
    assert "\x1b" not in str(refusal.value)
