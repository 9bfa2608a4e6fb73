"""Nothing typed is lost, to a closed form, a second tab or a lost reply."""

import errno

import pytest
from playwright.sync_api import expect

from oddsbox.storage.journal import Journal
from tests.support import eventually
from tests.web.pages import PHONE, field, open_sheet, press, says
from tests.web.sheets import AYLA, edit

pytestmark = pytest.mark.slow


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
