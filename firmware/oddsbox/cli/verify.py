"""`oddsbox verify`."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from oddsbox.cli import options, progress, reading
from oddsbox.core.text import counted, printable
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history.audit import READ_AHEAD, Findings, Lines, audit
from oddsbox.storage import captures
from oddsbox.storage.archive import Archive
from oddsbox.storage.migration.trays import with_meanings

_audit = partial(audit, GAMES, upgraded=with_meanings)
_SQLITE = b"SQLite format 3\0"


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@options.state
def verify(file: BinaryIO | None, state: Path | None) -> None:
    """Recompute every die and outcome from the nights' revealed keys.

    FILE is a journal, an export from `log --format jsonl` or a serial capture; - is standard input.
    Without it, the box's own journal is checked.
    """
    if file:
        findings = _audit_file(file)
    else:
        archive = reading.open_archive(state)
        findings = _audit_journal(archive) if archive else Findings()
    if findings.fault:
        click.echo(f"FAILED: {printable(findings.fault)}")
        sys.exit(1)
    if not findings.events:
        click.echo("There are no events, so nothing is proven.")
        return
    click.echo(f"No fault found in {counted(findings.events, 'event')}.")
    click.echo(f"Proven: {counted(findings.proven, 'roll')}.")
    for reason, count in findings.unproven.items():
        click.echo(f"Unproven: {counted(count, 'roll')}, as {reason}.")
    for remark, count in findings.notes.items():
        click.echo(f"{remark[0].upper()}{remark[1:]}: {count}.")


def _audit_journal(archive: Archive) -> Findings:
    last = archive.ledger().seq  # both readings must end at the same event, though play goes on

    def read(*types: str) -> Lines:
        return (fields for fields, _ in archive.rows(last, *types))

    with progress.shown("Checking", lambda: archive.share_read):
        return _audit(read, ahead=read(*READ_AHEAD), is_damaged=archive.reader.is_damaged)


def _audit_file(file: BinaryIO) -> Findings:
    name = options.name_of(file)
    with tempfile.TemporaryFile() as copy:  # a pipe cannot be read twice, and a capture may grow
        head = file.read(len(_SQLITE))
        if head == _SQLITE and name == options.STANDARD_INPUT:
            raise BadInput("a journal cannot be piped in; give its path")
        if head == _SQLITE:
            return _audit_journal(Archive(Path(name).absolute()))
        copy.write(head)
        shutil.copyfileobj(file, copy)

        def read() -> Lines:
            copy.seek(0)
            return captures.read(copy)

        with progress.shown("Checking"):
            findings = _audit(read)
    if not (findings.events or findings.fault):
        raise BadInput(
            f"{name}: holds no records; export with `oddsbox log --format jsonl`, as UTF-8"
        )
    return findings
