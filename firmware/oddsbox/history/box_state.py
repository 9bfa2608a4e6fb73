"""What the box remembers that belongs to no table: its settings, its token and the like."""

from typing import Self

import msgspec

from oddsbox.boards import Button
from oddsbox.history.losses import Salvage
from oddsbox.history.preferences import Preferences
from oddsbox.history.seats import Seat
from oddsbox.values import Value, Values, replace, revised


class BoxState(Value, frozen=True, kw_only=True):
    table: str = ""  # the id of the table in play
    put_away: tuple[str, ...] = ()  # the ids of tables that are kept out of the way
    preferences: Preferences = Preferences()
    file_preferences: Values = msgspec.field(default={}, name="filed_preferences")
    """As the settings file last gave them, so that the later of two edits wins."""
    token: str = ""  # what the page needs in order to change anything
    seats: tuple[Seat, ...] = ()
    zone: str = ""  # the time zone of the referee's browser, when it last opened the page
    is_mid_evening: bool = False  # from a start until `Shut down`
    evening_names: dict[str, str] = {}
    tally: Values = {}  # the kiosk's count of visitors and scores, which only it reads
    kiosk_code: tuple[Button, ...] = ()  # the box's own, for when the settings give none
    kiosk_code_is_hidden: bool = False  # it is on show at each start, until a visitor has played
    wrong_codes: int = 0
    """Tries at the kiosk's code. They are stored, so that pulling the plug ends no lock-out."""
    salvage: Salvage | None = None
    """Left by a rescue of the journal, until the log has declared the gap."""

    def with_put_away(self, table: str, *, away: bool) -> Self:
        others = tuple(each for each in self.put_away if each != table)
        return replace(self, put_away=(*others, table) if away else others)

    def playing(self, table: str) -> Self:
        return replace(self.with_put_away(table, away=False), table=table)

    def evening_name(self, table: str, night: int) -> str:
        return self.evening_names.get(f"{night}:{table}", "")

    def with_evening_name(self, table: str, night: int, name: str) -> Self:
        names = self.evening_names | {f"{night}:{table}": name}
        return replace(self, evening_names={key: each for key, each in names.items() if each})

    def with_file_preferences(self, filed: Values) -> Self:
        changes = {
            key: filed.get(key)
            for key in filed | self.file_preferences
            if filed.get(key) != self.file_preferences.get(key)
        }
        return replace(self, preferences=revised(self.preferences, changes), file_preferences=filed)
