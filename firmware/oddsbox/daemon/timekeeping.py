"""What the loop does when it is told the time."""

from datetime import datetime

from oddsbox.daemon.clock import LEEWAY, in_order
from oddsbox.daemon.messages import TimeTold
from oddsbox.daemon.tick import Tick
from oddsbox.ui.menus.dates import WhichDate
from oddsbox.ui.moves import Remember, SetClock
from oddsbox.ui.screen import Push
from oddsbox.values import replace


def take(tick: Tick, told: TimeTold) -> None:
    """A time that contradicts what the box knows changes nothing until the referee says so."""
    if told.zone:
        tick.make(Remember(lambda state: replace(state, zone=told.zone)))
    clock, latest = tick.box.clock, tick.box.ledger.dated_until
    started = clock.start_by(told.time, tick.box.now)
    if clock.started is None:
        if agreed := in_order(started, latest):
            tick.make(SetClock(agreed))
        else:
            _ask(tick, told, started, latest)
    elif not told.zone and started > clock.started + LEEWAY:  # as when a laptop has slept
        tick.make(SetClock(started))
    elif abs(started - clock.started) > LEEWAY:
        _ask(tick, told, started, datetime.fromisoformat(str(tick.time)))


def _ask(tick: Tick, told: TimeTold, started: datetime, ours: datetime | None) -> None:
    assert ours
    if not (tick.box.clock.is_doubted or tick.box.locked):
        tick.box = replace(tick.box, clock=replace(tick.box.clock, is_doubted=True))
        source = "Browser" if told.zone else "Clock"
        tick.interrupt(Push(WhichDate(source, told.time, ours, SetClock(started))))
