"""Undo for the table that a page shows, choosing an upload's table, and tables out of reach."""

import pytest
from playwright.sync_api import expect

from tests.storage.test_unreadable import game_as
from tests.web.pages import PHONE, press, says
from tests.web.sheets import AYLA, MOSS, edit
from tests.web.test_for_everyone import check

pytestmark = pytest.mark.slow


def make(box, name):
    box.ask("/api/tables", {"type": "make", "game": "beat-the-odds", "name": name})


def test_undo_is_for_the_table_on_the_page_and_not_the_one_in_play(serve, visit):
    box = serve(AYLA)
    make(box, "Sunday")
    box.ask("/api/tables", {"type": "rename", "table": "box/1", "name": "Monday"})
    box.roll(4)
    friday = box.table
    page = visit(box.link("/tables"), **PHONE)
    press(page, "Undo rename table: Monday")
    says(page, "Undone: rename table")
    page.get_by_role("link", name="Edit: Sunday").press("Enter")
    press(page, "Redo rename table")
    expect(page.locator("#table-name")).to_have_text("Monday")
    assert (box.table, "rename" in box.text) == (friday, False)


def test_undo_takes_back_only_the_step_that_it_names(serve):
    box = serve(AYLA)

    def undo(step):
        return box.ask("/api/tables", {"type": "undo", "table": "friday", **step})[:2]

    edit(box, flaw="Vain")
    (shown,) = box.ask("/api/party")[1]["steps"]
    assert (shown["label"], shown["text"]) == ("edit Ayla", "Ayla edited: flaw Vain")
    box.roll(4)
    moved_on = (400, {"error": "The table has moved on; look again"})
    assert undo(shown) == moved_on
    (roll,) = box.ask("/api/party")[1]["steps"]
    assert undo(roll) == (200, {"done": "Undone: roll #1"})
    box.shows("Undone")
    assert (undo(roll), box.sheet("Ayla")["flaw"]) == (moved_on, "Vain")


def test_a_double_tap_undoes_one_step(serve, visit):
    box = serve(AYLA)
    edit(box, flaw="Vain")
    edit(box, edge="Quick")
    page = visit(box.link("/party"), **PHONE)
    page.get_by_role("button", name="Undo").dblclick(delay=100)
    expect(page.get_by_role("button", name="Redo")).to_contain_text("edge Quick")
    assert box.sheet("Ayla")["flaw"] == "Vain"


def upload(page, name, text):
    expect(page.get_by_role("button", name="Upload")).to_be_visible()
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)
    return page.get_by_label("Upload to")


def apply(page):
    page.get_by_role("button", name="Apply", exact=True).press("Enter")


def test_a_file_that_would_be_a_new_table_can_go_to_any_other(serve, visit):
    box = serve(AYLA)
    make(box, "Sunday")
    page = visit(box.link("/tables"), **PHONE)
    choice = upload(page, "cast.toml", '[[character]]\nname = "Kit"')
    expect(choice.locator(":checked")).to_have_text("A new table")
    check(page)
    choice.select_option(label="Sunday")
    expect(page.locator("#preview")).to_contain_text("Changes to Sunday")
    apply(page)
    says(page, "Uploaded: Kit joins")
    assert list(box.runner.box.ledger.campaigns) == ["friday", "box/1"]
    press(page, "Undo upload: Sunday")
    says(page, "Undone: upload")


def test_a_download_shows_both_sides_of_a_clash_and_can_be_a_new_table_instead(serve, visit):
    box = serve(AYLA + 'notes = "Old"')
    text = box.ask("/api/file")[1].decode().replace('"Old"', '"Filed"')
    edit(box, notes="Typed")
    page = visit(box.link("/party"), **PHONE)
    choice = upload(page, "friday.toml", text)
    expect(page.locator(".detail")).to_have_text("On the box: Typed In the file: Filed")
    expect(choice).to_have_value("friday")
    choice.select_option(label="A new table")
    apply(page)
    says(page, "New table")
    notes = [table.sheets[1].notes for table in box.runner.box.ledger.own_tables()]
    assert notes == ["Typed", "Filed"]


def test_a_preview_that_is_out_of_date_is_shown_again_and_not_applied(serve, visit):
    box = serve(AYLA)
    page = visit(box.link("/tables"), **PHONE)
    choice = upload(page, "friday.toml", AYLA.replace("Ayla", "Kit"))
    expect(choice.locator(":checked")).to_have_text("Choose a table")
    press(page.locator("#preview"), "friday")
    expect(page.locator(".changes")).to_contain_text("Ayla retires")
    edit(box, name="Aylah")
    apply(page)
    expect(page.locator("#preview")).to_contain_text("has changed since the preview")
    press(page, "Someone new")
    expect(page.locator(".changes")).to_contain_text("Aylah retires")
    assert box.table.named("Kit") is None
    apply(page)
    says(page, "Uploaded")
    assert box.table.named("Kit")


def test_a_file_that_its_table_refuses_can_still_go_elsewhere(serve, visit):
    box = serve(AYLA + "penalties = [0, 0, 1, 2]")
    values = {"name": "Kit", "penalties": [0, 0, 0, 0, 1]}
    text = box.ask("/api/file")[1].decode() + "\n[house]\nboxes = 4\n"
    box.ask("/api/party", {"type": "add", "table": "friday", "kind": "character", "values": values})
    page = visit(box.link("/tables"), **PHONE)
    choice = upload(page, "friday.toml", text)
    expect(page.locator("#preview .refusal")).to_contain_text("Kit: penalties has 5 entries")
    choice.select_option(label="A new table")
    expect(page.locator("#preview")).to_contain_text("Ayla joins")


def test_a_table_whose_game_is_missing_is_listed_with_nothing_to_press(start, serve, visit):
    box = serve(AYLA)
    box.ask("/api/file?name=Sunday.toml", MOSS)
    start.stop()
    with game_as(None):
        box = serve(AYLA)
        page = visit(box.link("/tables"), **PHONE)
        tile = page.locator("li", has_text="Sunday")
        expect(tile).to_contain_text("Needs reverse-roll")
        expect(tile.locator("button, a")).to_have_count(0)
        taken = box.ask("/api/tables", {"type": "rename", "table": "friday", "name": "sunday"})
        assert "already a table" in taken[1]["error"]
        start.stop()
