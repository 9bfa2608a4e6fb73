"""A tray with characters and creatures, through the pins."""

from fractions import Fraction

import pytest

from oddsbox.errors import BadInput
from oddsbox.storage import table_files
from tests.games.tray.test_named_rolls import PARTY, SAMPLE
from tests.seats import Phone

# Osric 19, Bog imp 1 17, Hild 15, Mirel 12, Fen troll 9, Tobb 8, Bog imp 2 4
FIGHT = "dice 14 15 10 8 14 1 10; hold ap; choose Start fight"
MORE = "hold penalty; choose More"

DUEL = """
game = "tray"
[[character]]
name = "Thorin"
tracks = [{ name = "HP", boxes = 31 }]
numbers = { AC = 17 }
rolls = [
  { name = "Axe", dice = "1d20+7", against = "AC", damage = "1d12+4" },
  { name = "Initiative", dice = "1d20+1" },
]
[[creature]]
name = "Rat"
tracks = [{ name = "HP", boxes = 7 }]
numbers = { AC = 12 }
"""


def left(box, name):
    return box.sheet(name)["boxes"] - box.sheet(name)["injuries"]


def due(box):
    return box.runner.box.awaited.title


@pytest.fixture
def box(start, oddsbox, tmp_path):
    """Whatever is played on it must verify."""
    yield start(PARTY)
    start.stop()
    verified = oddsbox("verify", "--state", tmp_path / "state")
    assert verified.exit_code == 0, verified.output


def test_an_attack_is_against_the_targets_number_and_a_hit_crosses_off_its_damage(box):
    box.run("expect Hild; expect Axe; expect Bog imp 1; expect AC 14; expect 65%")
    assert box.run("dice 8 2; tap roll; expect HIT 6; expect 14 vs 14; expect HP 5/11") == 1
    attack, damage = box.events[-2:]
    assert (attack["chance"], attack["damage"], damage["damage"]) == ("13/20", 0, 6)
    box.run("dice 7; tap roll; expect MISS; hold ap; choose Undo; hold ap; choose Undo")
    assert left(box, "Bog imp 1") == 11


def test_a_critical_doubles_the_dice_and_a_creature_falls_at_0(box):
    box.run("dice 20 3 4; tap roll; expect CRITICAL; expect FALLS")
    assert (box.last_roll["notation"], box.last_roll["damage"]) == ("2d12+4", 11)
    assert (box.sheet("Bog imp 1")["dead"], due(box)) == (True, "Hild attacks Bog imp 2 with Axe")


@pytest.mark.parametrize(
    ("damage", "doubled"),
    [("2d6kh1+1d4[fire]-1", "2d6kh1+2d6kh1+2d4[fire]-1"), ("(1d8+3)/2", "(2d8+3)/2")],
)
def test_any_damage_can_be_doubled(start, damage, doubled):
    box = start(PARTY.replace("1d12+4", damage))
    box.run("dice 20; tap roll")
    assert box.last_roll["notation"] == doubled


def test_start_fight_throws_every_initiative_and_orders_the_turns(box):
    assert box.run(f"{FIGHT}; expect Osric is first; expect 17 Bog imp 1") <= 4
    order = []
    for _ in range(8):
        order.append(due(box).partition(" attacks")[0])
        box.run("dice 1; tap roll")
    assert ", ".join(order) == "Osric, Bog imp 1, Hild, Mirel, Fen troll, Tobb, Bog imp 2, Osric"
    assert box.table.round == 2


def test_a_round_of_seven_attacks_with_two_changes_takes_13_gestures_at_most(box):
    box.run(FIGHT)
    gestures = box.run(
        "tap ap; dice 10 1; tap roll; dice 15 1; tap roll;"
        "hold penalty; choose Target; choose Fen troll; dice 10 5; tap roll;"
        "dice 10 2; tap roll; dice 15 1 1; tap roll; dice 10 1; tap roll; dice 15 1; tap roll"
    )
    assert (gestures <= 13, box.table.round) == (True, 2)
    assert [left(box, name) for name in ("Bog imp 1", "Fen troll", "Hild")] == [0, 43, 19]
    assert sum(event.get("damage", 0) for event in box.events) == 11 + 9 + 12
    assert due(box) == "Osric attacks Bog imp 2 with Knife"
    box.run("dice 1; tap roll")
    assert due(box) == "Hild attacks Fen troll with Axe"


