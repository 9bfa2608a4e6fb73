from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.errors import Refused
from oddsbox.games.beat_the_odds.rules import commands, odds
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.beat_the_odds.rules.ladder import House, Pool
from oddsbox.games.beat_the_odds.rules.rolls import judge
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.values import replace

GAME = BeatTheOdds()
RANK = {1: 0, 3: 1, 5: 2, 2: 3, 4: 4, 6: 5}
HOUSES = [House(), House(missed_attack_hurts=True, extra_ones="each")]
HERO, FOE, ALLY = 1, 2, 3


def by_hand(dice, net, action, house):
    """The rules again, written apart from the product's: kept face, multiple, dealt and taken."""
    ordered = sorted(dice, key=RANK.get)
    face = ordered[-1] if net > 0 else ordered[0]
    multiple = sum(die == face for die in dice) if face in (1, 6) else 1
    dealt = {2: 1, 4: 2, 6: 2 + multiple}.get(face, 0) if action == "attack" else 0
    ones = 2 + multiple if house.extra_ones == "each" else 3 if multiple == 1 else 4
    hurts = action == "defend" or (action == "attack" and house.missed_attack_hurts)
    return face, multiple, dealt, {5: 1, 3: 2, 1: ones}.get(face, 0) if hurts else 0


def table(house=None, hero=None, foe=None):
    made = replace(GAME.new_table("t", "T"), house=house or House())
    made, _ = party.add_sheet(GAME, made, "character", {"name": "Hero", **(hero or {})})
    made, _ = party.add_sheet(GAME, made, "creature", {"name": "Foe", **(foe or {})})
    return party.add_sheet(GAME, made, "character", {"name": "Ally"})[0]


def roll(table, *faces, who=HERO, **intent):
    dice = Dice(b"key", scripted=faces)
    change = commands.Throw(who, Intent(**intent)).run(GAME, table, dice)
    assert change.events[0].dice == faces, "the pool was not the size expected"
    return change.table, change.events[0]


@pytest.mark.parametrize("net", range(-4, 5))
@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("action", ["act", "attack", "defend"])
def test_every_pool_of_up_to_five_dice_against_brute_force(net, house, action):
    pool = Pool(bonus=max(net, 0), penalty=max(-net, 0))
    throws = list(product(range(1, 7), repeat=1 + abs(net)))
    expected = [by_hand(dice, net, action, house) for dice in throws]
    for dice, (face, multiple, dealt, taken) in zip(throws, expected, strict=True):
        facts = judge(1, "Hero", action, None, pool, house, dice)
        assert (facts.kept, facts.multiple, facts.damage) == (
            face,
            multiple,
            dealt + taken,
        )
        assert facts.success == (face in (2, 4, 6))
    assert odds.ways(net) == Counter(result[:2] for result in expected)
    assert odds.success(net) == Fraction(sum(r[0] % 2 == 0 for r in expected), len(throws))
    for dealt, column in ((True, 2), (False, 3)):
        mean = Fraction(sum(result[column] for result in expected), len(throws))
        assert odds.expected_damage(net, action, house, dealt=dealt) == mean


@pytest.mark.parametrize("net", range(-19, 20))
def test_the_odds_against_icepool(net):
    pool = icepool.Die(range(6)).pool(1 + abs(net))
    rung = (pool.highest(1) if net > 0 else pool.lowest(1)).sum()
    assert odds.faces(net) == {face: rung.probability(rank) for face, rank in RANK.items()}
    assert odds.success(net) == rung.probability(">=", 3)
    sixes = (1 + abs(net)) @ icepool.Die([0, 0, 0, 0, 0, 1])
    extra = sum((count - 1) * sixes.probability(count) for count in sixes if count > 1)
    if net < 0:  # a worst-of pool keeps a six only when it is all sixes
        extra = abs(net) * sixes.probability(1 + abs(net))
    mean = sum((rank - 2) * rung.probability(rank) for rank in (3, 4, 5)) + extra
    assert odds.expected_damage(net, "attack", House(), dealt=True) == mean


def test_best_of_three_has_the_published_figures():
    assert [chance * 216 for chance in odds.faces(2).values()] == [1, 7, 19, 37, 61, 91]


def test_dice_cancel_and_points_stack_and_are_paid_on_the_roll():
    after, event = roll(table(hero={"action_points": 3}), 3, 2, bonus=1, penalty=2, points=2)
    assert (event.net, event.outcome) == (1, "minimal-success")
    assert after.sheets[HERO].action_points == 1


def test_a_character_starts_with_a_point_and_a_creature_with_none():
    assert [sheet.action_points for sheet in table().every_sheet] == [1, 0, 1]


@pytest.mark.parametrize(
    ("sheet", "dice"),
    [
        ({}, [0, 0, 0, 1, 1, 1, 2]),
        ({"boxes": 5}, [0, 0, 0, 1, 1, 2]),
        ({"boxes": 1}, [0, 2]),
        ({"boxes": 4, "penalties": [0, 3]}, [0, 0, 3, 3, 3]),
    ],
)
def test_injury_dice_for_each_number_of_crossed_boxes(sheet, dice):
    made = table(hero=sheet)
    hero = made.sheets[HERO]
    assert [made.injury_dice(replace(hero, injuries=n)) for n in range(len(dice))] == dice


def test_a_named_attackers_injuries_help_the_defender_but_not_an_attacker():
    made = table(hero={"injuries": 3}, foe={"injuries": 2})
    assert roll(made, 1, 2, action="defend", target=FOE)[1].net == 1
    assert roll(made, 1, 2, action="defend")[1].net == -1
    assert roll(made, 1, 2, action="attack", target=FOE)[1].net == -1


def test_a_blow_that_fills_the_track_never_kills_and_the_next_does():
    after, event = roll(table(), 6, 6, 6, action="attack", target=FOE, bonus=2)
    assert (event.damage, after.sheets[FOE].injuries, after.sheets[FOE].dead) == (5, 2, False)
    after, event = roll(after, 2, action="attack", target=FOE)
    assert after.sheets[FOE].dead
    assert after.foes == []


@pytest.mark.parametrize(("house", "injuries"), [(HOUSES[0], 0), (HOUSES[1], 2)])
def test_a_miss_hurts_the_attacker_only_by_house_rule(house, injuries):
    after, _ = roll(table(house), 3, action="attack", target=FOE)
    assert (after.sheets[HERO].injuries, after.sheets[FOE].injuries) == (injuries, 0)


@pytest.mark.parametrize(
    ("made", "intent"),
    [
        (table(hero={"dead": True}), {}),
        (table(foe={"dead": True}), {"action": "attack", "target": FOE}),
        (table(), {"action": "attack", "target": ALLY}),
        (table(), {"action": "attack"}),
        (table(), {"points": 2}),
    ],
)
def test_what_the_rules_forbid_is_refused(made, intent):
    with pytest.raises(Refused):
        commands.Throw(HERO, Intent(**intent)).run(GAME, made, Dice(b"key"))
