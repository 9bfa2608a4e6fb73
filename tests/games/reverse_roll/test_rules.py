"""Each of the game's rules, played with the buttons."""

import pytest

from tests.games.reverse_roll.tables import DO, INEZ, MENU, MOSS, SAMPLE, START, VERA, left, rolls

GUTS = "tap ap 3"
OPPOSE = f"{GUTS}; {DO} Opposed; choose Oppose Enforcer"


def more(what, by):
    return f"{DO} More; choose {what}; choose {by}"


def test_only_a_doubtful_act_is_rolled_and_a_plain_test_hurts_nobody(box):
    box.run(f"{START}; {DO} Pass")
    assert not rolls(box)
    box.run(f"{DO} Plain test; dice 9 1; tap roll")
    assert rolls(box, "action", "success", "damage") == [("act", True, 0)]


@pytest.mark.parametrize(
    ("dice", "tn", "percentile", "outcome"),
    [
        ("2 6", "", 26, "fair"),
        ("2 7", "", 27, "failure"),
        ("6 0", "tap bonus 3", 60, "failure"),
        ("6 0", "tap bonus 4", 60, "good"),
        ("0 0", "tap bonus 4", 100, "fantastic"),
    ],
)
def test_the_units_die_decides_and_its_zero_is_ten(box, dice, tn, percentile, outcome):
    box.run(f"{GUTS}; {tn}; dice {dice}; tap roll; expect {outcome}")
    assert rolls(box, "percentile", "outcome") == [(percentile, outcome)]


def test_six_characteristics_a_skill_and_a_bare_number(box):
    box.run("tap roll; tap ap; " * 7 + f"{more('Bare TN', 2)}; expect 18%; tap roll")
    assert rolls(box, "stat", "tn") == [
        *(("aim", 7), ("strike", 4), ("build", 5), ("guts", 6), ("intuition", 7), ("luck", 5)),
        *(("skill", 8), ("number", 2)),
    ]


def test_a_bare_number_does_not_bear_on_an_attack(box):
    box.run(f"{more('Bare TN', 2)}; {DO} Shoot; expect TN 7")


def test_the_tn_is_held_to_its_range_and_resets_after_a_roll(box):
    box.run("tap bonus 5; expect TN 10 is the limit; tap penalty; tap roll")
    box.run("tap penalty 9; expect TN 1 is the limit; tap roll; tap roll")
    assert rolls(box, "tn") == [(9,), (1,), (7,)]


@pytest.mark.parametrize(
    ("modifier", "dice", "percentile", "outcome", "success"),
    [
        (more("Percentile", "+10"), "7 1", 81, "great", True),
        (more("Percentile", "-50"), "1 1", -39, "limited", True),
        (more("Percentile", "-5"), "7 7", 77, "failure", False),
        (more("Steps", "+2"), "8 1", 81, "fantastic", True),
        (more("Steps", "-1"), "1 1", 11, "no-effect", True),
        (more("Steps", "+2"), "7 7", 77, "failure", False),
    ],
)
def test_modifiers_bear_only_on_a_success(box, modifier, dice, percentile, outcome, success):
    box.run(f"{GUTS}; {modifier}; dice {dice}; tap roll")
    assert rolls(box, "percentile", "outcome", "success") == [(percentile, outcome, success)]


def test_01_to_05_is_a_catastrophe_whatever_helps(box):
    box.run(f"tap bonus 3; {more('Percentile', '+50')}; dice 0 5; tap roll; expect catastrophic")
    assert rolls(box, "outcome", "success", "flipped") == [("catastrophic", False, False)]


def test_only_a_primary_characteristic_flips(box):
    box.run("dice 3 9 3 9; tap roll; expect flipped from 39; tap ap 4; tap roll")
    assert rolls(box, "tn", "dice", "percentile", "flipped", "success") == [
        (7, [3, 9], 93, True, True),
        (7, [3, 9], 39, False, False),
    ]


