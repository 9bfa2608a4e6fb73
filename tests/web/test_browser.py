"""The page in Chromium, at the sizes of a phone and a projector."""

import os
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from oddsbox.boards import Button
from oddsbox.frames import to_image
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.kiosk import mode
from tests.kiosk.visitors import SETTINGS
from tests.support import ROOT, eventually
from tests.web.pages import MARKUP, PHONE, field, open_sheet, overflow, panel_says, press

_LIT_PIXELS = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
    .filter((_, index) => index % 4 == 3)"""


def test_the_box_takes_keys_and_the_mouse_and_outlasts_a_restart(start, serve, visit):
    box = serve()
    page = visit(box.link())
    expect(page.get_by_label("ROLL", exact=True)).to_be_enabled()
    assert box.token not in page.url
    page.keyboard.press("1")
    panel_says(page, "best of 2")
    drawn = page.locator(".pixels")
    eventually(
        lambda: bytes(drawn.evaluate(_LIT_PIXELS)) == to_image(box.frame).convert("L").tobytes()
    )

    page.get_by_label("AP", exact=True).hover()
    page.mouse.down()
    panel_says(page, "Undo")
    page.mouse.move(0, 0)
    page.mouse.up()
    eventually(lambda: not box.held)

    page.keyboard.down("ArrowDown")
    eventually(lambda: box.held == {Button.PENALTY})
    page.evaluate("dispatchEvent(new Event('blur'))")
    eventually(lambda: not box.held)

    start.stop()
    expect(page.get_by_text("Looking for the box")).to_be_visible()
    box = serve(port=box.server.port)
    expect(page.get_by_label("ROLL", exact=True)).to_be_enabled()
    page.keyboard.press("Space")
    expect(page.locator("#announcer")).to_contain_text("Roll 1. Ayla acts.")


def test_a_phone_watches_until_it_has_the_token_and_then_plays_by_touch(serve, visit):
    box = serve()
    page = visit(box.address, **PHONE)
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(page.get_by_label("PENALTY", exact=True)).to_be_disabled()
    page.goto(box.link())
    page.get_by_label("PENALTY", exact=True).tap()
    panel_says(page, "worst of 2")
    expect(page.locator("#stage")).to_contain_text("25% to succeed")
    assert overflow(page)[0] == 0


def test_a_projector_fits_the_longest_names_and_shows_them_as_text(serve, visit):
    names = [MARKUP + "W" * 30, *(f"Player {number}" for number in range(30))]
    box = serve("".join(f'[[character]]\nname = "{name}"\n' for name in names))
    page = visit(box.link("/audience"), size=(1024, 768))
    box.tap(*["bonus"] * 19)
    box.roll(*[6] * 20)
    expect(page.locator("#stage .die.kept")).to_have_count(20)
    expect(page.locator("#announcer")).to_contain_text(f"{names[0]} acts. fantastic success")
    expect(page.get_by_text("and 11 more")).to_be_visible()
    assert page.locator("main img").count() == 0
    for size in ((1024, 768), (1920, 1080)):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        eventually(lambda: overflow(page) == overflow(page, "#stage") == [0, 0])


def test_a_projector_hides_the_organisers_code_even_if_it_has_the_token(serve, visit, monkeypatch):
    monkeypatch.setattr(mode, "CHORD_MS", 50)
    box = serve(settings='[kiosk]\nenabled = true\ncode = ["roll", "ap", "ap", "bonus"]')
    page = visit(box.link("/audience"))
    panel_says(page, "Press any button")
    expect(page.locator("#tally")).to_contain_text("Visitors0")
    box.runner.edge(Button.BONUS, True)
    box.hold("penalty", until="Organiser's code")
    panel_says(page, "Shown only on the box")


def test_a_form_leaves_alone_what_play_changed_while_it_was_open(serve, visit):
    box = serve()
    page = visit(box.link("/party"), **PHONE)
    open_sheet(page, "Ayla")
    box.hold("penalty", until="Defend vs Ogre")
    box.tap("penalty", "roll", "ap")
    box.roll(1, 1)
    wounds = box.sheet("Ayla")["injuries"]

    field(page, "name").fill("bran")
    press(page, "Save")
    expect(page.locator(".field.wrong")).to_contain_text("Name is taken")
    field(page, "name").fill(MARKUP)
    page.get_by_label("Flaw").fill("")
    page.get_by_label("Remove prop").first.tap()
    press(page, "Save")
    expect(page.locator("#character b").first).to_have_text(MARKUP)
    sheet = box.sheet(MARKUP)
    assert wounds > 0
    assert (sheet["injuries"], sheet["action_points"], "flaw" in sheet) == (wounds, 0, False)
    assert sheet["props"] == [{"name": "great axe", "role": "deadly"}]
    assert overflow(page)[0] == 0


@pytest.mark.parametrize("game", [game.id for game in GAMES.values()])
@pytest.mark.slow
def test_every_game_can_be_uploaded_edited_downloaded_and_watched(serve, visit, game):
    box = serve()
    page = visit(box.link("/party"), **PHONE)
    toast, sample = (
        page.locator("#toast"),
        sample_text(GAMES[game]),
    )
    expect(page.get_by_role("button", name="Upload")).to_be_visible()
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"# Ours\n" + sample}
    page.locator("#file").set_input_files(file)
    press(page, "Apply and play")
    expect(toast).to_contain_text("New table")

    expect(page.locator("#elsewhere")).to_be_hidden()
    page.locator("#character button").first.tap()
    press(page, "Save")
    expect(toast).to_have_text("Nothing changed")
    press(page, "New character")
    press(page, "Surprise me")
    expect(field(page, "name")).not_to_have_value("")
    field(page, "name").fill("Юна")
    assert overflow(page, "#fields")[0] == 0
    press(page, "Save")
    expect(toast).to_have_text("Юна joins the table")

    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.suggested_filename == "ours.toml"
    assert 'name = "Юна"' in saving.value.path().read_text(encoding="utf-8")

    open_sheet(page, "Юна")
    press(page, "Retire")
    expect(toast).to_have_text("Юна retires")
    page.get_by_role("link", name="Audience").tap()
    box.roll()
    expect(page.locator("#stage.result h2")).to_contain_text(box.table.roller.name)


@pytest.mark.slow
def test_the_pictures_in_the_docs(serve, visit):
    """`make pictures` saves them. Type is drawn differently on each system, so none is compared."""
    box = serve(settings="[play]\ntumble_ms = 0\nhold_ms = 200")
    box.roll(4)
    box.hold("penalty", until="Defend vs Ogre")
    box.tap("penalty", "roll")
    box.roll(1)
    box.hold("bonus", until="Zoë")
    box.tap("roll", "roll", "bonus", "bonus")
    box.roll(6, 3, 6)
    views = {
        "box": ("/", "Fantastic success", {"size": (1200, 720)}),
        "audience": ("/audience", "Fantastic success", {"size": (1024, 576)}),
        "party": ("/party", "Hedge witch", PHONE),
        "referee": ("/referee", "Hedge witch", {"size": (1024, 768)}),
    }
    for name, (path, words, device) in views.items():
        page = visit(box.link(path), reduced_motion="reduce", **device)
        expect(page.get_by_text(words).first).to_be_visible()
        assert overflow(page)[0] == 0
        redraw(page, name)


def test_the_picture_of_the_kiosk_has_its_choice_in_large_type(serve, visit):
    box = serve(settings=SETTINGS)
    page = visit(f"{box.address}/audience", size=(1024, 576), reduced_motion="reduce")
    expect(page.locator("#stage")).to_contain_text("Be a hero")
    box.tap("roll")
    eventually(lambda: box.tap("bonus") or box.table.sheets)
    expect(page.locator(".options")).to_contain_text("Slip past it75%+stealth")
    panel_says(page, "Which way")
    assert overflow(page, "#stage") == [0, 0]
    redraw(page, "kiosk")


def redraw(page, name):
    if os.environ.get("REDRAW"):
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
        palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
        picture = picture.quantize(palette=palette)  # only this form of the call dithers
        picture.save(ROOT / "docs" / "pictures" / f"web-{name}.png", optimize=True)
