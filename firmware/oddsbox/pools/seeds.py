"""Where a program's dice come from. They are not logged, so they need no night's key."""

import os
from random import Random

from oddsbox.errors import BadInput

Seed = int | str | Random | None
"""A number or a text always gives the same throw. A `Random` gives a run of throws."""

_UNSEEDED = Random()
if hasattr(os, "register_at_fork"):  # or every worker of a process pool would throw the same dice
    os.register_at_fork(after_in_child=_UNSEEDED.seed)


def source(seed: Seed) -> Random:
    if seed is None:
        return _UNSEEDED
    if isinstance(seed, Random):
        return seed
    if not isinstance(seed, int | str):
        kind = type(seed).__name__
        raise BadInput(f"seed is a {kind}; it must be a whole number, a text or a random.Random")
    return Random(str(seed).encode(errors="replace"))  # as a number, -1 would be the same as 1
