"""Table files, in and out. docs/tables.md describes them."""

import pkgutil
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

from oddsbox.core import party
from oddsbox.core.destination import table_id
from oddsbox.core.fields import (
    Choice,
    Field,
    Flag,
    Group,
    Many,
    Number,
    Text,
    bare,
    entries_of,
    parts_of,
    read_all,
    refuse,
)
from oddsbox.core.game import AnyGame
from oddsbox.core.table import LONGEST_NAME, MOST_SHEETS, AnyTable, FileCopy, Kind, Sheet
from oddsbox.core.table_file import (
    Entry,
    Samples,
    TableFile,
    export,
    file_values,
    house_values,
    read_stamp,
    write_stamp,
)
from oddsbox.core.text import escaped, repeated
from oddsbox.games.registry import GAMES, package_of
from oddsbox.storage import toml_files
from oddsbox.values import Values, replace, revised

MOST_ENTRIES = 1000  # the retired included
_IN_FILES_ONLY = (
    Text(key="id", longest=40),
    Flag(key="retired"),
    Number(key="count", low=1, high=MOST_SHEETS, only="creature"),
)
_STAMP_NOTE = "# The next line lets the box tell what you change. Leave it as it is."


class _Stamp(Field, frozen=True, kw_only=True):
    def clean(self, value: object) -> FileCopy:
        return read_stamp(str(value))


def load(path: Path) -> TableFile:
    return parse(toml_files.read_bytes(path), table_id(path.name))


def samples() -> Samples:
    return {f"sample/{game}": partial(_sample, game) for game in GAMES}


@cache
def _sample(game: str) -> TableFile:
    return parse(sample_text(GAMES[game]), f"sample/{game}")


def sample_text(game: AnyGame) -> bytes:
    return pkgutil.get_data(package_of(game), "sample.toml") or b""


def parse(data: bytes, table: str) -> TableFile:
    """Raises `BadInput` with every mistake that can be found."""
    mistakes: list[str] = []
    typed = toml_files.parse(data, mistakes)
    if not typed:
        refuse(mistakes or ["is empty; give it a name, or a [[character]]"])
    given = {key: value for key, value in typed.items() if bare(key) == "game"}
    named = read_all((_game_field(),), given, "", mistakes)
    if given and not named:
        refuse(mistakes)
    game = GAMES[str(named["game"]) if named else next(iter(GAMES))]
    file, wrong = _read(typed, table, game)
    if wrong and not named:  # it may be right for another game than the default
        for other in list(GAMES.values())[1:]:
            its_file, its_mistakes = _read(typed, table, other)
            if _understood(its_file) > _understood(file):
                advice = f'has sheets for {other.title}; put game = "{other.id}" at the top'
                file, wrong = its_file, [advice, *its_mistakes]
    refuse([*mistakes, *wrong])
    return file


def _understood(file: TableFile) -> int:
    return len(file.house) + sum(len(entry.values) for entry in file.entries)


def _game_field() -> Choice:
    return Choice(key="game", options=tuple(GAMES))


def _read(typed: Values, table_id: str, game: AnyGame) -> tuple[TableFile, list[str]]:
    """As much of the file as is right, and its mistakes."""
    fields = [
        Text(key="name", longest=LONGEST_NAME),
        _game_field(),
        _Stamp(key="export"),
        Group(key="house", parts=game.house_fields),
    ]
    for kind, section in game.kinds.items():
        own = (field for field in _IN_FILES_ONLY if field.only in (None, kind))
        sheet = Group(key=section, parts=(*game.fields(kind), *own))
        fields.append(Many(key=section, each=sheet, most=MOST_ENTRIES))
    mistakes: list[str] = []
    values = read_all(fields, typed, "", mistakes)

    table, house = game.new_table(table_id, ""), parts_of(values.get("house"))
    read = [
        entry(game, table, kind, stated)
        for kind, section in game.kinds.items()
        for stated in islice(_numbered(entries_of(values.get(section)), mistakes), MOST_ENTRIES)
    ]
    sheets = {number: sheet for number, (_, sheet) in enumerate(read)}
    table = _with_house(replace(table, sheets=sheets, seats=tuple(sheets)), house)

    if len(table.party) > MOST_SHEETS:
        mistakes.append(f"has {len(table.party)} sheets; the limit is {MOST_SHEETS}")
    for twin in repeated(sheet.name for sheet in table.party):
        mistakes.append(f'the name "{twin}" is repeated; give each sheet its own')
    mistakes += game.mistakes(table)
    exported = values.get("export")
    file = TableFile(
        id=table_id,
        name=str(values.get("name", "")),
        game=game.id,
        house=plain_house(table, house),
        entries=tuple(each for each, _ in read),
        exported=exported if isinstance(exported, FileCopy) else None,
    )
    return file, mistakes


def _numbered(sheets: list[object], mistakes: list[str]) -> Iterator[Values]:
    """Each sheet, or as many numbered copies of it as its `count` asks for."""
    for stated in map(parts_of, sheets):
        count, name = stated.pop("count", 1), str(stated["name"])
        if not isinstance(count, int) or count == 1:
            yield stated
        elif len(name) > (room := LONGEST_NAME - 5):
            mistakes.append(f'the name "{name}" leaves no room for a number; shorten it to {room}')
        else:
            for number in range(1, count + 1):
                uid = {"id": f"{stated['id']} {number}"} if stated.get("id") else {}
                yield stated | {"name": f"{name} {number}"} | uid


def entry(game: AnyGame, table: AnyTable, kind: Kind, stated: Values) -> tuple[Entry, Sheet]:
    """A sheet's checked values as an entry, and the sheet that they would make."""
    values = {key: value for key, value in stated.items() if key != "id"}
    sheet = party.new_sheet(game, table, kind, values)
    return Entry(kind, _plain(values, file_values(game, sheet)), str(stated.get("id", ""))), sheet


def plain_house(table: AnyTable, stated: Values) -> Values:
    return _plain(stated, house_values(_with_house(table, stated)))


def _with_house(table: AnyTable, stated: Values) -> AnyTable:
    return replace(table, house=revised(table.house, stated)) if table.house else table


def _plain(stated: Values, stored: Values) -> Values:
    """The stated values as they are stored, so that two ways to write one are no change."""
    return {key: stored.get(key, value) for key, value in stated.items()}


def write(table: AnyTable, salt: str = "") -> str:
    """A file that loads back to the same sheets, and from which a merge can tell what changed."""
    import tomli_w  # only now, to spare the start

    file = export(GAMES[table.game], table)
    parts = [tomli_w.dumps({"name": file.name, "game": file.game})]
    if table.campaign:
        # Once an export has come back, the next must differ from it, even if the table does not.
        salt += "".join(copy.digest for copy in table.permanent.files[-1:])
        parts.append(f'{_STAMP_NOTE}\nexport = "{write_stamp(table, file, salt)}"\n')
    if file.house:
        parts.append(tomli_w.dumps({"house": file.house}))
    for entry in file.entries:
        heading = {"name": entry.name, "id": entry.uid} if table.campaign else {}
        # Left to itself, the writer would put short sheets on one line, which is hard to edit.
        key = GAMES[table.game].kinds[entry.kind]
        parts.append(
            tomli_w.dumps({key: heading | entry.values}).replace(f"[{key}]", f"[[{key}]]", 1)
        )
    return "\n".join(map(escaped, "\n".join(parts).split("\n")))
