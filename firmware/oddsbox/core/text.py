"""Small tools for people's words."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256

from oddsbox.errors import BadInput

# C0 and C1 controls, line separators, and the marks that reorder text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MOST_ACCENTS = 30


def tidy(text: str) -> str:
    """One Unicode form, and no stray spaces."""
    if len(text) > 2 * _MOST_ACCENTS and not text.isascii():  # a long run takes minutes to sort
        kinds = "".join(unicodedata.category(letter)[0] for letter in text)
        if "M" * (_MOST_ACCENTS + 1) in kinds:
            raise BadInput(f"has a letter with over {_MOST_ACCENTS} accents; type it again")
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """What two spellings of the same name have in common."""
    return tidy(text).casefold()


def repeated(names: Iterable[str], taken: Iterable[str] = ()) -> dict[int, str]:
    """By their places, the names that are `taken` or have come before, in any spelling."""
    seen, repeats = set(map(fold, taken)), {}
    for place, name in enumerate(names):
        if (folded := fold(name)) in seen:
            repeats[place] = name
        seen.add(folded)
    return repeats


def printable(text: str) -> str:
    """Text that a terminal or a printer cannot take for a command."""
    return _UNSAFE.sub("\ufffd", text)


def escaped(line: str) -> str:
    """A line of JSON or TOML that means the same, with no such characters left in its strings."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded, but never to certainty."""
    scale = 10**places
    steps = int(float(chance) * 100 * scale + 0.5)
    sign = ""
    if steps == 100 * scale and chance < 1:
        sign, steps = ">", steps - 1
    elif steps == 0 and chance > 0:
        sign, steps = "<", 1
    return f"{sign}{steps / scale:.{places}f}%"


def digest(data: bytes) -> str:
    """A short name for some bytes."""
    return sha256(data).hexdigest()[:12]
