"""What a change did to a table, as a pair of JSON merge patches: back, and forth."""

import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from oddsbox.core.table import AnyTable, Permanent
from oddsbox.values import replace

Document = dict[str, Any]


def between(before: AnyTable | None, after: AnyTable) -> bytes:
    if before is None:
        return _pack({}, _document(after))
    # Sheets are immutable, so those that were not touched need no comparing.
    touched = {
        sheet_id
        for sheet_id in {*before.sheets, *after.sheets}
        if before.sheets.get(sheet_id) is not after.sheets.get(sheet_id)
    }
    old, new = (
        _document(replace(table, sheets={i: s for i, s in table.sheets.items() if i in touched}))
        for table in (before, after)
    )
    return _pack(_difference(new, old), _difference(old, new))


def apply(table: AnyTable, patches: Sequence[bytes], *, backward: bool) -> AnyTable:
    document = _document(table)
    for back, forth in map(unpack, reversed(patches) if backward else patches):
        document = merged(document, back if backward else forth)
    patched = msgspec.json.decode(msgspec.json.encode(document), type=type(table))
    return replace(patched, permanent=table.permanent)


def merged(document: Document, patch: Document) -> Document:
    result = dict(document)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            result[key] = merged(result.get(key) or {}, value)
        else:
            result[key] = value
    return result


def unpack(patch: bytes) -> tuple[Document, Document]:
    return msgspec.json.decode(zlib.decompress(patch), type=tuple[Document, Document])


def _pack(back: Document, forth: Document) -> bytes:
    """The two are much alike, so compressing halves them; and its checksum shows damage."""
    return zlib.compress(msgspec.json.encode((back, forth)))


def _document(table: AnyTable) -> Document:
    document: Document = msgspec.to_builtins(replace(table, permanent=Permanent()), str_keys=True)
    document.pop("kept", None)
    document.setdefault("sheets", {})  # or a patch could not tell "none touched" from "none left"
    return document


def _difference(old: Document, new: Document) -> Document:
    difference: Document = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if inner := _difference(old[key], value):
                difference[key] = inner
        elif value != old.get(key):
            difference[key] = value
    return difference
