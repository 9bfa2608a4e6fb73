"""Sheets and house rules, in files and on the box."""

import re

import pytest

from oddsbox.core import party
from oddsbox.core.table import Renamed
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.tablefile.merge import new_table
from oddsbox.values import replace
from tests.games.reverse_roll.tables import DO, MENU, MOSS, SAMPLE, VERA, left


def load(text):
    return new_table(GAMES, table_files.parse(text.encode(), "friday"))


def test_a_sheet_needs_only_a_name_and_its_tracks_follow_build_or_the_house():
    sheets = '[[character]]\nname = "A"\n[[character]]\nname = "B"\nbuild = 8\nsp = 0'
    for house, boxes in (("", [(5, 5), (0, 8)]), ("[house]\nhp = 3", [(5, 3), (0, 3)])):
        table = load(f'game = "Reverse Roll"\n{house}\n{sheets}')
        assert [(table.sp(sheet), table.hp(sheet)) for sheet in table.party] == boxes


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ([], "1 to 100 have no level"),
        ([("a", 50, 1), ("b", 90, 2)], "has a gap, as 91 to 100"),
        (
            [("a", 50, 1), ("b", 50, 2), ("c", 100, 3)],
            '#2 .*: up_to is 50, out of order after 50 for "a"',
        ),
        ([("a", 50, 2), ("b", 100, 1)], '#2 .*: wounds is 1, which is fewer wounds than "a"'),
        ([("a", 50, 1), ("A", 100, 2)], '#2 .*: name is "A", which is taken'),
        ([("Failure", 100, 1)], '"Failure", which is taken'),
    ],
)
def test_a_bad_result_table_is_named(levels, message):
    rows = ", ".join('{{ name = "{}", up_to = {}, wounds = {} }}'.format(*row) for row in levels)
    with pytest.raises(BadInput, match=message):
        load(f'game = "reverse-roll"\n[house]\nresults = [{rows}]')


def test_two_weapons_cannot_share_a_name():
    with pytest.raises(BadInput, match='Vera: weapons #2: name is "Revolver", which is taken'):
        load(SAMPLE.replace('"knife"', '"Revolver"'))


def scuffle(box):
    box.run(f"{DO} Shoot Gunman; dice 9 1; tap roll; {MOSS}; dice 1; choose Take it; {DO} Impale")


def test_the_party_loads_back_from_its_own_file(start):
    box = start(SAMPLE + '[house]\nresults = [{ name = "hit", up_to = 100, wounds = 4 }]')
    scuffle(box)
    again = load(table_files.write(box.table))
    assert again.house == box.table.house
    assert [party.report(GAMES[again.game], again, s) for s in again.party] == [
        box.sheet(s.name) for s in box.table.party
    ]
    assert box.sheet("Moss")["impaled"] == ["machete"]


def test_file_edits_reset_no_wound_round_or_stuck_blade(start):
    scuffle(start(SAMPLE))
    edited = SAMPLE.replace("build = 3", "build = 4").replace('["machete"', '["axe", "Machete"')
    box = start(
        edited.replace(
            '[{ name = "revolver", capacity = 6', '["bat", { name = "revolver", capacity = 9'
        )
    )
    assert left(box, "Gunman") == (1, 2)
    box.run(f"{DO} Pull Machete free; hold bonus; choose Vera; choose Shoot; expect revolver 8/9")


def test_every_kind_of_field_can_be_edited_on_the_box(box):
    box.run(f"{VERA}; choose Edit; choose Guts; choose 9; choose AV; choose 8; choose HP; choose 9")
    box.run("choose Primary; choose Add; choose guts; choose aim; choose Remove; tap ap")
    box.run("choose Weapons; choose Add; choose carbine; choose Capacity; choose 12")
    box.run("choose Burst; choose yes")
    vera = box.sheet("Vera")
    assert (vera["guts"], vera["av"], vera["hp"], vera["primary"]) == (9, 8, 9, ["guts"])
    assert vera["weapons"][2] == {"name": "carbine", "capacity": 12, "range": 8, "burst": True}
    box.run(f"hold ap; {DO} Weapon; choose carbine; {DO} Burst at Gunman; expect 12/12")


def test_a_new_table_and_a_new_foe_are_ready_to_fight(box):
    box.run(f"{MENU} Tables; choose New table; choose Reverse Roll; choose 3")
    box.run(f"{DO} Add foe; choose New foe; choose Guard; choose 4; choose Shoot Guard")
    box.run("dice 1 1; tap roll")
    assert (len(box.table.characters), left(box, "Guard")) == (3, (3, 4))


def test_another_foe_comes_unhurt_and_loaded(box):
    box.run(f"{DO} Shoot Gunman; dice 9 1; tap roll; hold bonus; choose Gunman; choose Shoot Moss")
    box.run(f"dice 9 9; tap roll; {DO} Add foe; choose Gunman 2")
    assert left(box, "Gunman 2") == (3, 3)
    assert "fired" not in box.sheet("Gunman 2")


def test_the_referee_heals_and_revives(box):
    box.run(f"{VERA}; choose Hurt; choose 11; choose Dies; {VERA}; choose Revive")
    box.run("choose Heal HP; choose 2; choose Heal SP; choose 1")
    assert (left(box, "Vera"), box.sheet("Vera")["dead"]) == ((1, 2), False)


