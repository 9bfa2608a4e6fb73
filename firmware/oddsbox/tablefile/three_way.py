"""The one three-way merge, for files, uploads and forms. A field is one value, even a list."""

from collections.abc import Collection

from msgspec import Struct

from oddsbox.core.table import Lines
from oddsbox.values import Values


class Merged(Struct, frozen=True):
    changes: Values  # to make on the box, where None resets a field
    clashes: list[str]  # the keys that both sides changed, to different values


def three_way(base: Values, edited: Values, now: Values) -> Merged:
    """`base` is what the editor began from, and `now` is what the box has."""
    edits = [key for key, value in edited.items() if value not in (base.get(key), now[key])]
    changes = {key: edited[key] for key in edits if now[key] == base.get(key)}
    return Merged(changes, [key for key in edits if key not in changes])


def merge_lines(
    was: Lines, stated: Values, now: Values, *, blank: Values, resettable: Collection[str]
) -> tuple[Merged, Lines]:
    """The merge for a file, which need not state every field; and the base for the next one.

    Deleting a line resets a field only if its value came from that line. The line is remembered,
    so that if it comes back unchanged, as after a half-saved file, nothing has been edited.
    """
    reset = {key: blank.get(key) for key, was_reset in was.missing.items() if was_reset}
    merged = three_way(blank | was.values | reset, stated, now)
    clashes = [key for key in merged.clashes if stated[key] != was.values.get(key)]

    missing = {key: was_reset for key, was_reset in was.missing.items() if key not in stated}
    deleted = [key for key in was.values if key not in stated and key not in missing]
    resets = [key for key in deleted if key in resettable and now[key] == was.values[key]]
    missing |= {key: key in resets for key in deleted}
    changes = merged.changes | dict.fromkeys(resets)
    return Merged(changes, clashes), Lines(values=was.values | stated, missing=missing)
