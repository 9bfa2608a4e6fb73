"""What a throw means, and what BONUS and PENALTY do to its chance."""

import random
import tomllib
from contextlib import suppress
from fractions import Fraction

import msgspec
import pytest

from oddsbox.core.fields import clean, fields_of
from oddsbox.errors import BadInput, Refused
from oddsbox.games.tray.rules.effort import MOST_STEPS
from oddsbox.games.tray.rules.forecast import exact
from oddsbox.games.tray.rules.named import NamedRoll
from tests.games.tray.test_named_rolls import SAMPLE, table

ROLLS = 250


def named(**keys):
    values = clean(fields_of(NamedRoll), {"name": "Roll", **keys})
    return msgspec.convert(values, NamedRoll)


def odds_of(roll, taps=0, most_steps=MOST_STEPS):
    plan = roll.plan.helped(taps)
    return exact(plan.expression, plan.goal, most_steps)


def of_the_sample(name):
    return next(named(**each) for each in tomllib.loads(SAMPLE)["roll"] if each["name"] == name)


@pytest.mark.parametrize(
    ("roll", "face", "outcome", "chance", "cue"),
    [
        ('dice = "1d20+2"\ntarget = 23\ncritical = 20', 20, "critical", "1/20", "critical"),
        ('dice = "1d20+9"\ntarget = 10\nfumble = 1', 1, "fumble", "19/20", "disaster"),
        ('dice = "1d20+9"\ntarget = 10', 1, "success", "1", "success"),
        ('dice = "1d20cs>19+2"\ntarget = 23', 19, "critical", "1/10", "critical"),
        ('dice = "d%cs<5cf>96"\ntarget = 99\nunder = true', 96, "fumble", "19/20", "disaster"),
        ('dice = "1d20>=15"', 15, "success", "3/10", "success"),
        ('dice = "{1d20+2}<=12"', 11, "failure", "1/2", "failure"),
        ('dice = "1d20=7"', 7, "success", "1/20", "success"),
        ('dice = "d20"\nbands = [{name = "low", up_to = 3}, "high"]', 4, "high", None, "neither"),
    ],
)
def test_an_outcome(start, roll, face, outcome, chance, cue):
    box = start(table(roll))
    box.run(f"dice {face}; tap roll; expect {outcome.upper()}")
    record, sounded = box.last_roll, box.runner.box.ui.sounded.cue.name
    assert (record["outcome"], record.get("chance"), sounded) == (outcome, chance, cue)
    assert record["success"] == (chance and outcome in ("success", "critical"))
    assert bool(box.table.permanent.luck.sheets) == bool(chance)


@pytest.mark.parametrize(
    ("name", "taps", "chances"),
    [
        ("Blades action", 0, {"bad": "1/4", "partial": "4/9", "full": "5/18", "critical": "1/36"}),
        ("Blades action", 1, {"bad": "1/8", "critical": "2/27"}),
        ("Blades action", -2, {"bad": "3/4", "full": "1/36", "critical": "0"}),
        ("Savage trait", 0, {"fumble": "1/48", "failure": "1/6"}),
        ("Savage trait", 3, {"fumble": "1/48", "failure": "0"}),
        ("Cthulhu skill", 0, {"critical": "1/100", "hard": "9/50", "fail": "39/100"}),
        ("Death save", 0, {"fumble": "1/20", "failure": "2/5", "success": "1/2"}),
    ],
)
def test_the_samples_chances_are_those_of_their_games(name, taps, chances):
    found = {band.name: str(p) for band, p in odds_of(of_the_sample(name), taps).bands.items()}
    assert chances.items() <= found.items()


def test_a_tie_in_fate_is_no_success():
    assert odds_of(of_the_sample("Fate skill")).chance == Fraction(31, 81)


def random_roll(rng):
    pick = rng.choice
    keep = pick(["", "", "", "kh1", "kl1", "kh2", "kl2", "dl1", "dh1", "dh1dl1"])
    count = pick(["", "", "", ">=3", "<=2", "=2", ">=4f1", ">=2f1", ">=4f<=3"])
    rules = pick(["", "", "", "", "!", "!!", "r1", "ro<=2", "min2", "!1"])
    dice = f"{pick('1123')}d{pick('446F')}{rules}{keep}{count}"
    shapes = ["@", "@", "@", "@+1", "9-@", "@+1d4", "@*2", "{@+2}<=4", "{@,1d4}>=3", "{@,1d4}kl1"]
    keys = {"dice": pick(shapes).replace("@", dice), "under": rng.random() < 0.3}
    maybe = {"bonus": pick(["advantage", "die", "+1"]), "critical": [4, 4], "fumble": 1}
    keys |= {key: value for key, value in maybe.items() if rng.random() < 0.25}
    return keys | ({"target": rng.randint(-1, 7)} if rng.random() < 0.8 else {})


def test_bonus_never_lowers_the_chance_and_penalty_never_raises_it():
    known = [{"dice": "3d6!dl1", "target": 13}, {"dice": "2d20kl1>=15"}, {"dice": "{1d20+2}<=12"}]
    rng, compared = random.Random(1), 0
    for keys in (*known, *(random_roll(rng) for _ in range(ROLLS))):
        try:
            roll, chances = named(**keys), []
        except BadInput:
            continue
        for taps in () if list(roll.mistakes()) else range(-2, 3):
            with suppress(Refused):
                if (odds := odds_of(roll, taps, 200_000)) and odds.chance is not None:
                    chances.append(odds.chance)
        assert chances == sorted(chances), keys
        compared += len(set(chances)) > 1
    assert compared > ROLLS // 8


def test_bonus_helps_dice_that_explode_and_are_dropped(start):
    start(table('dice = "3d6!dl1"\ntarget = 13')).run("expect 32%; tap bonus; expect 54%")


def test_a_roll_repeats_with_separate_results(start, oddsbox, tmp_path):
    box = start(table('dice = "2d6kh1+9"\nrepeat = 3'))
    box.run("dice 1 2 6 3 4 4; tap roll; expect 11; expect 15; expect 13")
    assert [event["total"] for event in box.events[-3:]] == [11, 15, 13]
    box.run("hold ap; choose Undo")
    assert len(box.events[-1]["events"]) == 3
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0
