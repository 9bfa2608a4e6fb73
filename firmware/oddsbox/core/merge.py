"""The one merge, for files and uploads alike. A file is the cast, and the journal is the play.

It compares the file with what that file said before, and changes at the table only what differs.
"""

from collections.abc import Callable

from oddsbox.core import party
from oddsbox.core.events import note
from oddsbox.core.fields import Field
from oddsbox.core.game import AnyGame, Games
from oddsbox.core.matching import match
from oddsbox.core.table import (
    LONGEST_NAME,
    MOST_SHEETS,
    AnyTable,
    Change,
    FileCopy,
    FileSheet,
    Sheet,
)
from oddsbox.core.table_file import (
    ABSENT,
    Answers,
    Entry,
    Question,
    Source,
    TableFile,
    file_values,
    house_values,
    marks_of,
)
from oddsbox.core.text import digest, fold, repeated, tidy
from oddsbox.core.versions import Versions, remember, versions_of
from oddsbox.errors import BadInput
from oddsbox.values import Values, replace, revised


def merge(
    games: Games,
    table: AnyTable | None,
    file: TableFile,
    source: Source | None = None,
    answers: Answers | None = None,
) -> Change:
    """Given no table, it makes one. Raises `Question` where only the referee can tell."""
    game, source = games[file.game], source or Source()
    before = table or game.new_table(file.id, file.name or file.id[:LONGEST_NAME])
    if before.game != file.game:
        raise BadInput(
            f"this table was begun as {games[before.game].title}; "
            f"for {game.title}, save the file under a new name"
        )
    versions = versions_of(before, file, source)
    if table and (_is_unchanged(versions, source) or _is_half_saved(game, file)):
        return Change(table)
    merging = _Merge(game, before, file, source, versions, answers or {})
    after = party.checked(game, merging.table)
    changes = _describe(game, before, after)
    if source.uploaded and changes and table:
        after = replace(after, uploads=after.uploads + 1)
    after = remember(after, merging.copy, source, changed=bool(changes))
    if table is None:
        return party.begin_history(after)
    if not changes:
        return Change(after)
    if source.uploaded:
        return Change(after, (note("upload", f"Uploaded: {', '.join(changes)}"),), "upload")
    return Change(after, (note("load", f"The file changed: {', '.join(changes)}"),), "file edit")


def _is_unchanged(versions: Versions, source: Source) -> bool:
    if not source.data or versions.base is not versions.replaced:
        return False
    return versions.base.digest == digest(source.data)


def _is_half_saved(game: AnyGame, file: TableFile) -> bool:
    """Whether it is only a heading, in a game that cannot be played without sheets."""
    return game.has_party and not (file.entries or file.house or file.exported)


