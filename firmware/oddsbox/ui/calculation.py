"""Work that no press may wait for, such as the odds of a large roll."""

from collections.abc import Callable, Hashable

from msgspec import Struct

from oddsbox.errors import BadInput


class Calculation(Struct, frozen=True):
    """Its result, or its `BadInput`, comes back in the context's `calculated`."""

    function: Callable[..., object]
    arguments: tuple[Hashable, ...]

    def work_out(self) -> object:
        try:
            return self.function(*self.arguments)
        except BadInput as error:
            return error
