"""Dating the events that happened before the box knew the time.

Such a record is sealed with its `uptime` and no `time`. A later `clock` event says when the box
started, and readers work the time out from that, so no stored record ever changes.
"""

from datetime import datetime, timedelta

from oddsbox.core.events import Note
from oddsbox.values import Values

CLOCK_TABLE = "box/clock"  # a table of their own lets the journal's index find `clock` events

When = str | int
"""A time in ISO 8601 or, while the box does not know it, the seconds since it started."""


class ClockSet(Note, frozen=True, kw_only=True):
    started: str
    first: int  # the seq of the first event since then

    def time_of(self, fields: Values) -> str | None:
        """For an earlier record that has an `uptime`. None if it is from before the start."""
        if int(str(fields["seq"])) < self.first:
            return None
        return written(datetime.fromisoformat(self.started), int(str(fields["uptime"])))


def written(started: datetime, uptime: int = 0) -> str:
    return (started + timedelta(seconds=uptime)).isoformat(timespec="seconds")


def to_the_minute(time: str) -> str:
    return f"{time[:10]} {time[11:16]}"


def as_sealed(fields: Values) -> Values:
    return fields | {"time": None} if "uptime" in fields else fields
