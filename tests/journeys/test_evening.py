"""A whole evening with four buttons: the gesture budgets, and fixing every slip."""

import pytest

from oddsbox.values import replace

CHARACTERS = ["Ayla", "Bran", "Cleo", "Dax"]
GOBLINS = ["Goblin", "Goblin 2", "Goblin 3"]
TABLE = "".join(f'[[character]]\nname = "{name}"\nedge = "{name}-craft"\n' for name in CHARACTERS)
TABLE += "".join(
    f'[[creature]]\nname = "{name}"\nboxes = 9\nflaw = "flaw of {name}"\n' for name in GOBLINS
)
UNDO, REDO = "hold ap; choose Undo", "hold ap; choose Redo"


@pytest.fixture
def box(start):
    return start(TABLE)


def standing(box):
    return replace(box.table, permanent=None)


def test_budgets_for_rolling(box):
    assert box.run("tap roll") == 1
    assert box.run("hold bonus; choose Bran") == 2
    for name in ("Ayla", "Cleo", "Dax", "Cleo", "Cleo"):
        assert box.run(f"tap ap; hold bonus; choose {name}") - 1 <= 4
    box.run("choose Attack Goblin 3; tap roll")
    assert box.run("hold penalty; choose Attack Goblin 3; tap roll") == 3
    assert box.run("hold penalty; choose Defend vs Goblin 3; tap roll") == 4


def test_budget_for_a_whole_round(box):
    pairs = list(zip(CHARACTERS, [*GOBLINS, "Goblin"], strict=True))
    deeds = [(who, f"Attack {foe}") for who, foe in pairs]
    for who, deed in deeds:
        box.run(f"hold bonus; choose {who}; choose {deed}; dice 1; tap roll")
    deeds += [(who, f"Defend vs {foe}") for who, foe in pairs[:3]]
    turns = (f"hold bonus; choose {who}; choose {deed}; tap bonus; tap roll" for who, deed in deeds)
    assert box.run(";".join(turns)) <= 40
    assert [event["who"] for event in box.events[-7:]] == [who for who, _ in deeds]


@pytest.mark.parametrize(
    "reason", ["Acting in character", "Playing to the genre", "Achieving goals"]
)
def test_budgets_for_the_menu(box, reason):
    assert box.run(f"hold ap; choose Earn AP; choose {reason}") <= 6
    assert (box.sheet("Ayla")["action_points"], reason.lower() in box.events[-1]["text"]) == (
        2,
        True,
    )
    assert box.run(UNDO) == 2
    assert box.run("hold penalty; choose Add foe; choose Goblin 4; expect > Attack Goblin 4") <= 5
    assert box.sheet("Goblin 4")["boxes"] == 9
    box.run("choose Attack Goblin 2")
    assert box.run("hold ap; choose Sheets; expect Ayla-craft; tap roll; expect of Goblin 2") <= 4


def test_undo_and_redo_are_exact_across_restarts_and_never_rewind_the_dice(box, start):
    states = [standing(box)]
    for step in (
        "hold penalty; choose Defend; tap ap; dice 1 1; tap roll",
        "hold ap; choose Party; choose Ayla; choose Hurt; choose 2; hold ap",
        "hold ap; choose Party; choose Ayla; choose Hurt; expect will kill; choose 1",
        "hold ap; choose Party; choose Goblin 2; choose Send off; hold ap",
        "hold ap; choose Party; choose New character; choose Random; hold ap",
    ):
        box.run(step)
        states.append(standing(box))
    assert box.sheet("Ayla")["dead"]
    for state in states[-2::-1]:
        box = start(TABLE)
        box.run(UNDO)
        assert standing(box) == state
    box.run("hold ap; choose Undo; expect Nothing to undo")
    for state in states[1:3]:
        box = start(TABLE)
        box.run(REDO)
        assert standing(box) == state
    box.run(f"tap roll; {UNDO}; tap roll")
    first, _, second = box.events[-3:]
    assert (second["roll"], second["counter"][0]) == (first["roll"] + 1, first["counter"][1])
    box = start(TABLE)
    box.run("hold ap")
    assert "Redo" not in box.text


def test_undo_never_reaches_into_another_table(box):
    box.run("tap roll; hold ap; choose Tables; choose New table; choose Beat; choose 3 players")
    assert len(box.table.characters) == 3
    box.run("hold ap; choose Undo; expect Nothing to undo; choose Tables; choose friday")
    box.run("hold ap; expect Undo roll #1")


def test_fix_roll_moves_the_damage_and_the_points(box):
    box.run(
        "tap ap; dice 6 6; tap roll; hold ap; choose Fix roll; choose Bran; choose Attack Goblin 2"
    )
    box.run("expect Bran; expect HIT 4")
    assert [box.sheet(name)["action_points"] for name in ("Ayla", "Bran")] == [1, 0]
    assert (box.events[-1]["type"], box.events[-1]["dice"]) == ("fix", [6, 6])
    box.run("hold ap; choose Fix roll; choose Bran; choose Attack Goblin 3")
    assert [box.sheet(name)["injuries"] for name in GOBLINS] == [0, 0, 4]
    box.run(UNDO)
    assert [box.sheet(name)["injuries"] for name in GOBLINS] == [0, 4, 0]


