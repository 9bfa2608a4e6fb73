from datetime import UTC, datetime

import pytest

from tests.support import eventually


@pytest.fixture
def box(serve):
    return serve(clock_is_set=lambda: False)


def told(box):
    return eventually(lambda: [event for event in box.events if event["type"] == "clock"])[0]


def test_opening_the_page_sets_the_clock_and_the_zone(box, visit):
    visit(box.link("/referee"), timezone_id="Pacific/Marquesas")
    time = datetime.fromisoformat(told(box)["time"])
    assert (f"{time:%z}", abs(datetime.now(UTC) - time).days) == ("-0930", 0)
    assert box.runner.box.ledger.box_state.zone == "Pacific/Marquesas"


def test_only_the_referee_sets_it_and_only_to_a_time_that_can_be(box):
    body = {"time": "2031-05-06T20:41:00+05:30", "zone": "Asia/Nowhere"}
    assert box.ask("/api/clock", body, token=False)[0] == 401
    for bad in ("1970-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "2031-05-06T20:41:00", 5):
        assert box.ask("/api/clock", body | {"time": bad})[0] == 400
    assert box.ask("/api/clock", body | {"zone": "../x"})[0] == 400
    assert box.ask("/api/clock", body)[0] == 200
    assert told(box)["time"].startswith("2031-05-06T20:4")
    assert told(box)["time"].endswith("+05:30")  # a zone that the box does not know
