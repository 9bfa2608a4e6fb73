"""The main journeys in WebKit, which half of the phones at a table run."""

import pytest
from selenium.webdriver import ActionChains

from oddsbox.daemon.messages import Script
from tests.support import eventually
from tests.web import webkit
from tests.web.test_referee import FRIDAY
from tests.web.test_seats import link_for, order

pytestmark = pytest.mark.slow
REVERSE_ROLL = 'game = "reverse-roll"\n' + FRIDAY


@pytest.fixture(scope="module")
def window():
    with webkit.started() as window:
        yield window


def test_a_referee_runs_a_fight(serve, window):
    box = serve(REVERSE_ROLL)
    window.visit(box.link("/referee"))
    window.act("button", "Start fight", lambda button: button.click())
    window.check("choices")
    window.press("Characters")
    window.find("#next", "Round 1")
    box.roll(7, 2)
    window.find("#replies", "Parry")
    window.check("question")
    window.press("Take it")
    window.find("#last", "Ogre takes")

    for words in ("Add foe", "New foe"):
        window.press(words)
    window.type("[name=name]", "Mire hag")
    window.check("new-foe")
    window.press("Add")
    window.find("#creatures", "Mire hag")
    window.press("Undo")
    window.press("History")
    window.find(".undone", "Mire hag")
    window.check("history")
    window.browser.back()
    window.find("#next", "Round 1")
    assert box.table.named("Mire hag") is None


def test_a_player_throws_from_a_seat_and_edits_their_words(serve, window):
    box = serve(FRIDAY)
    window.visit(link_for(box, 2))
    for words in ("Pick up the dice", "Action…", "Attack Ogre"):
        window.press(words)
    window.find("#whose", "Bran attacks Ogre")
    window.act("button", "Bonus dice: more", lambda button: button.click())
    window.find("#stage", "best of 2")
    window.check("seat")
    box.runner.post(Script((6, 6)))
    window.press("ROLL")
    window.find(".headline", "hit 4")
    window.check("seat-result")
    window.press("Edit your words")
    window.type("[name=edge]", "Never blinks")
    window.check("seat-words")
    window.press("Save")
    window.find("#traits", "Never blinks")


def test_a_newcomer_joins_and_parries(serve, window):
    box = serve(REVERSE_ROLL)
    window.visit(link_for(box, None))
    window.press("Make a character")
    window.type("[name=name]", "Mira")
    window.check("join")
    window.press("Ask the referee")
    window.find("#whose", "Waiting for the referee")
    window.visit(box.link("/referee"))
    window.find("#proposals", "Mira")
    window.check("proposal")
    for words in ("Accept", "Seats", "QR code: Mira"):
        window.press(words)
    window.find(".qr")
    window.check("seat-code")

    window.visit(f"{box.address}/me")
    strike = {"action": "strike", "targets": [box.table.named("Mira").id]}
    order(box, type="declare", who=3, intent=strike)
    box.roll(7, 2)
    window.find("#moves", "Parry")
    window.check("seat-question")
    box.runner.post(Script((9, 4)))
    window.press("Parry")
    window.find(".headline", "parried")


def test_a_sheet_is_refused_kept_through_a_reload_and_saved(serve, window):
    box = serve(REVERSE_ROLL)
    window.visit(box.link("/party"))
    window.press("New character")
    window.type("[name=name]", "bran")
    window.press("Add weapon")
    window.type(".parts [name=name]", "pistol")
    window.check("weapon")
    window.press("Save")
    window.find(".wrong", "is taken")
    window.check("refusal")
    window.type("[name=name]", "Kit")
    window.browser.refresh()
    window.press("Save")
    window.find("#character", "Kit")
    window.check("party")
    assert box.sheet("Kit")["weapons"][0]["capacity"] > 0


def test_a_table_is_made_and_another_uploaded(serve, window, tmp_path):
    box = serve(FRIDAY)
    window.visit(box.link("/tables"))
    window.press("New table")
    window.type("#title", "Saturday")
    window.check("new-table")
    window.press("Save")
    window.find("#tables", "Saturday")
    (file := tmp_path / "sunday.toml").write_text('[[character]]\nname = "Kit"')
    window.evaluate('document.querySelector("#file")').send_keys(str(file))
    window.find(".changes", "Kit")
    window.check("upload")
    window.press("Apply and play")
    window.find(".current", "sunday")
    window.check("tables")


def test_the_box_takes_taps_and_holds_and_the_room_sees_the_result(serve, window):
    box = serve(FRIDAY, settings="[play]\ntumble_ms = 0\nhold_ms = 200")
    window.visit(box.link())
    window.press("Sound")
    ActionChains(window.browser).click(window.find("[data-button=bonus]:enabled")).perform()
    window.find("#stage", "best of 2")
    box.roll(6, 6)
    window.find(".ribbon", "double 6")
    window.check("box")
    ActionChains(window.browser).click_and_hold(window.find("[data-button=ap]")).perform()
    box.shows("Undo")
    ActionChains(window.browser).release().perform()
    eventually(lambda: not box.held)

    box.tap("ap", "penalty")
    box.roll(1, 1)
    for view in ("audience", "overlay"):
        window.visit(f"{box.address}/{view}", size=(1280, 758))
        window.find(".ribbon", "double 1")
        window.check(view)


def test_the_recap_is_read_and_named(serve, window):
    box = serve(FRIDAY, seed=None)
    order(box, type="start fight", first="character")
    for face in (6, 1, 5, 2, 6):
        box.roll(face)
    window.visit(box.link("/recap"))
    window.type("#evening-name", "The long night")
    window.press("Save")
    paper = 'document.querySelector("#paper").shadowRoot'
    eventually(lambda: "long night" in window.evaluate(f'{paper}.querySelector("h1").innerText'))
    window.check("recap")
    charts = f'[...{paper}.querySelectorAll("svg")].map(chart => chart.getBBox().width)'
    assert min(window.evaluate(charts)) > 0
