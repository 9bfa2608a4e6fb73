"""How a pool shows itself at Python's prompt."""

from collections.abc import Mapping


def as_call(pool: object, arguments: Mapping[str, object]) -> str:
    """The call that makes it, without the arguments that are 0, False or None."""
    given = ", ".join(f"{name}={value!r}" for name, value in arguments.items() if value)
    return f"{type(pool).__name__}({given})"
