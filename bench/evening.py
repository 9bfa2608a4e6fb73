"""Every press of an evening of each game, on real threads and a simulated bus; and its bytes."""

import os
import random
import time
from contextlib import closing
from statistics import mean
from unittest.mock import patch

from bench.common import Row, fresh, ms, play, simulator, table_file
from bench.least import least_bytes
from bench.presses import Live, p95, stock_tap
from oddsbox.boards import Button
from oddsbox.drivers.oled import Oled
from oddsbox.games.registry import GAMES
from oddsbox.ui.controller import GUARD_MS

SPEEDS = {400_000: 2, 100_000: None}  # the one that we ship, with its goal, and a Pi's default
SPARE = 0.05
HOUSES = {"beat-the-odds": "boxes = 8\ncreature_boxes = 30", "reverse-roll": "sp = 20\nhp = 20"}
ROUND = 7  # rolls


def rehearse(box):
    """Talk and tests, a fight of four rounds with its slips, and patching up afterwards."""

    def roll():
        for _ in range(random.choice([0, 1, 1, 1, 2])):
            play(box, f"tap {random.choice(['bonus', 'bonus', 'penalty'])}")
        before = box.runner.box.context.table.permanent.rolls
        while box.runner.box.context.table.permanent.rolls == before:
            play(box, "tap roll")
        while (awaited := box.runner.box.awaited) and awaited.is_question:
            play(box, "choose Lives" if "Lives" in box.screen else "tap roll")

    def someone():
        return random.choice(box.runner.box.context.table.characters).name

    for _ in range(8):
        play(box, f"hold bonus; choose {someone()}; tap ap")
        roll()
    play(box, "hold ap; choose Sheets; tap roll; hold ap")
    play(box, "hold penalty; choose Start fight; choose Characters")
    for turn in range(4 * ROUND):
        roll()
        if turn % 10 == 9:
            play(box, "hold ap; choose Undo")
    play(box, "hold penalty; choose End fight; hold ap; choose History; tap penalty 2; hold ap")
    play(box, f"hold ap; choose Party; choose {someone()}; choose Hurt; tap roll; hold ap")


def gestures(scratch, table, seed):
    """Each is a button, and whether it is held."""
    made = []
    with simulator(fresh(scratch), table=table, seed=seed) as box:
        tap, hold = box.tap, box.hold
        box.tap = lambda button, n=1: (made.extend([(button, False)] * n), tap(button, n))
        box.hold = lambda button: (made.append((button, True)), hold(button))
        rehearse(box)
        return made, box.runner.box.context.table.permanent.rolls


def replay(live, made):
    seconds = []
    for button, is_held in made:
        seconds.append(live.hold(button) if is_held else live.tap(button))
        while live.runner.box.ui.tumble:
            time.sleep(0.05)
        guarded = button is Button.ROLL and live.runner.box.ui.guarded_until
        time.sleep(random.uniform(0.15, 0.3) + GUARD_MS / 1000 * bool(guarded))
    return seconds


def gestures_for_a_round(scratch):
    with simulator(fresh(scratch), table=long_lived(scratch, "beat-the-odds")) as box:
        play(box, "hold penalty; choose Start fight; choose Characters")
        before = box.gestures
        play(box, "tap bonus; tap roll;" * ROUND)
        assert box.runner.box.context.table.permanent.rolls == ROUND
        return box.gestures - before


def long_lived(scratch, game):
    table = table_file(scratch, 7, game)
    table.write_text(f"{table.read_text()}\n[house]\n{HOUSES[game]}")
    return table


def bytes_sent(scratch, game):
    """For each new picture of an evening. The slices that guard against a reset are left out."""
    pictures, display = [], Oled.display
    with simulator(fresh(scratch), table=long_lived(scratch, game.id)) as box:
        box.wait(1)
        chip = box.rig.chip

        def counted(oled, frame):
            old, before = chip.frame(), chip.bytes_sent
            display(oled, frame)
            pictures.append((old, frame, chip.bytes_sent - before))

        with patch.object(Oled, "display", counted):
            rehearse(box)
    sent = sum(count for _, _, count in pictures)
    least = sum(least_bytes(old, new) for old, new, _ in pictures)
    return Row(
        f"Bytes sent for the {len(pictures)} pictures of an evening of {game.title}",
        f"{sent:,}, {sent / least - 1:.1%} more",
        f"{least:,} at the least",
        f"{SPARE:.0%}",
        sent <= least * (1 + SPARE),
    )


def presses(scratch, game):
    table, seed = long_lived(scratch, game.id), os.urandom(4).hex()
    made, rolls = gestures(scratch, table, seed)
    for hz, goal in SPEEDS.items():
        with closing(Live(fresh(scratch), hz, table=table, seed=seed)) as live:
            seconds = replay(live, made)
            assert live.runner.box.context.table.permanent.rolls == rolls, "it went another way"
        stock = stock_tap(hz)
        gain = stock / mean(seconds)
        ours = f"{ms(mean(seconds))}, {gain:.2f}× sooner; 95th percentile {ms(p95(seconds))}"
        what = f"Every press of an evening of {game.title}, {hz // 1000} kHz, mean of {len(made)}"
        yield Row(what, ours, ms(stock), f"{goal}×" if goal else "", goal and gain >= goal)


def measure(scratch):
    for game in map(GAMES.__getitem__, HOUSES):
        yield from presses(scratch, game)
        yield bytes_sent(scratch, game)
    count = gestures_for_a_round(scratch)
    yield Row(
        "Gestures for a round of seven rolls, each with a bonus die",
        str(count),
        "",
        "14",
        count <= 14,
    )
