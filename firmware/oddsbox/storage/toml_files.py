"""Reading a TOML file that a person wrote, and saying plainly what is wrong with it."""

import io
import pkgutil
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddsbox.errors import BadInput, Refused
from oddsbox.values import Values

LARGEST_FILE = 1_000_000

_SECTION = re.compile(r"^[ \t]*\[[\w .\[]+\]", re.MULTILINE)
_IGNORED_ENDINGS = ("~", ".bak", ".swp", ".tmp", "desktop.ini", "thumbs.db")


@contextmanager
def naming_file(file: object) -> Iterator[None]:
    """Name the file in any complaint that is raised within."""
    try:
        yield
    except (BadInput, Refused) as error:
        raise BadInput(f"{file}: {error}") from None


def files_in(folder: Path) -> list[Path]:
    """All but hidden files, and what editors and desktops leave lying about."""
    try:
        names = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read ({error.strerror})") from None
    wanted = (
        p
        for p in names
        if not p.name.startswith(".") and not p.name.lower().endswith(_IGNORED_ENDINGS)
    )
    return [path for path in wanted if path.is_file()]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"cannot be read ({error.strerror}); check the path") from None


def built_in(name: str) -> bytes:
    return pkgutil.get_data("oddsbox", name) or b""


def parse(data: bytes) -> Values:
    if len(data) > LARGEST_FILE:
        raise BadInput("is larger than the limit of 1 MB; shorten it")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadInput("is not UTF-8 text; save it again with UTF-8 as its encoding") from None
    # TOML would take [[Character]] and [[character]] for two lists, and lose their order.
    text = _SECTION.sub(lambda found: found[0].lower(), text.replace("\xa0", " "))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain(str(error), text.split("\n"))) from None
    except (RecursionError, ValueError):
        raise BadInput("has a value that is too long or too deeply nested; simplify it") from None


def _explain(complaint: str, lines: list[str]) -> str:
    cause, _, place = complaint.partition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len(lines)
    line = lines[number - 1].strip()
    if re.search("[“”„‘’]", line):
        cause = 'curly quotes; retype them as straight ones (")'
    elif cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "this is given twice; start each sheet with its own [[character]] or [[creature]]"
    elif cause.startswith("Invalid value"):
        cause = 'the value is not understood; text goes in quotes, as in name = "Ayla"'
    elif "\\" in line:
        cause = "a backslash means something in double quotes; write two, or use single quotes"
    elif line.count("{") > line.count("}"):
        cause = "a { is not closed on its line; keep all up to the } on one line"
    elif re.match(r"\w+ \w+ *=", line):
        cause = "a key has a space in it; join the words with _"
    elif cause.startswith(("Illegal character", "Unterminated string")):
        cause = "a quote is not closed; close it"
    else:
        cause = f"{cause[0].lower()}{cause[1:]}; write each line as key = value"
    return f"line {number} ({line[:40]}): {cause}"
