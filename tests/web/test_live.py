"""What goes out over the WebSocket, and the presses that come in."""

import asyncio
import json
import time
from base64 import b64decode

import pytest

from oddsbox.boards import Button
from oddsbox.daemon import box as boxes
from oddsbox.frames import BLANK
from oddsbox.kiosk import mode
from oddsbox.ui.menus.main import MENU
from oddsbox.web import audience
from oddsbox.web import viewer as viewers
from oddsbox.web.mirror import Mirror
from tests.support import eventually

KIOSK = '[kiosk]\nenabled = true\ncode = ["roll", "ap", "ap", "bonus"]'
BRAWL = """
game = "reverse-roll"
character = [{ name = "Moss" }]
creature = [{ name = "Thug", av = 6 }]
"""


def view_of(*shown):
    """The audience's view once the panel has shown these boxes."""
    mirror = Mirror(shown[0])
    for box in shown:
        mirror.watch(boxes.display(box), BLANK)
    return audience.view(mirror.shown)


def open_web_menu(box):
    box.hold("ap", until="Undo")
    labels = [item.label for item in MENU.menu(box.runner.box.context).items]
    box.tap(*["bonus"] * (len(labels) - labels.index("Web page")), "roll")
    box.shows("Show QR code")


def test_dice_in_the_air_give_nothing_away(start):
    player = start()
    player.run("hold penalty; choose Attack Ogre; tap bonus")
    before = player.runner.box
    player.run("dice 6 6; down roll; wait 100")
    tumbling = player.runner.box
    assert tumbling.ui.tumble
    airborne = [{"sides": 6, "lowest": 1, "labelled": False}] * 2
    assert view_of(before, tumbling) == view_of(before) | {"stage": "rolling", "airborne": airborne}

    player.run("up roll; wait 1000")
    landed = view_of(before, tumbling, player.runner.box)
    assert (landed["stage"], landed["rolls"][0]["score"]) == ("result", "6×2")
    assert landed["sheets"][-1]["tracks"][0].crossed == 4


def test_rolls_are_marked_when_fixed_undone_and_redone(start):
    player = start()

    def after(script):
        player.run(script)
        view = view_of(player.runner.box)
        return view["stage"], [(r["title"], r["fixed"], r["undone"]) for r in view["rolls"]]

    assert after("dice 4; tap roll") == ("result", [("Ayla acts", False, False)])
    fix = "hold ap; choose Fix roll; choose Bran; choose Plain"
    assert after(fix) == ("result", [("Bran acts", True, False)])
    assert after("hold ap; choose Undo") == ("pool", [("Ayla acts", False, False)])
    assert after("hold ap; choose Undo") == ("pool", [("Ayla acts", False, True)])
    assert after("hold ap; choose Redo") == ("pool", [("Ayla acts", False, False)])


def test_the_next_roller_takes_the_stage_from_a_result(start):
    player = start()
    player.run("tap roll; hold bonus; choose Bran; tap ap")
    view = view_of(player.runner.box)
    assert (view["stage"], view["pool"]["title"]) == ("pool", "Bran acts")


def test_a_blow_and_its_answers_share_the_stage(start):
    player = start(BRAWL)
    player.run("hold penalty; choose Strike Thug")

    def after(script):
        player.run(script)
        return [roll["title"] for roll in view_of(player.runner.box)["result"]]

    assert after("dice 7 2; tap roll") == ["Moss strikes Thug"]
    assert after("dice 1 9 3; choose Parry") == [
        "Moss strikes Thug",
        "Thug parries Moss",
        "Thug rolls armour",
    ]
    assert after("tap bonus") == []


def test_the_kiosk_shows_its_tally_and_the_visitors_pool(start):
    player = start(settings=KIOSK)
    view = view_of(player.runner.box)
    assert (view["stage"], view["sheets"], view["tally"]["visitors"]) == ("idle", [], 0)
    player.run("tap roll; tap bonus; tap bonus; dice 6 6; tap roll 2; tap bonus")
    view = view_of(player.runner.box)
    assert (view["stage"], view["pool"]["pool"], view["tally"]["visitors"]) == (
        "pool",
        "best of 2",
        1,
    )


def test_a_watcher_gets_the_panel_and_the_view_but_no_secret(serve):
    box = serve()
    watcher = box.watch("?panel")
    box.roll(4)
    assert watcher.sees("result")["rolls"][0]["outcome"] == "typical success"
    eventually(lambda: b64decode(watcher.last("panel")["frame"]) == box.frame)
    everything = json.dumps(watcher.messages)
    for secret in (box.token, box.runner.box.ledger.night.key.hex(), "Goblin", "Barbarian"):
        assert secret not in everything


