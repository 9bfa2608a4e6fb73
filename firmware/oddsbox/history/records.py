"""A record as one line, for a program or for a person."""

import msgspec

from oddsbox.core.summary import Summary
from oddsbox.core.text import escaped, printable
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Record

THROWN = ("roll", "fix")
"""The types of record that show dice."""


def summarise(record: Record) -> Summary:
    return GAMES[record["game"]].summarise(record)


def sentence(record: Record) -> str:
    if record["type"] not in THROWN:
        return printable(record["text"])
    return printable(("Fixed " if record["type"] == "fix" else "") + summarise(record).sentence)


MALFORMED = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    msgspec.DecodeError,
)
"""What reading a record can raise when it has been damaged or forged."""


def is_legible(record: Record) -> bool:
    try:
        return bool(
            as_text(record)
            and record["seq"] > 0
            and record["night"]
            and record["table"]
            and record["time"]
        )
    except MALFORMED:
        return False


def as_json(value: object) -> str:
    """JSON that is safe on a terminal too: JSON itself lets some control characters through."""
    return escaped(msgspec.json.encode(value).decode())


def as_text(record: Record) -> str:
    clock = record.get("time", "")[11:16]
    return f"{clock} {sentence(record)}".strip()
