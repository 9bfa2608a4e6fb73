"""The page and History say of each step what the panel says."""

import pytest

from tests.games.reverse_roll.tables import DO, INEZ, MENU, MOSS, SAMPLE, VERA
from tests.games.witness import Witness

OPPOSE = f"tap ap 3; {DO} Opposed; choose Oppose Enforcer"
SHOT = f"{DO} Shoot Enforcer; dice 6 1 9; tap roll"


@pytest.fixture
def box(start):
    return start(SAMPLE, box=Witness)


def listed(box):
    """The page's recent rolls and History's, which must be the same."""
    on_page = [(roll["title"], roll["outcome"], roll["effect"]) for roll in box.view["rolls"]]
    box.run(f"{MENU} History")
    past = [past.summary for past in box.runner.box.history]
    assert [(roll.title, roll.full_outcome, roll.effect) for roll in past] == on_page
    box.run("hold ap")
    return on_page


@pytest.mark.parametrize(
    ("script", "headline", "green", "dice"),
    [
        (f"{OPPOSE}; dice 6 1 8 2; tap roll", "loses", False, [6, 1]),
        (f"{OPPOSE}; dice 8 2 6 1; tap roll", "wins", True, [8, 2]),
        (f"{OPPOSE}; dice 6 1 6 1; tap roll", "stand-off", None, [6, 1]),
        (f"{MOSS}; dice 9 1; choose Parry", "parried", False, [8, 3]),
        (f"{MOSS}; dice 9 9 1; choose Dodge", "4 wounds", True, [8, 3]),
        (f"{DO} Shoot Enforcer; dice 1 1 9; tap roll", "no wounds", False, [1, 1]),
        ("dice 3 9; tap roll", "success", True, [9, 3]),
        (
            f"{VERA}; choose Hurt; choose 10; hold ap; hold bonus; choose Gunman;"
            "choose Shoot Vera; dice 6 1; tap roll 2; dice 3 9; choose Luck",
            "failure",
            False,
            [3, 9],
        ),
    ],
)
def test_the_page_has_the_panels_headline_and_dice(box, script, headline, green, dice):
    box.run(f"{script}; expect {headline}; expect [{dice[0]}]  [{dice[1]}]")
    shown = box.view["result"][0]
    assert (shown["headline"], shown["success"]) == (headline, green)
    assert [face.value for face in shown["faces"]] == dice
    assert (shown["title"], shown["outcome"]) in [row[:2] for row in listed(box)]


@pytest.mark.parametrize(("script", "chance"), [(OPPOSE, "42%"), (f"{MOSS}; tap bonus", "10%")])
def test_the_chance_stays_while_the_dice_tumble(box, script, chance):
    box.run(f"{script}; expect {chance}; down roll; wait 100")
    assert (box.view["stage"], box.view["pool"]["chance"]["words"]) == ("rolling", chance)


def test_an_area_burst_reaches_the_page_a_target_at_a_time(box):
    def told():
        crossed = {s["name"]: s["tracks"][0].crossed for s in box.view["sheets"]}
        return box.view["result"][0]["headline"], crossed["Enforcer"], crossed["Gunman"]

    box.run(f"{INEZ}; choose Area; choose Fire; dice 6 1 9; tap roll")
    assert (told(), len(box.view["rolls"])) == (("2 wounds", 2, 0), 2)
    box.run("tap roll")
    assert (told(), len(box.view["rolls"])) == (("3 wounds", 2, 3), 3)


def test_what_a_fix_took_back_is_not_listed_unless_the_fix_is_undone(box):
    box.run(SHOT)
    before = listed(box)
    assert [effect for *_, effect in before] == ["Enforcer takes 2 (SP 4, HP 6)", ""]
    box.run(f"{MENU} Fix; choose Vera; choose Shoot Gunman")
    assert listed(box) == [("Vera shoots Gunman", "3 wounds", "Gunman takes 3")]
    box.run(f"{MENU} Undo")
    assert [(r["title"], r["outcome"], r["effect"]) for r in box.view["rolls"]] == before


def test_a_fix_lists_the_armour_roll_that_still_stands_with_its_new_wounds(box):
    box.run(f"{DO} Shoot Enforcer; dice 2 6 9; tap roll; {MENU} Fix; choose Unflip")
    assert listed(box) == [
        ("Enforcer rolls armour", "armour holds", "Enforcer takes 1 (SP 5, HP 6)"),
        ("Vera shoots Enforcer", "1 wound", ""),
    ]


def test_a_parry_that_was_undone_alone_is_no_part_of_the_blow(box, start):
    box.run(f"{MOSS}; {MENU} Party; choose Vera; choose Send off; hold ap")
    box.run(f"dice 9 1; choose Parry; {MENU} Undo roll #1; dice 1; choose Take it")
    assert [(r["number"], r["headline"], r["undone"]) for r in box.view["rolls"]] == [
        (2, "fantastic success", True),
        (3, "armour fails", False),
        (1, "4 wounds", False),
    ]
