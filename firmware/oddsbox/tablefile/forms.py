"""A form's edit of a sheet, or of the house rules, that may have changed since it was opened."""

from collections.abc import Iterator, Sequence

import msgspec

from oddsbox.core.fields import Field, bare, entries_of, parts_of, read_all, values_in
from oddsbox.core.party import with_typed
from oddsbox.core.table import Renamed, Sheet
from oddsbox.core.text import fold, tidy
from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.questions import Question
from oddsbox.tablefile.three_way import three_way
from oddsbox.values import V, Value, Values, revised


class Clash(Refused):
    """Both changed the same thing. Nothing is saved until the editor has seen the other's value."""

    def __init__(self, now: Values) -> None:
        super().__init__(f"Changed meanwhile: {', '.join(now).replace('_', ' ')}")
        self.now = now


class Unanswered(Refused):
    """A question as a refusal, which the loop hands back. Only files wait on the box."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


def edits_of(holder: Value, fields: Sequence[Field], base: Values | None, typed: Values) -> Values:
    """The values to set. `base` has the typed keys as they were when the form was opened.

    Where that is not known, every difference is a clash.
    """
    typed = by_key(fields, typed)
    edited = with_typed(holder, fields, typed)
    fields = [field for field in fields if field.key in typed]
    now = values_in(fields, holder)
    was = dict.fromkeys(now, object()) if base is None else _as_held(holder, fields, base)
    merged = three_way(was, values_in(fields, edited), now)
    if merged.clashes:
        raise Clash({key: now[key] for key in merged.clashes})
    return {key: typed[key] for key in merged.changes}


def by_key(fields: Sequence[Field], typed: Values) -> Values:
    """With each key spelt as its field's is."""
    keys = {bare(field.key): field.key for field in fields}
    return {keys.get(bare(key), key): value for key, value in typed.items()}


def _as_held(holder: Value, fields: Sequence[Field], base: Values) -> Values:
    empty: Values = {field.key: "" if field.required else None for field in fields}
    given = {key: v for key, v in by_key(fields, base).items() if key in empty and v is not None}
    try:
        return values_in(fields, revised(holder, empty | given | read_all(fields, given, (), [])))
    except msgspec.ValidationError as error:
        raise BadInput(f"The base is not understood: {error}") from None


def so_far(holder: V, fields: Sequence[Field], typed: Values) -> V:
    """With as much of a half-filled form as is right."""
    emptied = {f.key: None for f in fields if f.key in typed and not f.required}
    return revised(holder, emptied | read_all(fields, typed, (), []))


def renames_made(
    fields: Sequence[Field], before: Sheet, after: Sheet, said: Sequence[Renamed]
) -> Iterator[Renamed]:
    """Those that an editor says it has made, less any that the box has already."""
    was, now = values_in(fields, before), values_in(fields, after)
    for entry in said:
        old, new = _named(was.get(entry.key), entry.old), _named(now.get(entry.key), entry.new)
        if new and was[entry.key] == now[entry.key]:
            continue
        if not (old and new):
            raise BadInput(
                f'renamed does not fit: {tidy(entry.key)} must have had "{tidy(entry.old)}", '
                f'and must now have "{tidy(entry.new)}"'
            )
        yield Renamed(entry.key, old, new)


def _named(entries: object, wanted: str) -> str:
    """The name of that entry in a list, as the list spells it. Empty if there is none."""
    names = (str(parts_of(entry).get("name", "")) for entry in entries_of(entries))
    return next((name for name in names if fold(name) == fold(tidy(wanted))), "")
