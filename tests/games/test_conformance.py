"""Each built-in game does what every game must. Set SEED for other evenings."""

import os

import pytest

from oddsbox.conformance.evening import play_evening
from oddsbox.games import checks
from oddsbox.games.registry import BUILT_IN, GAMES


@pytest.mark.parametrize("game", BUILT_IN)
def test_it_passes_the_checks_that_other_games_get_as_they_load(game):
    checks.check(game, GAMES[game])


@pytest.mark.parametrize("extreme", [False, True], ids=["usual", "extreme"])
@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.slow
def test_conformance(game, extreme):
    play_evening(GAMES[game], os.environ.get("SEED", ""), extreme=extreme)
