"""Immutable values, which are all the state that the box has."""

from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct

if TYPE_CHECKING:  # mypy checks the names and types given to this one, and msgspec's does the same
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class Value(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Changed only by `replace`, and stored without its defaults."""


Values = dict[str, object]
"""Plain values by name, as JSON or TOML has them. They are converted to a type before use."""


V = TypeVar("V", bound=Struct)


def revised(value: V, changes: Values) -> V:
    """`replace` for changes that come as data, so they are checked as it runs. None resets."""
    return msgspec.convert(without_blanks(msgspec.to_builtins(value) | changes), type(value))


def without_blanks(values: Values) -> Values:
    """Without those that are None, as a form sends for a field that was left empty."""
    return {key: value for key, value in values.items() if value is not None}