@pytest.mark.parametrize(
    ("dice", "shown", "contest", "won_with"),
    [
        ("8 2 4 9", "wins", "lost", "great"),
        ("8 2 4 1", "Great 4, less 1: good", "lost", "good"),
        ("2 2 1 1", "no effect", "lost", "no-effect"),
        ("4 9 1 1", "loses", "won", "limited"),
        ("4 1 4 1", "stand-off", "stand-off", None),
        ("4 9 0 1", "both fail", "stand-off", None),
    ],
)
def test_opposed(box, dice, shown, contest, won_with):
    box.run(f"{OPPOSE}; dice {dice}; tap roll; tap ap; expect {shown}")
    assert rolls(box, "who", "contest", "won_with")[1] == ("Enforcer", contest, won_with)


def test_an_opponent_has_their_own_test_and_modifiers(box):
    box.run(f"{OPPOSE}; {more('Their test', 'Build')}; {more('Their TN', '+1')}")
    box.run(f"{more('Their percentile', '+40')}; dice 8 2 4 7; tap roll; expect loses")
    assert rolls(box, "stat", "tn", "percentile")[1] == ("build", 7, 87)


def test_successes_accumulate(box):
    box.run(f"{MENU} Long task; choose 6; dice 6 2 9 9; tap roll 2; expect Task: 3 of 6")
    box.run("hold bonus; choose Moss; tap ap; dice 8 1; tap roll; expect Task done; tap roll")
    assert rolls(box, "action", "accumulated") == [*[("work", 3)] * 2, ("work", 7), ("act", None)]


def passing(box, turns):
    names = []
    for _ in range(turns):
        names.append(box.table.roller.name)
        box.run(f"{DO} Pass")
    return " ".join(names)


@pytest.mark.parametrize(
    ("first", "order"),
    [
        ("Characters", "Vera Enforcer Moss Gunman Iñez Vera Enforcer"),
        ("Foes", "Enforcer Vera Gunman Moss Iñez Enforcer Vera"),
    ],
)
def test_sides_alternate_and_the_larger_finishes_the_round(box, first, order):
    box.run(f"{DO} Start fight; choose {first}")
    assert passing(box, 7) == order
    box.run("expect Round 2")


def test_the_referee_can_override_the_turn_or_waive_it(box):
    box.run(f"{START}; {INEZ}")
    assert passing(box, 2) == "Iñez Enforcer"
    box.run(f"{DO} Plain test; {DO} More; choose Free action; tap roll 2")
    assert passing(box, 4) == "Vera Gunman Moss Vera"


def test_a_turncoat_takes_turns_with_the_other_side(box):
    box.run(f"{START}; {MENU} Party; choose Moss; choose Change sides; hold ap")
    assert passing(box, 5) == "Vera Moss Iñez Enforcer Gunman"


def test_a_reaction_costs_the_next_action_and_none_is_allowed_while_one_is_owed(box):
    box.run(f"{START}; {DO} Strike Gunman; dice 1 1 9 9; tap roll; choose Parry; tap roll")
    box.run(f"{DO} Pass; {DO} Strike Gunman; dice 1 1; tap roll; expect 1 wound")
    box.run("tap roll; expect Gunman forgoes a turn")
    assert box.table.roller.name == "Iñez"
    box.run(f"{DO} Strike Gunman; dice 1 1; tap roll; expect Parry")


def test_only_the_one_acted_upon_may_react_and_may_do_anything(box):
    box.run(f"{START}; {DO} Shoot Gunman; dice 9 9; tap roll; {DO} Strike Moss; hold penalty")
    screen = box.runner.box.ui.screen.menu(box.runner.box.context)
    offered = [item.label for item in screen.items if item.label.startswith("React")]
    assert offered == ["React: Gunman", "React: Moss"]
    box.run("choose React: Gunman; choose Shoot Vera; expect Reaction; dice 3 1; tap roll 2")
    assert left(box, "Vera") == (4, 5)
    box.run("expect Strike Moss")
    assert passing(box, 3) == "Enforcer Moss Iñez"


