"""A form's edit of a sheet, or of the house rules, that may have changed since it was opened."""

from collections.abc import Sequence

import msgspec

from oddsbox.core.fields import Field, values_in
from oddsbox.core.party import with_typed
from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.three_way import three_way
from oddsbox.values import Value, Values, revised


class Clash(Refused):
    """Both changed the same thing. Nothing is saved until the editor has seen the other's value."""

    def __init__(self, now: Values) -> None:
        super().__init__(f"Changed meanwhile: {', '.join(now).replace('_', ' ')}")
        self.now = now


def edits_of(holder: Value, fields: Sequence[Field], base: Values, typed: Values) -> Values:
    """The values to set. `base` has the typed keys as they were when the form was opened."""
    edited = values_in(fields, with_typed(holder, fields, typed))
    fields = [field for field in fields if field.key in typed]
    began = {f.key: base.get(f.key, "" if f.required else None) for f in fields}
    try:
        was = values_in(fields, revised(holder, began))
    except msgspec.ValidationError as error:
        raise BadInput(f"The base is not understood: {error}") from None
    now = values_in(fields, holder)
    merged = three_way(was, {key: edited[key] for key in now}, now)
    if merged.clashes:
        raise Clash({key: now[key] for key in merged.clashes})
    return {key: value for key, value in typed.items() if key in merged.changes or key not in now}
