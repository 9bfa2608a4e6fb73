"""What a merge has changed, in brief for the log, and in full for an upload's preview."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from oddsbox.core.fields import Field, Text, differing, values_in
from oddsbox.core.game import NAME, AnyGame
from oddsbox.core.table import AnyTable

_NOT_FIELDS = Text(key="kind"), Text(key="uid", label="id")


class _Edit(Struct, frozen=True):
    whose: str
    field: Field
    old: object
    new: object


def in_brief(game: AnyGame, before: AnyTable, after: AnyTable) -> Iterator[str]:
    """It gives no values, as the log must not have the referee's notes."""
    differences = _differences(game, before, after)
    for whose, run in groupby(differences, lambda each: isinstance(each, _Edit) and each.whose):
        words = [each.field.title.lower() if isinstance(each, _Edit) else each for each in run]
        yield from [f"{whose} ({', '.join(words)})"] if whose else words


def in_full(game: AnyGame, before: AnyTable, after: AnyTable) -> Iterator[str]:
    for each in _differences(game, before, after):
        if isinstance(each, _Edit):
            old, new = (each.field.show(value) or "none" for value in (each.old, each.new))
            yield f"{each.whose}, {each.field.title.lower()}: {old} → {new}"
        else:
            yield each


def _differences(game: AnyGame, before: AnyTable, after: AnyTable) -> Iterator[_Edit | str]:
    yield from _edits("The table", (NAME,), before, after)
    yield from _edits("House rules", game.house_fields, before.house, after.house)
    for sheet in after.every_sheet:
        if (was := before.sheets.get(sheet.id)) is None:
            yield f"{sheet.name} joins, retired" if sheet.retired else f"{sheet.name} joins"
        elif was is not sheet:
            if was.retired != sheet.retired:
                yield f"{sheet.name} {'retires' if sheet.retired else 'comes back'}"
            yield from _edits(sheet.name, (*game.editable(sheet.kind), *_NOT_FIELDS), was, sheet)
    if tuple(who for who in after.order if who in before.sheets) != before.order:
        yield "The order of the sheets changes"


def _edits(whose: str, fields: Sequence[Field], before: object, after: object) -> Iterator[_Edit]:
    changed = differing(fields, before, after)
    was, now = values_in(changed, before), values_in(changed, after)
    return (_Edit(whose, field, was[field.key], now[field.key]) for field in changed)
