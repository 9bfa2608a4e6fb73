"""Foes are prepared once, and used often."""

import pytest

from oddsbox.core import party
from oddsbox.core.names import CREATURES
from oddsbox.errors import BadInput

AYLA = '[[character]]\nname = "Ayla"\n'
GOBLINS = '[[creature]]\nname = "Goblin"\nboxes = 1\nflaw = "cowardly"\ncount = 3\n'
ADD = "hold penalty; choose Add foe"


def foes(box):
    return [foe.name for foe in box.table.foes]


def clear(box, *names):
    box.run("hold ap; choose Party")
    for name in names:
        box.run(f"choose {name}; {'choose Hurt; choose 1;' * 2} tap ap")
    box.run("choose Clear the fallen; hold ap")


def test_a_count_gives_numbered_foes_and_can_change_without_resetting_any(start):
    box = start(AYLA + GOBLINS.replace("count = 3", ""))
    box.run("hold penalty; choose Attack; dice 2; tap roll")
    box = start(AYLA + GOBLINS)
    assert [(foe.name, foe.injuries) for foe in box.table.foes] == [
        ("Goblin 1", 1),
        ("Goblin 2", 0),
        ("Goblin 3", 0),
    ]
    assert foes(start(AYLA + GOBLINS.replace("3", "2"))) == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOBLINS.replace("3", "0"), "from 1 to 100"),
        (GOBLINS.replace("3", "100"), "101 sheets"),
        (GOBLINS + '[[creature]]\nname = "Goblin 2"', '"Goblin 2" is repeated'),
        ('[[character]]\nname = "Bran"\ncount = 2', 'unknown key "count"'),
    ],
)
def test_a_wrong_count_is_named(start, text, message):
    with pytest.raises(BadInput, match=message):
        start(AYLA + text)


def test_a_kind_outlasts_its_clearing_on_the_box_and_in_an_export(start, monkeypatch, tmp_path):
    monkeypatch.setattr("oddsbox.core.foes.MOST_CLEARED", 1)
    box = start(AYLA)
    for name in ("Rat", "Wolf"):
        box.run(f"{ADD}; choose New foe; choose {name}; choose 1; choose Add foe; choose {name} 2")
        box.run("hold ap")
        clear(box, name, f"{name} 2")
    assert [sheet.name for sheet in box.table.every_sheet] == ["Ayla", "Rat 2", "Wolf 2"]
    assert 'name = "Rat 2"' in box.download()
    box.run(f"{ADD}; choose Rat; choose Add foe; choose Wolf; choose Add foe; choose Rat 2")
    assert [(foe.name, foe.boxes, foe.injuries) for foe in box.table.foes] == [
        (name, 1, 0) for name in ("Rat", "Wolf", "Rat 2")
    ]


@pytest.mark.parametrize("name", CREATURES)
@pytest.mark.parametrize("table", [None, 'game = "reverse-roll"\n' + AYLA], ids=["sample", "d100"])
def test_a_group_is_prepared_off_stage_in_fifteen_gestures(start, table, name):
    box = start(table)
    before, first = foes(box), sorted(CREATURES)[sorted(CREATURES).index(name) // 5 * 5]
    steps = f"{ADD}; choose Prepare; choose {first} to; choose {name}; tap roll; choose 3"
    assert box.run(steps) <= 15
    made = [sheet for sheet in box.table.party[-3:] if sheet.offstage]
    assert ({party.series_of(sheet.name) for sheet in made}, len(made)) == ({name}, 3)
    assert foes(box) == before


def test_a_group_of_a_known_kind_comes_on_together(start):
    box = start(AYLA + GOBLINS)
    box.run(
        f"{ADD}; choose Prepare; choose A kind; choose Goblin; choose 2; expect > All 2; tap roll"
    )
    assert foes(box) == [f"Goblin {number}" for number in range(1, 6)]
    assert box.sheet("Goblin 5")["flaw"] == "cowardly"
    box.run("expect > Attack Goblin 4; hold ap; hold ap; choose Undo 2 on stage")
    assert len(foes(box)) == 3
