"""Seeded random play, with restarts and file edits. `Player` checks every picture's layout."""

import random
from functools import partial

import pytest

from oddsbox.boards import Button
from oddsbox.conformance.explorer import go_home
from oddsbox.core import party
from oddsbox.daemon.messages import Request
from oddsbox.games.registry import GAMES
from oddsbox.ui.lists import Chooser
from oddsbox.values import replace
from tests.games.reverse_roll.tables import MENU, SAMPLE, START, WORST

ELSEWHERE = ("Tables", "Dice tray", "Settings", "Shut down", "Spell it")
EDITS = [
    ("av = ", "# av = "),
    ("weapons = ", "# weapons = "),
    ("strike = ", "# strike = "),
    ('name = "Gunman"', 'name = "Sniper"\nguts = 2'),
    ("[[creature]]", '[[creature]]\nname = "Dog"\n[[creature]]'),
]


def wander(box, rng):
    for _ in range(rng.randrange(1, 6)):
        state = box.runner.box
        if isinstance(state.ui.screen, Chooser):
            items = state.ui.screen.menu(state.context).items
            labels = [item.label for item in items if item.label not in ELSEWHERE]
            box.choose(rng.choice(labels[: rng.choice((2, 5, 30))] or [items[0].label]))


def meddle(box, rng):
    """An edit from the web page, under whatever list is open."""
    who = rng.choice(box.table.order)
    command = rng.choice(
        [
            party.Retire(who, rng.random() < 0.5),
            party.Edit(who, {"weapons": rng.choice([None, ["pike"]])}),
            party.Edit(who, {"av": rng.randrange(11), "hp": 1}),
        ]
    )
    run = partial(command.run, GAMES["reverse-roll"])
    box.runner.post(Request(lambda ledger: run(ledger.table(box.table.id), None), print))
    box.wait(0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_play(start, verified, seed):
    rng, text = random.Random(seed), (SAMPLE, WORST)[seed % 2]
    box = start(text, seed=str(seed))
    first = box.table
    box.run(START * (seed % 4 < 3))
    for _ in range(90):
        kind = rng.random()
        if kind < 0.4:
            for button in rng.choices(list(Button), (1, 1, 1, 5), k=4):
                box.tap(button)
        elif kind < 0.96:
            box.hold(rng.choices(list(Button), (1, 4, 2, 0))[0])
            wander(box, rng)
            if rng.random() < 0.1:
                meddle(box, rng)
                wander(box, rng)
            go_home(box)
        else:
            assert all(record.sentence for record in box.records)
            played, box = box.table, start(seed=str(seed))
            assert box.table == played
            box = start(text.replace(*rng.choice(EDITS), 1), seed=str(seed))
        state = box.runner.box
        state.context.screens.preview(state.context)
    go_home(box)
    verified(box)
    while box.runner.box.context.campaign.done:
        box.run(f"{MENU} Undo")
    assert replace(box.table, permanent=None) == replace(first, permanent=None)