@pytest.mark.parametrize("table", [PARTY, SAMPLE], ids=["people", "rolls alone"])
def test_another_target_number_or_2_more_is_four_gestures_away_and_lasts_one_throw(start, table):
    box = start(table)
    usual, needs = box.runner.box.awaited.chance, 14 if table is PARTY else 15
    for number in range(needs - 5, needs + 8):
        assert box.run(f"hold penalty; choose Needs; choose {number}; expect Needs {number}") <= 4
        box.run("dice 2; tap roll")
        assert box.last_roll["chance"] == str(usual + Fraction(needs - number, 20))
    assert box.run("hold penalty; choose Add; choose +2") <= 4
    assert box.runner.box.awaited.chance == usual + Fraction(2, 20)
    box.run("hold penalty; choose Add; choose Less; choose -3; dice 2; tap roll")
    assert box.last_roll["chance"] == str(usual - Fraction(1, 20))
    assert box.runner.box.awaited.chance == usual


def test_a_fireball_is_dealt_whole_or_halved_after_the_saves(box):
    box.run(f"hold bonus; choose Mirel; {MORE}; choose Fireball; dice 1 1 2 2 2 3 3 3; tap roll")
    box.run("hold bonus; choose Bog imp 2; tap ap; dice 15; tap roll; expect SUCCESS")
    deal = "hold ap; choose Deal or heal 17"
    whole = "choose Deal 17; choose Bog imp 1; choose Fen troll; choose Deal 17 to 2"
    assert box.run(f"{deal}; {whole}; expect 2 take 17 each") <= 14
    assert box.run(f"{deal}; choose Deal half, 8; choose Bog imp 2; choose Deal 8 to 1") <= 12
    assert [left(box, name) for name in ("Bog imp 1", "Bog imp 2", "Fen troll")] == [0, 3, 35]
    box.run(f"{deal}; choose Heal half; choose Fen troll; choose Heal 8 to 1")
    assert (left(box, "Fen troll"), box.sheet("Bog imp 1")["dead"]) == (43, True)
    box.run("hold ap; choose History; expect Bog imp 1 dies; expect takes 17; hold ap")
    box.run("hold ap; choose Undo heal 8; hold ap; choose Undo deal 8; hold ap; choose Undo deal")
    assert [left(box, name) for name in ("Bog imp 1", "Fen troll")] == [11, 52]


def test_a_recent_handful_is_three_gestures_away(start):
    box = start()
    box.run("hold ap; choose Dice tray; hold bonus; choose +7; tap roll")
    box.run("tap ap 5; hold bonus; choose +4; expect 1d8+4; tap roll; tap bonus; tap roll")
    for dice in ("1d20 +7", "1d8 +4", "2d8 +4"):
        assert box.run(f"hold penalty; choose Recent; choose {dice}") == 3
        box.run(f"expect {dice.replace(' ', '')}; tap roll")


def test_a_character_at_0_is_down_and_has_no_turn_until_the_referee_rules(box):
    box.run(f"{FIGHT}; {MORE}; choose Pass; hold penalty; choose Target; choose Mirel")
    box.run("dice 20 6 6; tap roll; hold bonus; choose Fen troll; hold penalty; choose Target")
    box.run("choose Mirel; dice 10 8 8; tap roll; expect DOWN; dice 1; tap roll")
    assert (box.sheet("Mirel")["down"], due(box)[:4]) == (True, "Tobb")
    box.hold("bonus")
    who = box.runner.box.ui.screen.menu(box.runner.box.context)
    assert [row.label[:5] for row in who.items if row.note == "Is down"] == ["Mirel"]
    box.run("choose Anyone; choose Death save; tap roll")
    assert due(box)[:4] == "Tobb"
    box.run("hold ap; choose Party; choose Mirel; choose Heal; choose 1 box; hold ap")
    assert due(box)[:5] == "Mirel"
    box.run("hold ap; choose Undo; hold ap; choose Party; choose Mirel; choose Dies")
    assert (box.sheet("Mirel")["dead"], box.runner.box.ui.sounded.cue.name) == (True, "death")


