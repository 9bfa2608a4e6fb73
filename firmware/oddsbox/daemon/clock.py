"""What the box knows of the date. Most Pis have no clock, so it may know nothing."""

from contextlib import suppress
from datetime import datetime, timedelta, tzinfo

from oddsbox.history import dates
from oddsbox.history.dates import ClockSet, When
from oddsbox.values import Value

LEEWAY = timedelta(minutes=5)
"""Two clocks that are both right can differ by this much."""


class Clock(Value, frozen=True, kw_only=True):
    """Times are counted from the start on the monotonic clock, so they cannot go back."""

    origin: int = 0  # the start, in monotonic milliseconds
    first: int = 1  # the seq of the first event since then
    started: datetime | None = None
    is_doubted: bool = False  # the panel has asked which date is right, which it does only once

    def uptime(self, now: int) -> int:
        return (now - self.origin) // 1000

    def start_by(self, time: datetime, now: int) -> datetime:
        """When the box started, if it is `time` now."""
        return time - timedelta(milliseconds=now - self.origin)

    def when(self, now: int, zone: str) -> When:
        if self.started is None:
            return self.uptime(now)
        time = self.started + timedelta(seconds=self.uptime(now))
        return dates.written(time.astimezone(zone_called(zone) or time.tzinfo))

    def event(self, zone: str) -> ClockSet:
        started = str(self.when(self.origin, zone))
        text = f"The clock is set; the box started at {dates.to_the_minute(started)}"
        return ClockSet("clock", text, started=started, first=self.first)


def in_order(started: datetime, latest: datetime | None) -> datetime | None:
    """A start that is no earlier than the latest event before it. None if they cannot agree."""
    if latest is None or started >= latest:
        return started
    return latest.astimezone(started.tzinfo) if latest - started <= LEEWAY else None


def zone_called(name: str) -> tzinfo | None:
    """By a name such as Europe/Paris, or an offset such as +0530. None if it is not known here."""
    with suppress(LookupError, OSError, ValueError):
        if name.startswith(("+", "-")):
            return datetime.strptime(name, "%z").tzinfo
        if name:
            from zoneinfo import ZoneInfo  # only now, to spare the start

            return ZoneInfo(name)
    return None
