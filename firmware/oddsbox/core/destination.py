"""Which campaign a table file belongs to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from oddsbox.core.game import Games
from oddsbox.core.matching import recognised
from oddsbox.core.merge import merge
from oddsbox.core.table import KINDS, AnyTable, Change
from oddsbox.core.table_file import Answers, Question, Source, TableFile, marks_of
from oddsbox.core.text import fold, tidy
from oddsbox.core.versions import is_unedited, versions_of
from oddsbox.values import replace

# What desktops, browsers and syncing programs do to the name of a copy.
_COPY = re.compile(
    r"^copy (\(\d+\) )?of "
    r"|( ?\(\d+\)| \d+|[ _-]+copy( \d+)?| \(.*(copy|conflict).*\)|\.sync-conflict.*)$"
)
WHICH = "which table"  # the key of the question


class SecondFile(Question):
    """A copy of a table's file lies beside it. It can be left alone, so nobody is interrupted."""

    is_urgent = False


def take_in(
    games: Games, tables: Sequence[AnyTable], file: TableFile, source: Source, answers: Answers
) -> Change:
    """Merge a file into the table that it belongs to, or make a new one of it."""
    if table := destination(games, tables, file, source, answers):
        return merge(games, table, file, source, answers)
    taken = {fold(table.id) for table in tables}
    ids = chain([file.id], (f"{file.id} ({number})" for number in count(2)))
    free_id = next(each for each in ids if fold(each) not in taken)
    change = merge(games, None, replace(file, id=free_id), source)
    campaign = file.exported.campaign if file.exported else ""
    if any(table.campaign == campaign for table in tables):
        return change
    # An export from another box stays the same campaign here.
    return replace(change, table=replace(change.table, campaign=campaign))


def destination(
    games: Games, tables: Sequence[AnyTable], file: TableFile, source: Source, answers: Answers
) -> AnyTable | None:
    """None means a new table. Raises `Question` where only the referee can tell."""
    sure, maybe = _candidates(games, tables, file, source)
    if WHICH in answers:
        return next((table for table in tables if table.id == answers[WHICH]), None)
    if sure and _has_another_file(sure, source):
        options = {"": "Make it a new table", sure.id: f"Apply it to {sure.name}"}
        raise SecondFile(WHICH, f"A copy of {sure.name}", options)
    if sure and _may_be_stale(sure, file, source):
        maybe = [sure]
    elif sure or not maybe:
        return sure
    options = {table.id: table.name for table in maybe if table.game == file.game}
    raise Question(WHICH, "Which table is this?", options | {"": "A new table"})


def _candidates(
    games: Games, tables: Sequence[AnyTable], file: TableFile, source: Source
) -> tuple[AnyTable | None, list[AnyTable]]:
    """The table that the file surely belongs to, or else those that it might."""
    stem = fold(file_stem(file.id))
    at_path = [table for table in tables if source.path in paths_of(table)[-1:]] or [
        table  # its file has been renamed since, so this may be another's
        for table in tables
        if source.path in paths_of(table) and _has_the_cast(games, table, file, source)
    ]
    named = [table for table in tables if stem in stems_of(table)]
    originals = set(_originals(stem))
    copied = [table for table in tables if originals & stems_of(table)]

    if owners := [table for table in tables if _is_export_of(file, table)]:
        assert file.exported
        if at_path and at_path[0] not in owners:
            return None, [owners[0], at_path[0]]
        if known := [table for table in (*at_path, *named, *copied) if table in owners]:
            return known[0], []
        # Under a name of its own, a sample is the start of a new campaign.
        owners = [table for table in owners if not table.id.startswith("sample/")]
        if owners and not named and marks_of({"name": file.name}) == file.exported.marks:
            return owners[0], []
        return None, [*owners, *named]

    if at_path:
        return at_path[0], []

    if old := [table for table in named if _knew_it_by_name(games, table, file, source)]:
        return old[0], []

    def alike(candidates: Iterable[AnyTable]) -> list[AnyTable]:
        return [table for table in candidates if _has_the_cast(games, table, file, source)]

    if len(same := alike(named) or alike(copied)) == 1:
        return same[0], []
    return None, same or named or alike(t for t in tables if _has_lost_its_file(t, source))


