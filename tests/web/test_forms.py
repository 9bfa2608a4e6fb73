"""Nothing typed is lost, nothing is changed unasked, and the reply tells the truth."""

import errno

import pytest
from playwright.sync_api import expect

from oddsbox.storage.journal import Journal
from tests.support import eventually
from tests.web.pages import PHONE, field, open_sheet, press, says

AYLA = """
[[character]]
name = "Ayla"
action_points = 3
props = ["axe", "rope", "lamp"]
"""
MOSS = 'game = "reverse-roll"\n[[character]]\nname = "Moss"\naim = 8'


def edit(box, **values):
    assert (
        box.ask("/api/party", {"type": "edit", "table": "friday", "who": 1, "values": values})[0]
        == 200
    )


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
    expect(page.get_by_role("button", name="unfinished")).to_have_count(0)


def test_two_phones_change_different_props(form, visit):
    box, one = form()
    other = visit(box.link("/party"), **PHONE)
    open_sheet(other, "Ayla")
    one.locator(".rows [name=role]").first.fill("deadly")
    press(one, "Remove prop 3")
    other.locator(".rows [name=name]").nth(1).fill("ladder")
    for page in (one, other):
        press(page, "Save")
        says(page, "Ayla edited")
    assert box.sheet("Ayla")["props"] == [{"name": "axe", "role": "deadly"}, {"name": "ladder"}]


def test_points_that_the_box_has_spent_meanwhile_are_asked_about(form):
    box, page = form()
    field(page, "action_points").fill("4")
    edit(box, action_points=1)
    press(page, "Save")
    expect(page.locator(".field.wrong")).to_contain_text("was 3 when you began, and is now 1")
    assert box.sheet("Ayla")["action_points"] == 1
    press(page, "Save")
    says(page, "action points 4")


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
