"""Who is who: which of a table's sheets each entry of a file is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import Literal

from oddsbox.core import party
from oddsbox.core.game import AnyGame
from oddsbox.core.table import KINDS, MOST_SHEETS, AnyTable, FileCopy, FileSheet, Kind, Sheet
from oddsbox.core.table_file import Answers, Entry, Question, TableFile, file_values, marks_of
from oddsbox.core.text import fold

NEW = "new"  # the answer that an entry is nobody that the box knows


def match(
    game: AnyGame, table: AnyTable, base: FileCopy, file: TableFile, answers: Answers
) -> dict[int, int]:
    """For each entry that is a known sheet, by its place, that sheet's id.

    `base` is what the file said before. Raises `Question` where only the referee can tell.
    """
    return _Matcher(game, table, base, file, answers).found


def recognised(game: AnyGame, table: AnyTable, base: FileCopy, file: TableFile) -> set[int]:
    """The places of the entries that are known beyond doubt, and not only by their names."""
    matcher = _Matcher(game, table, base, file, None)
    found = matcher.found.items()
    return {place for place, sheet in found if not matcher.is_unlike(file.entries[place], sheet)}


class _Matcher:
    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        base: FileCopy,
        file: TableFile,
        answers: Answers | None,
    ) -> None:
        self.found: dict[int, int] = {}
        self._game, self._table, self._answers = game, table, answers
        self._entries = dict(enumerate(file.entries))  # those still to be placed
        self._last = {entry.kind: entry for entry in file.entries}
        self._usual = {
            kind: marks_of(file_values(game, party.new_sheet(game, table, kind, {"name": ""})))
            for kind in KINDS
        }
        self._filed = {sheet.id: sheet for sheet in base.sheets}
        self._taken: set[int] = set()
        self._by_id()
        self._by_name()
        self._by_former_name()
        self._by_the_rest()

    def is_unlike(self, entry: Entry, sheet: int) -> bool:
        """Whether most of what the entry says of the sheet contradicts what was said before."""
        same, changed, _ = self._compare(entry, sheet)
        return changed > max(1, same)

    def _by_id(self) -> None:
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
                same, *edits = self._compare(entry, sheet)
                is_dead = sheet in self._table.sheets and self._table.sheets[sheet].dead
                typed_over = sum(edits) > (0 if is_dead else max(1, same))
                if (not typed_over and counts[sheet] == 1) or self._ask(entry, [sheet]):
                    self._claim(place, sheet)

    def _by_name(self) -> None:
        """The file's own name for a sheet comes first, and then the one that it has on the box."""
        filed = [sheet for sheet in self._filed.values() if not sheet.gone]
        self._by_key(filed, fold)
        self._by_key(self._table.party, fold)
        self._by_key(self._filed.values(), fold)
        self._by_key(reversed(self._table.seated), fold)
        # A foe that is given a `count` becomes the first of its number.
        foes = (sheet for sheet in filed if sheet.kind == "creature")
        self._by_key(foes, lambda name: fold(name).removesuffix(" 1"))

    def _by_key(self, known: Iterable[Sheet | FileSheet], key: Callable[[str], str]) -> None:
        by_name = defaultdict(list)
        for sheet in known:
            by_name[key(sheet.name)].append(sheet)
        for place, entry in list(self._entries.items()):
            for sheet in by_name[key(entry.name)]:
                if isinstance(sheet, FileSheet) or self._could_be(entry, sheet):
                    self._claim(place, sheet.id)

    def _could_be(self, entry: Entry, sheet: Sheet) -> bool:
        """A foe that is added to a file is not the fallen one that the box has by that name."""
        is_fallen = sheet.kind == "creature" and sheet.dead
        is_added = bool(self._filed) and not entry.values.get("dead")
        return entry.kind == sheet.kind and not (is_fallen and is_added)

    def _by_former_name(self) -> None:
        """A sheet that has been renamed on the box, in a file that the box has not had it from."""
        once = defaultdict(list)
        for sheet in self._table.party:
            if sheet.id not in self._filed:
                for name in set(map(fold, sheet.former_names)):
                    once[name].append(sheet)
        for place, entry in list(self._entries.items()):
            maybe = [s.id for s in once[fold(entry.name)] if self._could_be(entry, s)]
            maybe = [s for s in maybe if s not in self._taken and not self.is_unlike(entry, s)]
            is_sure = len(maybe) == 1 and self._compare(entry, maybe[0])[1:] == (0, 0)
            chosen = maybe[0] if is_sure else self._ask(entry, maybe)
            if chosen:
                self._claim(place, chosen)

    def _by_the_rest(self) -> None:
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
        if entry.uid and filed.uid and entry.uid != filed.uid:
            return ""
        same, changed, deleted = self._compare(entry, filed.id)
        longer = not is_foe and (set(old) <= set(new) or set(new) <= set(old))  # a surname added
        near = not sheet.dead and (longer or _spelt_alike(old, new, 0.8 if is_foe else 0.6))
        if deleted and not changed and entry is self._last[entry.kind]:  # it may be half saved
            return "maybe" if same or near or not (is_foe or sheet.dead) else ""
        if changed + deleted > max(1, same):
            return ""
        if changed or deleted:
            return "maybe" if same or near else ""
        described = same > 2 or any(not mark.isdigit() for mark in self._traits(entry).values())
        if described or near:
            return "sure"
        return "" if is_foe else "maybe"

    def _compare(self, entry: Entry, sheet: int) -> tuple[int, int, int]:
        """How many of the fields that describe it are as they were, differ, and are left out."""
        marks = self._filed[sheet].marks if sheet in self._filed else self._marks(sheet)
        was, now = self._descriptive(entry.kind, marks), self._traits(entry)
        same = len(was.items() & now.items())
        return same, len(now) - same, len(was.keys() - now.keys())

    def _traits(self, entry: Entry) -> dict[str, str]:
        return self._descriptive(entry.kind, marks_of(entry.values))

    def _descriptive(self, kind: Kind, marks: dict[str, str]) -> dict[str, str]:
        """The marks, without what play changes, and what every blank sheet has."""
        keys = {f.key for f in self._game.sheet_fields if f.role == "fixed"} | {"notes"}
        return {
            k: mark for k, mark in marks.items() if k in keys and mark != self._usual[kind].get(k)
        }

    def _marks(self, sheet: int) -> dict[str, str]:
        return marks_of(file_values(self._game, self._table.sheets[sheet]))

    def _has_played(self, sheet: int) -> bool:
        """Whether anything hangs on the answer: wounds, points, rolls or edits made on the box."""
        kind, filed = self._table.sheets[sheet].kind, self._filed[sheet].marks
        has_rolled = sheet in self._table.permanent.luck.sheets
        return has_rolled or self._marks(sheet) != self._usual[kind] | filed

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
    before, after = " ".join(old)[:20], " ".join(new)[:20]
    if before[0] == after[0] and sorted(before) == sorted(after):  # Orge and Ogre; not Orc and Roc
        return True
    matcher = SequenceMatcher(None, before, after)
    return matcher.quick_ratio() >= least and matcher.ratio() >= least
