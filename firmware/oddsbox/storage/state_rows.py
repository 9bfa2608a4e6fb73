"""A table as rows of the journal's `state`, divided so that a roll rewrites only a few bytes.

`table:ID` has the table itself. For each sheet, `play:N:ID` has the little that play changes, and
`cast:N:ID` the rest. `files:ID` has what its files last said.
"""

import re
from collections.abc import Iterator, Mapping

import msgspec

from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable, Sheet
from oddsbox.games.registry import GAMES
from oddsbox.history import patch
from oddsbox.history.patch import Document
from oddsbox.values import Values, replace

_TABLE = "table:"
Rows = Mapping[str, bytes]


def changed_rows(old: AnyTable | None, new: AnyTable) -> dict[str, bytes | None]:
    """The rows to write, where None is one to delete. Rows that change together come together."""
    luck = new.permanent.luck.sheets
    old_luck = old.permanent.luck.sheets if old else {}
    touched = patch.touched_sheets(old, new)
    lucky = {sheet for sheet in luck if luck[sheet] is not old_luck.get(sheet)}
    # A sheet's luck goes in its own row, if it has one.
    others = {sheet: each for sheet, each in luck.items() if sheet not in new.sheets}
    permanent = replace(new.permanent, files=(), luck=replace(new.permanent.luck, sheets=others))
    rows: Values = {_TABLE + new.id: replace(new, sheets={}, permanent=permanent)}
    casts: Values = {}
    for sheet_id in sorted(touched | lucky):
        play = cast = None
        if sheet := new.sheets.get(sheet_id):
            cast, values = _divided(GAMES[new.game], sheet)
            play = (values, luck.get(sheet_id))
        rows[f"play:{sheet_id}:{new.id}"] = play
        casts[f"cast:{sheet_id}:{new.id}"] = cast
    if old is None or old.permanent.files is not new.permanent.files:
        casts[f"files:{new.id}"] = new.permanent.files
    return {key: None if v is None else msgspec.json.encode(v) for key, v in (rows | casts).items()}


def _divided(game: AnyGame, sheet: Sheet) -> tuple[Values, Values]:
    values = msgspec.to_builtins(sheet)
    fixed = {"id", "kind", "uid"} | {f.key for f in game.fields(sheet.kind) if f.role == "fixed"}
    cast = {key: value for key, value in values.items() if key in fixed}
    return cast, {key: value for key, value in values.items() if key not in fixed}


def table_ids(rows: Rows) -> list[str]:
    return [key.removeprefix(_TABLE) for key in rows if key.startswith(_TABLE)]


def read_document(rows: Rows, table_id: str) -> Document:
    """The table whole, as JSON. In format 1 its own row is that already."""
    document = msgspec.json.decode(rows[_TABLE + table_id], type=Document)
    if "sheets" not in document:
        kept = document.setdefault("kept", {})
        kept["files"] = msgspec.json.decode(rows.get(f"files:{table_id}", b"[]"))
        luck = kept.setdefault("luck", {}).setdefault("sheets", {})
        document["sheets"] = {}
        for sheet in map(str, document.get("seats", ())):
            values, its_luck = msgspec.json.decode(rows[f"play:{sheet}:{table_id}"])
            cast = msgspec.json.decode(rows[f"cast:{sheet}:{table_id}"])
            document["sheets"][sheet] = cast | values
            if its_luck:
                luck[sheet] = its_luck
    return document


def rows_of(rows: Rows, table_id: str) -> dict[str, bytes]:
    """One table's, as they are."""
    own = re.compile(rf"(table|files|(play|cast):\d+):{re.escape(table_id)}")
    return {key: value for key, value in rows.items() if own.fullmatch(key)}


def in_one_row(document: Document) -> dict[str, bytes]:
    """For a table that cannot be divided, since only its game knows how."""
    return {_TABLE + document["id"]: msgspec.json.encode(document)}


def to_table(document: Document) -> AnyTable:
    """Raises `ValueError` rather than leave out a field that it does not know."""
    table = msgspec.convert(document, GAMES[document["game"]].table_type, str_keys=True)
    # Format 1 had its file's last words in `source`, which the migration reads for itself.
    kept = {key: value for key, value in document.get("kept", {}).items() if key != "source"}
    if unknown := next(_unknown_fields(document | {"kept": kept}, table), None):
        raise ValueError(f"it has an unknown field, {unknown}")
    return table


def _unknown_fields(stored: object, value: object) -> Iterator[str]:
    """Those that were passed over in reading the value, and that writing it would so lose."""
    if isinstance(stored, dict) and isinstance(value, msgspec.Struct):
        names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        for key, part in stored.items():
            if key in names:
                yield from _unknown_fields(part, getattr(value, names[key]))
            elif key != value.__struct_config__.tag_field:
                yield key
    elif isinstance(stored, dict) and isinstance(value, Mapping):
        for part, its_value in zip(stored.values(), value.values(), strict=False):
            yield from _unknown_fields(part, its_value)
    elif isinstance(stored, list) and isinstance(value, tuple | list):
        for part, its_value in zip(stored, value, strict=False):
            yield from _unknown_fields(part, its_value)
