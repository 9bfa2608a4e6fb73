"""A record as one line, for a program or for a person."""

import msgspec

from oddsbox.core.games import GAMES
from oddsbox.core.ledger import Record
from oddsbox.core.summary import Summary
from oddsbox.core.text import escaped, printable

THROWN = ("roll", "fix")
"""The types of record that show dice."""


def summarise(record: Record) -> Summary:
    return GAMES[record["game"]].summarise(record)


def sentence(record: Record) -> str:
    if record["type"] not in THROWN:
        return printable(record["text"])
    return printable(("Fixed " if record["type"] == "fix" else "") + summarise(record).sentence)


def as_json(value: object) -> str:
    """JSON that is safe on a terminal too: JSON itself lets some control characters through."""
    return escaped(msgspec.json.encode(value).decode())


def as_text(record: Record) -> str:
    clock = record.get("time", "")[11:16]
    return f"{clock} {sentence(record)}".strip()
