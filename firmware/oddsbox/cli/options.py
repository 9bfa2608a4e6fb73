"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


STANDARD_INPUT = "standard input"


def name_of(file: object) -> str:
    name = str(getattr(file, "name", "<stdin>"))
    return STANDARD_INPUT if name == "<stdin>" else name


class _Absolute(click.Path):
    """Made absolute at once, so that messages and the journal name the same file from anywhere."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return Path(value).absolute()


def path(name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(name, type=_Absolute(), metavar=metavar, help=help)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


file_argument = click.argument("file", type=_Absolute())
state = path("--state", "DIR", "Where the games are saved.")
playing = _together(
    path("--config", "FILE", "The settings file."),
    path("--table", "FILE", "A table file to play."),
    state,
    click.option("--serial", metavar="PORT", help="Log each event to this serial port."),
    click.option("--kiosk", is_flag=True, help="Lock the box for a convention."),
    click.option(
        "--web", metavar="[HOST:]PORT", is_flag=False, flag_value="8080", help="Serve the page."
    ),
)
filtering = _together(
    state,
    click.option("--table", metavar="NAME", help="Only this table, by its name or its file's."),
    click.option("--night", type=click.IntRange(1), metavar="N", help="Only this night."),
    click.option("--name", metavar="NAME", help="Only what concerns this character or creature."),
)
