"""Two who edit one sheet change nothing of each other's unasked."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE, field, open_sheet, press, says
from tests.web.sheets import ARMED, AYLA, clash, edit, rounds

pytestmark = pytest.mark.slow


def test_two_phones_change_different_fields(form, visit):
    box, one = form()
    other = visit(box.link("/party"), **PHONE)
    open_sheet(other, "Ayla")
    press(one, "Remove prop 3")
    field(other, "flaw").fill("Vain")
    for page in (one, other):
        press(page, "Save")
        says(page, "Ayla edited")
    assert (len(box.sheet("Ayla")["props"]), box.sheet("Ayla")["flaw"]) == (2, "Vain")


def test_each_clash_stays_until_it_is_settled(form):
    box, page = form()
    field(page, "concept").fill("Thief")
    field(page, "notes").fill("Mine")
    edit(box, concept="Queen", notes="Theirs")
    press(page, "Save")
    with page.expect_response("**/party?check="):
        press(clash(page, "is now Queen"), "Keep the box's")
    expect(field(page, "concept")).to_have_value("Queen")
    expect(clash(page, "is now Theirs")).to_be_in_viewport()
    page.reload()
    press(page, "Save")
    expect(clash(page, "is now Theirs")).to_be_visible()
    assert box.sheet("Ayla")["notes"] == "Theirs"
    press(page, "Keep mine")
    press(page, "Save")
    says(page, "Ayla edited: notes")
    assert (box.sheet("Ayla")["concept"], box.sheet("Ayla")["notes"]) == ("Queen", "Mine")


def test_no_number_of_saves_overwrites_a_clash(form):
    box, page = form()
    field(page, "action_points").fill("4")
    edit(box, action_points=1)
    page.locator("#save").dblclick(delay=100)
    expect(clash(page, "was 3 when you began, and is now 1")).to_be_visible()
    press(page, "Save")
    page.keyboard.press("Enter")
    press(page, "Keep mine")
    assert box.sheet("Ayla")["action_points"] == 1
    edit(box, action_points=2)
    press(page, "Save")
    press(clash(page, "was 1 when you began, and is now 2"), "Keep mine")
    press(page, "Save")
    says(page, "action points 4")


def test_a_list_that_both_changed_is_one_or_the_other(form):
    box, page = form(AYLA + "penalties = [0, 0, 1]")
    press(page, "Add a row")
    page.get_by_label("4 crossed", exact=True).fill("4")
    edit(box, penalties=[0, 0])
    press(page, "Save")
    press(clash(page, "was 0, 0, 1 when you began, and is now 0, 0."), "Keep mine")
    press(page, "Save")
    says(page, "Ayla edited")
    assert box.sheet("Ayla")["penalties"] == [0, 0, 1, 4]


def test_the_box_asks_about_a_weapon_when_both_have_renamed_it(form):
    box, page = form(ARMED, "Moss")
    page.locator(".parts.wide [name=name]").first.fill("Mine")
    theirs = {"weapons": [{"name": "Theirs", "capacity": 8}]}
    renamed = [{"key": "weapons", "old": "pistol", "new": "Theirs"}]
    request = {"type": "edit", "table": "friday", "who": 1, "values": theirs, "renamed": renamed}
    assert box.ask("/api/party", request)[0] == 200
    press(page, "Save")
    press(page, "Keep mine")
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("What is Moss's Mine?")
    press(page, "Theirs, renamed")
    says(page, "Moss edited")
    assert rounds(box) == {"Mine": 5}
