"""Table files, for the games that this box has."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from pathlib import Path

from oddsbox.core.table import AnyTable
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.storage import toml_files
from oddsbox.tablefile import reading, writing
from oddsbox.tablefile.contents import Samples, TableFile, table_id


def load(path: Path) -> TableFile:
    return parse(toml_files.read_bytes(path), table_id(path.name))


def parse(data: bytes, table: str) -> TableFile:
    return reading.parse(GAMES, data, table)


def write(table: AnyTable, salt: str = "") -> str:
    return writing.write(GAMES[table.game], table, salt)


def samples(without: Collection[str] = ()) -> Samples:
    return _Samples(without)


class _Samples(Samples):
    """Each game's, by its table's id. As in the registry, the built-in ones are found first."""

    def __init__(self, without: Collection[str]) -> None:
        self._without = without

    def __iter__(self) -> Iterator[str]:
        return (key for game in GAMES if (key := f"sample/{game}") not in self._without)

    def __getitem__(self, key: str) -> Callable[[], TableFile]:
        if not (key.startswith("sample/") and key in iter(self)):
            raise KeyError(key)
        return partial(_sample, key.removeprefix("sample/"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _sample(game: str) -> TableFile:
    return parse(sample_text(GAMES[game]), f"sample/{game}")
