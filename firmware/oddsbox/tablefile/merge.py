"""Merging a file or an upload into its table. A file is the cast, and the journal is the play."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from oddsbox.core import party
from oddsbox.core.events import note
from oddsbox.core.fields import Field, Flag, values_in
from oddsbox.core.game import NAME, AnyGame, Games
from oddsbox.core.table import (
    LONGEST_NAME,
    MOST_SHEETS,
    AnyTable,
    Base,
    Change,
    FileSheet,
    Kind,
    Lines,
    Sheet,
)
from oddsbox.core.text import digest, fold, repeated
from oddsbox.errors import BadInput
from oddsbox.tablefile import bases, changes
from oddsbox.tablefile.contents import Entry, Source, TableFile
from oddsbox.tablefile.cut_short import ask_if_cut_short
from oddsbox.tablefile.export_line import recovered
from oddsbox.tablefile.questions import Answers, Question
from oddsbox.tablefile.renaming import renamed_entries
from oddsbox.tablefile.three_way import merge_lines
from oddsbox.tablefile.which_table import WHICH, table_for
from oddsbox.tablefile.who_is_who import WhoIsWho
from oddsbox.values import Values, replace, revised

_RETIRED = Flag(key="retired")
_ALL_FROM_THE_FILE = "all from the file"
_AGAIN = "again"


def take_in(
    games: Games, tables: Sequence[AnyTable], file: TableFile, source: Source, answers: Answers
) -> Change:
    """Merge a file into the table that it belongs to, or make a new one of it."""
    if table := table_for(tables, file, source, answers):
        return merge(games, table, file, source, answers)
    taken = {fold(table.id) for table in tables}
    ids = chain([file.id], (f"{file.id} ({number})" for number in count(2)))
    table = games[file.game].new_table(
        next(each for each in ids if fold(each) not in taken), file.name or file.id[:LONGEST_NAME]
    )
    table = _merged(games[file.game], table, file, source, answers)
    # An export from another box stays the same campaign here.
    if file.exported and all(each.campaign != file.exported.campaign for each in tables):
        table = replace(table, campaign=file.exported.campaign)
    return party.begin_history(table)


def new_table(games: Games, file: TableFile) -> AnyTable:
    return take_in(games, (), file, Source(), {}).table


def merge(
    games: Games, table: AnyTable, file: TableFile, source: Source, answers: Answers
) -> Change:
    """Change at the table only what has been edited. Raises `Question` where it cannot tell."""
    game, own = games[file.game], bases.own_base(table, file, source)
    if table.game != file.game:
        raise BadInput(
            f"this table was begun as {games[table.game].title}; "
            f"for {game.title}, save the file under a new name"
        )
    is_latest = source.uploaded or own is bases.last_at(table, source)
    if own and is_latest and source.digest and own.digest == source.digest:
        return Change(table)
    if own and own.forgotten and _AGAIN not in answers:
        options = {"yes": "Yes, old edits too"}
        raise Question(_AGAIN, "Apply this old file again?", options, table.id)
    after = _merged(game, table, file, source, answers)
    if not (told := ", ".join(changes.in_brief(game, table, after))):
        return Change(after)
    if source.uploaded:
        return Change(after, (note("upload", f"Uploaded: {told}"),), "upload")
    return Change(after, (note("load", f"The file changed: {told}"),), "file edit")


def _merged(
    game: AnyGame, table: AnyTable, file: TableFile, source: Source, answers: Answers
) -> AnyTable:
    """The table with the file's edits made, and with the base for its next version."""
    was = bases.base_for(table, file, source)
    merging = _Merge(game, table, file, was, answers)
    if not source.uploaded:
        ask_if_cut_short(table, merging.table, was, merging.base, answers)
    after = party.checked(game, merging.table)
    is_changed = replace(after, permanent=table.permanent) != table
    if source.uploaded and is_changed:
        after = replace(after, uploads=after.uploads + 1)
    base = replace(
        merging.base,
        place=bases.place_of(file, source),
        export=(file.exported.base if file.exported else was).export,
        upload=after.uploads if source.uploaded else None,
        digest=source.digest,
        beside=source.neighbours if answers.get(WHICH) == "" else was.beside,
    )
    return bases.with_base(after, base, source, changed=is_changed)


