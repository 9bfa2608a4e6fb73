"""Reading records back from an export, or from whatever a serial terminal captured."""

from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from oddsbox.values import Values

_LONGEST_LINE = 1_000_000


def read(file: BinaryIO) -> Iterator[Values | None]:
    """Each record, or None for a line that is not one. Noise around a record is passed over."""
    while line := file.readline(_LONGEST_LINE):
        if line.strip():
            yield _record(line[line.find(b"{") : line.rfind(b"}") + 1])


def _record(line: bytes) -> Values | None:
    try:
        record = msgspec.json.decode(line, type=Values)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return record if isinstance(record.get("type"), str) else None
