"""Start-up, memory and idling, of the service and of the stock program. Linux only."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from bench.common import Row, aged, fresh, megabytes, ms, simulator, timed

STARTS = 15
IDLE_S = 14
STOCK = [sys.executable, "-m", "bench.stock"]
# The real service, with a bus that takes every byte in no time, as the stock program's does.
_SERVICE = """
import os
os.environ["ODDSBOX_STATE"] = {state!r}
from oddsbox.cli import imports, service
with imports.quickly():
    from oddsbox.cli import on_a_pi
    from luma.core.interface.serial import noop
on_a_pi.open_bus = lambda *_: noop()
service.main()
"""


def ours(state):
    return [sys.executable, "-c", _SERVICE.format(state=str(state))]


@contextmanager
def started(scratch, command):
    """The process, and the seconds until it said that it was ready for a press."""
    address = str(fresh(scratch) / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.settimeout(30)
        environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "NOTIFY_SOCKET": address}
        began = time.perf_counter()
        with subprocess.Popen(command, env=environment) as child:
            try:
                assert systemd.recv(99) == b"READY=1"
                yield child, time.perf_counter() - began
            finally:
                child.terminate()


def processor_seconds(pid):
    stats = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in stats) / 1e9


def measure(scratch):
    old = shutil.copytree(aged(scratch, 100_000), fresh(scratch) / "copy")
    commands, times = (STOCK, ours(fresh(scratch)), ours(old)), ([], [], [])
    for _ in range(STARTS):  # in turn, so that a busy moment falls on all three alike
        for command, taken in zip(commands, times, strict=True):
            with started(scratch, command) as (_, seconds):
                taken.append(seconds)
    stock, new, long = map(median, times)
    yield Row(
        "Start to first usable press",
        f"{ms(new)}, {new / stock:.2f}×",
        ms(stock),
        "1.3×",
        new <= stock * 1.3,
    )
    yield Row(
        "The same with 100,000 events",
        f"{ms(long)}, {long / new:.2f}×",
        f"{ms(new)} empty",
        "1.1×",
        long <= new * 1.1,
    )

    with started(scratch, STOCK) as (theirs, _), started(scratch, commands[2]) as (child, _):
        time.sleep(5)
        before = processor_seconds(child.pid)
        time.sleep(IDLE_S)
        idle = (processor_seconds(child.pid) - before) / IDLE_S
        memory, baseline = (megabytes(process.pid, "VmHWM") for process in (child, theirs))
        stopping = timed(lambda: (child.terminate(), child.wait()))
    yield Row(
        "Peak memory, 100,000 events",
        f"{memory:.1f} MB",
        f"{baseline:.1f} MB",
        "42 MB",
        memory <= 42,
    )
    yield Row("SIGTERM to exit", ms(stopping), "", "2 s", stopping <= 2)
    yield Row("Processor, awake and idle", f"{idle:.2%} of a core", "", "0.5%", idle < 0.005)

    with simulator(fresh(scratch)) as box:
        box.wait(601_000)
        before = box.rig.chip.bytes_sent
        box.wait(3_600_000)
        sent = box.rig.chip.bytes_sent - before
    yield Row("Bus traffic in an hour asleep", f"{sent} bytes", "", "0", sent == 0)
