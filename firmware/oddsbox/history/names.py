"""Who a name in a record was, so that `log --name` and `stats` follow a sheet through a rename."""

from bisect import bisect_right

from oddsbox.core.table import is_for_the_box
from oddsbox.core.text import fold
from oddsbox.history import patch
from oddsbox.history.records import Record


class Names:
    """Give it the patches of a journal's events, oldest first. Those of rolls can be left out."""

    def __init__(self) -> None:
        self._held: dict[tuple[str, int], list[str]] = {}  # by table and sheet
        self._holders: dict[tuple[str, str], list[tuple[int, int]]] = {}  # each seq and sheet

    def note(self, seq: int, table: str, difference: bytes) -> None:
        if is_for_the_box(table):  # the kiosk puts each visitor in the last one's place
            return
        for key, changes in patch.unpack(difference)[1].get("sheets", {}).items():
            sheet, changes = int(key), changes or {}
            name, held = changes.get("name"), self.held(table, sheet)
            comes_back = "retired" in changes and not changes["retired"]
            if not name and comes_back and held:  # it takes its name back from any later holder
                name = held[-1]
            if name:
                self._held.setdefault((table, sheet), []).append(name)
                self._holders.setdefault((table, fold(name)), []).append((seq, sheet))

    def sheet(self, table: str, name: str, seq: int) -> int | None:
        """The id of the sheet that had last come to this name by then."""
        holders = self._holders.get((table, fold(name)), [])
        place = bisect_right(holders, seq, key=lambda holder: holder[0])
        return holders[place - 1][1] if place else None

    def held(self, table: str, sheet: int) -> list[str]:
        """Each name that the sheet has come to, oldest first."""
        return self._held.get((table, sheet), [])

    def latest(self, record: Record, name: str) -> str:
        """What someone who is named in a record is called now."""
        sheet = self.sheet(record.table, name, record.seq)
        return self._held[record.table, sheet][-1] if sheet else name

    def means(self, wanted: str) -> set[str]:
        """A name that anyone has now means them. One that nobody has means whoever once did."""
        wanted = fold(wanted)
        histories = [[fold(name) for name in held] for held in self._held.values()]
        if any(held[-1] == wanted for held in histories):
            return {wanted}
        return {wanted, *(held[-1] for held in histories if wanted in held)}
