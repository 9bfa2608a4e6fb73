"""Which of a table's sheets each entry of a file is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from oddsbox.core import party
from oddsbox.core.fields import values_in
from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable, Base, FileSheet, Sheet
from oddsbox.core.text import fold
from oddsbox.tablefile.bases import sheets_by_uid
from oddsbox.tablefile.contents import Entry
from oddsbox.tablefile.export_line import recovered
from oddsbox.tablefile.questions import NEW, Answers, Question
from oddsbox.values import replace

T = TypeVar("T")
K = TypeVar("K")

_ALL_NEW = "all new"
_WORDS = {"roll": ("What", "A new roll")}


class WhoIsWho:
    """Raises `Question` where only the referee can tell. `base` is what the file said before."""

    def __init__(
        self, game: AnyGame, table: AnyTable, base: Base, entries: Sequence[Entry], answers: Answers
    ) -> None:
        self._game, self._table = game, table
        self._filed = {filed.id: filed for filed in base.sheets}
        self._owners = sheets_by_uid(table)
        self._owners |= {filed.uid: filed.id for filed in base.sheets if filed.uid}
        self._taken: set[int] = set()
        # A block that is copied to make another has its id too, which then tells nobody apart.
        uses = Counter(entry.uid for entry in entries if entry.uid)
        self.shared_uids = base.shared_uids | {uid for uid, count in uses.items() if count > 1}
        self.entries = [replace(e, uid="") if e.uid in self.shared_uids else e for e in entries]
        self.found: dict[int, int] = {}
        """For each entry that is a known sheet, by its place, that sheet's id."""
        self._by_id()
        self._by_name()
        self._by_asking(answers)

    def _by_id(self) -> None:
        for place, entry in self._unknown():
            self._claim(place, self._owners.get(entry.uid))
        for place, entry in self._unknown():  # a `count` numbers the id as well as the name
            if entry.uid and entry.kind == "creature" and entry.number == 1:
                other = entry.uid.removesuffix(" 1") if entry.group else f"{entry.uid} 1"
                self._claim(place, self._owners.get(other))

    def _by_name(self) -> None:
        """The file's own name for a sheet comes first, and then those that it had on the box."""
        table, filed = self._table, self._filed.values()
        listed = [each for each in filed if each.left_at is None]
        for names in (
            [(each.name, each.id) for each in listed],
            [(sheet.name, sheet.id) for sheet in table.party],
            [(each.group, each.id) for each in filed if each.name == f"{each.group} 1"],
            [(each.name, each.id) for each in filed],
            [(sheet.name, sheet.id) for sheet in table.every_sheet],
        ):
            self._by_names(names, lambda entry: entry.name)
            # The first of a counted group is also known by the name on its block.
            self._by_names(names, lambda entry: entry.group if entry.number == 1 else "")
        former = [(name, sheet.id) for sheet in table.every_sheet for name in sheet.former_names]
        self._by_names(former, lambda entry: entry.name)

    def _by_names(self, names: list[tuple[str, int]], name_of: Callable[[Entry], str]) -> None:
        """A name decides only if just one sheet answers to it."""
        bearers = _grouped(names, lambda pair: fold(pair[0]))
        for place, entry in self._unknown():
            sheets = {who for _, who in bearers[fold(name_of(entry))] if self._could_be(entry, who)}
            if len(sheets) == 1:
                self._claim(place, sheets.pop())

    def _could_be(self, entry: Entry, who: int) -> bool:
        filed, sheet = self._filed.get(who), self._table.sheets.get(who)
        if who in self._taken or (entry.uid and self._has_an_id(who)):
            return False
        if filed and filed.left_at is None:
            return True
        if not sheet or sheet.kind != entry.kind or (entry.uid and sheet.retired):
            return False
        # Once play has gone on without it, a fallen foe's name is free for next week's.
        is_fallen = sheet.kind == "creature" and sheet.dead and not entry.values.get("dead")
        return not is_fallen or bool(filed and filed.left_at == self._table.permanent.rolls)

    def _has_an_id(self, who: int) -> bool:
        known = (self._filed.get(who), self._table.sheets.get(who))
        return any(each and each.uid for each in known)

    def _by_asking(self, answers: Answers) -> None:
        """Of each block that the file has gained, if it has also lost one that was played."""
        gone = (f for f in self._filed.values() if f.left_at is None and f.id not in self._taken)
        groups = _grouped(gone, lambda filed: filed.group or filed.id).values()
        lost = [group for group in groups if any(map(self._is_living_and_played, group))]
        blocks = _grouped(enumerate(self.entries), lambda placed: placed[1].group or placed[0])
        gained = [block for block in blocks.values() if block[0][0] not in self.found]

        def could_be(entry: Entry) -> dict[str, list[FileSheet]]:
            fitting = (group for group in lost if group[0].kind == entry.kind)
            return {str(g[0].id): g for g in fitting if self._could_be(entry, g[0].id)}

        for number, block in enumerate(gained):
            entry = block[0][1]
            name, options = entry.group or entry.name, could_be(entry)
            answer = answers.get(key := f"who is {name}")
            if answer in options:
                for (place, _), filed in zip(block, options[answer], strict=False):
                    self._claim(place, filed.id)
            elif options and answer != NEW and _ALL_NEW not in answers.values():
                labels = {who: f"{self._called(group)}, renamed" for who, group in options.items()}
                asks, labels[NEW] = _WORDS.get(entry.kind, ("Who", "Someone new"))
                if any(could_be(later[0][1]) for later in gained[number + 1 :]):
                    labels[_ALL_NEW] = "They are all new"
                sheets = (self._table.sheets.get(f.id) for old in options.values() for f in old)
                hides = bool(entry.values.get("offstage")) or any(s and s.offstage for s in sheets)
                raise Question(key, f"{asks} is {name}?", labels, self._table.id, private=hides)

    def _is_living_and_played(self, filed: FileSheet) -> bool:
        """Whether anything hangs on the answer: rolls, wounds, points or edits made on the box."""
        sheet: Sheet | None = self._table.sheets.get(filed.id)
        if not sheet or sheet.dead or sheet.retired:
            return False
        fields = [field for field in self._game.fields(sheet.kind) if field.key != "offstage"]
        if sheet.offstage and not filed.values.get("offstage"):  # it was hidden on the box
            return True
        now = values_in(fields, sheet)
        stated = recovered(filed.values, now)
        blank = party.new_sheet(self._game, self._table, sheet.kind, {"name": filed.name})
        written = (f.key for f in fields if f.is_editable and not filed.missing.get(f.key))
        unplayed = values_in(fields, blank) | {key: stated[key] for key in written if key in stated}
        return sheet.id in self._table.permanent.luck.sheets or now != unplayed

    def _called(self, group: list[FileSheet]) -> str:
        first = group[0]
        return first.group if len(group) > 1 else self._table.sheets[first.id].name

    def _unknown(self) -> list[tuple[int, Entry]]:
        return [placed for placed in enumerate(self.entries) if placed[0] not in self.found]

    def _claim(self, place: int, who: int | None) -> None:
        if who and place not in self.found and who not in self._taken:
            self.found[place] = who
            self._taken.add(who)


def _grouped(things: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups
