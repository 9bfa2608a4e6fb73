"""What the box lets a seat do, whatever its phone sends."""

import random
import sqlite3
import zlib
from contextlib import closing
from fractions import Fraction

import pytest

from oddsbox.core import party
from oddsbox.core.game import Command
from oddsbox.core.turns import ChooseRoller, NextResult, PutDown, SetDial, StartFight
from oddsbox.daemon import loop, seats
from oddsbox.daemon.messages import Answer, FromSeat, Request, Sent
from oddsbox.games.beat_the_odds.rules import commands as odds
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.games.reverse_roll.rules import commands as reverse
from oddsbox.games.reverse_roll.rules import referee as rulings
from oddsbox.games.reverse_roll.rules import sheet as reverse_sheet
from oddsbox.games.tray.rules import commands as tray
from oddsbox.storage import backups
from oddsbox.ui import referee as screen
from oddsbox.ui.menus.seats import REVOKE_ALL
from oddsbox.ui.moves import RenewToken, Undo
from oddsbox.ui.web_link import WebLink
from oddsbox.values import replace
from tests.seats import (
    HIDDEN,
    OGRE,
    SECRETS,
    Phone,
    commands_in,
    make,
    referee,
    request,
    six,
)

SEATS = "hold ap; choose Web page; choose Seats"


@pytest.fixture
def sit(start):
    def sit(game="beat-the-odds", players=2):
        box = start(six(game))
        state = box.runner.box
        page = WebLink(lambda: "http://192.168.100.100:8080")
        box.runner.box = replace(state, setup=replace(state.setup, page=page))
        return box, *(Phone(box, who) for who in range(1, players + 1))

    return sit


def test_a_seats_roll_is_the_roll_that_the_buttons_make(sit, start, tmp_path, oddsbox):
    box, ayla = sit(players=1)
    ayla.choose("Attack Ogre")
    ayla.turn("Bonus dice", 2)
    ayla.turn("Penalty dice", 1)
    ayla.turn("Action points", 1)
    assert box.runner.box.awaited.chance == Fraction(7, 8)
    ayla.roll(1, 4, 6)
    box.wait(3000)
    from_seat, shown = box.last_roll, box.text
    assert box.sheet("Ayla")["action_points"] == 0
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0

    box.run("hold ap; hold roll")
    assert (box.sheet("Ayla")["action_points"], box.sheet("Ogre")["injuries"]) == (1, 0)
    assert [dial.value for dial in ayla.options.dials] == [2, 1, 1]
    box.run("dice 1 4 6; tap roll; wait 4000")
    differing = {key for key in from_seat if from_seat[key] != box.last_roll[key]}
    assert differing <= {"seq", "roll", "counter", "seal", "time", "uptime"}
    assert box.text.splitlines()[:-1] == shown.replace("#1", "#2").splitlines()[:-1]


def test_outside_a_fight_the_dice_go_to_one_player_at_a_time(sit):
    box, ayla, bran = sit()
    assert bran.labels == ["Pick up the dice"]
    box.tap("bonus")
    assert bran.refusal(ChooseRoller(2)) == "Ayla has the dice"
    ayla.do(ayla.options.put_down.does)
    bran.choose("Pick up the dice")
    assert ayla.refusal(ChooseRoller(1)) == "Bran has the dice"
    bran.roll(4)
    assert (box.last_roll["who"], box.last_roll["bonus"]) == ("Bran", 0)
    assert ayla.labels == ["Pick up the dice"]


def test_two_presses_at_once_make_one_roll(sit):
    box, ayla, bran = sit()
    throw, seen = ayla.options.main.does, box.runner.box.ledger.seq
    box.dice(2)
    assert ayla.send(throw).status == "done"
    assert ayla.refusal(throw, seen) == "The dice are already rolling"
    assert bran.refusal(ChooseRoller(2), seen) == "The dice are already rolling"
    box.wait(1000)
    assert ayla.refusal(throw, seen) == "The game has moved on; look again"
    seen = box.runner.box.ledger.seq
    box.run("dice 2; tap roll; wait 1000")
    assert ayla.refusal(throw, seen) == "The game has moved on; look again"
    assert box.table.permanent.rolls == 2


def test_a_pool_that_has_changed_is_not_thrown_as_it_was(sit):
    box, ayla, _ = sit()
    throw = ayla.options.main.does
    box.tap("penalty")
    assert ayla.refusal(throw) == seats.NOT_ON_OFFER


def test_a_contest_waits_for_the_rival(sit):
    box, ayla, bran, cleo = sit(players=3)
    ayla.choose("Contest Bran")
    ayla.roll(2)
    assert ayla.options.waiting == cleo.options.waiting == "Waiting for Bran"
    assert bran.refusal(odds.Declare(2, Intent())) == seats.NOT_ON_OFFER
    bran.roll(4)
    assert "Bran wins" in box.text
    assert cleo.labels == ["Pick up the dice"]


def test_a_defender_cannot_slip_out_of_the_foes_turn(sit):
    box, ayla, bran = sit()
    referee(box, StartFight("creature"))
    assert ayla.labels == ["ROLL", "Defend vs Ogre"]
    assert bran.refusal(odds.Declare(2, Intent(action="defend", target=OGRE))) == "Waiting for Ayla"
    ayla.roll(2)
    assert {"Attack Wolf", "Pass"} < set(ayla.labels)
    assert bran.options.waiting == "It is Ayla's turn"


def test_a_seat_parries_and_tests_luck_but_the_ruling_is_the_referees(sit):
    box, ayla, bran = sit("reverse-roll")
    referee(box, StartFight("creature"))
    box.run("dice 9 1; tap roll; wait 1000")
    assert ayla.labels == ["Parry", "Take it", "Dodge"]
    assert bran.options.waiting == "Waiting for Ayla"
    chance = box.runner.box.awaited.chance
    ayla.turn("TN modifier", 2)
    assert box.runner.box.awaited.chance > chance
    box.dice(9, 7)
    ayla.choose("Parry")
    assert "parried" in box.text.lower()

    referee(box, rulings.Hurt(1, 30))
    assert ayla.labels == ["Luck test"]
    box.dice(5, 1)
    ayla.choose("Luck test")
    assert ayla.refusal(reverse.Rule(1, dead=False)) == "The referee decides"


def test_whoever_fires_a_burst_turns_to_each_target(sit):
    box, ayla, bran = sit("reverse-roll")
    burst = next(o.does.command for o in ayla.options.others if o.label == "Area burst")
    at = lambda *targets: replace(burst, intent=replace(burst.intent, targets=targets))  # noqa: E731
    assert ayla.refusal(at(OGRE, HIDDEN)) == ayla.refusal(at(OGRE, 99))
    ayla.do(at(OGRE, OGRE + 1))
    ayla.roll(4, 1)
    assert bran.refusal(ChooseRoller(2)) == "There is more to this roll"
    ayla.choose("Next target")
    assert "Wolf" in box.text
    assert bran.labels == ["Pick up the dice"]


@pytest.mark.parametrize(("button", "opens"), [("ap", "Menu"), ("bonus", "Who")])
def test_no_seat_ends_a_hold_or_closes_a_list_that_is_in_use(sit, button, opens):
    box, ayla, _ = sit()
    box.edge(button, down=True)
    assert ayla.refusal(SetDial(0, 1)) == ayla.refusal(party.Edit(1, {"goal": "x"})) == seats.IN_USE
    box.wait(600)
    box.edge(button, down=False)
    assert ayla.refusal(SetDial(0, 1)) == seats.IN_USE
    box.expect(opens)
    box.wait(10_000)
    ayla.roll(2)


def test_a_seat_edits_only_its_own_words(sit):
    box, ayla, _ = sit()
    ayla.do(party.Edit(1, {"goal": "Go home", "props": ["rope"]}))
    assert (box.sheet("Ayla")["goal"], box.sheet("Ayla")["props"]) == (
        "Go home",
        [{"name": "rope"}],
    )
    for key in ("injuries", "action_points", "Action Points", "boxes", "notes", "offstage", "dead"):
        assert "only its sheet's words" in ayla.refusal(party.Edit(1, {key: 1}))
    ayla.refusal(party.Edit(2, {"goal": "Serve Ayla"}))
    assert "shorten it" in ayla.refusal(party.Edit(1, {"goal": "x" * 201}))
    make(box, Undo())
    assert "goal" not in box.sheet("Ayla")


def test_a_new_name_is_the_referees_to_accept_and_tells_of_nobody_off_stage(sit):
    box, ayla, _ = sit()
    assert ayla.refusal(party.Edit(1, {"name": "bran"})) == "name is taken; choose another"
    hidden, free = (ayla.do(party.Edit(1, {"name": name})) for name in ("Basilisk", "Aila"))
    assert hidden == free
    box.run(f"{SEATS}; choose Ayla asks to be Aila; choose Accept; hold ap; wait 10000")
    ayla.roll(2)
    assert box.last_roll["who"] == "Aila"


def test_a_newcomer_waits_for_the_referee(sit, start):
    box, *_ = sit("reverse-roll")
    code, sheet = Phone(box), {"name": "Mira", "aim": 7}
    assert "aim is 70" in code.refusal(party.Add("character", sheet | {"aim": 70}))
    for values in ({"notes": "x"}, {"hp_lost": 1}, {"offstage": True}, {"name": "Ogre"}):
        code.refusal(party.Add("character", sheet | values))
    code.refusal(party.Add("creature", sheet))
    code.refusal(party.Add("character", sheet, uid="ayla"))
    code.refusal(ChooseRoller(1))
    mira = Phone(box, HIDDEN + 1, code.do(party.Add("character", sheet)).key)
    assert "taken" in code.refusal(party.Add("character", sheet))
    mira.refusal(party.Add("character", {"name": "Mira's twin"}))
    other = Phone(box, key=code.do(party.Add("character", {"name": "Basilisk"})).key)
    assert "Mira" not in box.party

    box.run(f"{SEATS}; choose Mira asks to join; choose Sheet; expect Aim: 7; tap roll")
    box.run("choose Accept; choose Basilisk asks to join; choose Turn down; hold ap; wait 10000")
    mira.choose("Pick up the dice")
    assert box.runner.box.awaited.pool == "Aim, TN 7"
    assert other.refusal(ChooseRoller(1)) == seats.NO_SEAT
    for number in range(seats.MOST_NEWCOMERS):
        code.do(party.Add("character", {"name": f"Extra {number}"}))
    assert "waiting for the referee already" in code.refusal(party.Add("character", {"name": "X"}))


def test_the_box_shows_a_seats_code_and_revokes_it(sit):
    box, ayla, bran = sit()
    box.run(f"{SEATS}; choose Cleo; expect Scan to take; tap roll")
    box.looks_like("seats")
    box.run("choose Ayla; choose Revoke; hold ap; wait 10000")
    assert ayla.refusal(SetDial(0, 1)) == seats.NO_SEAT
    assert Phone(box, 1).key != ayla.key
    bran.choose("Pick up the dice")
    box.run(f"{SEATS}; choose Revoke all")
    assert bran.refusal(PutDown(2)) == seats.NO_SEAT


@pytest.mark.parametrize("move", [REVOKE_ALL, RenewToken()])
def test_what_ends_every_seat(sit, move):
    box, ayla, _ = sit()
    code = Phone(box)
    make(box, move)
    ayla.refusal(party.Edit(1, {"goal": "Win"}))
    code.refusal(party.Add("character", {"name": "Mira"}))


def test_seats_are_off_in_the_kiosk(sit, start):
    _, ayla, _ = sit()
    ayla.box = start(kiosk=True)
    assert ayla.refusal(party.Edit(1, {"goal": "Win"})) == "The kiosk is running"


def test_a_seat_outlasts_a_restart_and_a_rename_but_is_only_for_its_table(sit, start):
    box, ayla, _ = sit()
    request(box, Sent(party.Edit(1, {"name": "Bran the Elder"}), box.table.id))
    ayla.box = box = start()
    ayla.roll(2)
    assert box.last_roll["who"] == "Bran the Elder"
    request(box, Sent(party.Retire(1), box.table.id))
    ayla.refusal(party.Edit(1, {"goal": "Return"}))
    box.upload(
        six("beat-the-odds").replace("Friday", "Monday").replace("Ayla", "Zed"),
        "monday.toml",
        {"table": ""},
    )
    assert box.table.name == "Monday"
    assert ayla.refusal(party.Edit(1, {"goal": "Win"})) == seats.ELSEWHERE


def test_a_key_follows_from_no_seed_and_is_stored_in_one_place(sit, tmp_path):
    box, ayla, _ = sit()
    keys = [ayla.key, (code := Phone(box)).key, code.do(party.Add("character", {"name": "M"})).key]
    ayla.roll(2)
    journal, copy = box.runner.disk.journal.path, tmp_path / "copy.db"
    backups.write(journal, copy, for_page=True)
    with closing(sqlite3.connect(journal)) as db:
        rows = db.execute("SELECT record, patch FROM events").fetchall()
    logged = repr([(record, patch and zlib.decompress(patch)) for record, patch in rows])
    for place in (logged, repr(box.events), box.download(), repr(copy.read_bytes())):
        assert not any(key in place for key in keys)
    with type(box)(tmp_path / "again", table=tmp_path / "friday.toml") as twin:
        assert Phone(twin, 1).key != ayla.key


def test_a_game_that_says_nothing_gives_a_seat_no_command(sit, monkeypatch):
    for command in (odds.Throw, odds.Declare, odds.Pass):
        monkeypatch.setattr(command, "player", Command.player)
    _, ayla, bran = sit()
    assert (
        ayla.refusal(odds.Throw(1, Intent())) == bran.refusal(ChooseRoller(2)) == "Roll on the box"
    )


PLAYERS_OWN = (
    *(odds.Declare, odds.Throw, odds.Pass),
    *(reverse.Declare, reverse.Act, reverse.Parry, reverse.TakeIt, reverse.TryLuck),
    *(tray.Declare, tray.Throw, tray.Pass),
    *(ChooseRoller, PutDown, SetDial, NextResult),
)


def forged(game, who):
    """What no screen offers, but the rules would run."""
    if game == "beat-the-odds":
        intents = (Intent(bonus=19), Intent(action="attack", target=HIDDEN), Intent(points=5))
        return [kind(who, intent) for kind in (odds.Declare, odds.Throw) for intent in intents]
    if game == "tray":
        changes = ({"needs": 1}, {"target": HIDDEN}, {"modifier": 50})
        throws = [tray.Throw(tray.Intent(who=who, roll="knife", **change)) for change in changes]
        return [*throws, tray.Declare(who, "knife", HIDDEN), tray.Deal(5, targets=(OGRE,))]
    Said = reverse_sheet.Intent  # noqa: N806
    intents = (
        Said(cost="free"),
        Said(stat="number", bare=10),
        Said(modifiers=reverse_sheet.Modifiers(steps=4)),
        Said(action="strike", targets=(HIDDEN,)),
        Said(action="end"),
    )
    return [kind(who, intent) for kind in (reverse.Declare, reverse.Act) for intent in intents]


def answer(state, key, command):
    """The loop is a plain function, so a command can be tried and then forgotten."""
    asked = Request(FromSeat(command, key, state.ledger.seq), print)
    after, effects = loop.step(state, state.now, asked)
    answers = [*(e for e in effects if isinstance(e, Answer)), *(a for _, a in after.replies)]
    return after, answers[0].reply


@pytest.mark.parametrize("game", ["beat-the-odds", "reverse-roll", "tray"])
def test_every_command_from_every_seat(sit, game):
    (box, *phones), rng, granted = sit(game, players=6), random.Random(1), set()
    for step in range(14):
        if step == 3:
            referee(box, tray.StartFight() if game == "tray" else StartFight("creature"))
            box.wait(1000)
        state = box.runner.box
        ctx, awaited = state.revealed, state.awaited
        offers = [*screen.for_play(ctx, awaited), *screen.for_foes(ctx)]
        offers += (o for s in ctx.table.party for o in screen.for_sheet(ctx, s, awaited))
        throw = ctx.screens.home().keys(ctx)[3].tap[0].command
        every = [*commands_in(offers), throw, SetDial(0, 1), SetDial(0, 99), SetDial(-1, 0)]
        every += (kind(who) for kind in (ChooseRoller, PutDown, party.Retire) for who in (1, 2, 9))
        every = {(type(c), getattr(c, "who", 0), rng.randrange(2)): c for c in every}.values()
        for phone in phones:
            for command in (*every, *(lies := forged(game, phone.who))):
                after, reply = answer(state, phone.key, command)
                assert not any(secret in reply.text for secret in SECRETS)
                if reply.status == "refused":
                    assert (after.ledger, after.ui) == (state.ledger, state.ui)
                    continue
                granted.add(type(command))
                assert type(command) in PLAYERS_OWN, command
                assert command not in lies
                about = command.intent if isinstance(command, tray.Throw) else command
                assert getattr(about, "who", phone.who) == phone.who
                is_free = isinstance(command, ChooseRoller) and not ctx.table.fight
                assert is_free or awaited.roller == phone.who
        own = [c for p in phones if p.who == awaited.roller for c in commands_in(p.options.others)]
        if own and rng.random() < 0.4:
            phones[awaited.roller - 1].do(rng.choice(own))
        else:
            referee(box, throw)
            box.wait(1000)
    assert len(granted) >= 5