def test_fix_roll_changes_the_target_or_the_roller_and_throws_no_die_twice(box):
    fix = "hold ap; choose Fix roll"
    box.run(f"{FIGHT}; dice 6; tap roll; expect MISS")
    box.run(f"dice 5; {fix}; choose Osric; choose Bow → Fen troll; expect HIT 9")
    box.run(f"{fix}; choose Osric; choose Bow → Bog imp 1; expect MISS")
    assert left(box, "Fen troll") == 52
    box.run(f"dice 11; {fix}; choose Hild; choose Axe → Fen troll; expect HIT 15")
    assert (left(box, "Fen troll"), due(box)[:5]) == (37, "Osric")
    rolls = box.table.next_roll
    box.run(f"{fix}; choose Osric; choose Bow → Fen troll; expect HIT 9")
    assert (left(box, "Fen troll"), box.table.next_roll, box.events[-1]["damage"]) == (43, rolls, 9)


def test_an_attack_that_repeats_keeps_the_turn(start):
    box = start(PARTY.replace('name = "Bow",', 'name = "Bow", repeat = 2,'))
    box.run(f"{FIGHT}; dice 15 8; tap roll")
    assert due(box) == "Osric attacks Bog imp 2 with Bow"
    box.run("dice 1; tap roll")
    assert due(box)[:4] == "Hild"


def test_a_latecomer_goes_last_until_they_throw_their_initiative(box):
    box.run(f"{FIGHT}; {MORE}; choose Add foe; choose Fen troll 2")
    assert box.table.on_stage[-1].name == "Fen troll 2"
    box.run(f"hold bonus; choose Fen troll 2; {MORE}; choose Initiative; dice 19; tap roll")
    assert box.table.on_stage[1].name == "Fen troll 2"


def test_a_target_without_the_number_says_so_and_can_be_given_one_for_a_throw(start):
    box = start(PARTY.replace("numbers = { AC = 14 }", ""))
    box.run("expect Has no AC; dice 19; tap roll; expect 25")
    assert (box.last_roll["success"], left(box, "Bog imp 1")) == (None, 11)
    box.run("hold penalty; choose Needs; choose 12; dice 19 1; tap roll; expect HIT 5")


def test_other_tracks_are_crossed_by_hand_and_no_edit_heals(box, tmp_path):
    box.run("dice 10 1; tap roll; hold ap; choose Party; choose Mirel; choose Cross off MP")
    box.run("choose 3 boxes; expect Mirel has MP 1/4; hold ap")
    (tmp_path / "friday.toml").write_text(PARTY.replace('"MP", boxes = 4', '"Mana", boxes = 5'))
    box.run("wait 1; choose MP, renamed; hold bonus; choose Mirel; expect Mana 2/5")
    assert left(box, "Bog imp 1") == 6


def test_a_player_takes_their_turn_from_their_seat(box):
    osric, hild = Phone(box, 2), Phone(box, 1)
    box.run(FIGHT)
    assert hild.options.waiting == "It is Osric's turn"
    osric.choose("Knife")
    osric.choose("Attack Fen troll")
    osric.turn("Bonus", 1)
    osric.turn("Add", -2)
    osric.roll(3, 7, 2)
    attack = box.events[-2]
    assert (attack["notation"], attack["chance"]) == ("2d20kh1+5", "91/100")
    assert (left(box, "Fen troll"), osric.options.main) == (46, None)


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_once_the_last_enemy_has_fallen_roll_attacks_nobody_only_by_choice(start, in_a_fight):
    box = start(DUEL)
    if in_a_fight:
        box.run("dice 20; hold ap; choose Start fight")
    box.run("dice 19 8; tap roll; expect FALLS")
    if in_a_fight:
        box.run("expect No enemy is left; tap roll; expect The fight is over; wait 5")
    rolls = box.table.permanent.rolls
    box.run("tap roll; expect Add foe; tap ap; expect No enemy is left")
    assert (box.table.fight, box.table.permanent.rolls) == (None, rolls)
    box.run("tap ap 2; expect Axe, at nobody; tap roll")
    assert box.table.permanent.rolls > rolls


@pytest.mark.parametrize(("track", "number"), [("HP", "AC"), ("Wounds", "Parry")])
def test_a_foe_made_at_the_box_can_be_hit_and_hurt_and_hits_back(start, track, number):
    box = start(DUEL[: DUEL.index("[[creature]]")].replace("HP", track).replace("AC", number))
    box.run(f"{MORE}; choose Add foe; choose New foe; tap roll; expect {track}; choose 14")
    box.run(f"expect {number}; choose 12; expect {number} 12; dice 5 2; tap roll")
    box.run(f"expect {track} 8/14; hold bonus; tap roll; expect {number} 17; dice 13 1; tap roll")
    assert left(box, "Thorin") == 28


