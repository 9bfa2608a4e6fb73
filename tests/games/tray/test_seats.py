"""A tray's characters, played from their seats."""

from oddsbox.core.turns import GiveTurn
from oddsbox.games.tray.rules.commands import StartFight
from tests.seats import Phone, referee, six

ANYONES = '[[roll]]\nname = "Weather"\ndice = "1d6"\n'


def test_a_seat_attacks_at_the_boxs_own_odds_and_leaves_the_dice_free(start):
    box = start(six("tray"))
    ayla, bran = Phone(box, 1), Phone(box, 2)
    bran.choose("Pick up the dice")
    bran.turn("Add", 2)
    assert ayla.options.waiting == "Bran has the dice"
    bran.roll(6, 3)
    attack = next(event for event in box.events if event["type"] == "roll")
    assert (attack["who"], attack["success"], attack["chance"]) == ("Bran", True, "3/4")
    assert ayla.labels == ["Pick up the dice"]


def test_a_dial_goes_only_as_far_as_the_roll_can_be_thrown(start):
    box = start(six("tray"))
    ayla = Phone(box, 1)
    ayla.choose("Pool")
    assert min(ayla.options.dials[0].values) == -1
    box.tap("bonus", 9)
    ayla.turn("Bonus", 10)
    assert box.runner.box.awaited.pool == "12d6"


def test_a_roll_that_is_anyones_is_thrown_on_the_box(start):
    box = start(six("tray") + ANYONES)
    ayla = Phone(box, 1)
    referee(box, StartFight())
    referee(box, GiveTurn(box.table.named("Weather").id))
    assert ayla.options.waiting == "Weather is being rolled on the box"
