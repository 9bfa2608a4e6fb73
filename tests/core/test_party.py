from typing import Annotated

from oddsbox.core import party
from oddsbox.core.fields import Number, Text
from oddsbox.core.table import Sheet, Table
from oddsbox.games.registry import GAMES
from oddsbox.values import Value


class House(Value, frozen=True):
    boxes: Annotated[int, Number(high=9)] = 3
    traitor: Annotated[str, Text(private=True)] = ""


class Secretive(Table[Sheet], frozen=True):
    house: House = House()


class Game(type(GAMES["tray"])):
    table_type = Secretive


def test_a_private_house_rule_is_named_in_the_log_but_not_given():
    edit, game = party.EditHouse({"boxes": 4, "traitor": "Bran"}), Game()
    change = edit.run(game, game.new_table("friday", "Friday"), None)
    (event,) = change.events
    assert change.table.house == House(4, "Bran")
    assert event.text == "House rules edited: boxes 4, traitor"
    assert event.facts == {"changes": {"boxes": 4}}
