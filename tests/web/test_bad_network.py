"""The page through a relay that stalls and cuts, in a busy browser, and with old links."""

import time

import pytest
from playwright.sync_api import expect

from oddsbox.boards import Button
from oddsbox.web import assets
from tests.support import eventually
from tests.web.pages import panel_says, press
from tests.web.test_live import open_web_menu

pytestmark = pytest.mark.slow
STALL_MS = 700


@pytest.fixture
def at_undo(serve, visit, relay):
    """A roll has been made, and holding ROLL would undo it."""
    box = serve()
    line = relay(box)
    page = visit(f"{line.address}/#{box.token}")
    box.roll(4)
    box.hold("ap", until="Undo")
    panel_says(page, "Undo")
    expect(page.get_by_label("ROLL", exact=True)).to_be_enabled()
    return box, line, page


def undone(box):
    return bool(box.runner.box.context.campaign.undone)


STOP_THE_CLOCK = "() => { const now = performance.now(); performance.now = () => now; }"
BUSY_AFTER = """([event, ms]) => addEventListener(event, () => setTimeout(() => {
    for (const end = Date.now() + ms; Date.now() < end; );
}), { once: true })"""


def finger(page, way="keydown"):
    """Moves ROLL down or up at a given moment, as the system tells a browser that it did."""
    session, began = page.context.new_cdp_session(page), time.time()
    place = page.get_by_label("ROLL", exact=True).bounding_box()
    click = {"x": place["x"] + 9, "y": place["y"] + 20, "button": "left", "clickCount": 1}

    def move(down, ms):
        when = {"timestamp": began + ms / 1000}
        if way == "keydown":
            key = {"type": "keyDown" if down else "keyUp", "key": "r", "code": "KeyR"}
            session.send("Input.dispatchKeyEvent", key | when)
        else:
            edge = {"type": "mousePressed" if down else "mouseReleased"}
            session.send("Input.dispatchMouseEvent", edge | click | when)

    return move


def test_a_stall_makes_no_tap_a_hold_and_a_burst_no_hold_a_tap(at_undo):
    box, line, page = at_undo
    # The press gets through, and its release does not.
    page.evaluate(STOP_THE_CLOCK)
    move = finger(page)
    move(True, 0)
    eventually(lambda: Button.ROLL in box.held)
    line.to_box.clear()
    move(False, 60)
    page.wait_for_timeout(STALL_MS)
    line.to_box.set()
    eventually(lambda: not box.held)
    assert not undone(box)

    page.evaluate("delete performance.now")
    line.to_box.clear()
    page.keyboard.press("r", delay=STALL_MS)
    line.to_box.set()
    eventually(lambda: undone(box))


@pytest.mark.parametrize("way", ["keydown", "pointerdown"])
def test_a_busy_browser_makes_no_tap_a_hold_and_no_hold_a_tap(at_undo, way):
    box, _, page = at_undo
    move = finger(page, way)
    page.evaluate(BUSY_AFTER, [way, STALL_MS])
    move(True, 0)
    eventually(lambda: Button.ROLL in box.held)
    move(False, 60)
    eventually(lambda: not box.held)
    assert not undone(box)

    move(True, 100)  # both of these reach the page at once
    move(False, 100 + STALL_MS)
    eventually(lambda: undone(box))


def test_a_lost_connection_confirms_nothing(at_undo):
    box, line, page = at_undo
    page.evaluate(STOP_THE_CLOCK)
    page.keyboard.down("r")
    eventually(lambda: Button.ROLL in box.held)
    line.to_box.clear()
    eventually(lambda: not box.held)
    assert not undone(box)


def test_an_old_link_is_told_in_view_and_spoils_no_good_token(serve, visit):
    box = serve()
    page = visit(box.link(), size=(740, 360))
    roll = page.get_by_label("ROLL", exact=True)
    expect(roll).to_be_enabled()
    tab = page.context.new_page()
    tab.goto(f"{box.address}/#{'0' * 24}")
    expect(tab.get_by_text("out of date")).to_be_in_viewport(ratio=1)
    expect(tab.get_by_label("ROLL", exact=True)).to_be_enabled()
    page.reload()
    expect(roll).to_be_enabled()


def test_a_locked_out_page_is_not_told_that_it_goes_on(serve, visit):
    box = serve(settings="[play]\nhold_ms = 200")
    link = box.link("/referee")
    page = visit(link)
    expect(page.locator("#content")).to_be_visible()
    open_web_menu(box)
    box.choose("Renew token")
    expect(page.locator("#old-link")).to_contain_text("This link is out of date")
    page.goto(link)
    expect(page.locator("#old-link")).to_contain_text("That link is out of date. Hold AP")


def test_after_shut_down_a_phone_stops_looking_until_it_is_asked(start, serve, visit):
    box = serve(settings="[play]\nhold_ms = 200")
    page, sockets = visit(box.link("/referee")), []
    expect(page.locator("#content")).to_be_visible()
    page.on("websocket", lambda socket: sockets.append(socket))
    page.clock.install()
    box.hold("ap", until="Undo")
    box.choose("Shut down")
    start.stop()
    expect(page.get_by_text("The box has shut down")).to_be_visible()
    page.clock.run_for(60_000)
    expect(page.get_by_text("Looking for the box")).to_be_hidden()
    assert sockets == []

    serve(port=box.server.port)
    press(page, "Look again")
    expect(page.locator("html")).not_to_have_class("stale")
    expect(page.get_by_text("The box has shut down")).to_be_hidden()


def test_an_overlay_that_opens_before_the_box_waits_for_it_even_if_upgraded(
    start, serve, visit, monkeypatch
):
    box = serve()
    page = visit(f"{box.address}/overlay")
    expect(page.locator("#stage.pool")).to_be_visible()
    page.goto("about:blank")
    start.stop()
    page.goto(f"{box.address}/overlay")
    expect(page.locator("html.stale")).to_be_attached()

    monkeypatch.setattr(assets, "edition", lambda: "beef")
    serve(port=box.server.port)
    expect(page.locator("script[src='/static/beef/main.js']")).to_be_attached()
    expect(page.locator("#stage.pool")).to_be_visible()


def test_no_view_passes_off_a_stale_picture_as_live(serve, visit, relay):
    box = serve(settings="[play]\ntumble_ms = 500")
    line = relay(box)
    overlay, audience = (visit(f"{line.address}/{view}") for view in ("overlay", "audience"))
    expect(overlay.locator("#stage")).to_be_visible()
    expect(audience.locator("#stage.pool")).to_be_visible()
    box.runner.watchers.insert(0, lambda shown, _: shown.box.ui.tumble or line.to_page.clear())
    box.roll(4)
    expect(overlay.locator("#stage")).to_be_hidden()
    expect(audience.get_by_text("Not live")).to_be_visible()
    expect(audience.locator("#stage .die")).to_have_count(0)
    del box.runner.watchers[0]
    line.cut()
    expect(overlay.locator("#stage.result")).to_be_visible()
