"""Commands that come from outside the buttons, as a page sends them."""

import random
from contextlib import suppress
from functools import reduce
from operator import getitem

import msgspec
import pytest

from oddsbox.core import commands
from oddsbox.daemon.messages import Request, Sent
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.ui.screen import Later
from oddsbox.web import referee, undo
from tests.games.witness import Witness

HIDDEN = '[[character]]\nname = "Ayla"\n[[creature]]\nname = "Dragon"\noffstage = true'
ODD = (-1, 0, 1, 2, 4, 99, 10**12, True, None, "", "a\nb", [], [1, 1], [4, 4], [99, 99, 99])


def request(box, what):
    replies = []
    box.runner.post(Request(what, replies.append))
    box.wait(0)
    return replies[0]


def send(box, command):
    typed = msgspec.convert(command, commands.any_of(GAMES[box.table.game]))
    return request(box, Sent(typed, box.table.id))


def offered(box, rng):
    """One of the commands on the referee's screen, with its values filled in."""
    screen = msgspec.json.decode(msgspec.json.encode(referee.screen(box.runner.box)))
    bars = (
        screen["play"],
        screen["play"],
        screen["everyone"] + screen["foes"],
        rng.choice(screen["sheets"])["offers"],
    )
    offer = rng.choice(rng.choice([bar for bar in bars if bar] or [[{}]]))
    while (asks := offer.get("asks")) and asks["type"] == "choices":
        offer = rng.choice(asks["offers"])
    match asks and asks["type"]:
        case "amount":
            return asks["command"] | {asks["key"]: rng.choice(asks["values"])}
        case "form":
            return asks["command"] | {"values": {"name": "Newt"}}
        case "several":
            *within, key = asks["path"]
            reduce(getitem, within, asks["command"])[key] = [who for who, _ in asks["among"]]
            return asks["command"]
    return offer.get("command")


def spoiled(value, rng):
    """With one part, at any depth, changed to something odd."""
    keys = [key for key in value if key != "type"] if isinstance(value, dict) else []
    if not keys:
        return rng.choice(ODD)
    key = rng.choice(keys)
    return value | {key: spoiled(value[key], rng)}


class Sender(Witness):
    def _check_chance(self, before, view):
        """A command may bring other modifiers than those whose chance was on show."""


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_whatever_is_offered_can_be_sent_and_odd_values_break_nothing(
    start, oddsbox, tmp_path, game
):
    text, rng, done = sample_text(game).decode(), random.Random(game.id), set()
    box = start(text, box=Sender)
    box.wait(0)
    for _ in range(250):
        if rng.random() < 0.3:
            box.run("tap roll")
        if not (command := offered(box, rng)):
            continue
        with suppress(msgspec.ValidationError):
            send(box, spoiled(command, rng))
            box.wait(1000)
        if command := offered(box, rng):
            reply = send(box, command)
            assert reply.status == "done" or reply.text in (
                "Finish the blow first",
                "Add a foe first",
            )
            done.add(command["type"])
            box.wait(1000)
    assert len(done) >= min(len(commands.accepted(game)), 10) - 1
    assert start(text).table == box.table
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0


@pytest.mark.parametrize("game", ["beat-the-odds", "reverse-roll"])
def test_nothing_that_is_done_off_stage_is_named_on_the_players_panel(start, game):
    box = start(f'game = "{game}"\n{HIDDEN}')
    hurt = {"type": "hurt", "who": 2, "boxes" if game == "beat-the-odds" else "wounds": 1}
    for command in (hurt, {"type": "new foes", "values": {"name": "Dragonet", "offstage": True}}):
        assert send(box, command).status == "done"
        assert "Dragon" not in box.text
        step = undo.on_offer(box.runner.box, "friday")[0]["step"]
        request(box, Later(lambda ctx, step=step: undo.moves_for(ctx, undo.Undo("friday", step))))
        assert (box.events[-1]["type"], "Dragon" in box.text) == ("undo", False)
    send(box, {"type": "set offstage", "who": 2, "offstage": False})
    box.run("expect Dragon goes on stage")


def test_a_roll_that_is_sent_is_shown_and_undone_as_any_other(start):
    box = start(HIDDEN, box=Witness)
    box.run("hold ap; dice 1 6")
    send(box, {"type": "throw", "who": 1, "intent": ["act", None, 1]})
    box.run("wait 1000; expect SUCCESS; hold ap; choose Undo roll #1; expect +1 bonus")
