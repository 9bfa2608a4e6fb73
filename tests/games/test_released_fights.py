"""Fights that earlier releases saved. Beside each journal is what that release showed as it was
undone, step by step. In each, the last fighter yet to act has just been put out of play."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oddsbox.games.registry import GAMES

RELEASED = Path(__file__).with_name("released")
MENU = "hold ap; choose"


@pytest.fixture(params=[(1, "reverse-roll"), (2, "reverse-roll"), (2, "beat-the-odds")], ids=str)
def saved(request, start, tmp_path):
    number, game = request.param
    dump = RELEASED / f"format-{number}-fights.sql"
    (tmp_path / "state").mkdir()
    with closing(sqlite3.connect(tmp_path / "state" / "journal.db")) as db:
        db.executescript(dump.read_text())
    box = start()
    box.run(f"{MENU} Tables; choose {GAMES[game].title} sample")
    return box, json.loads(dump.with_suffix(".json").read_text())[game]


def seen(box):
    ctx = box.runner.box.context
    crossed = [sum(track.crossed for track in ctx.tracks(sheet)) for sheet in ctx.table.party]
    return {
        "round": box.table.round,
        "due": box.table.due and box.table.due.name,
        "crossed": crossed,
    }


def test_every_step_is_undone_and_redone_as_it_was(saved, oddsbox, tmp_path):
    box, shown = saved
    assert box.table.roller.name in ("Moss", "Bran"), "whoever had been chosen is forgotten"
    for verb, steps in (("Undo", shown), ("Redo", shown[::-1])):
        assert seen(box) == steps[0]
        for step in steps[1:]:
            box.run(f"{MENU} {verb}")
            assert seen(box) == step
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0


def test_a_round_that_was_only_worked_out_does_not_go_back(saved, start):
    box, _ = saved
    box.run(f"{MENU} Party; choose Add foe; tap roll; hold ap")
    assert (box.table.round, start().table.round) == (2, 2)


def test_their_last_roll_can_be_fixed(saved):
    box, shown = saved
    box.run(f"{MENU} Undo; {MENU} Fix roll; tap roll; tap roll")
    assert (box.events[-1]["type"], seen(box)) == ("fix", shown[1])
