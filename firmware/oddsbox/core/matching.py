"""Who is who: which of a table's sheets each entry of a file is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import Literal

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.table import MOST_SHEETS, AnyTable, FileCopy, FileSheet
from oddsbox.core.table_file import Answers, Entry, Question, TableFile, file_values, marks_of
from oddsbox.core.text import fold

NEW = "new"  # the answer that an entry, or a file, is nothing that the box knows


def match(
    game: AnyGame, table: AnyTable, base: FileCopy, file: TableFile, answers: Answers | None
) -> dict[int, int]:
    """For each entry that is a known sheet, by its place, that sheet's id.

    `base` is what the file said before. Raises `Question` where only the referee can tell, unless
    `answers` is None: then a doubtful entry counts as nobody known.
    """
    matcher = _Matcher(game, table, base, dict(enumerate(file.entries)), answers)
    matcher.by_id()
    matcher.by_name()
    matcher.by_the_rest()
    return matcher.found


class _Matcher:
    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        base: FileCopy,
        entries: dict[int, Entry],
        answers: Answers | None,
    ) -> None:
        self.found: dict[int, int] = {}
        self._game, self._table, self._answers = game, table, answers
        self._entries = entries  # those still to be placed
        self._filed = {sheet.id: sheet for sheet in base.sheets}
        self._taken: set[int] = set()

    def by_id(self) -> None:
        owners = {self._table.uid(sheet): sheet.id for sheet in self._table.seated}
        owners |= {filed.uid: filed.id for filed in self._filed.values() if filed.uid}
        claims = [(p, e, owners[e.uid]) for p, e in self._entries.items() if e.uid in owners]
        # A sheet that was copied to make another has its id twice; the name tells which is which.
        for place, entry, sheet in claims:
            if fold(entry.name) in self._names(sheet):
                self._claim(place, sheet)
        counts = Counter(sheet for *_, sheet in claims)
        for place, entry, sheet in claims:
            if sheet not in self._taken:
                same, changed = self._compare(entry, sheet)
                typed_over = changed > max(1, same)
                if (not typed_over and counts[sheet] == 1) or self._ask(entry, [sheet]):
                    self._claim(place, sheet)

    def by_name(self) -> None:
        """The file's own name for a sheet comes first, and then the one that it has on the box."""
        sheets = [sheet for sheet in self._table.seated if not sheet.cleared]
        for known in (
            [(filed.name, filed.id) for filed in self._filed.values() if not filed.gone],
            [(sheet.name, sheet.id) for sheet in sheets if not sheet.retired],
            [(filed.name, filed.id) for filed in self._filed.values()],
            [(s.name, s.id) for s in reversed(sheets) if s.kind == "character" or not s.dead],
        ):
            self._by_key(known, fold)
        # A foe that is given a `count` becomes the first of its number.
        foes = [(f.name, f.id) for f in self._filed.values() if f.kind == "creature" and not f.gone]
        self._by_key(foes, lambda name: fold(name).removesuffix(" 1"))

    def _by_key(self, known: list[tuple[str, int]], key: Callable[[str], str]) -> None:
        by_name = defaultdict(list)
        for name, sheet in known:
            by_name[key(name)].append(sheet)
        for place, entry in list(self._entries.items()):
            for sheet in by_name[key(entry.name)]:
                self._claim(place, sheet)

    def by_the_rest(self) -> None:
        """A new name, for a sheet that has just left the file."""
        left = [filed for filed in self._filed.values() if not filed.gone]
        left = [filed for filed in left if filed.id in self._table.sheets.keys() - self._taken]
        pairs = [
            (place, filed.id, likeness)
            for filed in left[:MOST_SHEETS]
            for place, entry in islice(self._entries.items(), MOST_SHEETS)
            if (likeness := self._likeness(entry, filed))
        ]
        sure = [(place, sheet) for place, sheet, likeness in pairs if likeness == "sure"]
        places, sheets = Counter(place for place, _ in sure), Counter(sheet for _, sheet in sure)
        for place, sheet in sure:
            if places[place] == sheets[sheet] == 1:
                self._claim(place, sheet)
        for place, entry in list(self._entries.items()):
            maybe = [sheet for at, sheet, _ in pairs if at == place and sheet not in self._taken]
            if chosen := self._ask(entry, [s for s in maybe if self._has_played(s)]):
                self._claim(place, chosen)

    def _likeness(self, entry: Entry, filed: FileSheet) -> Literal["sure", "maybe", ""]:
        sheet = self._table.sheets[filed.id]
        old, new = _words(filed.name), _words(entry.name)
        # Foes are swapped between evenings, and a Rat is one letter from a Bat.
        is_foe = entry.kind == "creature"
        if filed.kind != entry.kind or _in_one_series(old, new) or (is_foe and sheet.dead):
            return ""
        same, changed = self._compare(entry, filed.id)
        if changed > max(1, same):
            return ""
        longer = not is_foe and (set(old) <= set(new) or set(new) <= set(old))  # Bram Stoker
        near = not sheet.dead and (longer or _spelt_alike(old, new, 0.8 if is_foe else 0.6))
        if changed:
            return "maybe" if same or near else ""
        numbers = sum(type(value) is int for value in entry.values.values())
        described = same > numbers or numbers > 2
        return "sure" if described or near else "" if is_foe else "maybe"

    def _compare(self, entry: Entry, sheet: int) -> tuple[int, int]:
        """How many of the fields that describe it are as they were, and how many are not."""
        was = self._filed[sheet].marks if sheet in self._filed else self._marks(sheet)
        now = marks_of(entry.values)
        keys = {f.key for f in self._game.sheet_fields if f.role == "fixed"} | {"notes"}
        alike = [was.get(key) == now.get(key) for key in keys & (was.keys() | now.keys())]
        return alike.count(True), alike.count(False)

    def _marks(self, sheet: int) -> dict[str, str]:
        return marks_of(file_values(self._game, self._table.sheets[sheet]))

    def _has_played(self, sheet: int) -> bool:
        """Whether anything hangs on the answer: wounds, points, rolls or edits made on the box."""
        kind, filed = self._table.sheets[sheet].kind, self._filed[sheet].marks
        unplayed = party.new_sheet(self._game, self._table, kind, {"name": ""})
        usual = marks_of(file_values(self._game, unplayed))
        return sheet in self._table.permanent.luck.sheets or self._marks(sheet) != usual | filed

    def _names(self, sheet: int) -> set[str]:
        known = (self._filed.get(sheet), self._table.sheets.get(sheet))
        return {fold(each.name) for each in known if each}

    def _ask(self, entry: Entry, sheets: list[int]) -> int | None:
        sheets = [sheet for sheet in sheets if sheet in self._table.sheets]
        if not sheets or self._answers is None:
            return None
        key = f"who is {entry.name}"
        options = {str(sheet): f"{self._table.sheets[sheet].name}, renamed" for sheet in sheets}
        if self._answers.get(key) not in (*options, NEW):
            raise Question(
                key, f"Who is {entry.name}?", options | {NEW: "Someone new"}, self._table.id
            )
        return None if self._answers[key] == NEW else int(self._answers[key])

    def _claim(self, place: int, sheet: int) -> None:
        if place in self._entries and sheet not in self._taken:
            del self._entries[place]
            self._taken.add(sheet)
            self.found[place] = sheet


@lru_cache(maxsize=256)
def _words(name: str) -> tuple[str, ...]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    return tuple(bare.split() or [name])


def _in_one_series(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    """Goblin 3 is not a spelling of Goblin 2, nor Guard B of Guard A."""
    marks = (old[-1], new[-1])
    numbered = all(mark.isdigit() or len(mark) == 1 for mark in marks)
    return numbered and marks[0] != marks[1] and len(old) > 1


def _spelt_alike(old: tuple[str, ...], new: tuple[str, ...], least: float) -> bool:
    matcher = SequenceMatcher(None, " ".join(old)[:20], " ".join(new)[:20])
    return matcher.quick_ratio() >= least and matcher.ratio() >= least