class _Merge:
    """Works out `table`, and the `base` that the next version of the file is compared with."""

    def __init__(
        self, game: AnyGame, table: AnyTable, file: TableFile, was: Base, answers: Answers
    ) -> None:
        self.table, self._game, self._answers = table, game, answers
        self._clashes: list[Question] = []
        heading, house = self._merge_heading(was.heading, file), self._merge_house(was.house, file)
        who = WhoIsWho(game, table, was, file.entries, answers)
        sheets = self._merge_sheets(was, file, who)
        if self._clashes:
            first = self._clashes[0]
            if (many := len(self._clashes)) > 1:
                first.options[_ALL_FROM_THE_FILE] = f"The file's, for all {many}"
            raise first
        self.base = Base(
            place="", heading=heading, house=house, sheets=sheets, shared_uids=who.shared_uids
        )

    def _merge_heading(self, was: Lines, file: TableFile) -> Lines:
        stated: Values = {"name": file.name} if file.name else {}
        blank = replace(self.table, name=self.table.id[:LONGEST_NAME])
        edits, lines = self._merge("the table", (NAME,), was, stated, self.table, blank, ())
        self.table = replace(self.table, name=str(edits.get("name", self.table.name)))
        return lines

    def _merge_house(self, was: Lines, file: TableFile) -> Lines:
        if (house := self.table.house) is None:
            return was
        fields, blank = self._game.house_fields, type(house)()
        keys = [field.key for field in fields]
        edits, lines = self._merge("the house", fields, was, file.house, house, blank, keys)
        self.table = replace(self.table, house=revised(house, edits))
        return lines

    def _merge_sheets(self, was: Base, file: TableFile, who: WhoIsWho) -> tuple[FileSheet, ...]:
        before, filed = self.table, {sheet.id: sheet for sheet in was.sheets}
        found = set(who.found.values())
        left = [self._leave(sheet) for sheet in was.sheets if sheet.id not in found]
        listed = []
        for place, entry in enumerate(who.entries):
            # The wounds on a block are those of one foe, however many it is now made into.
            is_copy = entry.number > 1 and (file.exported or place - entry.number + 1 in who.found)
            known, unhurt = who.found.get(place, 0), replace(entry, values=self._editable(entry))
            if sheet := before.sheets.get(known):
                listed.append(self._update(sheet, entry, filed.get(known)))
            elif is_copy and unhurt != entry:
                listed.append(replace(self._add(unhurt, filed.get(known)), starting=None))
            else:
                listed.append(self._add(entry, filed.get(known)))
        self._settle_names(before)
        order = [sheet.id for sheet in listed]
        if order != [sheet.id for sheet in was.sheets if sheet.id in found]:
            self._reorder(order)
        return *listed, *left[:MOST_SHEETS]

    def _editable(self, entry: Entry) -> Values:
        starting = {field.key for field in self._starting_fields(entry.kind)}
        return {key: value for key, value in entry.values.items() if key not in starting}

    def _starting_fields(self, kind: Kind) -> list[Field]:
        return [field for field in self._game.fields(kind) if not field.is_editable]

    def _leave(self, filed: FileSheet) -> FileSheet:
        if filed.left_at is not None:
            return filed
        if (sheet := self.table.sheets.get(filed.id)) and not sheet.retired:
            self.table = self.table.put(replace(sheet, retired=True))
            filed = replace(filed, retired_by_file=True)
        return replace(filed, left_at=self.table.permanent.rolls)

    def _add(self, entry: Entry, was: FileSheet | None) -> FileSheet:
        """A sheet whose arrival was undone stays away, until its block is edited."""
        values = self._editable(entry)
        if was and recovered(was.values, values).items() >= values.items():
            return was
        self.table, sheet = party.add_sheet(
            self._game, self.table, entry.kind, entry.values | {"uid": entry.uid}
        )
        return FileSheet(
            id=sheet.id,
            uid=entry.uid,
            kind=entry.kind,
            group=entry.group,
            values=values,
            starting=values_in(self._starting_fields(entry.kind), sheet),
        )

    def _update(self, sheet: Sheet, entry: Entry, filed: FileSheet | None) -> FileSheet:
        was = filed or self._first_met(sheet, entry)
        fields = (*self._game.editable(entry.kind), _RETIRED)
        fixed = [field.key for field in fields if field.role == "fixed"]
        blank = party.blank_sheet(self._game, self.table, entry.kind)
        edits, lines = self._merge(
            sheet.name, fields, was, self._editable(entry), sheet, blank, fixed
        )

        starting = self._late_wounds(sheet, entry, was)
        edits |= starting or {}
        is_back = not filed or filed.left_at is not None
        is_excused = was.left_at == self.table.permanent.rolls and not was.retired_by_file
        if is_back and not is_excused and not entry.values.get("retired"):
            edits["retired"] = False
        # What has come back, or was typed over, may be a surprise, which must not be shown.
        is_typed_over = entry.uid and entry.name != was.name
        if entry.values.get("offstage") and (is_back or is_typed_over or "offstage" in was.missing):
            edits["offstage"] = True
        if entry.uid not in ("", was.uid, self.table.uid(sheet)) and not sheet.uid:
            edits["uid"] = entry.uid
        if entry.kind not in (was.kind, sheet.kind) or sheet.kind == "roll" != entry.kind:
            edits |= self._as_another_kind(sheet, entry.kind)
        if edits and (edited := revised(sheet, edits)) != sheet:
            renamed = list(renamed_entries(self.table.id, sheet, edited, self._answers))
            self.table = self.table.put_edited(edited, renamed)
        return FileSheet(
            id=sheet.id,
            uid=entry.uid or was.uid,
            kind=entry.kind,
            group=entry.group,
            values=lines.values,
            missing=lines.missing,
            starting=starting,
        )

    def _late_wounds(self, sheet: Sheet, entry: Entry, was: FileSheet) -> Values | None:
        """Half a file can bring a sheet without them, so they are read until it is played."""
        now = values_in(self._starting_fields(entry.kind), sheet)
        if now != was.starting or sheet.id in self.table.permanent.luck.sheets:
            return None
        return {key: entry.values.get(key, value) for key, value in now.items()}

    def _as_another_kind(self, sheet: Sheet, kind: Kind) -> Values:
        """The edits that make it one, and clear what only its old kind could have written."""
        old, new = (self._game.fields(each) for each in (sheet.kind, kind))
        return {f.key: None for f in old if f.role == "fixed" and f not in new} | {"kind": kind}

    def _first_met(self, sheet: Sheet, entry: Entry) -> FileSheet:
        """The base for a sheet that this file has not listed before.

        Play may have moved its points from any number, and the file may have an old name for it.
        """
        running = (f.key for f in self._game.fields(sheet.kind) if f.role == "running")
        name = entry.name if entry.name in sheet.former_names else sheet.name
        values: Values = {key: None for key in running if key in entry.values}
        return FileSheet(id=sheet.id, kind=sheet.kind, values=values | {"name": name})

    def _merge(
        self,
        whose: str,
        fields: Sequence[Field],
        was: Lines,
        stated: Values,
        holder: object,
        blank: object,
        resettable: Collection[str],
    ) -> tuple[Values, Lines]:
        """The edits to make to a sheet or the like, with its clashes as they were answered."""
        now = values_in(fields, holder)
        was = Lines(values=recovered(was.values, stated, now), missing=was.missing)
        merged, lines = merge_lines(
            was, stated, now, blank=values_in(fields, blank), resettable=resettable
        )
        edits = dict(merged.changes)
        for field in (field for field in fields if field.key in merged.clashes):
            question = _clash(self.table.id, whose, field, now[field.key], stated[field.key])
            question.private = bool(now.get("offstage"))
            answer = self._answers.get(question.key)
            if answer == "file" or (
                answer != "box" and _ALL_FROM_THE_FILE in self._answers.values()
            ):
                edits[field.key] = stated[field.key]
            elif answer != "box":
                self._clashes.append(question)
        return edits, lines

    def _settle_names(self, before: AnyTable) -> None:
        """Whoever has come to a name that is in use takes the next number."""
        for name in repeated(sheet.name for sheet in self.table.party).values():
            alike = [sheet for sheet in self.table.party if fold(sheet.name) == fold(name)]
            holder = before.named(alike[0].name)
            sheet = alike[-1] if holder and holder.id == alike[0].id else alike[0]
            self.table = self.table.put(replace(sheet, name=party.free_name(self.table, name)))

    def _reorder(self, order: list[int]) -> None:
        """Put the file's sheets in its order, leaving those made on the box where they are."""
        moving, moved = (sheet for sheet in order if sheet in self.table.sheets), set(order)
        placed = tuple(next(moving) if who in moved else who for who in self.table.order)
        self.table = replace(self.table, order=placed)


def _clash(table_id: str, whose: str, field: Field, now: object, stated: object) -> Question:
    """Its key has the box's value in it, so that no answer outlasts what it was given about."""
    box, file = (field.show(value) or "none" for value in (now, stated))
    options = {"box": f"Box: {box}", "file": f"File: {file}"}
    if field.private:  # the question comes up by itself, in front of the players
        options = {"box": "The box's", "file": "The file's"}
    key = f"{field.key} of {whose} {digest(repr(now).encode())}"
    detail = f"On the box: {box}\nIn the file: {file}"
    return Question(key, f"{field.title} of {whose}?", options, table_id, detail)
