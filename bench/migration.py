"""The first start on a journal of format 1, written for the purpose by the release that had it."""

import os
import subprocess
import sys
from pathlib import Path

from bench.common import Row, fresh, run

RELEASE = "7d7375f"
_WRITE = "import pathlib, bench.common; print(bench.common.aged(pathlib.Path.cwd(), {events}))"


def starts(scratch, release, events):
    """The seconds to start, roll and stop: with the migration, and again without."""
    command = [sys.executable, "-c", _WRITE.format(events=events)]
    environment = os.environ | {"PYTHONPATH": str(release / "firmware")}
    state = subprocess.check_output(command, cwd=release, env=environment, text=True).strip()
    script = fresh(scratch) / "roll.txt"
    script.write_text("tap roll")
    return [run("sim", "--script", script, "--state", state)[0] for _ in range(2)]


def measure(scratch):
    release = fresh(scratch)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parent.parent)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    for events in (10_000, 100_000):
        first, second = starts(scratch, release, events)
        what = f"A script's first start on a 0.1.0 journal of {events:,} events"
        yield Row(what, f"{first:.2f} s", f"{second:.2f} s once migrated")
