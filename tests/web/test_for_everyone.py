"""Every view, for a screen reader, at 200% zoom, and from the back of a room."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import eventually
from tests.web.pages import crowd, open_sheet, overflow, press
from tests.web.test_referee import send
from tests.web.test_seats import link_for

ZOOMED = {"size": (640, 360), "device_scale_factor": 2}  # 1280 by 720, at 200%
_CUT_OFF = """nodes => nodes.filter(node => {
    const own = node.getBoundingClientRect();
    const frame = node.closest("#stage, #sheets").getBoundingClientRect();
    return node.scrollWidth > node.clientWidth + 1 || own.right > frame.right + 1
        || own.bottom > Math.min(frame.bottom, innerHeight) + 1
        || own.top < Math.max(frame.top, 0) - 1;
}).map(node => node.textContent)"""
_SMALLEST = "nodes => Math.min(...nodes.map(node => parseFloat(getComputedStyle(node).fontSize)))"


def fighting(serve, game):
    box = serve(crowd(game))
    send(box, "start fight", first="character")
    box.roll(*{"beat-the-odds": [6], "reverse-roll": [8, 2]}.get(game, []))
    for offer in box.ask("/api/referee")[1]["play"]:
        if offer["label"] == "Take it":
            box.ask("/api/referee", {"table": "friday", "command": offer["command"]})
    eventually(lambda: not box.runner.box.ui.tumble)
    return box


def check(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [
        (each["id"], [node["html"][:150] for node in each["nodes"][:3]]) for each in found
    ] == []
    assert overflow(page)[0] == 0


@pytest.mark.parametrize("view", ["", "audience", "overlay", "referee", "party", "tables"])
@pytest.mark.slow
def test_axe_finds_nothing_in_a_view_or_its_dialogs(serve, visit, view):
    box = fighting(serve, "reverse-roll")
    page = visit(box.link(f"/{view}"), reduced_motion="reduce", **ZOOMED)
    expect(page.locator("#content, #stage.result")).to_be_visible()
    check(page)
    opening = {
        "referee": (
            lambda: press(page, "Hurt: Vera"),
            lambda: (press(page, "Add foe"), press(page.locator(".choices"), "New foe")),
            lambda: press(page, "History"),
            lambda: press(page, "Seats"),
        ),
        "party": (lambda: (open_sheet(page, "Vera"), press(page, "Add weapon")),),
        "tables": (lambda: press(page, "New table"),),
    }
    for open_dialog in opening.get(view, ()):
        open_dialog()
        expect(page.locator("dialog[open]")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")
        page.wait_for_function("() => !history.state?.dialog")


def test_axe_finds_nothing_in_a_seat(serve, visit):
    box = serve(crowd("beat-the-odds"))
    page = visit(link_for(box, 1), reduced_motion="reduce", **ZOOMED)
    expect(page.locator("#dials")).to_be_visible()
    check(page)
    press(page, "Edit your words")
    expect(page.locator("dialog[open]")).to_be_visible()
    check(page)


@pytest.mark.parametrize("game", ["beat-the-odds", "reverse-roll"])
@pytest.mark.slow
def test_twelve_long_names_read_from_the_back_with_nothing_cut_off(serve, visit, game):
    box = fighting(serve, game)
    for width, height in ((1280, 720), (1920, 1080)):
        page = visit(f"{box.address}/audience", size=(width, height), reduced_motion="reduce")
        expect(page.locator("#stage.result")).to_be_visible()
        page.evaluate("document.fonts.ready")
        whole = "#stage :is(h2, .headline, .effect, .answer), #sheets :is(li, .own, .state)"
        assert page.locator(whole).evaluate_all(_CUT_OFF) == []
        assert page.locator("#sheets :is(b, .bar)").evaluate_all(_SMALLEST) >= height / 42
        assert page.locator("#sheets .own").all_inner_texts() == [" 1", " 2", " 3", " 1", " 2"]
        expect(page.locator("#sheets .acting")).to_contain_text("Ancient Crimson")


def test_recent_rolls_outlast_edits_and_a_restart(serve):
    box = serve(crowd("beat-the-odds"))
    box.roll(4)
    for number in range(210):
        box.ask(
            "/api/party", {"type": "edit", "table": "friday", "who": 1, "values": {"goal": number}}
        )
    assert len(box.watch().last("view")["rolls"]) == 1
    assert len(serve(crowd("beat-the-odds")).watch().last("view")["rolls"]) == 1
