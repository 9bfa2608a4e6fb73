"""What the room and a stream are shown, and what they hear."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from oddsbox.core import cues
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import Script
from tests.kiosk.visitors import SETTINGS
from tests.support import eventually
from tests.web.pages import overflow, press
from tests.web.test_live import view_of
from tests.web.test_referee import FRIDAY, send

pytestmark = pytest.mark.slow

# Each note that the page starts, as the milliseconds between its changes of loudness.
LISTEN = """() => {
    window.heard = [];
    let times = [];
    const { setTargetAtTime } = AudioParam.prototype, { start } = OscillatorNode.prototype;
    AudioParam.prototype.setTargetAtTime = function (level, at, edge) {
        times.push(at);
        return setTargetAtTime.call(this, level, at, edge);
    };
    OscillatorNode.prototype.start = function () {
        const beats = times.slice(1).map((at, place) => Math.round((at - times[place]) * 1000));
        heard.push([beats, document.querySelector("#stage").classList[0]]);
        times = [];
        start.call(this);
    };
}"""


@pytest.fixture
def slow_dice(monkeypatch):
    """They stay in the air until a press."""
    monkeypatch.setattr(Box, "lands_at", None)
    return "[play]\ntumble_ms = 400"


def drawn(page):
    """The box around all that is not transparent, or None."""
    return Image.open(BytesIO(page.screenshot(omit_background=True))).getchannel("A").getbbox()


def test_the_page_plays_the_buzzers_cues_once_asked_and_none_early(serve, visit, slow_dice):
    box = serve(settings=slow_dice)
    page = visit(f"{box.address}/audience")
    page.evaluate(LISTEN)
    box.runner.post(Script((3,)))
    expect(page.locator("#stage.pool")).to_be_visible()
    press(page, "Sound")
    page.wait_for_function("() => heard.pop()")

    box.tap("roll")
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard.splice(0)") == [[list(cues.rattle(400).beats), "rolling"]]
    box.tap("ap")
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard.splice(0)") == [[list(cues.FAILURE.beats), "result"]]

    press(page, "Sound")
    eventually(lambda: box.runner.box.ui.tumble or box.tap("roll"))
    expect(page.locator("#stage.rolling")).to_be_visible()
    box.tap("ap")
    expect(page.locator("#rolls li")).to_have_count(2)
    assert page.evaluate("heard") == []


def test_a_page_that_has_just_come_is_not_sent_the_last_cue(serve):
    box = serve()
    early = box.watch()
    box.roll(6)
    eventually(lambda: (early.last("cue") or {}).get("name") == "critical")
    late = box.watch()
    box.tap("bonus")
    late.sees("pool")
    assert late.every("cue") == []


def test_each_moment_has_a_look_of_its_own(serve, visit):
    box = serve(FRIDAY)
    page = visit(f"{box.address}/audience", reduced_motion="reduce")
    for taps, dice, look, words in (
        ((), (6,), ".critical:not(.multiple)", "fantastic success"),
        (("bonus",), (6, 6), ".critical.multiple", "double 6"),
        (("penalty",), (1, 1), ".disaster.multiple", "double 1"),
    ):
        box.tap(*taps)
        box.roll(*dice)
        expect(page.locator(f"#stage{look} .ribbon")).to_have_text(words)
    box.roll(4)
    expect(page.locator(".backdrop")).to_have_count(0)
    for _ in range(2):
        send(box, "hurt", who=2, boxes=6)
    expect(page.locator("#stage.death h2")).to_have_text("Bran dies")
    expect(page.locator("#announcer")).to_contain_text("Bran dies")
    assert overflow(page, "#stage") == [0, 0]


def test_a_houses_own_name_for_an_outcome_is_the_headline(start):
    player = start(
        '[house]\noutcomes = ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]' + FRIDAY
    )
    player.run("dice 2; tap roll")
    assert view_of(player.runner.box)["result"][0]["headline"] == "Yes, but"


def test_a_contest_says_what_is_to_be_beaten_and_then_who_won(start):
    player = start(FRIDAY)

    def after(script):
        player.run(script)
        (roll,) = view_of(player.runner.box)["result"]
        return roll["effect"], roll["remarks"]

    assert after("hold penalty; choose Contest Bran; dice 4; tap roll")[0] == "Bran must beat 4"
    assert after("dice 2; tap roll") == ("2 against 4", ["Ayla wins"])


def test_a_blow_involves_its_two_sides_and_not_whoever_is_next(start):
    player = start(FRIDAY)
    player.run("hold penalty; choose Start fight; choose Characters")
    player.run("dice 3; tap roll; dice 4; tap roll")
    view = view_of(player.runner.box)
    assert [sheet["name"] for sheet in view["sheets"] if sheet["roller"]] == ["Bran"]
    assert view["involved"] == [1, 3]


@pytest.mark.parametrize(("dice", "faces"), [("8dF", "-0+"), ("8d2", "12")])
def test_dice_tumble_with_their_own_faces(serve, visit, slow_dice, dice, faces):
    table = f'game = "tray"\n[[roll]]\nname = "Luck"\ndice = "{dice}"'
    box = serve(table, settings=slow_dice)
    page = visit(f"{box.address}/audience")
    box.tap("roll")
    shown = page.locator(".rolling .face")
    eventually(lambda: set(shown.all_text_contents()) == set(faces))


def test_the_overlay_is_a_strip_with_only_those_in_the_roll_and_then_clears(serve, visit):
    names = [f"Lady Seraphina Nightingale of Marsh {number}" for number in range(21)]
    sheets = "".join(f'[[character]]\nname = "{name}"\n' for name in names)
    box = serve(f'{sheets}[[creature]]\nname = "Ogre"')
    page = visit(f"{box.address}/overlay", reduced_motion="reduce")
    page.clock.install()
    send(box, "start fight", first="character")
    box.roll(3)
    expect(page.locator("#stage.result")).to_be_visible()
    expect(page.locator("#sheets b")).to_have_text([names[0], "Ogre"])
    for width, height in ((1920, 1080), (720, 1280), (1280, 400)):
        page.set_viewport_size({"width": width, "height": height})
        assert drawn(page)[1] >= height * 4 / 5
        eventually(lambda: overflow(page, "#stage") == overflow(page, "#sheets") == [0, 0])

    page.clock.fast_forward(10_000)
    send(box, "hurt", who=2, boxes=1)  # which is no roll
    page.clock.run_for(200)
    expect(page.locator("html:not(.stale) .show.clear")).to_be_attached()
    assert drawn(page) is None
    box.tap("bonus")
    expect(page.locator("#stage.pool")).to_be_visible()


def test_the_overlay_shows_the_kiosks_choices(serve, visit):
    box = serve(settings=SETTINGS)
    page = visit(f"{box.address}/overlay")
    expect(page.locator("#stage.idle")).to_be_attached()
    assert drawn(page) is None
    box.tap("roll")
    eventually(lambda: box.tap("bonus") or box.table.sheets)
    expect(page.get_by_text("Slip past it")).to_be_in_viewport(ratio=1)
    assert drawn(page)[1] >= 720 * 4 / 5