@pytest.mark.parametrize(
    ("dice", "wounds"), [("1 1", 1), ("3 1", 2), ("6 1", 3), ("8 1", 4), ("9 1", 5)]
)
def test_a_strike_wounds_by_its_level(box, dice, wounds):
    box.run(f"{DO} Strike Gunman; dice {dice}; tap roll; choose Take it")
    assert sum(left(box, "Gunman")) == 6 - wounds
    assert rolls(box, "action", "damage") == [("attack", 0), ("take", wounds)]


@pytest.mark.parametrize("verb", ["Parry", "Dodge"])
@pytest.mark.parametrize(("dice", "wounds"), [("9 1", 0), ("8 1", 0), ("4 1", 3), ("9 9", 4)])
def test_a_parry_stops_or_lessens_a_blow(box, verb, dice, wounds):
    box.run(f"{DO} Strike Gunman; dice 8 1 {dice}; tap roll; choose {verb}")
    assert sum(left(box, "Gunman")) == 6 - wounds
    assert rolls(box, "action", "damage") == [("attack", 0), ("defend", wounds)]


def test_a_parry_takes_modifiers_of_its_own(box):
    box.run(f"{MOSS}; choose More; choose TN; choose +2; expect 14%; dice 8 8; choose Parry")
    assert rolls(box, "tn", "contest")[1:] == [(8, "won")]


@pytest.mark.parametrize(("die", "wounds"), [(5, 3), (6, 2), (0, 2)])
def test_armour_at_or_above_av_steps_a_blow_down(box, die, wounds):
    box.run(f"{DO} Shoot Enforcer; dice 6 1 {die}; tap roll")
    assert rolls(box, "action", "damage") == [("attack", 0), ("armour", wounds)]


def test_a_sheet_gives_the_chance_that_its_armour_holds(box):
    box.run(f"{MENU} Party; choose Moss; choose Sheet; tap bonus; expect Armour holds: 40%")


def test_armour_is_not_rolled_for_a_blow_that_would_not_wound(box):
    box.run(f"{MOSS.replace('8 3', '1 1')}; dice 0 6; choose Parry; expect no wounds")
    assert rolls(box, "action", "damage") == [("attack", 0), ("defend", 0)]


def test_steps_are_summed_before_they_are_capped(box):
    box.run(f"{INEZ}; choose Burst at Enforcer; dice 9 1 9; tap roll")
    box.run("tap ap; expect Fantastic 5, burst +1, armour -1: 5 wounds")


def test_range_caps_aim_and_conditions_come_after(start):
    box = start(SAMPLE.replace("capacity = 6, range = 8", "capacity = 6, range = 4"))
    box.run(f"{DO} Aim at Gunman; {DO} Shoot Gunman; expect range 4; tap bonus; tap roll")
    box.run(f"{DO} Shoot Enforcer; expect revolver 5/6")
    assert rolls(box, "tn") == [(5,)]


@pytest.mark.parametrize(
    ("between", "tn"),
    [
        ("", 7),
        (f"{DO} Aim at Gunman", 7),
        (f"{DO} Aim at Enforcer", 6),
        (f"{DO} Shoot Gunman; dice 9 9; tap roll", 6),
        ("tap roll", 6),
    ],
)
def test_aiming_gives_one_and_no_more_until_the_next_action(box, between, tn):
    box.run(f"{INEZ}; choose Aim at Gunman; {between}; {DO} Shoot Gunman; expect TN {tn}")


def test_a_burst_takes_half_the_load_rounded_up(start):
    box = start(SAMPLE.replace("capacity = 20", "capacity = 5"))
    box.run(f"{INEZ}; choose Burst at Gunman; dice 1 1; tap roll; expect 2 wounds")
    box.run(f"{DO} Burst at Gunman; expect A burst needs 3 rounds; choose Shoot; expect 2/5")