def test_where_the_foes_are_on_paper_an_attack_is_at_nobody(start):
    box = start(PARTY[: PARTY.index("[[creature]]")])
    box.run("expect Axe, at nobody; dice 20; tap roll; expect CRITICAL")
    assert {(roll["target"], roll["damage"]) for roll in box.events[-2:]} == {(None, 0)}


def test_where_the_characters_are_on_paper_so_is_a_creatures(start):
    box = start('game = "tray"\n' + PARTY[PARTY.index("[[creature]]") : PARTY.index("[[roll]]")])
    box.run("expect Claws, at nobody; dice 20; tap roll; expect CRITICAL")


def test_new_table_offers_the_tray(start):
    box = start()
    box.run("hold ap; choose Tables; choose New table; choose Dice tray; choose 2 players")
    box.run(f"expect Attack; {MORE}; choose Add foe; choose New foe; tap roll 3; expect AC 10")
    box.run("hold ap; choose Start fight; expect is first")


def test_a_roll_that_takes_anothers_place_in_the_file_is_asked_about_as_a_roll(start, tmp_path):
    box = start(SAMPLE)
    box.run("tap roll")
    (tmp_path / "friday.toml").write_text(SAMPLE.replace('"Check"', '"Axe"'))
    box.run("wait 1; expect What is Axe?; expect A new roll; choose Check, renamed")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('rolls = [{name = "Axe", dice = "d20", damage = "d8"}]', "nothing says what hits"),
        ('rolls = [{name = "Axe", dice = "d20", against = "AC", target = 9}]', "take one out"),
        ('rolls = [{name = "A", dice = "d20cs20", target = 9, damage = "60d6"}]', "to double"),
        ('rolls = [{name = "Axe", dice = "d20", target = 9, damage = "d8 fire"}]', "[fire]"),
        ('rolls = [{name = "Axe", dice = "d20"}, {name = "axe", dice = "d4"}]', '"axe" again'),
        ('rolls = [{name = "Initiative", dice = "d20", against = "AC"}]', "rename this attack"),
        ('numbers = {AC = "high"}', "must be a whole number"),
        ('dice = "1d20"', 'unknown key "dice"'),
    ],
)
def test_a_wrong_sheet_is_refused_in_words(keys, words):
    with pytest.raises(BadInput) as refusal:
        table_files.parse(f'game = "tray"\n[[character]]\nname = "Hild"\n{keys}'.encode(), "ours")
    assert words in str(refusal.value)


PICTURES = {
    "tray-attack": f"{FIGHT}; tap bonus",
    "tray-hit": f"{FIGHT}; tap bonus; dice 4 12 3; tap roll",
    "tray-critical": f"{FIGHT}; dice 20 3 8; tap roll",
    "tray-initiative": FIGHT,
    "tray-this-throw": "hold penalty",
    "tray-needs": "hold penalty; choose Needs",
    "tray-save": "hold bonus; choose Mirel; tap ap 2",
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_the_party(box, name):
    box.run(PICTURES[name])
    box.looks_like(name)


def test_many_long_tracks_leave_room_for_the_name(start):
    tracks = ", ".join(f'{{ name = "Hit point maximum {n}", boxes = 999 }}' for n in range(6))
    box = start(f'game = "tray"\n[[character]]\nname = "Lyra"\ntracks = [{tracks}]')
    box.run("hold ap; choose Party; expect Lyra; choose Lyra; expect Lyra; expect 999/999")


def test_a_sheet_gives_each_roll_a_line_and_the_dice_leave_out_cs_and_cf(start):
    box = start("""
        game = "tray"
        [[character]]
        name = "Lyra"
        rolls = [
          { name = "Bolt", dice = "1d20cs>19cf1+6", against = "AC", damage = "2d10" },
          { name = "Fireball", dice = "8d6" },
        ]
    """)
    box.run("expect 1d20+6; expect Critical 10%; hold ap; choose Sheets")
    box.run("expect against AC; expect damage 2d10")
    assert "Fireball (8d6)" in box.screen.splitlines()


def test_a_script_starts_a_fight_as_it_does_in_the_other_games(box):
    box.run("hold penalty; choose Start fight")
    assert box.table.round == 1
