"""`Simulator`, as a program uses it."""

import json
import os
import sqlite3
from random import Random

import pytest

from oddsbox import BadInput, ExpectationFailed, Simulator
from oddsbox.daemon import box as boxes
from oddsbox.drivers.panel import Panel
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from tests.player import Player

BUTTONS = ("bonus", "penalty", "ap", "roll")
AYLA = 'game = "beat-the-odds"\n[[character]]\nname = "Ayla"\n'


def any_step(rng):
    button, down = rng.choice((*BUTTONS, "roll")), rng.random() < 0.5
    ms = rng.choice([10, 200, 1500, 9000, 70_000])
    steps = {
        lambda box: box.tap(button): 12,
        lambda box: box.hold(button): 3,
        lambda box: box.edge(button, down=down): 2,
        lambda box: box.wait(ms): 2,
    }
    return rng.choices(list(steps), list(steps.values()))[0]


@pytest.mark.parametrize("game", [*GAMES, "kiosk"])
def test_leaving_out_the_pictures_and_the_disk_changes_nothing(tmp_path, game):
    options, rng = {"seed": "same", "kiosk": game == "kiosk"}, Random(game)
    if game in GAMES:
        options["table"] = tmp_path / "friday.toml"
        options["table"].write_bytes(sample_text(GAMES[game]))
    with Simulator(**options) as quick, Player(tmp_path / "state", **options) as watched:
        for number in range(200):
            step = any_step(rng)
            for box in (quick, watched):
                step(box)
            assert quick.screen == watched.screen
            assert number % 20 or quick.image.tobytes() == watched.image.tobytes()
        assert (quick.events, quick.party) == (watched.events, watched.party)
        assert any(event["type"] == "roll" for event in quick.events)


def test_nothing_is_drawn_until_someone_looks(monkeypatch):
    with Simulator() as box:
        with monkeypatch.context() as blind:
            blind.delattr(boxes.compose, "picture")
            blind.delattr(Panel, "show")
            box.tap("roll", 3)
        assert ("#3" in box.screen, box.image.size) == (True, (128, 64))
        assert box.image.getbbox()


def test_history_is_the_same_with_no_state_folder(tmp_path):
    with Simulator(seed=1) as forgetful, Simulator(seed=1, state=tmp_path) as saving:
        for box in (forgetful, saving):
            box.tap("roll", 3)
            for label in ("Undo", "Undo", "Redo", "History"):
                box.hold("ap")
                box.choose(label)
        listed = forgetful.runner.box.history
        assert listed == saving.runner.box.history
        assert [past.record.undone for past in listed] == [True, False, False]


def test_with_no_state_folder_nothing_is_stored_but_a_serial_port_is_still_fed(monkeypatch):
    monkeypatch.delattr(sqlite3, "connect")
    ours, port = os.openpty()
    with os.fdopen(ours, "rb", buffering=0) as capture, os.fdopen(port, "wb"):
        with Simulator(serial=os.ttyname(port)) as box:
            box.tap("roll")
        assert [json.loads(capture.readline()) for _ in box.events] == box.events


def test_a_second_simulator_on_a_state_folder_is_a_restart(tmp_path):
    for number in (1, 2):
        with Simulator(state=str(tmp_path / "state")) as box:
            box.tap("roll")
            assert box.events[-1]["roll"] == number


def test_a_changed_table_file_is_taken_in_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.toml").write_text(AYLA)
    with Simulator("friday.toml") as box:
        monkeypatch.chdir("/")
        (tmp_path / "friday.toml").write_text(AYLA + '[[character]]\nname = "Bran"\n')
        box.tap("roll")
        assert list(box.party) == ["Ayla", "Bran"]


def test_it_needs_no_with_block_and_can_be_read_once_it_is_closed():
    box = Simulator()
    assert [event["type"] for event in box.events] == ["night", "table"]
    box.tap("roll")
    box.close()
    box.close()
    box.expect("#1")
    with pytest.raises(BadInput, match="is closed"):
        box.tap("roll")


def test_a_failure_shows_the_screen():
    with Simulator() as box:
        with pytest.raises(AssertionError, match=r'does not show "Conan"\n  \| Ayla'):
            box.expect("Conan")
        box.hold("penalty")
        with pytest.raises(ExpectationFailed, match=r'no "Attack Troll", only: .*Attack Ogre'):
            box.choose("Attack Troll")


def test_play_goes_on_after_a_face_that_the_die_lacks():
    with Simulator() as box:
        box.dice(7)
        with pytest.raises(BadInput, match="fixed a 7, but this die shows 1 to 6"):
            box.tap("roll")
        box.dice(6)
        box.tap("roll")
        assert box.events[-1]["dice"] == [6]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda box: box.tap("rol"), 'one of "bonus", "penalty", "ap", "roll"'),
        (lambda box: box.hold(None), "the button is"),
        (lambda box: box.tap("roll", 0), "the count is 0"),
        (lambda box: box.wait(-1), "the time in milliseconds is -1"),
        (lambda box: box.wait(0.5), "whole number"),
        (lambda box: box.dice([3, 4]), "is a list; it must be a whole number"),
        (lambda box: box.expect(" "), "the text is empty"),
        (lambda box: box.choose(None), "must be text"),
        (lambda _: Simulator("no such table.toml"), "no such table.toml"),
        (lambda _: Simulator(config="no such settings.toml"), "no such settings.toml"),
        (lambda _: Simulator({"game": "tray"}), "table must be a path, and not dict"),
        (lambda _: Simulator(seed=Random()), "seed is a Random"),
    ],
)
def test_a_mistake_is_named(call, words):
    with Simulator() as box, pytest.raises(BadInput) as refusal:
        call(box)
    assert words in str(refusal.value)
