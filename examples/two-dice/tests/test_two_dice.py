from importlib.resources import files

from oddsbox import Simulator
from oddsbox.gamekit import check_conformance


def test_it_conforms():
    check_conformance("two-dice")


def test_a_miss_wounds():
    with Simulator(files("two_dice") / "sample.toml") as box:
        box.dice(1, 2)
        box.tap("roll")
        box.expect("miss")
        assert box.party["Ash"]["injuries"] == 1
