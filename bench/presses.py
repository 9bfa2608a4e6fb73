"""From a press's edge to the last pixel, on real threads and a bus that takes real time."""

import os
import pty
import random
import subprocess
import sys
import time
import tty
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import SimpleQueue
from statistics import median, quantiles
from threading import Thread

from gpiozero.pins.mock import MockFactory

from bench.common import Row, fresh, ms, play, simulator, table_file, timed
from bench.stock import Stock
from oddsbox.boards import Button, PanelWiring
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.messages import Stop
from oddsbox.daemon.threaded import Threaded
from oddsbox.drivers.buttons import SPIKE_SECONDS
from oddsbox.sim.chips import VirtualPanel
from oddsbox.sim.rig import MockHardware
from oddsbox.ui.tumbling import FRAME_MS
from oddsbox.web.server import Server

TAPS = 100
RESULTS = 20
VIEWERS = 50


class Live:
    def __init__(self, state, hz, server=None, **options):
        launch = Launch(Options(state=state, isolated=True, **options))
        self.rig, self.painted = MockHardware(launch.settings.wiring, hz), SimpleQueue()
        self.runner = Threaded(
            launch, self.rig.panel, machine=lambda _: None, page=server and server.page
        )
        self.runner.watchers.append(
            lambda shown, _: self.painted.put((time.perf_counter(), shown.box))
        )
        self.buttons = self.rig.wire(self.runner.edge)
        if server:
            server.start(self.runner)
        self.thread = Thread(target=self.runner.run)
        self.thread.start()
        time.sleep(0.3)

    def close(self):
        self.runner.post(Stop())
        self.thread.join()
        self.buttons.close()

    def tap(self, button):
        """Seconds from the edge to the end of its picture. Mock pins skip the filter, so add it."""
        touched, began = self.runner.box.ui.touched, time.perf_counter()
        self.rig.drive(button, down=True)
        while (painted := self.painted.get())[1].ui.touched == touched:
            pass
        time.sleep(max(0, began + 0.06 - time.perf_counter()))
        self.rig.drive(button, down=False)
        return painted[0] - began + SPIKE_SECONDS

    def hold(self, button):
        """Seconds from the moment that it is a hold to the end of its picture."""
        touched, began = self.runner.box.ui.touched, time.perf_counter()
        self.rig.drive(button, down=True)
        while (painted := self.painted.get())[1].ui.touched == touched:
            pass
        due = began + painted[1].ledger.box_state.preferences.hold_ms / 1000
        while (painted := self.painted.get())[1].ui.press:
            pass
        self.rig.drive(button, down=False)
        return painted[0] - due + SPIKE_SECONDS

    def taps(self):
        """Pools of a few dice at a player's uneven pace, each ended by a roll."""
        seconds = []
        while len(seconds) < TAPS:
            for _ in range(random.randint(2, 8)):
                time.sleep(random.uniform(0.03, 0.4))
                seconds.append(
                    self.tap(random.choice([Button.BONUS, Button.BONUS, Button.PENALTY]))
                )
            self.tap(Button.ROLL)
            time.sleep(1.1)
        return seconds

    def taps_after_results(self):
        """The first tap of each pool, on a result that has been looked at for a moment."""
        seconds = []
        for _ in range(RESULTS):
            self.tap(Button.ROLL)
            time.sleep(random.uniform(1.1, 2.6))
            seconds.append(self.tap(random.choice([Button.BONUS, Button.BONUS, Button.PENALTY])))
            time.sleep(0.1)
        return seconds

    def tumble(self, dice):
        """Pictures a second until the dice land, and the seconds until the result is shown."""
        for _ in range(dice - 1):
            time.sleep(0.1)
            self.tap(Button.BONUS)
        time.sleep(0.1)
        while not self.painted.empty():
            self.painted.get()
        began, pictures = time.perf_counter(), {}
        self.rig.drive(Button.ROLL, down=True)
        while (painted := self.painted.get())[1].ui.tumble:
            pictures[(painted[1].now - painted[1].ui.tumble.began) // FRAME_MS] = painted[0]
        self.rig.drive(Button.ROLL, down=False)
        time.sleep(0.6)
        return len(pictures) / (max(pictures.values()) - began), painted[0] - began + SPIKE_SECONDS


def stock_tap(hz):
    factory = MockFactory()
    stock = Stock(VirtualPanel(PanelWiring(), hz).connect(), factory)

    def tap():
        pin = factory.pin(random.choice([17, 22]))
        pin.drive_low()
        pin.drive_high()

    with (
        closing(stock.buttons[0]),
        closing(stock.buttons[1]),
        closing(stock.buttons[2]),
        closing(stock.buttons[3]),
    ):
        return timed(tap, 20)


@contextmanager
def besieged(scratch):
    """Each write stalls for 2 s, nobody reads the serial port, and a crowd watches the page."""
    with ExitStack() as stack:
        ours, theirs = pty.openpty()
        stack.callback(os.close, ours)
        stack.callback(os.close, theirs)
        tty.setraw(theirs)
        os.set_blocking(theirs, False)
        with suppress(BlockingIOError):
            while True:
                os.write(theirs, bytes(256))
        server = stack.enter_context(closing(Server("127.0.0.1", 0)))
        live = stack.enter_context(
            closing(Live(fresh(scratch), 100_000, server, serial=os.ttyname(theirs)))
        )
        write = live.runner.disk.journal.write
        live.runner.disk.journal.write = lambda commits: (time.sleep(2), write(commits))
        command = [sys.executable, "-m", "bench.viewers", str(server.port), str(VIEWERS)]
        viewers = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(viewers.kill)
        assert viewers.stdout.readline() == b"watching\n"
        yield live
        assert viewers.poll() is None, "a viewer was dropped"


def ambush(scratch):
    """A state folder with a fight just begun, among sheets that will outlast the measurement."""
    table = table_file(scratch, 9)
    table.write_text(table.read_text() + "\n[house]\nboxes = 8\ncreature_boxes = 6\n")
    with simulator(state := fresh(scratch), table=table) as box:
        play(box, "hold penalty; choose Start fight; choose Characters")
    return state


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def measure(scratch):
    for hz, goal in ((400_000, 2.8), (100_000, 5)):
        stock = stock_tap(hz)
        with closing(Live(fresh(scratch), hz)) as live:
            quiet = live.taps()
        gain = stock / median(quiet)
        ours = f"{ms(median(quiet))}, {gain:.2f}× sooner; 95th percentile {ms(p95(quiet))}"
        yield Row(f"Tap to last pixel, {hz // 1000} kHz", ours, ms(stock), f"{goal}×", gain >= goal)

    for where, state in (("outside a fight", fresh(scratch)), ("in a fight", ambush(scratch))):
        with closing(Live(state, 100_000)) as live:
            first = median(live.taps_after_results())
        what, gain = f"The first tap after a result, {where}, 100 kHz", stock / first
        yield Row(what, f"{ms(first)}, {gain:.1f}× sooner", ms(stock))

    with besieged(scratch) as live:
        loaded = p95(live.taps())
    ratio = loaded / p95(quiet)
    troubles = f"disk stalling, serial blocked, {VIEWERS} viewers"
    what = f"Tap to last pixel, 100 kHz, 95th percentile: {troubles}"
    yield Row(what, f"{ms(loaded)}, {ratio:.2f}×", f"{ms(p95(quiet))} quiet", "1.5×", ratio <= 1.5)

    for hz in (400_000, 100_000):
        with closing(Live(fresh(scratch), hz)) as live:
            rates, waits = zip(*(live.tumble(dice) for dice in (1, 3, 8) * 3), strict=True)
        what, stock = f"{hz // 1000} kHz", stock_tap(hz)
        spread = f"{min(rates):.0f} to {max(rates):.0f}"
        yield Row(f"Tumbles of 1, 3, 8 dice, {what}, pictures a second", spread, f"{1 / stock:.0f}")
        yield Row(f"From ROLL to the result's last pixel, {what}", ms(median(waits)))
