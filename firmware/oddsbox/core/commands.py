"""Which commands a game takes from outside the box."""

from functools import cache, reduce
from operator import or_
from typing import Any

from oddsbox.core import care, foes, party, turns
from oddsbox.core.game import AnyCommand, AnyGame


def accepted(game: AnyGame) -> dict[object, type[AnyCommand]]:
    """By their `type`. One of the game's own takes the place of a shared one of the same name."""
    shared: list[type[AnyCommand]] = [turns.GiveTurn, party.SetOffstage, care.Revive]
    if game.has_injuries:
        shared += care.Hurt, care.Heal, care.HealEveryone
    if game.has_foes:
        shared += foes.NewFoes, foes.CopyFoe, foes.BringOn, foes.ClearFallen
    if issubclass(game.table_type, turns.FightingTable):
        shared += turns.StartFight, turns.EndFight
    return {command.__struct_config__.tag: command for command in (*shared, *game.commands)}


@cache
def any_of(game: AnyGame) -> Any:
    """The type to decode one as."""
    return reduce(or_, accepted(game).values())


@cache
def from_a_seat(game: AnyGame) -> Any:
    """The same for a seat. It is understood whatever it sends, and `daemon/seats.py` decides."""
    playing = turns.ChooseRoller, turns.PutDown, turns.SetDial, turns.NextResult
    own = {command.__struct_config__.tag: command for command in (*playing, party.Add, party.Edit)}
    return reduce(or_, (accepted(game) | own).values())