def test_only_the_token_presses(serve):
    box = serve()
    for token in (None, "0" * 24, "é"):
        stranger = box.watch(token=token)
        stranger.send(type="press", button="roll", down=True)
        stranger.send_text("nonsense")
        eventually(lambda: stranger.closed)  # noqa: B023
    player = box.watch(token=box.token)
    for down in (True, False) * 3:  # with no time between, as after a hiccup in the Wi-Fi
        player.send(type="press", button="bonus", down=down)
    box.shows("best of 4")
    assert box.table.permanent.rolls == 0


@pytest.mark.parametrize("silence", [0.2, 600], ids=["silent", "dropped"])
def test_a_button_is_let_go_when_its_page_is_lost(serve, monkeypatch, silence):
    monkeypatch.setattr(viewers, "SILENCE_S", silence)
    box = serve()
    player = box.watch(token=box.token)
    player.send(type="press", button="bonus", down=True)
    eventually(lambda: Button.BONUS in box.runner.box.ui.contacts)
    if silence > 1:
        player.close()
    eventually(lambda: not box.held)


def test_a_program_that_gives_no_times_still_holds(serve):
    box = serve(settings="[play]\nhold_ms = 200")
    player = box.watch(token=box.token)
    player.send(type="press", button="ap", down=True)
    eventually(lambda: time.sleep(0.05) or player.send(type="holding") or "Undo" in box.text)


def test_the_qr_code_is_for_the_token_alone_and_renewing_locks_the_old_one_out(serve, monkeypatch):
    monkeypatch.setattr(viewers, "SILENCE_S", 600)
    box = serve(settings="[play]\nhold_ms = 200")
    old = box.token
    watcher, player = box.watch("?panel"), box.watch("?panel", token=old)
    open_web_menu(box)
    box.tap("roll")
    eventually(lambda: "Scan" in player.last("panel")["words"])
    eventually(lambda: watcher.last("panel") == audience.HIDDEN)

    box.tap("ap")
    box.shows("Show QR code")
    box.point_at("Renew token")
    player.messages.clear()
    player.send(type="press", button="roll", down=True, at=0)
    player.send(type="holding", at=200)
    eventually(lambda: player.last("panel") == audience.HIDDEN and not box.held)
    assert player.last("access") == {"type": "access", "granted": False}
    assert not any("Scan" in m.get("words", "") for m in (*player.messages, *watcher.messages))
    assert (box.ask("/api/party", token=old)[0], box.ask("/api/party")[0]) == (401, 200)


def test_the_organisers_code_makes_no_sound_on_the_wire(serve, monkeypatch):
    monkeypatch.setattr(mode, "CHORD_MS", 50)
    box = serve(settings=KIOSK)
    watcher, organiser = box.watch(), box.watch(token=box.token)
    box.runner.edge(Button.BONUS, True)
    box.hold("penalty", until="Organiser's code")
    eventually(lambda: watcher.last("panel") == audience.HIDDEN)
    box.tap("roll", "ap", "ap")
    eventually(lambda: "***" in organiser.last("panel")["words"])
    box.tap("bonus")
    eventually(lambda: "Back to the kiosk" in organiser.last("panel")["words"])
    box.tap("roll")
    eventually(lambda: "Press any button" in watcher.last("panel").get("words", ""))
    assert watcher.messages.count(audience.HIDDEN) == 1
    assert "*" not in json.dumps(watcher.messages)


@pytest.mark.parametrize("said", [["x" * 1000], ['{"type": "holding"}'] * 100])
def test_a_watcher_who_says_too_much_is_dropped(serve, said):
    watcher = serve().watch()
    for text in said:
        watcher.send_text(text)
    eventually(lambda: watcher.closed)


def test_a_slow_page_skips_to_the_newest_of_each_message():
    async def slowly():
        outbox, sent = viewers.NewestMessages(), asyncio.Queue(maxsize=1)
        delivery = asyncio.create_task(outbox.deliver(sent.put))
        for number in range(1000):
            outbox.offer("panel", f"panel {number}")
            outbox.offer("view", "view")
            await asyncio.sleep(0)
        got = [await sent.get() for _ in range(3)]
        delivery.cancel()
        return got

    assert asyncio.run(slowly()) == ["panel 0", "view", "panel 999"]


def test_fifty_viewers_share_one_view_and_none_is_built_for_nobody(serve, monkeypatch):
    built, build = [], audience.view
    monkeypatch.setattr(audience, "view", lambda shown: built.append(shown) or build(shown))
    box = serve()
    box.tap("bonus")
    box.shows("best of 2")
    assert built == []
    crowd = [box.watch() for _ in range(50)]
    box.roll(2, 6)
    assert {viewer.sees("result")["rolls"][0]["score"] for viewer in crowd} == {"6"}
    assert len(built) <= 3
