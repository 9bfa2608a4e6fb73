import pytest

from oddsbox.web import referee

D6 = """
    character = [
      { name = "Ayla", injuries = 4 }, { name = "Bran", injuries = 1 }, { name = "Cade" },
      { name = "Dax", injuries = 6, dead = true },
    ]
    creature = [{ name = "Ogre", injuries = 1 }]
"""
D100 = 'game = "reverse-roll"\ncharacter = [{ name = "Vera" }, { name = "Moss" }]'
HEAL = "hold ap; choose Party; choose Heal everyone"


def crossed(box):
    ctx = box.runner.box.context
    return [[track.crossed for track in ctx.tracks(sheet)] for sheet in ctx.table.party]


@pytest.mark.parametrize(("amount", "left"), [("Fully", 0), ("2", 2)])
def test_the_living_characters_heal_in_one_step(start, amount, left):
    box = start(D6)
    before = crossed(box)
    assert box.run(f"{HEAL}; choose {amount}; expect Everyone heals") <= 10
    assert crossed(box) == [[left], [0], [0], [6], [1]]
    box.run("hold ap; hold ap; choose Undo heal everyone")
    assert crossed(box) == before


def test_in_reverse_roll_hp_heals_first(start):
    box = start(D100)
    box.run(f"{HEAL}; expect Nothing to heal; choose Vera; choose Hurt; choose 7; tap ap")
    box.run("choose Moss; choose Hurt; choose 4; tap ap; choose Heal everyone; choose 3")
    assert crossed(box) == [[4, 0], [1, 0]]
    box.run("choose Heal everyone; choose Fully")
    assert crossed(box) == [[0, 0], [0, 0]]


def test_the_referees_screen_offers_it_and_everyones_rest(start):
    screen = referee.screen(start(D100).runner.box)
    assert {"Heal everyone", "Time passes"} <= {o["label"] for o in screen["everyone"]}
