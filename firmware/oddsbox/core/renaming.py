"""Whether a new name in a table's file is an old sheet renamed, or a stranger."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from oddsbox.core.table import Kind, Sheet
from oddsbox.core.text import fold
from oddsbox.values import Values


def likeness(sheet: Sheet, was: Values, kind: Kind, now: Values) -> float:
    """How sure it is that `now` is the sheet that the file gave as `was`; 0 for not at all."""
    if fold(str(now["name"])) == fold(sheet.name):
        return 3  # the file has caught up with a renaming on the box
    old, new = _words(str(was["name"])), _words(str(now["name"]))
    if sheet.kind != kind or _in_one_series(old, new):
        return 0
    rest_same = was | {"name": now["name"]} == now
    described = sum(isinstance(value, str) for value in now.values()) > 1
    if kind == "creature":
        # Foes are swapped between evenings, and a Rat is one letter from a Bat.
        respelt = rest_same and not sheet.dead and len(old) == len(new) and old[0][0] == new[0][0]
        return _spelling(old, new, least=0.75) if respelt else 0
    if rest_same and described:
        return 2 + _spelling(old, new, least=0.6)
    if set(old) <= set(new) or set(new) <= set(old):  # Bram, and Bram Stoker
        return 1
    return _spelling(old, new, least=0.6 if rest_same else 0.75)


@lru_cache(maxsize=256)
def _words(name: str) -> tuple[str, ...]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    return tuple(bare.split() or [name])


def _in_one_series(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    """Goblin 3 is not a spelling of Goblin 2, nor Guard B of Guard A."""
    marks = (old[-1], new[-1])
    return marks[0] != marks[1] and all(mark.isdigit() or len(mark) == 1 for mark in marks)


def _spelling(old: tuple[str, ...], new: tuple[str, ...], *, least: float) -> float:
    matcher = SequenceMatcher(None, " ".join(old), " ".join(new))
    ratio = matcher.ratio() if matcher.quick_ratio() >= least else 0
    return ratio if ratio >= least else 0
