"""Where a game's parts are: `rules`, `screens` and `sample.toml` lie side by side in a package."""

import pkgutil
import re

from oddsbox.core.game import AnyGame


def package_of(game: AnyGame) -> str:
    """Empty if its class is not in a module or package called `rules`."""
    found = re.match(r"(.+)\.rules\b", type(game).__module__)
    return found[1] if found else ""


def sample_text(game: AnyGame) -> bytes:
    return pkgutil.get_data(package_of(game), "sample.toml") or b""
