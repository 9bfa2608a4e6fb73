import re

from playwright.sync_api import expect

from tests.support import eventually

TABLE = """
name = "Friday"
[[character]]
name = "<b>Ayla"
props = [{ name = "great axe", role = "deadly" }]
notes = "SECRET"
[[character]]
name = "Bran"
"""


def pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf()))


def test_an_evening_is_chosen_named_downloaded_and_printed(start, serve, visit):
    start(TABLE).run("tap roll 2; hold ap; choose Shut down")
    box = serve(TABLE)
    box.roll(6)
    page = visit(box.link("/recap"), (390, 800))
    expect(page.locator(".figures")).to_contain_text("1 roll")
    expect(page.locator(".players")).to_contain_text("<b>Ayla")
    page.get_by_label("Evening", exact=True).select_option(label="Saturday 1 January 2000")
    expect(page.locator(".figures")).to_contain_text("2 rolls")
    page.get_by_label("The evening's name").fill("The <i>long night")
    page.keyboard.press("Enter")
    expect(page.locator(".recap h1")).to_have_text("The <i>long night")
    page.reload()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download").click()
    assert "The &lt;i&gt;long night" in saving.value.path().read_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert pages(page) == 3  # the story, and two sheets


def test_printing_the_party_gives_a_sheet_to_a_page(serve, visit):
    box = serve(TABLE)
    page = visit(box.link("/party"))
    page.emulate_media(media="print")
    eventually(lambda: page.locator("#paper").bounding_box()["height"] > 100 and pages(page) == 2)
    expect(page.get_by_role("navigation")).to_be_hidden()
    sheets = box.ask("/api/sheets")[1]["html"]
    assert ("great axe (deadly)" in sheets, "SECRET" in sheets) == (True, False)


def test_it_needs_the_token_and_refuses_an_evening_that_never_was(serve, visit):
    box = serve(TABLE)
    for path in ("recap", "recap.html", "evenings", "sheets"):
        assert box.ask(f"/api/{path}", token=False)[0] == 401
    expect(visit(box.link("/recap")).locator("#no-recap")).to_have_text("Friday has no rolls yet.")
    box.roll(6)
    eventually(lambda: box.ask("/api/recap")[0] == 200)
    for query in ("night=9", "night=x", f"night={10**30}", "table=nowhere"):
        assert box.ask(f"/api/recap?{query}")[0] == 400
    naming = {"table": "friday", "night": 1, "name": "Fine"}
    for bad in ({"night": 9}, {"name": "x" * 61}, {"table": "nowhere"}):
        assert box.ask("/api/evenings", naming | bad)[0] == 400