def test_fix_roll_says_when_the_pool_would_have_differed_and_can_raise_the_dead(start):
    box = start('[[character]]\nname="Ayla"\ninjuries=6\n[[character]]\nname="Bran"')
    box.run("hold penalty; choose Defend; dice 3 2 2; tap roll; expect dead")
    box.run("hold ap; choose Fix; choose Bran; choose Defend; expect was one die, not worst of 3")
    assert box.sheet("Ayla")["dead"]
    box.run("tap roll; expect HURT 2")
    assert (box.sheet("Ayla")["dead"], box.sheet("Bran")["injuries"]) == (False, 2)


def test_fix_roll_after_adding_the_foe_that_was_forgotten(box):
    box.run(
        "dice 4; tap roll; hold penalty; choose Add foe; choose New foe; choose Troll; choose 5"
    )
    box.run("hold ap; hold ap; choose Fix roll; choose Ayla; choose Attack Troll")
    assert (box.sheet("Troll")["injuries"], box.sheet("Troll")["boxes"]) == (2, 5)


def test_the_referee_heals_lets_a_creature_roll_and_clears_the_fallen(box):
    party = "hold ap; choose Party"
    box.run(f"{party}; choose Goblin 3; choose Hurt; choose 9; choose Heal; choose 4; choose Roll")
    box.run("expect worst of 2; tap roll")
    assert (box.last_roll["who"], box.last_roll["injury_dice"]) == ("Goblin 3", 1)
    box.run(f"{party}; choose Goblin 3; choose Hurt; choose 4; choose Hurt; tap roll; tap ap")
    box.run("choose Clear the fallen; choose Goblin 2; choose Send off stage; hold ap")
    assert [foe.name for foe in box.table.foes] == ["Goblin"]
    box.run("hold penalty; choose Add foe; choose Goblin 2")
    assert [sheet.name for sheet in box.table.party] == [*CHARACTERS, *GOBLINS[:2]]


def test_a_character_is_made_edited_renamed_and_retired_on_the_box(box):
    box.run("hold ap; choose Party; choose New character; choose Choose a name; choose Spell it")
    box.run(
        "choose J; choose O; choose X; tap ap; choose Space; choose 2; hold roll; expect Edit Jo 2"
    )
    box.run(
        "choose Body; choose wiry; choose Goal; choose Roll on the chart; choose Boxes; choose 8"
    )
    box.run("choose Props; choose Add; choose mule; choose Role; choose lucky; tap ap")
    box.run("choose Add; choose rapier; tap ap; choose rapier; choose Remove; tap ap")
    box.run("choose Penalties; choose Add; choose 2; tap ap; choose Name; choose Wren")
    made = box.sheet("Wren")
    assert (made["body"], made["boxes"], made["penalties"]) == ("wiry", 8, [2])
    assert (made["props"], made["action_points"]) == ([{"name": "mule", "role": "lucky"}], 1)
    assert made["goal"]
    box.run("choose Body; choose Remove; tap ap; choose Wren; choose Rename; choose Spell it")
    box.run("tap ap 4; choose D; choose A; choose X; choose Done; expect Dax is taken")
    assert "body" not in box.sheet("Wren")
    box.run("hold ap; hold ap; choose Party; choose Wren; choose Retire")
    assert "Wren" not in [sheet.name for sheet in box.table.party]
    box.run("choose Retired; choose Wren")
    assert box.sheet("Wren")["boxes"] == 8


def test_history_pages_back_to_the_first_roll_and_marks_the_undone(box):
    box.run(f"tap roll 85; {UNDO}; hold ap; choose History; expect #85 Ayla; expect undone")
    box.run("choose Older; expect #46; choose Older; choose #1 Ayla; expect Roll #1; expect acts")


def test_the_later_of_a_setting_on_the_box_and_one_in_the_file_wins(start):
    box = start(settings="[play]\nbrightness = 60\nhold_ms = 600")
    box.run(
        "hold ap; choose Settings; expect 60%; choose Bright; choose 100; choose Hold; choose 1 s"
    )
    box.run("choose Tumble; choose none; hold ap; down roll; wait 1; expect #1")
    assert box.rig.chip.contrast == 255
    box = start(settings="[play]\nbrightness = 20\nhold_ms = 600")
    box.run(
        "down ap; wait 900; expect Plain action; wait 200; choose Settings; expect 20%; expect 1 s"
    )


@pytest.mark.parametrize("since", ["choose Goblin; choose Revive", "choose Clear the fallen"])
def test_fix_roll_never_overrides_what_the_referee_did_since(box, since):
    box.run("hold ap; choose Party; choose Goblin; choose Hurt; choose 9; hold ap")
    box.run(
        f"hold penalty; choose Attack; dice 2; tap roll; hold ap; choose Party; {since}; hold ap"
    )
    box.run("hold ap; choose Fix roll; expect try Undo; choose Undo; hold ap; expect Fix roll #1")


@pytest.mark.parametrize(("name", "most"), [("Marlowe", 22), ("D'zq-Yu 19", 34)])
def test_a_name_is_spelled_in_about_three_presses_a_letter(box, name, most):
    box.run("hold ap; choose Party; choose New character; choose Choose a name; choose Spell it")
    letters = [f"choose {letter.strip() or 'Space'}" for letter in name]
    assert box.run(";".join([*letters, "choose Done"])) <= most
    assert name in box.party
