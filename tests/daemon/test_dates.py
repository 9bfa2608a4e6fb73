"""A box with no clock, over several starts."""

import csv
import json
from datetime import datetime
from functools import partial

import pytest

from oddsbox.daemon.messages import TimeTold
from oddsbox.drivers import system_clock

EVENING = "2031-05-06T20:41:00+02:00"


@pytest.fixture
def boot(start):
    return partial(start, seed=None, clock_is_set=lambda: False)


@pytest.fixture
def log(oddsbox, tmp_path):
    def log(form, *more):
        result = oddsbox("log", "--state", tmp_path / "state", "--format", form, *more)
        assert result.exit_code == 0
        lines = result.stdout.splitlines()
        return list(map(json.loads, lines)) if form == "jsonl" else lines

    return log


def tell(box, time, zone="Europe/Paris"):
    box.runner.post(TimeTold(datetime.fromisoformat(time), zone))
    box.wait(0)


def roll_then_wait_an_hour(box):
    box.run("tap roll; wait 3600000; tap ap")
    return box


def times(records):
    return [record["time"] for record in records]


def test_no_reader_has_a_date_until_the_box_is_told_one(boot, log):
    box = roll_then_wait_an_hour(boot())
    box.run("tap roll; hold ap; choose History; choose #1")
    assert "Night 1" in box.text
    assert set(times(box.events + log("jsonl"))) == {None}
    assert box.last_roll["uptime"] in range(3600, 3610)
    assert log("text")[-1].startswith("night 1    +1:00 #2 ")
    assert {row["time"] for row in csv.DictReader(log("csv"))} == {""}


def test_the_browser_dates_this_start_and_no_other(boot, log):
    roll_then_wait_an_hour(boot())
    box = roll_then_wait_an_hour(boot())
    box.run("hold ap; choose End night")
    tell(box, EVENING)
    box.run("wait 90000; tap roll; hold ap; choose History; choose #2")
    assert "2031-05-06" in box.text
    assert "uptime" not in box.last_roll
    boot().run("tap roll")
    rolls = [line[:19] for line in log("text") if " #" in line]
    assert rolls == [
        "night 1    +0:00 #1",
        "2031-05-06 19:40 #2",
        "2031-05-06 20:42 #3",
        "night 4    +0:00 #4",
    ]
    dated = [row["time"][:16] for row in csv.DictReader(log("csv")) if row["roll"] == "2"]
    assert dated == ["2031-05-06 19:40"]


def test_dated_records_are_proven_and_their_dates_cannot_be_forged(boot, log, oddsbox, tmp_path):
    def verify(records):
        return oddsbox("verify", "-", input="\n".join(map(json.dumps, records))).output

    box = roll_then_wait_an_hour(boot())
    box.run("hold ap; choose End night")
    tell(box, EVENING)
    captured, exported = box.events, log("jsonl")
    assert None in times(captured)
    assert None not in times(exported)
    assert "Proven: 1 roll" in oddsbox("verify", "--state", tmp_path / "state").output
    for honest in (captured, exported, captured + exported):
        assert "Proven: 1 roll" in verify(honest)
    assert "unproven times" in verify(log("jsonl", "--night", 1)).lower()
    for change in ({"time": EVENING}, {"uptime": 9}):
        forged = [each | change if each["type"] == "roll" else each for each in exported]
        assert "FAILED: roll #1" in verify(forged)


def test_a_browser_that_is_a_little_slow_does_not_turn_time_back(boot, log):
    box = boot()
    tell(box, EVENING)
    box.run("tap roll")
    tell(box, "2031-05-06T20:39:00+02:00")
    box.run("tap roll")
    box = roll_then_wait_an_hour(boot())
    tell(box, "2031-05-06T21:39:00+02:00")
    box.run("tap roll")
    assert times(log("jsonl")) == sorted(times(log("jsonl")))


@pytest.mark.parametrize("restarts", [False, True])
def test_a_date_that_contradicts_the_log_is_taken_only_from_the_referee(boot, restarts):
    box = boot()
    tell(box, "2041-05-06T20:41:00+02:00")
    box = boot() if restarts else box
    tell(box, EVENING)
    box.looks_like("which-date")
    box.run("tap roll; tap ap")
    tell(box, EVENING)
    box.run("tap roll")
    assert (box.last_roll["time"] or "none")[:4] == ("none" if restarts else "2041")

    box = boot()
    tell(box, EVENING)
    box.run("hold roll; tap roll")
    assert box.last_roll["time"].startswith("2031-05-06T20:41")


def test_the_zone_outlasts_a_restart_and_follows_the_seasons(boot):
    tell(boot(), EVENING)
    box = boot()
    tell(box, "2031-12-06T19:00:00+00:00", zone="")  # from the network
    assert box.events[-1]["time"] == "2031-12-06T20:00:00+01:00"
    tell(box, "2031-12-07T19:00:00+00:00", zone="")
    assert box.events[-1]["time"] == "2031-12-07T20:00:00+01:00"


def test_a_seeded_simulator_goes_on_from_its_last_time(start, log):
    for _ in range(2):
        roll_then_wait_an_hour(start()).run("tap roll")
    assert [line[:16] for line in log("text") if " #" in line] == [
        f"2000-01-01 0{hour}:00" for hour in (0, 1, 1, 2)
    ]


def test_a_salvage_keeps_the_dates(boot, log):
    box = roll_then_wait_an_hour(boot())
    tell(box, EVENING)
    before = log("jsonl")
    box.runner.disk.journal.rescue()
    box = boot()
    tell(box, "2030-01-01T00:00:00+00:00")
    assert "Which date is right?" in box.text
    assert log("jsonl")[: len(before)] == before


def test_the_system_clock_counts_once_the_network_or_a_battery_has_set_it(tmp_path):
    def after(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
        return system_clock.is_set(tmp_path)

    assert not system_clock.is_set(tmp_path)
    assert after("sys/class/rtc/rtc0/since_epoch", f"{datetime.now().timestamp():.0f}\n")
    assert not after("sys/class/rtc/rtc0/since_epoch", "12\n")
    assert after("run/systemd/timesync/synchronized", "")
