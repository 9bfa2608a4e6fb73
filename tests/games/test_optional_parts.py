"""A game plays on with any of its optional parts left out, and offers nothing that needs them."""

import pytest

from oddsbox.core.game import Game
from oddsbox.core.summary import Track
from oddsbox.core.table import Turn
from oddsbox.core.turns import SetTurn
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.beat_the_odds.screens import Screens
from oddsbox.ui.offers import Offer
from oddsbox.web import referee

ALONE = '[[character]]\nname = "Ayla"'
PARTY = "hold ap; choose Party"


def labels(box):
    state = box.runner.box
    return [item.label for item in state.ui.screen.menu(state.context).items]


def test_with_no_foe_field_a_new_foe_needs_only_a_name(start, monkeypatch):
    monkeypatch.setattr(BeatTheOdds, "foe_field", Game.foe_field)
    box = start(ALONE)
    box.run(f"{PARTY}; choose Add foe; choose New foe; tap roll; expect A foe comes on")
    (adding,) = referee.screen(box.runner.box)["foes"]
    form = next(offer for offer in adding["asks"]["offers"] if offer["label"] == "New foe")
    assert [field.key for field in form["asks"]["fields"]] == ["name", "count", "offstage"]


def test_with_no_creatures_no_foe_is_offered(start, monkeypatch):
    monkeypatch.setattr(BeatTheOdds, "kinds", {"character": "character"})
    box = start(ALONE)
    box.run(PARTY)
    assert labels(box) == ["Ayla", "New character", "Heal everyone"]
    assert referee.screen(box.runner.box)["foes"] == []


def test_hurt_and_heal_are_for_the_first_of_several_tracks(start, monkeypatch):
    first, stress = BeatTheOdds.tracks, Track("Stress", 2, 9, fills=True)
    monkeypatch.setattr(BeatTheOdds, "tracks", lambda *on: (*first(*on), stress))
    box = start(ALONE)
    box.run(f"{PARTY}; choose Ayla; choose Hurt; choose 3; choose Heal; choose 1")
    assert box.sheet("Ayla")["injuries"] == 2
    box.run("expect Stress 2/9; tap ap; choose Heal everyone")
    assert labels(box) == ["Fully", "1 box", "2 boxes"]


def test_an_offer_that_only_sets_the_turn_leaves_the_buttons_labelled(start, monkeypatch):
    def care(self, ctx, sheet):
        return [Offer("Step up", SetTurn(Turn(actor=sheet.id)), goes_home=True)]

    monkeypatch.setattr(Screens, "care", care)
    start(ALONE).run(f"{PARTY}; choose Ayla; choose Step up; expect ROLL")


@pytest.mark.parametrize("game_has", ["tracks", "with_injuries"])
def test_screens_need_only_a_home(start, monkeypatch, game_has):
    for name in [name for name in vars(Screens) if name[0] != "_" and name != "home"]:
        monkeypatch.delattr(Screens, name)
    monkeypatch.delattr(BeatTheOdds, ({"tracks", "with_injuries"} - {game_has}).pop())
    box = start(ALONE)
    box.run("dice 4; tap roll; expect SUCCESS; hold ap")
    assert not any(label.startswith("Fix") for label in labels(box))
    box.run("choose Party; choose Ayla")
    assert labels(box)[:2] == ["Roll", "Send off stage"]
    assert referee.screen(box.runner.box)["next"]["title"] == "Ayla"
