"""Whole evenings at a tray, on the panel and the page together."""

import pytest
from playwright.sync_api import expect

from tests.games.tray.test_named_rolls import PARTY
from tests.web.pages import PHONE, field, open_sheet, overflow, press, says

pytestmark = pytest.mark.slow

EVENINGS = """
game = "tray"

[[character]]
name = "Cutter"
tracks = [{ name = "Harm", boxes = 4, fills = true }, { name = "Stress", boxes = 9, fills = true }]
[[character.rolls]]
name = "Skirmish"
dice = "1d6"
bonus = "advantage"
critical = [6, 6]
bands = [
  { name = "bad", up_to = 3, means = "failure" },
  { name = "partial", up_to = 5, means = "success" },
  { name = "full", means = "success" },
]

[[character]]
name = "Professor"
tracks = [{ name = "HP", boxes = 10 }, { name = "SAN", boxes = 55 }]
[[character.rolls]]
name = "Revolver"
dice = "d%"
under = true
damage = "1d10"
bands = [
  { name = "critical", up_to = 1, means = "success" },
  { name = "extreme", up_to = 8, means = "success" },
  { name = "hard", up_to = 20, means = "success" },
  { name = "regular", up_to = 40, means = "success" },
  { name = "fail", up_to = 95, means = "failure" },
  { name = "fumble", means = "fumble" },
]
[[character.rolls]]
name = "Sanity"
dice = "1d100<=55"

[[character]]
name = "Marshal"
rolls = [
  { name = "Fighting", dice = "{1d8!,1d6!}kh1", fumble = [1, 1], against = "Parry" },
  { name = "Sabre", dice = "1d8!+1d6!" },
]

[[creature]]
name = "Cultist"
tracks = [{ name = "HP", boxes = 9 }]
numbers = { Parry = 6 }
"""


def order(page, first, *choices, told):
    press(page, first)
    for choice in choices:
        press(page.locator(".choices"), choice)
    says(page, told)


def test_the_sample_party_fights_to_the_end(serve, visit, oddsbox, tmp_path):
    box = serve(PARTY)
    page = visit(box.link("/referee"), **PHONE)
    order(page, "Acts: Mirel", told="Mirel attacks Bog imp 1 with Spark")
    order(page, "Action and target", "Fireball", told="Mirel rolls Fireball")
    box.roll(*[6] * 8)
    press(page, "Deal or heal 48")
    press(page.locator(".choices"), "Deal half")
    page.get_by_role("checkbox", name="Fen troll").check()
    order(page, "Deal 24 to", told="Fen troll takes 24")

    press(page, "Start fight")
    box.shows("is first")
    while box.table.foes:
        box.roll(*((18,) if box.table.roller.kind == "character" else (2,)))
    box.shows("No enemy is left")
    order(page, "End fight", told="The fight is over")
    order(page, "Clear the fallen", told="The fallen are cleared")
    assert sum(event.get("damage", 0) for event in box.events) >= 11 + 11 + 52
    assert overflow(page)[0] == 0
    order(page, "Acts: Death save", told="Death save")
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0


def test_all_see_the_initiative_and_who_is_down_and_a_new_foe_can_fight(serve, visit):
    box = serve(PARTY)
    page, audience = visit(box.link("/referee"), **PHONE), visit(box.link("/audience"))
    press(page, "Start fight")
    expect(audience.locator("#stage .headline")).to_contain_text("is first")
    expect(audience.locator("#stage h2")).to_have_text("Initiative")
    expect(audience.locator("#stage .dice > *")).to_have_count(7)
    order(page, "End fight", told="The fight is over")
    order(page, "Acts: Mirel", told="Mirel attacks")
    order(page, "Action and target", "Fireball", told="Mirel rolls Fireball")
    box.roll(*[3] * 8)
    press(page, "Deal or heal 24")
    press(page.locator(".choices"), "Deal 24")
    page.get_by_role("checkbox", name="Osric").check()
    order(page, "Deal 24 to", told="Osric takes 24")
    expect(audience.locator("#sheets .down")).to_have_text("Osricdown")

    press(page, "Add foe")
    press(page.locator(".choices"), "New foe")
    for label, value in (("Name", "Ogre"), ("HP", "59"), ("AC", "11")):
        page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")
    says(page, "Ogre")
    ogre = box.table.named("Ogre")
    assert (ogre.tracks[0].boxes, ogre.number("AC")) == (59, 11)


def test_blades_cthulhu_and_savage_worlds(serve, visit):
    box = serve(EVENINGS)
    page, audience = visit(box.link("/referee"), **PHONE), visit(box.link("/audience"))

    def throws(*faces, outcome):
        box.roll(*faces)
        box.shows(outcome)
        expect(audience.locator("#stage")).to_contain_text(outcome, ignore_case=True)

    throws(5, outcome="partial")
    box.tap("bonus")
    throws(6, 6, outcome="critical")
    box.tap("penalty")
    throws(6, 6, outcome="full")
    order(page, "Cross off Stress: Cutter", "2 boxes", told="Cutter has Stress 2/9")

    order(page, "Acts: Professor", told="Professor attacks Cultist with Revolver")
    throws(85, outcome="fail")
    throws(96, outcome="fumble")
    box.tap("bonus")
    throws(70, 15, 4, outcome="hard 4")
    order(page, "Action and target", "Sanity", told="Professor rolls Sanity")
    throws(56, outcome="failure")
    order(page, "Cross off SAN: Professor", "3 boxes", told="Professor has SAN 52/55")

    order(page, "Acts: Marshal", told="Marshal attacks Cultist")
    throws(1, 1, outcome="fumble")
    throws(2, 6, 3, outcome="hit")
    box.tap("ap")
    throws(8, 2, 3, outcome="13")
    successes = [event["success"] for event in box.events if event["type"] == "roll"]
    assert successes == [True, True, True, False, False, True, None, False, False, True, None]
    assert box.sheet("Cultist")["injuries"] == 4


def test_a_sheet_and_a_roll_for_anyone_are_edited_on_the_page(serve, visit):
    box = serve(PARTY)
    page = visit(box.link("/party"), **PHONE)
    open_sheet(page, "Hild")
    page.locator("#fields [name=value]").fill("19")
    assert overflow(page, "#fields")[0] == 0
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Hild edited: numbers AC 19")
    press(page, "New roll")
    field(page, "name").fill("Trap")
    field(page, "dice").fill("2d10")
    press(page, "Save")
    expect(page.locator("#roll")).to_contain_text("Trap")
