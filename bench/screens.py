"""What screens cost in bytes and in processor time, and a whole evening on the virtual clock."""

import random
import time
from statistics import median

from gpiozero.pins.mock import MockFactory
from luma.core.interface.serial import noop

from bench.common import Row, fresh, ms, play, run, simulator, table_file, timed
from bench.stock import Stock
from oddsbox.boards import Button, PanelWiring
from oddsbox.daemon.box import display
from oddsbox.drivers.panel import Panel
from oddsbox.sim.chips import VirtualPanel
from oddsbox.ui.drawing.render import render

EVENING_S = 4 * 3600


def cost(box, buttons, taps=60):
    sent = []
    for _ in range(taps):
        before = box.rig.chip.bytes_sent
        box.tap(random.choice(buttons))
        sent.append(box.rig.chip.bytes_sent - before)
    return sent


def bytes_on_the_bus(scratch):
    chip = VirtualPanel(PanelWiring())
    stock = Stock(chip.connect(), MockFactory())
    before = chip.bytes_sent
    stock.draw(1)
    baseline = f"{chip.bytes_sent - before} bytes"
    for button in stock.buttons:
        button.close()
    both, down = [Button.BONUS, Button.PENALTY], [Button.PENALTY]
    for what, game, opening, buttons, goal in (
        ("A bonus or penalty tap", "beat-the-odds", "", both, 200),
        ("Changing a TN", "reverse-roll", "", both, 250),
        ("Moving down the menu", "beat-the-odds", "hold ap", down, 250),
        ("Moving down Who", "beat-the-odds", "hold bonus", down, 250),
    ):
        with simulator(fresh(scratch), table=table_file(scratch, 12, game)) as box:
            play(box, opening)
            sent = median(filter(None, cost(box, buttons)))
        yield Row(f"{what}, median", f"{sent:.0f} bytes", baseline, f"{goal}", sent <= goal)

    with simulator(fresh(scratch)) as box:
        play(box, "hold ap")
        (sent,) = cost(box, [Button.AP], 1)
    yield Row("A whole new screen: from the menu back to play", f"{sent} bytes", baseline)


def drawing(scratch):
    """From the box's state to bytes on the bus, over the screens of some random play."""
    states = []
    with simulator(fresh(scratch), table=table_file(scratch, 7)) as box:
        for _ in range(30):
            for step in (
                "tap bonus",
                "tap penalty",
                "hold bonus",
                "tap roll",
                "tap ap",
                "tap roll",
            ):
                play(box, step)
                states.append(box.runner.box)
    panel = Panel(PanelWiring(), noop)

    def draw_all():
        for state in states:
            panel.show(render(display(state).picture), 200, 0)

    ours = timed(draw_all, 9, time.process_time) / len(states)
    stock = Stock(noop(), MockFactory())
    theirs = timed(lambda: [stock.draw(1) for _ in range(50)], 9, time.process_time) / 50
    for button in stock.buttons:
        button.close()
    return Row(
        "Drawing and packing a screen, warm",
        f"{ms(ours)}, {ours / theirs:.2f}×",
        ms(theirs),
        "0.5×",
        ours <= theirs / 2,
    )


def evening(scratch):
    """500 rolls in 3,000 gestures, with the pauses that make them last four hours."""
    lines = []
    for _ in range(500):
        taps = (f"tap {random.choice(['bonus', 'penalty'])}" for _ in range(2))
        lines += ["hold bonus", "tap roll", "tap ap", *taps, "tap roll", f"wait {EVENING_S * 2}"]
    script = fresh(scratch) / "evening.txt"
    script.write_text("\n".join(lines))
    seconds, _ = run("sim", "--script", script, "--state", fresh(scratch))
    speed = EVENING_S / seconds
    return Row(
        "A four-hour evening, headless",
        f"{seconds:.1f} s, {speed:,.0f}× real time",
        "",
        "1,000×",
        speed >= 1000,
    )


def measure(scratch):
    yield from bytes_on_the_bus(scratch)
    yield drawing(scratch)
    yield evening(scratch)
