"""What a change did to a table, as a pair of JSON merge patches: back, and forth."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import msgspec

from oddsbox.core.table import AnyTable, Permanent
from oddsbox.values import replace

Document = dict[str, Any]


def between(before: AnyTable | None, after: AnyTable) -> bytes:
    touched = touched_sheets(before, after)
    new = _document(after, touched)
    if before is None:
        return pack({}, new)
    old = _document(before, touched)
    return pack(_difference(new, old), _difference(old, new))


def touched_sheets(before: AnyTable | None, after: AnyTable) -> set[int]:
    """Sheets are immutable, so those that are still the same object need no comparing."""
    old, new = before.sheets if before else {}, after.sheets
    return {sheet for sheet in {*old, *new} if old.get(sheet) is not new.get(sheet)}


def apply(table: AnyTable, patches: Sequence[bytes], *, backward: bool) -> AnyTable:
    if backward:
        steps = [back for back, _ in map(unpack, reversed(patches))]
    else:
        steps = [forth for _, forth in map(unpack, patches)]
    touched = {int(sheet) for step in steps for sheet in step.get("sheets", ())}
    document = reduce(merged, steps, _document(table, touched))
    patched = msgspec.json.decode(msgspec.json.encode(document), type=type(table))
    others = {key: sheet for key, sheet in table.sheets.items() if key not in touched}
    return replace(patched, sheets={**others, **patched.sheets}, permanent=table.permanent)


def rewound(table: AnyTable, patches: Sequence[bytes]) -> AnyTable:
    """As it was before these, as nearly as can be told where damage has lost some."""
    with suppress(zlib.error, msgspec.DecodeError):
        return apply(table, patches, backward=True)
    for each in reversed(patches) if patches[1:] else ():
        table = rewound(table, [each])
    return table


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


def pack(back: Document, forth: Document) -> bytes:
    """The two are much alike, so compressing halves them; and its checksum shows damage."""
    return zlib.compress(msgspec.json.encode((back, forth)))


def _document(table: AnyTable, sheets: set[int]) -> Document:
    some = {key: table.sheets[key] for key in sorted(sheets) if key in table.sheets}
    table = replace(table, sheets=some, permanent=Permanent())
    document: Document = msgspec.to_builtins(table, str_keys=True)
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