def file_stem(table_id: str) -> str:
    """What a table's download is called. Built-in and box-made tables have a slash in their ids."""
    return re.sub(r'[\x00-\x1f\\/:*?"<>|~]', "-", table_id)


def table_id(file_name: str) -> str:
    """A file's name without `.toml`, and without whatever an editor has put after that."""
    name = file_name.encode(errors="replace").decode()  # a name on disk need not be valid text
    return tidy(re.sub(r"(?<=.)(\.toml([.~].*)?|\.txt)$", "", name, flags=re.IGNORECASE))


def paths_of(table: AnyTable) -> list[str]:
    """Of the files on disk that it has been read from, the latest last."""
    return [copy.path for copy in table.permanent.files if copy.path]


def stems_of(table: AnyTable) -> set[str]:
    return {fold(file_stem(name)) for name in (table.id, *map(_id_at, paths_of(table)))}


def _originals(stem: str) -> Iterator[str]:
    """The names that this one could be a copy of: `friday - copy (2)` gives two."""
    while (shorter := _COPY.sub("", stem, count=1)) != stem:
        yield shorter
        stem = shorter


def _is_export_of(file: TableFile, table: AnyTable) -> bool:
    campaigns = (table.campaign, *(copy.campaign for copy in table.permanent.files))
    return bool(file.exported and file.exported.campaign and file.exported.campaign in campaigns)


def _has_the_cast(games: Games, table: AnyTable, file: TableFile, source: Source) -> bool:
    """Whether half the characters are the same, or with none, half the creatures.

    A file in another folder than the table's needs more than half.
    """
    if table.game != file.game:
        return False
    known = _known_entries(games, table, file, source)
    folders = set(map(_folder, paths_of(table)))
    is_elsewhere = bool(source.path and folders and _folder(source.path) not in folders)
    for kind in KINDS:
        listed = [place for place, entry in enumerate(file.entries) if entry.kind == kind]
        if fewer := min(len(listed), sum(sheet.kind == kind for sheet in table.party)):
            same = sum(place in known for place in listed)
            return same > fewer / 2 if is_elsewhere else same >= fewer / 2
    return not (file.entries and table.party)


def _known_entries(games: Games, table: AnyTable, file: TableFile, source: Source) -> set[int]:
    return recognised(games[table.game], table, versions_of(table, file, source).base, file)


def _has_another_file(table: AnyTable, source: Source) -> bool:
    """Of two that have both been played, the original has the shorter name."""
    paths = paths_of(table)
    others = [path for path in paths if path != source.path and path in source.neighbours]
    if source.path in paths:
        others = [path for path in others if (len(path), path) < (len(source.path), source.path)]
    return bool(others) and not source.named


def _may_be_stale(table: AnyTable, file: TableFile, source: Source) -> bool:
    """Whether it is a copy, found in the folder, that differs from an original that has gone."""
    paths = paths_of(table)
    if not paths or not source.path or source.named:
        return False
    last = paths[-1]
    if last in source.neighbours or fold(file.id) == fold(_id_at(last)):
        return False
    versions = versions_of(table, file, source)
    latest = (versions.base, *versions.since)[-1]
    return latest.path == last and not is_unedited(file, latest)


def _has_lost_its_file(table: AnyTable, source: Source) -> bool:
    """Whether its file lay in this one's folder, and is no longer there."""
    if paths := paths_of(table):
        return _folder(paths[-1]) == _folder(source.path) and paths[-1] not in source.neighbours
    return _has_no_path_yet(table) and bool(source.path)


def _knew_it_by_name(games: Games, table: AnyTable, file: TableFile, source: Source) -> bool:
    """Until a table's path is known, one sheet in common is enough for a file of its name."""
    if not (source.path and _has_no_path_yet(table) and table.game == file.game):
        return False
    return bool(_known_entries(games, table, file, source))


def _has_no_path_yet(table: AnyTable) -> bool:
    """Journal format 1 did not say where a file lay. Tables with a slash in their ids had none."""
    had_file = any(copy.upload is None for copy in table.permanent.files) and "/" not in table.id
    return had_file and not paths_of(table)


def _id_at(path: str) -> str:
    return table_id(path.rpartition("/")[2])


def _folder(path: str) -> str:
    return path.rpartition("/")[0]
