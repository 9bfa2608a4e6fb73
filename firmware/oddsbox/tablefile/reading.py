"""From a table file's bytes to what it says. docs/tables.md describes the file."""

from collections.abc import Iterator
from itertools import islice

from oddsbox.core import party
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
    values_in,
)
from oddsbox.core.game import AnyGame, Games
from oddsbox.core.table import LONGEST_NAME, MOST_SHEETS, AnyTable, Kind, Sheet
from oddsbox.core.text import repeated
from oddsbox.errors import Mistake
from oddsbox.tablefile import export_line, toml_text
from oddsbox.tablefile.contents import Entry, Export, TableFile
from oddsbox.values import Values, replace, revised

MOST_ENTRIES = 1000  # the retired included
_IN_FILES_ONLY = (
    Text(key="id", longest=40),
    Flag(key="retired"),
    Number(key="count", low=1, high=MOST_SHEETS, only="creature"),
)


class _ExportLine(Field, frozen=True, kw_only=True):
    def clean(self, value: object) -> Export:
        return export_line.read(str(value))


def parse(games: Games, data: bytes, table_id: str) -> TableFile:
    """Raises `BadInput` with every mistake that can be found. The first game is the default."""
    mistakes: list[Mistake] = []
    typed = toml_text.parse(data, mistakes)
    if not typed:
        refuse(mistakes or [Mistake((), "is empty; give it a name, or a [[character]]")])
    named = _game_named(games, typed, mistakes)
    game = games[named or next(iter(games))]
    file, wrong = _read(typed, table_id, game)
    if wrong and not named:  # it may be right for another game than the default
        for other in list(games.values())[1:]:
            its_file, its_mistakes = _read(typed, table_id, other)
            if _understood(its_file) > _understood(file):
                advice = f'has sheets for {other.title}; put game = "{other.id}" at the top'
                file, wrong = its_file, [Mistake((), advice), *its_mistakes]
    refuse([*mistakes, *wrong], typed)
    return file


def _game_named(games: Games, typed: Values, mistakes: list[Mistake]) -> str:
    """The id that its `game` line gives, if it has one. Listing every game is slow, so is last."""
    given = {key: value for key, value in typed.items() if bare(key) == "game"}
    if not given:
        return ""
    exact = next(((game_id,) for game_id in games if game_id in given.values()), ())
    named = read_all((Choice(key="game", options=exact or tuple(games)),), given, (), mistakes)
    if not named:
        refuse(mistakes)
    return str(named["game"])


def _understood(file: TableFile) -> int:
    return len(file.house) + sum(len(entry.values) for entry in file.entries)


def _read(typed: Values, table_id: str, game: AnyGame) -> tuple[TableFile, list[Mistake]]:
    """As much of the file as is right, and its mistakes."""
    fields = [
        Text(key="name", longest=LONGEST_NAME),
        Text(key="game"),
        _ExportLine(key="export"),
        Group(key="house", parts=game.house_fields),
    ]
    for kind, section in game.kinds.items():
        own = (field for field in _IN_FILES_ONLY if field.only in (None, kind))
        sheet = Group(key=section, parts=(*game.fields(kind), *own))
        fields.append(Many(key=section, each=sheet, most=MOST_ENTRIES))
    mistakes: list[Mistake] = []
    values = read_all(fields, typed, (), mistakes)

    table, house = game.new_table(table_id, ""), parts_of(values.get("house"))
    read = [
        in_plain_form(game, table, entry)
        for kind, section in game.kinds.items()
        for entry in islice(_entries(kind, entries_of(values.get(section)), mistakes), MOST_ENTRIES)
    ]
    sheets = {number: sheet for number, (_, sheet) in enumerate(read)}
    table = replace(table, sheets=sheets, order=tuple(sheets))
    table = replace(table, house=revised(table.house, house)) if table.house else table

    if len(table.party) > MOST_SHEETS:
        mistakes.append(Mistake((), f"has {len(table.party)} sheets; the limit is {MOST_SHEETS}"))
    for twin in repeated(sheet.name for sheet in table.party).values():
        mistakes.append(Mistake((), f'the name "{twin}" is repeated; give each sheet its own'))
    mistakes += party.mistakes_at(game, table)
    exported = values.get("export")
    file = TableFile(
        id=table_id,
        name=str(values.get("name", "")),
        game=game.id,
        house=values_in((f for f in game.house_fields if f.key in house), table.house),
        entries=tuple(entry for entry, _ in read),
        exported=exported if isinstance(exported, Export) else None,
    )
    return file, mistakes


def _entries(kind: Kind, blocks: list[object], mistakes: list[Mistake]) -> Iterator[Entry]:
    """One for each block, or as many numbered ones as its `count` asks for."""
    for stated in map(parts_of, blocks):
        count, uid, name = stated.pop("count", 1), str(stated.pop("id", "")), str(stated["name"])
        if not isinstance(count, int) or count == 1:
            yield Entry(kind, stated, uid)
        elif len(name) > (room := LONGEST_NAME - 5):
            text = f'the name "{name}" leaves no room for a number; shorten it to {room}'
            mistakes.append(Mistake((), text))
        else:
            for n in range(1, count + 1):
                yield Entry(kind, stated | {"name": f"{name} {n}"}, uid and f"{uid} {n}", name, n)


def in_plain_form(game: AnyGame, table: AnyTable, entry: Entry) -> tuple[Entry, Sheet]:
    """The entry as its sheet would hold it, so that two ways to write a value are no edit."""
    sheet = party.new_sheet(game, table, entry.kind, entry.values)
    stated = (field for field in game.fields(entry.kind) if field.key in entry.values)
    return replace(entry, values=entry.values | values_in(stated, sheet)), sheet
