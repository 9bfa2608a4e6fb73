"""Version 0.2.0's tray filed its rolls as characters, and did not say what a band means."""

import zlib
from contextlib import suppress

import msgspec

from oddsbox.history import patch
from oddsbox.history.patch import Document

_GAME = "tray"


def upgraded(table: Document) -> Document:
    """Its sheets, and what its files said of them."""
    if table["game"] != _GAME:
        return table
    files = [
        base | {"sheets": [_refiled(s, "dice" in s["values"]) for s in base.get("sheets", ())]}
        for base in table["kept"]["files"]
    ]
    return _with_rolls(table) | {"kept": table["kept"] | {"files": files}}


def patch_of(game: str, stored: bytes) -> bytes:
    """Undo and redo can bring such a sheet back. Damage is reported when the patch is used."""
    with suppress(zlib.error, msgspec.DecodeError):
        if game == _GAME and b'"character"' in zlib.decompress(stored):
            return patch.pack(*map(_with_rolls, patch.unpack(stored)))
    return stored


def _with_rolls(document: Document) -> Document:
    if not (sheets := document.get("sheets")):
        return document
    return document | {"sheets": {n: s and _refiled(s, s.get("dice")) for n, s in sheets.items()}}


def _refiled(sheet: Document, has_dice: object) -> Document:
    return sheet | {"kind": "roll"} if has_dice and sheet.get("kind") == "character" else sheet


def with_meanings(record: Document) -> Document:
    """For `verify` to replay it as it was thrown, when every band but the worst was a success."""
    match record:
        case {"game": "tray", "success": bool(), "goal": {"bands": [_, *_] as bands} as goal}:
            if goal.keys() <= {"bands", "under"} and not any("means" in band for band in bands):
                worst = bands[-1 if goal.get("under") else 0]
                meant = [b | {"means": "failure" if b is worst else "success"} for b in bands]
                return record | {"goal": goal | {"bands": meant}}
    return record
