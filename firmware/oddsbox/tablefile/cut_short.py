"""A file on disk may be read before its end is saved. What it lacks there must show nobody."""

from oddsbox.core.table import AnyTable, Base, FileSheet
from oddsbox.tablefile.questions import Answers, Question

_WHOLE = "whole"
_HIDING = ("offstage", "retired")


def ask_if_cut_short(
    before: AnyTable, after: AnyTable, was: Base, now: Base, answers: Answers
) -> None:
    """Raises `Question` if a line that hid someone has gone, and the last block comes on stage.

    Every other block is whole, as another follows it. The players may see the question.
    """
    earlier = {filed.id: filed for filed in was.sheets if filed.left_at is None}
    gone = (earlier[f.id] for f in now.sheets if f.left_at is not None and f.id in earlier)
    kinds_gone = {filed.kind for filed in gone if _hides(filed, "offstage")}
    for last in {filed.kind: filed for filed in now.sheets if filed.left_at is None}.values():
        old = next((filed for filed in was.sheets if filed.id == last.id), last)
        has_lost = any(_hides(old, key) and key in last.missing for key in _HIDING)
        comes_on = _is_shown(after, last.id) and not _is_shown(before, last.id)
        is_unsaid = not _states(last, "offstage") and _WHOLE not in answers
        if comes_on and is_unsaid and (has_lost or last.kind in kinds_gone):
            options = {"yes": "Yes: show its last sheet"}
            raise Question(_WHOLE, "Is this the whole file?", options, before.id)


def _hides(filed: FileSheet, key: str) -> bool:
    return _states(filed, key) and bool(filed.values[key])


def _states(filed: FileSheet, key: str) -> bool:
    return key in filed.values and key not in filed.missing


def _is_shown(table: AnyTable, who: int) -> bool:
    sheet = table.sheets.get(who)
    return bool(sheet and not (sheet.offstage or sheet.retired))
