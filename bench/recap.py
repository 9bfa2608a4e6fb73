"""The recap of an evening of 500 events, in a young journal and an old one."""

from bench.common import Row, aged, ms, run, timed
from oddsbox.recap import page
from oddsbox.storage.archive import Archive

YOUNG, OLD = 1_000, 100_000


def seconds(state):
    """For the first evening, for the last that is as long, and for that one as a command."""
    archive = Archive(state / "journal.db")
    ledger = archive.ledger()
    table, last = ledger.box_state.table, ledger.night.number - 2
    for night in (1, last):
        yield timed(lambda night=night: page.recap(archive, table, night).whole_page(), 15)
    yield min(run("recap", "--state", state, "--night", last)[0] for _ in range(3))


def measure(scratch):
    names = ("The recap of the first evening", "The recap of a late evening", "`oddsbox recap`")
    times = (list(seconds(aged(scratch, events))) for events in (YOUNG, OLD))
    for name, young, old in zip(names, *times, strict=True):
        baseline = f"{ms(young)} at 1,000"
        yield Row(f"{name}, 100,000 events", ms(old), baseline, "no slower", old <= young * 1.2)
