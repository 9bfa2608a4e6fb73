"""`oddsbox`. Each command's module is imported only when it is run, which counts on a Pi Zero."""

from importlib import import_module
from typing import Any

import click

from oddsbox.cli import imports
from oddsbox.cli.reporting import plain_errors

_COMMANDS = (
    "run",
    "sim",
    "party",
    "log",
    "stats",
    "recap",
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
        with imports.quickly():
            command: click.Command = getattr(import_module(f"oddsbox.cli.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="oddsbox")
def main() -> None:
    """A four-button dice box. Try `oddsbox sim`.

    Exit status: 0, 1 for a failed check, 2 for bad input.
    """
