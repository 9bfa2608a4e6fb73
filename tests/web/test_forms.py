"""Nothing typed is lost, nothing is changed unasked, and the reply tells the truth."""

import errno

import pytest
from playwright.sync_api import expect

from oddsbox.storage.journal import Journal
from tests.support import eventually
from tests.web.pages import PHONE, field, open_sheet, press, says
from tests.web.test_for_everyone import check

AYLA = """
[[character]]
name = "Ayla"
action_points = 3
props = ["axe", "rope", "lamp"]
"""
MOSS = 'game = "reverse-roll"\n[[character]]\nname = "Moss"\naim = 8'
ARMED = f"""{MOSS}
weapons = [{{ name = "pistol", capacity = 8 }}, {{ name = "knife" }}]
fired = [{{ name = "pistol", rounds = 3 }}]
"""


def edit(box, who=1, **values):
    request = {"type": "edit", "table": "friday", "who": who, "values": values}
    assert box.ask("/api/party", request)[0] == 200


@pytest.fixture
def form(serve, visit):
    def form(table=AYLA, name="Ayla"):
        box = serve(table)
        page = visit(box.link("/party"), **PHONE)
        open_sheet(page, name)
        return box, page

    return form


def test_a_half_filled_form_outlasts_back_escape_a_reload_and_surprise_me(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/party"), **PHONE)
    press(page, "New character")
    field(page, "name").fill("Wren")
    field(page, "name").press("Enter")
    expect(field(page, "concept")).to_be_focused()
    for leave in (page.go_back, lambda: page.keyboard.press("Escape")):
        leave()
        expect(page.locator("#sheet")).to_be_hidden()
        page.wait_for_function("() => !history.state?.dialog")
        press(page, "New character (unfinished)")
        expect(field(page, "name")).to_have_value("Wren")
    page.reload()
    press(page, "Surprise me")
    expect(field(page, "concept")).not_to_have_value("")
    expect(field(page, "name")).to_have_value("Wren")
    assert len(box.table.party) == 1
    press(page, "Discard")
    says(page, "discarded")
    expect(page.get_by_role("button", name="unfinished")).to_have_count(0)
    press(page, "Bring it back")
    expect(field(page, "name")).to_have_value("Wren")


def clash(page, words):
    return page.locator(".clash", has_text=words)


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


def test_the_list_stays_on_its_table_when_the_box_turns_to_another(form):
    box, page = form()
    box.ask("/api/file?name=saturday.toml", '[[character]]\nname = "Bran"')
    field(page, "flaw").fill("Vain")
    press(page, "Save")
    says(page, "Ayla edited")
    expect(page.locator("#character")).to_contain_text("Vain")
    expect(page.locator("#elsewhere")).to_contain_text("The box is playing saturday")
    assert "edited" not in box.text


def test_a_late_reply_closes_no_other_form_and_a_lost_one_makes_no_twin(serve, visit, relay):
    box = serve(AYLA)
    line = relay(box)
    page = visit(f"{line.address}/party#{box.token}", **PHONE)
    open_sheet(page, "Ayla")
    field(page, "flaw").fill("Vain")
    line.to_page.clear()
    press(page, "Save")
    page.keyboard.press("Escape")
    page.wait_for_function("() => !history.state?.dialog")
    press(page, "New character")
    field(page, "name").fill("Wren")
    line.to_page.set()
    says(page, "Ayla edited")
    expect(field(page, "name")).to_be_visible()

    line.to_page.clear()
    press(page, "Save")
    eventually(lambda: box.table.named("Wren"))
    line.cut()
    expect(page.locator("#refusal")).to_contain_text("safe to save again")
    field(page, "edge").fill("Quick")
    press(page, "Save")
    expect(page.locator("#sheet")).to_be_hidden()
    assert (len(box.table.party), box.sheet("Wren")["edge"]) == (2, "Quick")


def test_a_double_tap_is_one_tap(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/party"), **PHONE)
    open_sheet(page, "Ayla")
    retire = page.locator("#retire").bounding_box()
    page.keyboard.press("Escape")
    page.wait_for_function("() => !history.state?.dialog")
    # Put the card where Retire will be.
    page.locator("button.card").evaluate(
        "(card, y) => Object.assign(card.style, {position: 'fixed', top: `${y}px`, zIndex: 9})",
        retire["y"],
    )
    page.mouse.dblclick(retire["x"] + 10, retire["y"] + 10)
    expect(page.locator("#sheet")).to_be_visible()
    page.get_by_label("Remove prop 1").dblclick()
    press(page, "Save")
    says(page, "props rope, lamp")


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


def test_a_full_disk_is_told_in_the_reply_and_on_the_page(form, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    _, page = form()
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "write", full)
        field(page, "flaw").fill("Vain")
        press(page, "Save")
        says(page, "but not saved: disk full")
        expect(page.locator("#fault")).to_be_visible()
    expect(page.locator("#fault")).to_be_hidden()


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


def test_a_new_sheet_that_arrived_unanswered_is_not_offered_as_unfinished(serve, visit, relay):
    box = serve(AYLA)
    line = relay(box)
    page = visit(f"{line.address}/party#{box.token}", **PHONE)
    press(page, "New character")
    field(page, "name").fill("Wren")
    line.to_page.clear()
    press(page, "Save")
    eventually(lambda: box.table.named("Wren"))
    line.cut()
    expect(page.locator("#refusal")).to_contain_text("safe to save again")
    press(page, "Close")
    expect(page.locator("#character")).to_contain_text("Wren")
    expect(page.get_by_text("unfinished")).to_have_count(0)


def save_unanswered(page, line, has_arrived):
    line.to_page.clear()
    press(page, "Save")
    eventually(has_arrived)
    line.cut()
    expect(page.locator("#refusal")).to_contain_text("safe to save again")


def test_saving_again_after_a_lost_reply_changes_just_what_was_typed_since(serve, visit, relay):
    box = serve(AYLA)
    line = relay(box)
    page = visit(f"{line.address}/party#{box.token}", **PHONE)
    press(page, "New character")
    field(page, "name").fill("Wren")
    field(page, "concept").fill("Thief")
    field(page, "edge").fill("Quick")
    save_unanswered(page, line, lambda: box.table.named("Wren"))
    edit(box, 2, flaw="Vain", concept="Queen")
    field(page, "edge").fill("")
    press(page, "Save")
    says(page, "Wren edited: edge cleared")
    assert (box.sheet("Wren")["flaw"], box.sheet("Wren")["concept"]) == ("Vain", "Queen")

    open_sheet(page, "Ayla")
    field(page, "flaw").fill("Rash")
    save_unanswered(page, line, lambda: "flaw" in box.sheet("Ayla"))
    field(page, "flaw").fill("")
    press(page, "Save")
    says(page, "Ayla edited: flaw cleared")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_a_character_finished_in_another_tab_is_not_renamed_by_the_next(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/party"), **PHONE)
    press(page, "New character")
    field(page, "name").fill("Wren")
    tab = second_tab(page)
    press(tab, "New character (unfinished)")
    press(tab, "Save")
    says(tab, "Wren joins")
    field(page, "name").fill("Kit")
    press(page, "Save")
    says(page, "Kit joins")
    assert [sheet.name for sheet in box.table.party] == ["Ayla", "Wren", "Kit"]


def test_two_tabs_keep_a_draft_each(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/party"), **PHONE)
    press(page, "New character")
    tab = second_tab(page)
    press(tab, "New character")
    field(page, "name").fill("Wren")
    tab.wait_for_function("() => localStorage['drafts/friday']")
    field(tab, "name").fill("Kit")
    page.close()
    press(tab, "Save")
    says(tab, "Kit joins")
    press(tab, "New character (unfinished)")
    expect(field(tab, "name")).to_have_value("Wren")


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


@pytest.mark.parametrize(("answer", "flaw"), [("Keep it", "Vain"), ("Drop it", "")])
def test_retiring_asks_about_what_was_typed(form, answer, flaw):
    box, page = form()
    field(page, "flaw").fill("Vain")
    press(page, "Retire")
    expect(page.locator("#refusal")).to_contain_text("not saved")
    assert not box.table.sheets[1].retired
    press(page, answer)
    says(page, "Ayla retires")
    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.get_by_text("Unfinished")).to_have_count(0)
    assert (box.table.sheets[1].retired, box.table.sheets[1].flaw) == (True, flaw)


def test_a_sheet_whose_arrival_is_undone_under_its_form_can_be_added_again(serve, visit):
    box = serve(AYLA)
    values = {"name": "Wren", "edge": "Quick"}
    box.ask("/api/party", {"type": "add", "table": "friday", "kind": "character", "values": values})
    page, other = (visit(box.link("/party"), **PHONE) for _ in range(2))
    open_sheet(page, "Wren")
    field(page, "flaw").fill("Vain")
    press(other, "Undo add Wren")
    expect(page.locator("#meanwhile")).to_contain_text("Wren is no longer at the table")
    press(page, "Close")
    page.wait_for_function("() => !history.state?.dialog")
    press(page, "New character (unfinished)")
    press(page, "Save")
    says(page, "Wren joins")
    assert (box.sheet("Wren")["edge"], box.sheet("Wren")["flaw"]) == ("Quick", "Vain")


def rounds(box):
    sheet = box.table.sheets[1]
    return {weapon.name: sheet.loaded(weapon) for weapon in sheet.weapons if weapon.shoots}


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