def test_an_area_burst_is_one_roll_and_each_target_has_its_own_armour(box):
    box.run(f"{INEZ}; choose Area burst; choose Moss; choose Fire at 3; dice 6 1 9 2; tap roll")
    box.run("expect Enforcer; tap roll; expect Gunman; tap roll; expect Moss")
    assert rolls(box, "who", "damage") == [("Iñez", 0), ("Enforcer", 2), ("Gunman", 3), ("Moss", 3)]


def test_reloading_takes_a_turn(box):
    box.run("hold bonus; choose Moss; tap ap;" + f"{DO} Shoot; dice 9 9; tap roll;" * 2)
    box.run(f"{DO} Shoot; expect Reload shotgun first; choose Start; choose Characters")
    box.run("hold bonus; choose Moss; expect Reload shotgun; tap roll")
    assert box.table.roller.name == "Enforcer"
    box.run("hold bonus; choose Moss; expect Shoot Enforcer; expect 2/2")


def test_an_impaled_weapon_is_useless_until_a_turn_pulls_it_free(box):
    box.run(f"{MOSS}; choose Take it; {DO} Impale machete; {DO} Strike; expect bare hands")
    box.run(f"{START}; hold bonus; choose Moss; expect Pull machete free; tap roll")
    assert box.table.roller.name == "Enforcer"
    box.run("hold bonus; choose Moss; expect Strike Enforcer; expect machete")


def test_wounds_go_to_sp_then_hp_and_a_creature_just_falls(box):
    shot = f"{DO} Shoot Gunman; dice 9 1; tap roll"
    box.run(shot)
    assert left(box, "Gunman") == (0, 1)
    box.run(f"{shot}; expect falls")
    assert box.sheet("Gunman")["dead"]
    assert rolls(box, "damage") == [(5,), (5,)]


def test_the_last_box_and_each_wound_after_it_bring_a_luck_test_and_a_ruling(box):
    box.run(f"{VERA}; choose Hurt; choose 10; hold ap; hold bonus; choose Gunman; tap ap")
    shot = f"{DO} Shoot Vera; dice 1 1; tap roll; expect last box; tap roll"
    box.run(f"{shot}; dice 3 9; choose Luck test; expect failure; choose Lives")
    assert not box.sheet("Vera")["dead"]
    box.run(f"{shot}; choose Dies")
    assert box.sheet("Vera")["dead"]
    box.run(f"{MENU} Undo roll #3")
    assert (box.sheet("Vera")["dead"], box.table.ruling) == (False, None)


@pytest.mark.parametrize(
    ("time", "count", "after"),
    [
        ("Hours", "2", (2, 1)),
        ("Hours of rest", "2", (4, 1)),
        ("Hours of rest", "23", (6, 1)),
        ("Days", "1", (6, 2)),
        ("Days of rest", "1", (6, 3)),
        ("Days of rest", "3", (6, 5)),
    ],
)
def test_healing(box, time, count, after):
    box.run(f"{VERA}; choose Hurt; choose 10; hold ap; {MENU} Time; choose {time}; choose {count}")
    assert left(box, "Vera") == after


@pytest.mark.parametrize("outcome", ["failure", "catastrophic"])
def test_being_boring_fails_without_a_roll_and_uses_the_turn(box, outcome):
    box.run(f"{START}; {DO} Being Boring; choose {outcome}")
    assert (box.events[-1]["outcome"], box.table.roller.name) == (outcome, "Enforcer")
    assert not rolls(box)


def test_with_an_empty_gun_the_fight_list_opens_on_reloading(start):
    box = start("""
        game = "reverse-roll"
        [[character]]
        name = "Ida"
        weapons = [{ name = "pistol", capacity = 1 }]
        [[creature]]
        name = "Dog"
    """)
    box.run("hold penalty; expect > Shoot Dog; tap roll; dice 0 1; tap roll")
    box.run("hold penalty; expect > Reload pistol")


def test_the_audience_is_shown_the_same_chance_for_a_parry_as_the_panel(box):
    box.run(f"{MOSS}; expect Parry 10%")
    ctx = box.runner.box.context
    assert ctx.screens.preview(ctx).chance * 100 == 10
