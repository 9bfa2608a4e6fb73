"""A table as a file that loads back to the same sheets, and whose edits a merge can tell."""

import msgspec

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.table import KINDS, AnyTable, Sheet
from oddsbox.core.text import counted, escaped
from oddsbox.tablefile import export_line
from oddsbox.tablefile.contents import Entry, TableFile
from oddsbox.tablefile.reading import MOST_ENTRIES
from oddsbox.tablefile.toml_text import LARGEST_FILE
from oddsbox.values import Values

_ROOM_FOR_SHEETS = LARGEST_FILE * 9 // 10  # the rest is for the heading, and for edits
_LEAVE_IT = "# The next line lets the box tell what you change. Leave it as it is."


def write(game: AnyGame, table: AnyTable, salt: str = "") -> str:
    """`salt` tells it from another export of the same table."""
    blocks = _blocks_that_fit(game, table)
    sheets = sorted(
        (s for s in table.every_sheet if s.id in blocks), key=lambda s: KINDS.index(s.kind)
    )
    house = msgspec.json.decode(msgspec.json.encode(table.house or {}), type=Values)
    parts = [_toml({"name": table.name, "game": game.id})]
    if table.campaign:
        entries = tuple(blocks[sheet.id][0] for sheet in sheets)
        file = TableFile(id=table.id, name=table.name, game=game.id, house=house, entries=entries)
        # Once an export has come back, the next must differ from it, even if the table does not.
        salt += "".join(base.digest for base in table.permanent.files[-1:])
        line = export_line.write(file, (sheet.id for sheet in sheets), table.campaign, salt)
        parts.append(f'{_LEAVE_IT}\nexport = "{line}"\n')
    if left_out := len(table.order) - len(sheets):
        oldest = counted(left_out, "retired sheet")
        parts.append(f"# To keep this file loadable, it lacks {oldest}. The box keeps them all.\n")
    if house:
        parts.append(_toml({"house": house}))
    return "\n".join([*parts, *(blocks[sheet.id][1] for sheet in sheets)])


def _blocks_that_fit(game: AnyGame, table: AnyTable) -> dict[int, tuple[Entry, str]]:
    """By id: all who are at the table; and then retired characters and foes, the latest first."""
    blocks: dict[int, tuple[Entry, str]] = {}
    room = _ROOM_FOR_SHEETS
    for sheet in sorted(table.every_sheet, key=lambda s: (s.retired, KINDS.index(s.kind), -s.id)):
        entry, text = _block(game, table, sheet)
        room -= len(text.encode()) + export_line.room_for(sheet.id, entry)
        if sheet.retired and (room < 0 or len(blocks) + len(table.party) >= MOST_ENTRIES):
            break
        blocks[sheet.id] = entry, text
    return blocks


def _block(game: AnyGame, table: AnyTable, sheet: Sheet) -> tuple[Entry, str]:
    retired = {"retired": True} if sheet.retired else {}
    entry = Entry(sheet.kind, retired | party.values_of(game, sheet), table.uid(sheet))
    heading = {"name": entry.name} | ({"id": entry.uid} if table.campaign else {})
    # Left to itself, the writer would put short sheets on one line, which is hard to edit.
    key = game.kinds[sheet.kind]
    return entry, _toml({key: heading | entry.values}).replace(f"[{key}]", f"[[{key}]]", 1)


def _toml(values: Values) -> str:
    import tomli_w  # only now, to spare the start

    return "\n".join(map(escaped, tomli_w.dumps(values).split("\n")))
