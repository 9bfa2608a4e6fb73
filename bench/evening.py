"""Every press of an evening of each game, on real threads and a bus at the Pi's default speed."""

import os
import random
import time
from contextlib import closing
from statistics import mean

from bench.common import Row, fresh, ms, play, simulator, table_file
from bench.presses import Live, p95, stock_tap
from oddsbox.boards import Button
from oddsbox.games.registry import party_games
from oddsbox.ui.controller import GUARD_MS

HZ = 100_000
GOAL = 2.5
ROUND = 7  # rolls


def rehearse(box):
    """Talk and tests, a fight of four rounds with its slips, and patching up afterwards."""

    def roll():
        for _ in range(random.choice([0, 1, 1, 1, 2])):
            play(box, f"tap {random.choice(['bonus', 'bonus', 'penalty'])}")
        before = box.runner.box.context.table.permanent.rolls
        while (ctx := box.runner.box.context).table.permanent.rolls == before:
            play(box, "tap roll")
        while ctx.screens.question(ctx := box.runner.box.context):
            play(box, "choose Lives" if "Lives" in box.text else "tap roll")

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
        box.tap = lambda button: (made.append((button, False)), tap(button))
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
    house = {"beat-the-odds": "boxes = 8\ncreature_boxes = 30", "reverse-roll": "sp = 20\nhp = 20"}
    table.write_text(f"{table.read_text()}\n[house]\n{house[game]}")
    return table


def measure(scratch):
    stock = stock_tap(HZ)
    for game in party_games():
        table, seed = long_lived(scratch, game.id), os.urandom(4).hex()
        made, rolls = gestures(scratch, table, seed)
        with closing(Live(fresh(scratch), HZ, table=table, seed=seed)) as live:
            seconds = replay(live, made)
            assert live.runner.box.context.table.permanent.rolls == rolls, "it went another way"
        gain = stock / mean(seconds)
        ours = f"{ms(mean(seconds))}, {gain:.2f}× sooner; 95th percentile {ms(p95(seconds))}"
        what = f"Every press of an evening of {game.title}, 100 kHz, mean of {len(seconds)}"
        yield Row(what, ours, ms(stock), f"{GOAL}×", gain >= GOAL)
    count = gestures_for_a_round(scratch)
    yield Row(
        "Gestures for a round of seven rolls, each with a bonus die",
        str(count),
        "",
        "14",
        count <= 14,
    )
