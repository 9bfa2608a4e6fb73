"""House rules that a program gives, checked as those of a table file are."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from oddsbox.core.fields import Group, fields_of, refuse
from oddsbox.errors import Mistake
from oddsbox.games.registry import GAMES
from oddsbox.values import Value, replace

H = TypeVar("H", bound=Value)

HouseRules = Mapping[str, object] | None
"""What a table file has under `[house]`."""


def read_house(game_id: str, house_type: type[H], given: HouseRules) -> H:
    if given is None:
        return house_type()
    mistakes: list[Mistake] = []
    values = Group(parts=fields_of(house_type)).read(given, ("house",), mistakes)
    refuse(mistakes, {"house": given})
    game, house = GAMES[game_id], msgspec.convert(values, house_type)
    table = replace(game.new_table("", ""), house=house)
    refuse((mistake.under("house") for mistake in game.house_mistakes(table)), {"house": given})
    return house
