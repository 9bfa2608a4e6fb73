"""Immutable values, which are all the state that the box has."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # mypy checks the names and types given to this one, and msgspec's does the same
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace

Json = bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"] | None


class Value(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Changed only by `replace`, and stored without its defaults."""
