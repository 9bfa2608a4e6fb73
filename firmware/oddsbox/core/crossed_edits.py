"""An edit to a sheet that has changed since the edit began. Both changes stand.

A file's merge does the same from the marks that it keeps. A form has the old values themselves, so
this can also look inside a list.
"""

from collections.abc import Sequence

from oddsbox.core.fields import Field, Group, Many, entries_of, parts_of
from oddsbox.core.text import fold
from oddsbox.errors import Refused
from oddsbox.values import Values


class Crossed(Refused):
    """Both changed the same thing. Nothing is saved until the editor has seen the other's value."""

    def __init__(self, now: Values) -> None:
        super().__init__(f"Changed meanwhile: {', '.join(now).replace('_', ' ')}")
        self.now = now


def combine(fields: Sequence[Field], base: Values, edited: Values, now: Values) -> Values:
    """The values to set for the edited keys, where None clears one."""
    combined: Values = {}
    crossed: Values = {}
    for field in (field for field in fields if field.key in edited):
        key = field.key
        try:
            combined[key] = _value(field, base.get(key), edited[key], now.get(key))
        except Crossed:
            crossed[key] = now.get(key)
    if crossed:
        raise Crossed(crossed)
    return edited | combined


def _value(field: Field, base: object, edited: object, now: object) -> object:
    if _same(edited, base):
        return now
    if _same(now, base) or _same(now, edited):
        return edited
    if isinstance(field, Group) and base and edited and now:
        cleared: Values = dict.fromkeys(parts_of(base))
        parts = combine(field.parts, parts_of(base), cleared | parts_of(edited), parts_of(now))
        return {key: part for key, part in (parts_of(now) | parts).items() if part is not None}
    if isinstance(field, Many):
        old = _by_name(field, base, {})
        mine, theirs = _by_name(field, edited, old), _by_name(field, now, old)
        names = dict.fromkeys((*theirs, *mine))
        entries = (_value(field.each, old.get(n), mine.get(n), theirs.get(n)) for n in names)
        return [entry for entry in entries if entry is not None]
    raise Crossed({})


def _by_name(field: Many, value: object, old: dict[object, object]) -> dict[object, object]:
    """The entries by what tells them apart. One that is plainly renamed keeps its old name."""
    entries = entries_of(value)
    if field.numbered:
        return dict(enumerate(entries))
    words = [fold(str(parts_of(entry).get("name", entry))) for entry in entries]
    names: list[object] = [(word, words[:place].count(word)) for place, word in enumerate(words)]
    if isinstance(field.each, Group):
        for place, was in enumerate(list(old)[: len(names)]):
            is_alike = _details(old[was]) and _details(old[was]) == _details(entries[place])
            if is_alike and was not in names and names[place] not in old:
                names[place] = was
    return dict(zip(names, entries, strict=True))


def _details(entry: object) -> Values:
    return {key: part for key, part in parts_of(entry).items() if key != "name"}


def _same(one: object, other: object) -> bool:
    """Every way to leave a field empty is the same, but 0 is a number."""
    empty: tuple[object, ...] = (None, "", [], {})
    return one == other or all(each is False or each in empty for each in (one, other))
