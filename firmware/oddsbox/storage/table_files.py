"""Table files, for the games that this box has."""

import pkgutil
from functools import cache, partial
from pathlib import Path

from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable
from oddsbox.games.registry import GAMES, package_of
from oddsbox.storage import toml_files
from oddsbox.tablefile import reading, writing
from oddsbox.tablefile.contents import Samples, TableFile, table_id


def load(path: Path) -> TableFile:
    return parse(toml_files.read_bytes(path), table_id(path.name))


def parse(data: bytes, table: str) -> TableFile:
    return reading.parse(GAMES, data, table)


def write(table: AnyTable, salt: str = "") -> str:
    return writing.write(GAMES[table.game], table, salt)


def samples() -> Samples:
    return {f"sample/{game}": partial(_sample, game) for game in GAMES}


@cache
def _sample(game: str) -> TableFile:
    return parse(sample_text(GAMES[game]), f"sample/{game}")


def sample_text(game: AnyGame) -> bytes:
    return pkgutil.get_data(package_of(game), "sample.toml") or b""
