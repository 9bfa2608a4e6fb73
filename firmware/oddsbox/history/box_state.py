"""What the box remembers that belongs to no table."""

from typing import Self

import msgspec

from oddsbox.core.fields import Number, Values
from oddsbox.values import Value, replace

PREFERENCE_FIELDS = (
    Number(key="brightness", low=1, high=100),
    Number(key="tumble_ms", high=500),
    Number(key="hold_ms", low=200, high=2000),
    Number(key="sleep_minutes", high=1440),
)


class Preferences(Value, frozen=True, kw_only=True):
    """The settings that can also be changed on the box."""

    brightness: int = 80
    """Percent."""
    tumble_ms: int = 400
    hold_ms: int = 500
    sleep_minutes: int = 10
    """0 is never. The panel dims at half this time."""


class Tally(Value, frozen=True, kw_only=True):
    """The kiosk's count since the organiser last reset it."""

    visitors: int = 0
    rolls_before: int = 0
    """How many rolls the kiosk's table had seen at the reset."""
    scores: dict[int, int] = {}
    """How many visitors finished on each score."""
    champion: str = ""
    """The hero who first reached the best score."""

    @property
    def best(self) -> int:
        return max(self.scores, default=0)


class Salvage(Value, frozen=True, kw_only=True):
    lost: tuple[tuple[int, int], ...]
    """The first and last seq of each run of events that could not be read."""
    folder: str
    """Where the damaged files were set aside."""
    end_known: bool = True
    """False where the journal no longer said how long it was."""

    @property
    def losses(self) -> str:
        runs = ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in self.lost)
        if self.end_known:
            return runs or "none"
        return f"{runs}, and perhaps later ones" if runs else "unknown"


class BoxState(Value, frozen=True, kw_only=True):
    table: str = ""
    """The id of the table in play."""
    preferences: Preferences = Preferences()
    file_preferences: Values = msgspec.field(default={}, name="filed_preferences")
    """As the settings file last gave them, so that the later of two edits wins."""
    token: str = ""
    """What the page needs in order to change anything."""
    tally: Tally = Tally()
    wrong_codes: int = 0
    """Tries at the kiosk's code. They are stored, so that pulling the plug ends no lock-out."""
    salvage: Salvage | None = None
    """Left by a rescue of the journal, until the log has marked the gap."""

    def with_file_preferences(self, filed: Values) -> Self:
        changes = {
            key: filed.get(key, getattr(Preferences(), key))
            for key in filed | self.file_preferences
            if filed.get(key) != self.file_preferences.get(key)
        }
        return replace(
            self, preferences=replace(self.preferences, **changes), file_preferences=filed
        )
