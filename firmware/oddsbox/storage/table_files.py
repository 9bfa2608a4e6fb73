"""Table files, in and out. docs/tables.md describes them."""

import pkgutil
import re
from pathlib import Path

import msgspec
import tomli_w

from oddsbox.core import party
from oddsbox.core.fields import Choice, Group, Many, Text, clean, entries_of, parts_of
from oddsbox.core.game import AnyGame
from oddsbox.core.merge import Entry, TableFile
from oddsbox.core.table import KINDS, LONGEST_NAME, MOST_SHEETS, AnyTable
from oddsbox.core.text import escaped, fold, repeated, tidy
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES, package_of, party_games
from oddsbox.storage import toml_files
from oddsbox.values import Values


def table_id(file_name: str) -> str:
    """The file's name without its ending, or the two endings that Notepad may give it."""
    name = file_name.encode(errors="replace").decode()  # a name on disk need not be valid text
    return tidy(re.sub(r"(?<=.)(\.toml)?(\.txt)?$", "", name, flags=re.IGNORECASE))


def load(path: Path) -> TableFile:
    return parse(toml_files.read_bytes(path), table_id(path.name))


def samples() -> tuple[TableFile, ...]:
    return tuple(parse(sample_text(game), f"sample/{game.id}") for game in party_games())


def sample_text(game: AnyGame) -> bytes:
    return pkgutil.get_data(package_of(game), "sample.toml") or b""


def _game_field() -> Choice:
    return Choice(key="game", options=tuple(game.id for game in party_games()))


def parse(data: bytes, table: str) -> TableFile:
    typed = toml_files.parse(data)
    if not typed:
        raise BadInput("is empty; give it a name, or a [[character]]")
    named = clean(
        (_game_field(),), {key: value for key, value in typed.items() if fold(key) == "game"}
    )
    try:
        return _read(typed, table, GAMES[str(named["game"])] if named else party_games()[0])
    except BadInput:
        for other in () if named else party_games():
            if _is_valid_for(typed, other):
                raise BadInput(
                    f'has sheets for {other.title}; put game = "{other.id}" at the top'
                ) from None
        raise


def _is_valid_for(typed: Values, game: AnyGame) -> bool:
    try:
        return bool(_read(typed, "", game))
    except BadInput:
        return False


def _read(typed: Values, table: str, game: AnyGame) -> TableFile:
    sheets = (
        Many(key=kind, each=Group(key=kind, parts=game.fields(kind)), most=MOST_SHEETS)
        for kind in KINDS
    )
    heading = (Text(key="name", longest=LONGEST_NAME), _game_field())
    values = clean((*heading, Group(key="house", parts=game.house_fields), *sheets), typed)
    entries = tuple(
        Entry(kind, parts_of(sheet)) for kind in KINDS for sheet in entries_of(values.get(kind))
    )
    if len(entries) > MOST_SHEETS:
        raise BadInput(f"has {len(entries)} sheets; the limit is {MOST_SHEETS}")
    if twin := repeated(entry.name for entry in entries):
        raise BadInput(f'the name "{twin}" is repeated; give each sheet its own')
    name = str(values.get("name") or table[:LONGEST_NAME])
    return TableFile(
        id=table, name=name, game=game.id, house=parts_of(values.get("house")), entries=entries
    )


def write(table: AnyTable) -> str:
    """A file that loads back to the same sheets."""
    parts = [tomli_w.dumps({"name": table.name, "game": table.game})]
    if house := msgspec.to_builtins(table.house):
        parts.append(tomli_w.dumps({"house": house}))
    for kind in KINDS:
        sheets = (
            party.values_of(GAMES[table.game], sheet) for sheet in table.party if sheet.kind == kind
        )
        parts += (_section(kind, values) for values in sheets)
    return "\n".join(map(escaped, "\n".join(parts).split("\n")))


def _section(kind: str, values: Values) -> str:
    # Left to itself, the writer would put short sheets on one line, which is hard to edit.
    return tomli_w.dumps({kind: values}).replace(f"[{kind}]", f"[[{kind}]]", 1)
