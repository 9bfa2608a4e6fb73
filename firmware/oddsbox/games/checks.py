"""What is checked as another package's game loads, so that it does not fail in mid-play."""

import re
from collections.abc import Collection, Iterator
from importlib import import_module
from typing import get_args

import msgspec

from oddsbox.core import commands
from oddsbox.core.events import Roll
from oddsbox.core.game import AnyGame, Command, Game
from oddsbox.core.table import KINDS, Sheet, Table
from oddsbox.core.text import repeated
from oddsbox.errors import BadInput
from oddsbox.games.parts import package_of, sample_text
from oddsbox.history.records import RESERVED
from oddsbox.tablefile.merge import new_table
from oddsbox.tablefile.reading import parse
from oddsbox.ui.screen import GameScreens, Screen


def check(game_id: str, game: AnyGame) -> None:
    """Raises `BadInput` with the faults of the first step that has any, as the next rests on it."""
    for step in (_names(game_id, game), _types(game), _parts(game), _screens(game), _sample(game)):
        if faults := list(step):
            raise BadInput(*faults)


def _is_subclass(given: object, base: type) -> bool:
    return isinstance(given, type) and issubclass(given, base)


def _names(game_id: str, game: object) -> Iterator[str]:
    if not isinstance(game, Game):
        yield f"{type(game).__name__} must subclass Game"
        return
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", game_id):
        yield "its id must be at most 40 small letters, digits and hyphens, and begin with a letter"
    if getattr(game, "id", None) != game_id:
        yield f'its `id` must be "{game_id}", as its entry point is'
    if not (isinstance(title := getattr(game, "title", None), str) and title):
        yield "it needs a `title`"
    if not package_of(game):
        yield f"its class must be in a package's `rules`, not in {type(game).__module__}"


def _types(game: AnyGame) -> Iterator[str]:
    bases: dict[str, type] = {"table_type": Table, "sheet_type": Sheet}
    if type(game).read_roll is Game.read_roll:  # a game that has several reads them itself
        bases["roll_type"] = Roll
    for name, base in bases.items():
        if not _is_subclass(getattr(game, name, None), base):
            yield f"its `{name}` must be a subclass of {base.__name__}"
    if not isinstance(game.commands, Collection):
        yield "its `commands` must be a tuple, as in (Throw,)"
        return
    for command in game.commands:
        if not _is_subclass(command, Command) or command.run is Command.run:
            yield f"{command!r}, in `commands`, must be a subclass of Command with a `run`"
    if "character" not in game.kinds or not set(game.kinds) <= set(KINDS):
        yield 'the keys of `kinds` must be "character" and, if it has foes, "creature"'


def _parts(game: AnyGame) -> Iterator[str]:
    for own, base in ((game.table_type, Table), (game.sheet_type, Sheet)):
        for field in msgspec.structs.fields(own):
            if field.required and field.name not in base.__struct_fields__:
                yield f"{own.__name__}.{field.name} needs a default, for a new one to start with"
    sheets = next(f.type for f in msgspec.structs.fields(game.table_type) if f.name == "sheets")
    if game.sheet_type not in get_args(sheets):
        yield f"its `table_type` must subclass Table[{game.sheet_type.__name__}]"
    if game.foe_field and not game.size_field:
        yield f'its `foe_field`, "{game.foe_field}", must be a Number on a creature\'s sheet'
    if game.has_injuries and type(game).tracks is Game.tracks:
        yield "it has `with_injuries`, so it needs `tracks`"
    for twin in repeated(command.__name__ for command in game.commands).values():
        yield f"two of its `commands` are called {twin}"
    roll = getattr(game, "roll_type", Roll)
    for key in sorted({*RESERVED, "game"}.intersection(roll.__struct_encode_fields__)):
        yield f"the log has its own `{key}`; rename {roll.__name__}.{key}"
    for stored in (game.table_type, roll, commands.any_of(game)):
        msgspec.json.Decoder(stored)  # it raises for a type that could not be read back


def _screens(game: AnyGame) -> Iterator[str]:
    module = import_module(f"{package_of(game)}.screens")
    if not _is_subclass(getattr(module, "Screens", None), GameScreens):
        yield f"{module.__name__} needs a subclass of GameScreens, called Screens"
    elif not isinstance(module.Screens().home(), Screen):
        yield "`Screens.home` must give a Screen"


def _sample(game: AnyGame) -> Iterator[str]:
    games = {game.id: game}
    try:
        new_table(games, parse(games, sample_text(game), "sample"))
    except FileNotFoundError:
        yield f"{package_of(game)} needs a sample.toml"
    except BadInput as error:
        yield from (f"sample.toml: {line}" for line in error.lines)