class _Merge:
    """Works out `table`, and the `copy` of the file that the next version is compared with."""

    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        file: TableFile,
        source: Source,
        versions: Versions,
        answers: Answers,
    ) -> None:
        self.table, self._game, self._answers = table, game, answers
        self._source, self._versions, base = source, versions, versions.base
        self._has_grown = bool(base.size) and digest(source.data[: base.size]) == base.digest

        filed = self._filed_sheets()
        awaited = (replace(s, gone=0) if self._is_cut_off(s) else s for s in filed.values())
        known = match(game, table, replace(base, sheets=tuple(awaited)), file, answers)
        left = [self._leave(sheet) for sheet in filed.values() if sheet.id not in known.values()]
        listed = [self._apply(e, known.get(n), filed) for n, e in enumerate(file.entries)]
        self._settle_names(table)
        order = [sheet.id for sheet in listed]
        if order != [sheet.id for sheet in base.sheets if not sheet.gone]:
            self._reseat(order)

        name: Values = {"name": file.name} if file.name else {}
        changes, marks = _differences(base.marks, name, {})
        self.table = replace(self.table, name=str(changes.get("name", table.name)))
        changes, house = _differences(base.house, file.house, marks_of(house_values(table)))
        if changes and table.house:
            self.table = replace(self.table, house=revised(table.house, changes))
        origin = file.exported or FileCopy()
        self.copy = FileCopy(
            marks=marks,
            house=house,
            sheets=(*listed, *left[:MOST_SHEETS]),
            campaign=origin.campaign,
            export=origin.export,
        )

    def _filed_sheets(self) -> dict[int, FileSheet]:
        """A sheet that is back after a time is met afresh, unless the file was only half saved."""
        filed = {}
        for sheet in self._versions.base.sheets:
            now = self.table.sheets.get(sheet.id)
            if not sheet.gone or self._is_cut_off(sheet):
                filed[sheet.id] = sheet
            elif now and not (now.dead and now.kind == "creature"):
                filed[sheet.id] = replace(sheet, retired_by_file=True)
        for sheet in self._versions.replaced.sheets:  # whom another file sent away in its place
            if sheet.retired_by_file and sheet.id in filed:
                filed[sheet.id] = replace(filed[sheet.id], retired_by_file=True)
        return filed

    def _is_cut_off(self, filed: FileSheet) -> bool:
        """Whether it left with a version that was only the start of this one."""
        return self._has_grown and filed.gone == 1

    def _leave(self, filed: FileSheet) -> FileSheet:
        if self._is_cut_off(filed):
            return filed
        sheet = self.table.sheets.get(filed.id)
        if sheet and not (filed.gone or sheet.retired):
            self.table = self.table.put(replace(sheet, retired=True))
            filed = replace(filed, retired_by_file=True)
        return replace(filed, gone=min(filed.gone + 1, 2))

    def _apply(self, entry: Entry, sheet_id: int | None, filed: dict[int, FileSheet]) -> FileSheet:
        was, marks = filed.get(sheet_id or 0), marks_of(entry.values)
        if sheet_id and sheet_id in self.table.sheets:
            marks = self._update(self.table.sheets[sheet_id], entry, was)
        elif not (was and was.marks == marks):  # else its arrival was undone, and nothing is new
            is_taken = entry.uid and entry.uid in map(self.table.uid, self.table.seated)
            values = entry.values | {"uid": "" if is_taken else entry.uid}
            self.table, sheet = party.seat(self._game, self.table, entry.kind, values)
            sheet_id = sheet.id
        assert sheet_id
        return FileSheet(id=sheet_id, uid=entry.uid, kind=entry.kind, name=entry.name, marks=marks)

    def _update(self, sheet: Sheet, entry: Entry, was: FileSheet | None) -> dict[str, str]:
        fields = {field.key: field for field in self._game.fields(entry.kind)}

        def is_fixed(key: str) -> bool:
            return key not in fields or fields[key].role == "fixed"

        now = marks_of(file_values(self._game, sheet))
        changes, marks = _differences(was.marks if was else {}, entry.values, now, is_fixed)
        if was:  # format 1 took a file's line breaks for spaces, so finding them is no edit
            flat = marks_of({k: tidy(v) for k, v in changes.items() if isinstance(v, str)})
            changes = {
                key: value
                for key, value in changes.items()
                if not (key in flat and flat[key] == was.marks.get(key) != now.get(key))
            }
        for key in [key for key in changes if not is_fixed(key)]:
            if was and self._is_cut_short(was.marks.get(key, ""), marks[key]):
                marks[key] = was.marks[key]
                del changes[key]
            elif not fields[key].is_editable or not self._is_news(sheet, fields[key], entry, was):
                del changes[key]
        if not self._versions.base.sheets:  # with nothing to compare, play has set the stage
            changes.pop("offstage", None)
        elif "retired" not in entry.values and (not was or was.retired_by_file):
            changes["retired"] = False
        if not (was or entry.uid) and entry.name in sheet.former_names:  # the file is the older
            changes.pop("name", None)
        if entry.kind != (was or sheet).kind:
            changes["kind"] = entry.kind
        if changes and (changed := revised(sheet, changes)) != sheet:
            self.table = self.table.put_edited(changed)
        return marks

    def _is_cut_short(self, was: str, now: str) -> bool:
        """Whether the file ends in the middle of this number."""
        return was != now and was.startswith(now) and self._source.data.endswith(now.encode())

    def _is_news(self, sheet: Sheet, field: Field, entry: Entry, was: FileSheet | None) -> bool:
        """Whether the file means to set a number that play moves, such as action points."""
        key, value = field.key, entry.values[field.key]
        seen = [
            s.marks.get(key)
            for copy in self._versions.since
            for s in copy.sheets
            if s.id == sheet.id
        ]
        if was and str(value) not in seen:
            return True
        if seen[-1:] == [str(value)]:  # the same edit has come by another way, or is no edit
            return False
        asked, playing = f"{key} of {sheet.id}", getattr(sheet, key)
        if value != playing and asked not in self._answers:
            options = {"play": f"{playing}, as played", "file": f"{value}, as in the file"}
            raise Question(asked, f"{field.title} of {sheet.name}?", options, self.table.id)
        return self._answers.get(asked) == "file"

    def _settle_names(self, before: AnyTable) -> None:
        """Whoever has come to a name that is in use takes the next number."""
        for name in repeated(sheet.name for sheet in self.table.party):
            alike = [sheet for sheet in self.table.party if fold(sheet.name) == fold(name)]
            holder = before.named(alike[0].name)
            sheet = alike[-1] if holder and holder.id == alike[0].id else alike[0]
            self.table = self.table.put(replace(sheet, name=party.free_name(self.table, name)))

    def _reseat(self, order: list[int]) -> None:
        """Put the file's sheets in its order, leaving those made on the box where they are."""
        moving, moved = (sheet for sheet in order if sheet in self.table.sheets), set(order)
        seats = tuple(next(moving) if seat in moved else seat for seat in self.table.seats)
        self.table = replace(self.table, seats=seats)


def _differences(
    was: dict[str, str],
    values: Values,
    at_table: dict[str, str],
    may_reset: Callable[[str], bool] = lambda _: True,
) -> tuple[Values, dict[str, str]]:
    """The changes to make, where None resets a field; and the marks to remember.

    Deleting a line resets only a value that came from that line. Otherwise the line is remembered,
    so that its return, as after a half-saved file, is no change either.
    """
    marks = marks_of(values)
    changes = {
        key: values[key] for key in marks if was.get(key) not in (marks[key], ABSENT + marks[key])
    }
    for key in was.keys() - marks.keys():
        if may_reset(key) and at_table.get(key) == was[key]:
            changes[key] = None
        else:
            marks[key] = was[key] if was[key].startswith(ABSENT) else ABSENT + was[key]
    return changes, marks


def _describe(game: AnyGame, before: AnyTable, after: AnyTable) -> list[str]:
    """What differs, in a few words for each sheet."""
    changes = []
    for sheet in after.seated:
        was = before.sheets.get(sheet.id)
        if was is None or was.retired != sheet.retired:
            changes.append(f"{sheet.name} {'retires' if sheet.retired else 'joins'}")
        elif was != sheet:
            editable = {f.key for f in game.fields(sheet.kind) if f.is_editable} | {"kind"}
            keys = [key for key in sheet.__struct_fields__ if key in editable]
            keys = [key for key in keys if getattr(was, key) != getattr(sheet, key)]
            changes.append(f"{sheet.name} ({', '.join(keys)})")
    if after.house != before.house:
        changes.append("house rules")
    if after.name != before.name:
        changes.append("the table's name")
    if not changes and after.seats != before.seats:
        changes.append("the order of the sheets")
    return changes
