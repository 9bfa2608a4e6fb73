"""Two evenings on the emulated Pi 3, which has no clock."""

import json
import shlex

from tests.boot.cards import oddsbox
from tests.boot.emulators import Pi3

TOKEN = """
from pathlib import Path
from oddsbox.storage.archive import Archive
print(Archive(Path("/var/lib/oddsbox/journal.db")).ledger().box_state.token)
"""


def test_nothing_is_dated_until_a_browser_tells_the_time_and_time_never_goes_back(
    shipped, firmware, tree, power_on, tmp_path
):
    card = shipped.copy(tmp_path / "card.img")

    def boot():
        pi = power_on(Pi3, card.path, *firmware, tree, shell=True)
        pi.settle()
        pi.sh("until busybox wget -qO /dev/null http://127.0.0.1:8080/; do sleep 2; done")
        return pi

    def post(path, **body):
        options = "--header", f"Authorization: Bearer {token}", "--post-data", json.dumps(body)
        pi.sh(f"busybox wget -qO- {shlex.join(options)} http://127.0.0.1:8080/api/{path}")

    def times(log):
        return [json.loads(line)["time"] for line in log.splitlines()]

    def logged():
        return times(pi.sh("oddsbox log --format jsonl"))

    pi = boot()
    pi.write("/run/token.py", TOKEN)
    token = pi.sh("/opt/oddsbox/bin/python /run/token.py")
    post("tables", type="make", game="tray", name="Before")
    assert set(logged()) == {None}
    post("clock", time="2031-05-06T20:41:00+02:00", zone="Europe/Paris")
    post("tables", type="make", game="tray", name="After")
    first = logged()
    assert all(time.startswith("2031-05-06T20:") and time.endswith("+02:00") for time in first)

    pi = boot()
    post("tables", type="make", game="tray", name="A week on")
    unknown = logged()
    assert unknown[: len(first)] == first
    assert set(unknown[len(first) :]) == {None}
    post("clock", time="2031-05-13T19:30:00+02:00", zone="Europe/Paris")
    post("tables", type="make", game="tray", name="Last")

    power_on.pull_the_plug()
    games = card.games(tmp_path / "found")
    both = times(oddsbox("log", "--format", "jsonl", "--state", games))
    assert both[: len(first)] == first
    assert {time[:13] for time in both[len(first) :]} == {"2031-05-13T19"}
    assert both == sorted(both)
    oddsbox("verify", "--state", games)
