"""What is saved is what was typed, and a mistake is marked where it is."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE, field, open_sheet, press, says
from tests.web.sheets import ARMED, AYLA, MOSS, clash, rounds
from tests.web.test_for_everyone import check

pytestmark = pytest.mark.slow


def test_what_is_saved_is_what_was_typed(form):
    box, page = form()
    for _ in range(4):
        press(page, "Add a row")
    page.get_by_label("3 crossed", exact=True).fill("1")
    page.get_by_label("4 crossed", exact=True).fill("2")
    field(page, "description").fill("Tall.\n\nA scar.")
    field(page, "goal").fill("x" * 300)
    wrong = page.locator(".field.wrong")
    expect(wrong).to_contain_text("Goal has 300 characters; shorten it to 200")
    field(page, "goal").fill("Home")
    expect(wrong).to_have_count(0)
    press(page, "Save")
    says(page, "Ayla edited")
    sheet = box.sheet("Ayla")
    assert (sheet["penalties"], sheet["description"]) == ([0, 0, 1, 2], "Tall.\n\nA scar.")


def test_a_suggested_gun_shoots_and_an_empty_stat_shows_its_default(form):
    box, page = form(MOSS, "Moss")
    press(page, "Add weapon")
    page.locator(".parts.wide [name=name]").fill("pistol")
    field(page, "aim").fill("")
    expect(field(page, "aim")).to_have_accessible_description("Higher is better. Default\u00a05.")
    press(page, "Save")
    says(page, "aim 5")
    assert box.table.sheets[1].weapons[0].shoots


def test_a_trays_rolls_are_edited_and_its_dice_are_told_apart(serve, visit):
    box = serve('game = "tray"\n[[roll]]\nname = "Axe"\ndice = "1d12"')
    page = visit(box.link("/party"), **PHONE)
    press(page, "New roll")
    field(page, "name").fill("Pool")
    field(page, "dice").fill("3d6!6kh3>5")
    expect(page.locator(".field.wrong")).to_have_count(1)
    expect(page.locator(".field.wrong")).to_contain_text("write >=5 for 5 or more")
    field(page, "dice").fill("3d6!6kh3>=5")
    press(page, "Save")
    says(page, "Pool joins")
    page.goto(f"{box.address}/referee")
    press(page, "Acts: Pool")
    says(page, "Pool")
    page.goto(f"{box.address}/audience")
    expect(page.locator("#stage")).to_contain_text("Totals 0 to 3")
    box.roll(6, 5, 1, 2)
    told = "6 exploded success, 5 success, 1 dropped, 2"
    expect(page.locator("#stage .dice")).to_have_attribute("aria-label", told)
    assert [page.locator(f"#stage {s}").count() for s in (".exploded", ".won", ".strike")] == [
        1,
        2,
        1,
    ]


def marked(page):
    boxes = page.locator("#fields [aria-invalid]")
    return boxes.evaluate_all("boxes => boxes.map(box => [box.name, box.value])")


def test_a_wrong_band_is_marked_and_not_the_dice(form):
    bands = '[{ name = "low", up_to = 3 }, { name = "fair", up_to = 5 }, { name = "high" }]'
    _, page = form(f'game = "tray"\n[[roll]]\nname = "Omen"\ndice = "1d6"\nbands = {bands}', "Omen")
    page.locator("[name=up_to]").nth(1).fill("2")
    expect(page.locator(".field.wrong")).to_contain_text("Up to is 2, after 3")
    assert marked(page) == [["up_to", "2"]]


def test_a_repeated_skill_is_marked_in_its_own_row_even_after_an_empty_one(form):
    _, page = form(MOSS, "Moss")
    for name in ("Climb", "", "climb"):
        press(page, "Add skill")
        page.keyboard.type(name)
    press(page, "Save")
    expect(page.locator(":focus")).to_have_accessible_description(
        'Name is "climb", which is taken; rename it'
    )
    assert marked(page) == [["name", "climb"]]
    check(page)


@pytest.mark.parametrize(
    ("name", "capacity"), [("pistol (silenced)", 8), ("bowie knife", None), ("constructor", None)]
)
def test_a_suggestion_stands_while_its_name_is_added_to(form, name, capacity):
    box, page = form(MOSS, "Moss")
    press(page, "Add weapon")
    page.keyboard.type(name)
    press(page, "Save")
    says(page, "Moss edited")
    assert [(w.name, w.capacity) for w in box.table.sheets[1].weapons] == [(name, capacity)]


def test_a_default_is_what_an_empty_field_would_become(form):
    box, page = form(MOSS + "\nbuild = 6\nsp = 2", "Moss")
    expect(field(page, "sp")).to_have_attribute("placeholder", "6")
    press(page, "Close")
    page.wait_for_function("() => !history.state?.dialog")
    press(page, "New character")
    field(page, "build").fill("8")  # and it has no name yet
    expect(field(page, "hp")).to_have_attribute("placeholder", "8")
    expect(page.get_by_text("Default\u00a08.")).to_have_count(2)
    box.ask("/api/party", {"type": "house", "table": "friday", "values": {"hp": 3}})
    expect(field(page, "hp")).to_have_attribute("placeholder", "3")


def test_a_new_characters_empty_points_show_what_it_starts_with(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/party"), **PHONE)
    press(page, "New character")
    field(page, "name").fill("Wren")
    field(page, "action_points").fill("")
    shown = field(page, "action_points").get_attribute("placeholder")
    press(page, "Save")
    says(page, "Wren joins")
    assert box.sheet("Wren")["action_points"] == int(shown)


def test_a_weapon_that_is_typed_over_keeps_its_rounds_and_a_new_row_does_not(form):
    box, page = form(ARMED, "Moss")
    page.locator(".parts.wide [name=name]").first.fill("Old Faithful")
    page.reload()
    press(page, "Save")
    says(page, "Moss edited")
    assert rounds(box) == {"Old Faithful": 5}
    page.wait_for_function("() => !history.state?.dialog")
    expect(page.locator("#steps")).to_contain_text("Old Faithful")
    open_sheet(page, "Moss")
    press(page, "Remove weapon 1")
    press(page, "Add weapon")
    page.keyboard.type("pistol")
    press(page, "Save")
    says(page, "pistol")
    assert rounds(box) == {"pistol": 8}


def test_house_rules_have_a_form_like_any_other(serve, visit):
    box = serve(MOSS)
    page = visit(box.link("/party"), **PHONE)
    press(page, "House rules")
    page.locator("[name=up_to]").nth(1).fill("20")
    expect(page.locator(".field.wrong")).to_contain_text("Up to is 20, out of order")
    page.locator("[name=up_to]").nth(1).fill("60")
    field(page, "hp").fill("9")
    box.ask("/api/party", {"type": "house", "table": "friday", "values": {"hp": 3, "sp": 2}})
    press(page, "Save")
    expect(clash(page, "was empty when you began, and is now 3")).to_be_visible()
    check(page)
    press(page, "Keep mine")
    press(page, "Save")
    says(page, "House rules edited")
    house = box.table.house
    assert (house.bands["fair"], house.hp, house.sp) == (60, 9, 2)
    expect(page.locator("#house")).to_contain_text("Changed: Result Table, SP, HP")


def test_a_house_rule_that_a_sheet_cannot_meet_names_the_sheet(serve, visit):
    box = serve(AYLA + "penalties = [0, 0, 1, 2]")
    page = visit(box.link("/party"), **PHONE)
    press(page, "House rules")
    field(page, "boxes").fill("3")
    field(page, "extra_ones").select_option("each")
    field(page, "excess_kills").check()
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("Ayla: penalties has 4 entries for 3 boxes")
    check(page)
    field(page, "boxes").fill("4")
    press(page, "Save")
    says(page, "House rules edited: boxes 4, extra ones each, excess kills yes")
