"""`oddsbox`. Each command's module is imported only when it is run, which counts on a Pi Zero."""

import errno
import gc
import logging
import sys
from importlib import import_module
from typing import Any

import click

from oddsbox.core.text import printable
from oddsbox.errors import BadInput

_COMMANDS = (
    "run",
    "sim",
    "party",
    "log",
    "stats",
    "verify",
    "odds",
    "tally",
    "backup",
    "restore",
    "doctor",
    "card",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        gc.disable()  # modules are never garbage: skip looking, now and in every later collection
        try:
            command: click.Command = getattr(import_module(f"oddsbox.cli.{name}"), name)
        finally:
            gc.freeze()
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            for mistake in error.mistakes:
                click.echo(f"oddsbox: {printable(mistake)}", err=True)
            sys.exit(2)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            click.echo("oddsbox: the output is cut short, as its disk is full", err=True)
            sys.exit(1)


class _Plain(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return f"oddsbox: {printable(record.message)}"


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="oddsbox")
def main() -> None:
    """A four-button dice box. Try `oddsbox sim`.

    Exit status: 0, 1 for a failed check, 2 for bad input.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_Plain())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("oddsbox").setLevel(logging.INFO)