def test_weapons_that_a_file_renames_keep_their_rounds_and_stay_stuck(start):
    scuffle(start(SAMPLE))
    box = start(SAMPLE.replace("revolver", "Colt").replace("machete", "Biter"))
    box.run("expect What is Vera's Colt?; choose revolver, renamed; choose machete, renamed")
    assert "The file changed: Vera (weapons), Moss (weapons)" in [e.get("text") for e in box.events]
    assert box.sheet("Moss")["impaled"] == ["Biter"]
    assert box.table.named("Moss").last_intent.weapon == "Biter"
    box.run(f"{DO} Pull Biter free; hold bonus; choose Vera; choose Shoot; expect Colt 5/6")


def test_a_gun_that_is_renamed_on_the_box_fires_no_second_round_for_a_fix(box):
    box.run(f"{DO} Shoot Gunman; dice 9 1; tap roll; {VERA}; choose Edit; choose Weapons")
    box.run("choose revolver; choose Name; choose pistol; hold ap")
    assert box.sheet("Vera")["fired"] == [{"name": "pistol", "rounds": 1}]
    box.run(f"{MENU} Fix roll; choose Change TN; choose 9; expect #1")
    assert (box.events[-1]["type"], box.events[-1]["weapon"]) == ("fix", "pistol")
    assert box.sheet("Vera")["fired"] == [{"name": "pistol", "rounds": 1}]


@pytest.mark.parametrize(
    ("weapons", "answers", "stuck"),
    [
        ('"Biter"', "choose Something new", []),
        ('"club", "Biter"', "choose Something new; choose machete, renamed", ["Biter"]),
        ('{ name = "club", range = 3 }, "Biter"', "choose machete, renamed", ["club"]),
        ('"club", "MACHETE"', "", ["MACHETE"]),
    ],
)
def test_the_box_asks_which_new_name_is_the_stuck_machete(start, weapons, answers, stuck):
    scuffle(start(SAMPLE))
    box = start(SAMPLE.replace('"machete"', weapons))
    box.run(answers)
    moss = box.table.named("Moss")
    assert [weapon.name for weapon in moss.weapons if moss.is_impaled(weapon)] == stuck
    assert not box.runner.box.waiting


def test_a_weapon_that_play_has_not_marked_is_swapped_unasked(start):
    box = start(SAMPLE)
    box.run(f"{DO} Start fight; choose Characters; {DO} Strike Gunman; dice 9 9; tap roll 2")
    box = start(SAMPLE.replace('"knife"', '"club"'))
    box.run("hold bonus; choose Vera; expect Shoot")
    assert box.table.named("Vera").weapon("club")


def test_a_turn_opens_on_the_same_skill_under_its_new_name(start):
    table = """game = "reverse-roll"
        [[character]]
        name = "Vera"
        skills = [{ name = "lockpiking", tn = 3 }]
        [[creature]]
        name = "Guard"
    """
    box = start(table)
    box.run("hold penalty; choose Start fight; choose Characters; hold penalty; choose Plain test")
    box.run("tap ap 6; expect Lockpiking; tap roll 2; hold penalty; choose Pass")
    start(table.replace("piking", "picking")).run(
        "choose lockpiking, renamed; expect Lockpicking test; expect TN 3"
    )


def state_of_weapons(box):
    vera, moss = box.table.named("Vera"), box.table.named("Moss")
    return vera.loaded(vera.weapon("revolver")), moss.is_impaled(moss.weapon("machete"))


def test_a_weapon_that_is_taken_away_leaves_nothing_to_the_next_of_its_name(start):
    scuffle(start(SAMPLE))
    without = re.sub(r'\{ name = "revolver".*?\}, |"machete",? ?', "", SAMPLE)
    start(without)
    assert state_of_weapons(start(SAMPLE)) == (5, True), "nobody has played without them yet"
    box = start(without)
    for name in ("Vera", "Moss"):
        box.run(f"hold ap; choose Party; choose {name}; choose Roll; dice 9 9; tap roll")
    assert state_of_weapons(start(SAMPLE)) == (6, False)


def test_a_line_of_weapons_that_goes_and_comes_back_is_no_edit(start):
    scuffle(start(SAMPLE))
    half_saved = re.sub(r"(?m)^weapons = .*$", "", SAMPLE)
    assert not start(half_saved).table.named("Vera").weapons
    start(half_saved.replace("luck = 5", "luck = 4"))
    assert state_of_weapons(start(SAMPLE)) == (5, True)


def test_two_weapons_may_swap_their_names(box):
    box.run(f"{DO} Shoot Gunman; dice 9 1; tap roll; {DO} Shoot Gunman")
    table, vera = box.table, box.table.named("Vera")
    gun, knife = vera.weapons
    swapped = replace(vera, weapons=(replace(gun, name="knife"), replace(knife, name="revolver")))
    names = [Renamed("weapons", "revolver", "knife"), Renamed("weapons", "knife", "revolver")]
    table = table.put_edited(swapped, names)
    vera = table.named("Vera")
    assert vera.loaded(vera.weapon("knife")) == 5
    in_hand = vera.last_intent.weapon, table.last.intent.weapon, table.turn.details["weapon"]
    assert in_hand == ("knife",) * 3
