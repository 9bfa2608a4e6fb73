from fractions import Fraction
from itertools import product

import pytest

from oddsbox.games.beat_the_odds.rules import ladder, odds

TABLE = """
    [[character]]
    name = "Ayla"
    [[character]]
    name = "Bran"
    [[creature]]
    name = "Ogre"
"""
CONTEST = "hold penalty; choose Contest Bran"
UNDO = "hold ap; choose Undo"


@pytest.mark.parametrize(
    ("ayla", "bran", "told"),
    [
        ("dice 4", "dice 2", "Ayla wins"),
        ("dice 5", "dice 2", "Bran wins"),
        ("dice 3", "dice 5", "Bran wins"),
        ("dice 4", "tap bonus; dice 4 4", "STAND-OFF"),
        ("tap bonus; dice 6 6", "dice 6", "Ayla wins"),
        ("tap penalty; dice 1 1", "dice 1", "Bran wins"),
    ],
)
def test_the_higher_rung_wins_and_nobody_is_wounded(start, oddsbox, tmp_path, ayla, bran, told):
    box = start(TABLE)
    box.run(f"{CONTEST}; {ayla}; tap roll; expect Bran must beat; {bran}; tap roll; expect {told}")
    assert [sheet["injuries"] for sheet in box.party.values()] == [0, 0, 0]
    assert box.table.roller.name == "Ayla"
    start.stop()
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0


@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (2, -1), (-2, 1), (1, 1), (-1, -1)])
def test_the_odds_agree_with_every_throw_counted(ours, theirs):
    def rungs(net):
        for dice in product(range(1, 7), repeat=abs(net) + 1):
            rung = (max if net > 0 else min)([1, 3, 5, 2, 4, 6].index(face) for face in dice)
            yield rung, {0: -dice.count(1), 5: dice.count(6)}.get(rung, 0)

    wins = [one > other for one, other in product(rungs(ours), rungs(theirs))]
    assert odds.winning(ours, theirs) == Fraction(sum(wins), len(wins))
    assert odds.beating(ladder.MOST_DICE - 1, (6, ladder.MOST_DICE)) == 0


def test_each_sees_the_chance_of_winning_and_pays_their_own_points(start):
    box = start(TABLE)
    box.run(f"{CONTEST}; expect 42%; tap ap; expect 58%; dice 4 3; tap roll")
    box.run("tap bonus; expect 31%; tap ap; expect 42%; dice 1 1 6; tap roll; expect Bran wins")
    assert [box.sheet(name)["action_points"] for name in ("Ayla", "Bran")] == [0, 0]


def test_the_second_throw_is_awaited_through_a_restart_undo_and_redo(start):
    start(TABLE).run(f"{CONTEST}; dice 4; tap roll")
    box = start(TABLE)
    box.run(f"expect Beat Ayla's 4; dice 6; tap roll; {UNDO}; expect Beat Ayla's 4")
    box.run(f"{UNDO}; expect Contest Bran; hold ap; choose Redo; expect Beat Ayla's 4")


def test_another_roll_calls_it_off_and_a_fix_can_make_that_the_answer(start):
    box = start(TABLE)
    box.run(f"{CONTEST}; dice 4; tap roll; hold penalty; choose Plain action; dice 6; tap roll")
    assert box.table.challenge is None
    box.run("hold ap; choose Fix roll; choose Bran; choose Beat Ayla; expect Bran wins")


def test_in_a_fight_it_takes_the_challengers_turn_once_it_is_over(start):
    box = start(TABLE)
    box.run(f"hold penalty; choose Start fight; choose Characters; {CONTEST}; tap roll")
    awaited = box.runner.box.awaited
    assert (awaited.roller, awaited.whose_turn, box.table.fight.acted) == (2, 1, ())
    box.run("tap roll; expect Ogre strikes")
    assert box.table.fight.acted == (1,)
