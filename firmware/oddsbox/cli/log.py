"""`oddsbox log`."""

import csv
import io
import sys
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import click

from oddsbox.cli import options, reading
from oddsbox.core.fields import entries_of
from oddsbox.core.text import printable
from oddsbox.history import records
from oddsbox.history.records import Record

_COLUMNS = (
    *("seq", "time", "night", "table", "type", "game", "roll", "who", "action", "target"),
    *("dice", "outcome", "success", "damage", "undone", "text"),
)


@click.command()
@options.filtering
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "csv"]), default="text")
@reading.noticing_damage()
def log(
    state: Path | None, table: str | None, night: int | None, name: str | None, form: str
) -> None:
    """Print what has happened, oldest first."""
    to_file = sys.stdout.seekable() and not sys.stdout.isatty()  # a pipe may end in a pager
    events = reading.events(reading.open_archive(state), table, night, name, with_progress=to_file)
    events = chain(list(islice(events, 1)), events)  # so that a wrong option prints no heading
    # Without the byte-order mark, Excel takes a CSV file's accents for another encoding.
    out = io.TextIOWrapper(sys.stdout.buffer, "utf-8-sig" if form == "csv" else "utf-8", newline="")
    try:
        if form == "csv":
            _write_csv(events, out)
        elif form == "jsonl":
            out.writelines(records.as_json(record.fields) + "\n" for record in events)
        else:
            out.writelines(map(_text, events))
    finally:
        out.detach()


def _text(record: Record) -> str:
    return f"{record.day:10} {record.line}{' (undone)' if record.undone else ''}\n"


def _write_csv(events: Iterable[Record], out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(_COLUMNS)
    for record in events:
        dice = entries_of(record.fields.get("dice"))
        cells = record.fields | {
            "time": (record.time or "")[:19].replace("T", " "),
            # In brackets, or a spreadsheet would read 6 6 3 as a date.
            "dice": f"[{' '.join(map(str, dice))}]" if "dice" in record.fields else "",
            "undone": record.undone,
            "text": record.sentence,
        }
        writer.writerow(cell(cells.get(column)) for column in _COLUMNS)


def cell(value: object) -> object:
    """A value that a spreadsheet will not take for a formula."""
    if not isinstance(value, str):
        return value
    return printable(f"'{value}" if value.startswith(("=", "+", "-", "@")) else value)
