"""Finding and opening the TOML files that people write."""

import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.toml_text import LARGEST_FILE

_LEFTOVER = re.compile(
    r"^[.#]|^~\$|~$|\.toml\.(?!txt$|rtf$)|\.(bak|swp|tmp)$|^(desktop\.ini|thumbs\.db)$",
    re.IGNORECASE,
)


@contextmanager
def naming_file(file: object) -> Iterator[None]:
    """Name the file in any complaint that is raised within."""
    try:
        yield
    except (BadInput, Refused) as error:
        raise BadInput(*(f"{file}: {line}" for line in str(error).split("\n"))) from None


def files_in(folder: Path) -> list[Path]:
    """All but hidden files, and what editors and desktops leave lying about."""
    try:
        names = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read ({error.strerror})") from None
    return [path for path in names if not _LEFTOVER.search(path.name) and path.is_file()]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"cannot be read ({error.strerror}); check the path") from None


def built_in(name: str) -> bytes:
    return pkgutil.get_data("oddsbox", name) or b""
