import gc
import tracemalloc

import pytest
from hypothesis import given, settings

from oddsbox.boards import PanelWiring
from oddsbox.drivers.panel import Panel
from oddsbox.drivers.windows import changes
from oddsbox.frames import BLANK
from oddsbox.sim.chips import VirtualPanel
from tests.drivers.pictures import every_wiring, films, noise, patched

PICTURE, OTHER = noise(1), noise(2)
LIT = b"\xff" * len(BLANK)


class Watched(VirtualPanel):
    """Keeps everything that a player could have seen, transfer by transfer."""

    def __init__(self, wiring):
        super().__init__(wiring)
        self.seen = set()

    def command(self, *codes):
        super().command(*codes)
        self.seen.add(self.frame())

    def data(self, data):
        super().data(data)
        self.seen.add(self.frame())


class Bench:
    def __init__(self, wiring=None, glass=VirtualPanel):
        wiring = wiring or PanelWiring()
        self.glass = glass(wiring)
        self.panel = Panel(wiring, self.glass.connect)
        self.now = 0

    def show(self, frame, contrast=200):
        """Returns the bytes that it took."""
        before = self.glass.bytes_sent
        self.panel.show(frame, contrast, self.now)
        return self.glass.bytes_sent - before

    def wait(self, ms):
        """Tend the panel when it asks. Returns the bytes that each call took."""
        end, costs = self.now + ms, []
        while (due := self.panel.refresh(self.now)) is not None and due <= end:
            assert due > self.now
            self.now, before = due, self.glass.bytes_sent
            self.panel.refresh(due)
            costs.append(self.glass.bytes_sent - before)
        self.now = end
        return costs


@every_wiring
@settings(max_examples=30)
@given(film=films())
def test_after_any_pictures_the_chip_holds_the_last(wiring, film):
    bench = Bench(wiring)
    for frame in film:
        bench.show(frame)
        assert bench.glass.frame() == frame
        bench.wait(700)
        assert bench.glass.frame() == frame


@pytest.mark.parametrize(
    ("chip", "patches", "cost"),
    [
        ("ssd1306", [], 0),
        ("ssd1306", [(3, 40, 1, 1)], 11),
        ("ssd1306", [(2, 40, 3, 20)], 10 + 60),
        ("ssd1306", [(3, 40, 1, 1), (3, 45, 1, 1)], 10 + 6),  # a short gap is sent
        ("ssd1306", [(3, 0, 1, 1), (3, 127, 1, 1)], 11 + 8),  # a long one is stepped over
        ("ssd1306", [(0, 0, 1, 100), (1, 120, 1, 8)], 110 + 18),
        ("ssd1306", [(0, 9, 1, 1), (7, 9, 1, 1)], 11 + 8),
        ("ssd1306", [(0, 0, 8, 128)], 1034),
        ("sh1106", [(2, 40, 3, 20)], 3 * (7 + 20)),
    ],
)
def test_a_change_costs_only_its_windows(chip, patches, cost):
    bench = Bench(PanelWiring(chip=chip))
    bench.show(frame := BLANK)
    for patch in patches:
        frame = patched(frame, *patch, LIT)
    assert bench.show(frame) == cost


@settings(max_examples=50)
@given(film=films())
def test_no_change_costs_more_than_a_whole_picture(film):
    bench = Bench()
    bench.show(BLANK)
    assert max(map(bench.show, film)) <= 1034


@pytest.mark.parametrize(
    ("chip", "bright", "dim"),
    [("ssd1306", (0xF1, 0x40), (0x21, 0x20)), ("ssd1309", (0xD3, 0x20), (0x23, 0x20))],
)
def test_dimming_lowers_the_drive_too_and_outlasts_the_refresh(chip, bright, dim):
    bench = Bench(PanelWiring(chip=chip))
    bench.show(PICTURE)
    assert bench.glass.drive == bright
    assert bench.show(PICTURE, contrast=0) == 11
    for _ in range(40):
        bench.wait(350)
        assert (bench.glass.contrast, bench.glass.drive, bench.glass.frame()) == (0, dim, PICTURE)


@every_wiring
def test_starting_sends_one_picture_and_shows_no_noise(wiring):
    bench = Bench(wiring, Watched)
    assert bench.show(PICTURE) < 1200
    assert bench.glass.seen == {BLANK, PICTURE}
    assert bench.panel.present


@every_wiring
def test_neither_the_refresh_nor_a_restart_flickers(wiring):
    bench = Bench(wiring, Watched)
    bench.show(PICTURE)
    bench.glass.seen.clear()
    bench.wait(15_000)
    Panel(wiring, bench.glass.connect).show(PICTURE, 200, 0)
    assert bench.glass.seen == {PICTURE}


