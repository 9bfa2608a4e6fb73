import pytest

from oddsbox import Simulator
from oddsbox.ui.menus.history import BATCH

D6 = """
character = [{ name = "Marlowe", boxes = 1, injuries = 1 }, { name = "Ayla" }]
creature = [{ name = "Rat", boxes = 1, injuries = 1 }]
"""
D100 = 'game = "reverse-roll"\ncharacter = [{ name = "Vera", sp = 0, hp = 1 }, { name = "Moss" }]'
HISTORY = "hold ap; choose History"
RULED = "hold ap; choose Party; choose Vera; choose Hurt; choose 1; choose Dies"


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("choose Defend; dice 3 3 3", "expect Marlowe dies; expect 3 dies"),
        ("choose Attack Rat; dice 2 2 2", "expect Rat dies; expect 2 kills"),
    ],
)
def test_a_roll_that_killed_says_so(start, steps, told):
    start(D6).run(f"hold penalty; {steps}; tap roll; {HISTORY}; {told}")


def test_a_death_by_ruling_has_its_place_among_the_rolls_on_any_page(start):
    box = start(D100)
    box.run(f"tap roll; {RULED}; tap roll {BATCH - 1}; {HISTORY}; tap bonus 2; expect > Vera dies")
    box.run("choose Older rolls; expect #1 Vera")
    assert "dies" not in box.screen


def test_so_it_has_with_no_journal_on_disk(tmp_path):
    (table := tmp_path / "friday.toml").write_text(D6)
    with Simulator(table) as box:
        box.hold("ap")
        for label in ("Party", "Marlowe", "Hurt", "1"):
            box.choose(label)
        box.hold("ap")
        box.choose("History")
        box.expect("Marlowe dies")