def test_the_refresh_is_small_and_rare():
    bench = Bench()
    bench.show(PICTURE)
    costs = bench.wait(60_000)
    assert max(costs) <= 74
    assert len(costs) <= 180


@every_wiring
def test_a_silent_reset_heals_under_a_picture_that_never_rests(wiring):
    bench = Bench(wiring)
    bench.show(frame := PICTURE)
    bench.wait(400)
    bench.glass.reset()
    for step in range(150):
        bench.show(frame := patched(frame, 0, step % 100, 1, 2, noise(step)))
        bench.wait(100)
    assert bench.glass.frame() == frame


@every_wiring
def test_a_silent_reset_at_any_point_of_the_refresh_heals_within_15_s(wiring):
    for moment in range(0, 7000, 350):
        bench = Bench(wiring)
        bench.show(PICTURE)
        bench.wait(moment)
        bench.glass.reset()
        bench.show(OTHER, contrast=200)
        assert bench.glass.frame() == BLANK
        bench.wait(15_000)
        assert (bench.glass.frame(), bench.glass.contrast) == (OTHER, 200)


@every_wiring
@pytest.mark.parametrize("from_the_start", [True, False])
def test_the_picture_is_back_within_2_s_of_the_panel(wiring, from_the_start):
    bench = Bench(wiring, Watched)
    bench.glass.plugged = not from_the_start
    bench.show(PICTURE)
    bench.glass.plugged = False
    bench.show(OTHER)
    bench.wait(5000)
    assert bench.panel.present == (wiring.bus == "spi")
    bench.glass.seen.clear()
    bench.glass.plugged = True
    bench.wait(2000)
    assert bench.glass.frame() == OTHER
    assert bench.glass.seen == {BLANK, OTHER}


def test_a_wire_that_comes_loose_in_mid_picture_leaves_nothing_stale():
    class Loose(VirtualPanel):
        def data(self, data):
            self.plugged = data != [0xFF]
            super().data(data)

    bench = Bench(glass=Loose)
    bench.show(BLANK)
    bench.show(frame := patched(BLANK, 1, 1, 1, 1, LIT))
    assert not bench.panel.present
    bench.glass.plugged = True
    bench.wait(500)
    assert bench.glass.frame() == frame


def test_absence_and_return_are_logged_once_each(caplog):
    bench = Bench()
    bench.glass.plugged = False
    bench.show(PICTURE)
    bench.wait(10_000)
    bench.glass.plugged = True
    bench.wait(10_000)
    missing, back = caplog.messages
    assert "check its wires" in missing
    assert back == "The panel is back"


def test_frames_do_not_hurry_the_retries():
    tries = []

    def connect():
        tries.append(now)
        raise TimeoutError

    panel = Panel(PanelWiring(), connect)
    for now in range(0, 1200, 20):
        panel.show(noise(now), 200, now)
    assert tries == [0, 500, 1000]


def test_retries_leak_no_memory():
    bench = Bench()
    bench.glass.plugged = False
    bench.show(PICTURE)
    tracemalloc.start()
    bench.wait(500_000)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10_000


@every_wiring
def test_asleep_it_is_dark_and_silent_and_wakes_even_after_a_reset(wiring):
    bench = Bench(wiring)
    bench.show(PICTURE)
    bench.show(PICTURE, contrast=None)
    assert not bench.glass.on
    assert bench.show(OTHER, contrast=None) == 0
    assert bench.panel.refresh(60_000) is None
    bench.glass.reset()
    bench.show(OTHER)
    assert bench.glass.frame() == OTHER


@every_wiring
def test_closing_blanks_and_switches_off(wiring):
    bench = Bench(wiring)
    bench.show(PICTURE)
    bench.panel.close()
    assert not bench.glass.on
    assert bench.panel.refresh(60_000) is None
    bench.glass.command(0xAF)
    assert bench.glass.frame() == BLANK


def test_closing_survives_a_missing_panel():
    bench = Bench()
    bench.show(PICTURE)
    bench.glass.plugged = False
    bench.panel.close()
    assert not bench.panel.present


def test_a_small_change_beside_a_tall_one_is_sent_on_its_own_page():
    new = bytearray(BLANK)
    new[2 * 128 : 2 * 128 + 12] = new[3 * 128 : 3 * 128 + 12] = b"\xff" * 12
    new[2 * 128 + 100 : 2 * 128 + 117] = new[3 * 128 + 100 : 3 * 128 + 117] = b"\xff" * 17
    new[3 * 128 + 76 : 3 * 128 + 85] = b"\xff" * 9
    assert changes(BLANK, bytes(new), 8) == [(2, 3, 0, 11), (2, 3, 100, 116), (3, 3, 76, 84)]
