"""Seats over the network and in a browser. tests/daemon/test_seats.py has what the box allows."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from oddsbox.daemon.messages import Script
from oddsbox.web import app
from tests.seats import HIDDEN, NAMES, OGRE, SECRETS, six
from tests.support import eventually
from tests.web.pages import MARKUP, overflow, press

PHONE = {"size": (360, 640), "is_mobile": True, "has_touch": True}


def link_for(box, who):
    assert box.ask("/api/seats", {"type": "give", "table": box.table.id, "who": who})[0] == 200
    return box.ask(f"/api/seats?who={json.dumps(who)}")[1]["link"]


def order(box, **command):
    status, reply, _ = box.ask("/api/referee", {"table": box.table.id, "command": command})
    assert status == 200, reply


class Seat:
    def __init__(self, box, who, network=None):
        self.key = link_for(box, who).partition("#")[2]
        self._address = (network or box).address.removeprefix("http://")
        self.viewer = box.watch(address=(network or box).address)
        self.viewer.send(type="seat", key=self.key)
        eventually(lambda: self.now)

    @property
    def now(self):
        return self.viewer.last("seat")

    def begin(self, command):
        """Gives the way to wait for the answer."""
        connection = HTTPConnection(self._address, timeout=20)
        body = json.dumps({"command": command, "seq": self.now.get("seq")})
        connection.request("POST", "/api/me", body, {"Authorization": f"Bearer {self.key}"})

        def answer():
            reply = json.load(connection.getresponse())
            connection.close()
            return reply

        return answer

    def send(self, command):
        return self.begin(command)()


def up_to_date(box, seats):
    eventually(lambda: not box.runner.box.ui.tumble)
    ledger, roller = box.runner.box.ledger, box.runner.box.awaited.roller
    for seat in seats:
        eventually(
            lambda s=seat: (
                s.now["seq"] == ledger.seq
                and s.now["sheet"]["roller"] == (s.now["sheet"]["id"] == roller)
            )
        )


def at_once(network, presses):
    network.to_box.clear()
    answers = [seat.begin(command) for seat, command in presses]
    network.to_box.set()
    with ThreadPoolExecutor() as waiting:
        return list(waiting.map(lambda answer: answer(), answers))


def test_six_seats_on_a_bad_network_get_one_roll_at_a_time(serve, relay):
    box = serve(six("beat-the-odds").replace('"Ogre"', '"Ogre"\nboxes = 30'))
    network = relay(box)
    seats = [Seat(box, who, network) for who in range(1, 7)]

    replies = at_once(network, [(seat, seat.now["main"]["command"]) for seat in seats[1:]])
    (winner,) = (n for n, reply in zip(NAMES[1:], replies, strict=True) if "done" in reply)
    assert [reply.get("error") for reply in replies].count(f"{winner} has the dice") == 4

    order(box, type="start fight", first="character")
    for rolls in range(1, 9):  # six attacks, and two defences
        up_to_date(box, seats)
        (throw,) = (seat.now["main"]["command"] for seat in seats if seat.now["main"])
        box.runner.post(Script((2,)))
        replies = at_once(network, [(seat, throw) for seat in seats * 2])
        assert sum("done" in reply for reply in replies) == 1
        assert box.table.permanent.rolls == rolls
    assert {event["who"] for event in box.events if event["type"] == "roll"} >= set(NAMES[:5])
    assert box.table.round == 2


def test_a_press_that_was_held_up_does_not_throw_a_later_roll(serve, relay):
    box = serve(six("beat-the-odds"))
    ayla = Seat(box, 1, network := relay(box))
    network.to_box.clear()
    answer = ayla.begin(ayla.now["main"]["command"])
    box.roll(2)
    network.to_box.set()
    assert answer()["error"] == "The game has moved on; look again"


@pytest.mark.parametrize("game", ["beat-the-odds", "reverse-roll", "tray"])
def test_a_seat_learns_no_secret_and_no_result_early(serve, game):
    box = serve(six(game), settings="[play]\ntumble_ms = 200")
    watcher, ayla, bran, code = box.watch("?panel"), Seat(box, 1), Seat(box, 2), Seat(box, None)
    told = [ayla.send({"type": "choose roller", "who": HIDDEN})]
    told.append(ayla.send({"type": "edit", "who": 2, "values": {"notes": ""}}))
    told.append(ayla.send({"type": "edit", "who": 1, "values": {"name": "Ayla the Bold"}}))
    if game != "tray":  # whose initiative might give a foe the turn
        order(box, type="start fight", first="character")
    up_to_date(box, [ayla])
    box.runner.post(Script({"beat-the-odds": (6,), "reverse-roll": (9, 9), "tray": (18, 4)}[game]))
    told.append(ayla.send(ayla.now["main"]["command"]))
    up_to_date(box, [ayla, bran])
    for seat in (ayla, bran, code):
        paths = ("/api/me", "/api/me/form", "/api/me/form?invent")
        told += [seat.viewer.messages, *(box.ask(path, token=seat.key)[1] for path in paths)]
    everything = json.dumps([told, watcher.messages])
    keys = (box.token, ayla.key, bran.key, code.key)
    assert not [secret for secret in (*SECRETS, *keys) if secret in everything]
    assert "Ayla the Bold" not in json.dumps([bran.viewer.messages, watcher.messages])
    assert not watcher.every("seat")

    view, stages = None, set()
    for message in bran.viewer.messages:
        if message["type"] == "view":
            view = message
            stages.add(view["stage"])
        elif message["type"] == "seat":
            assert message["seq"] == view["seq"], "a seat is ahead of the audience"
    assert "rolling" in stages


def test_a_key_opens_nothing_but_its_seat(serve):
    box = serve(six("beat-the-odds"))
    ayla = Seat(box, 1)
    for route in (route for part in app.PARTS for route in part(None, None).routes()):
        body = None if route.method == "GET" else {}
        wrong = box.token if route.path.startswith("/api/me") else ayla.key
        assert box.ask(route.path, body, token=wrong)[0] == 401, route.path
        assert box.ask(route.path, body, token=False)[0] == 401, route.path
    viewer = box.watch(token=ayla.key)
    assert not viewer.last("access")["granted"]
    assert ayla.key.encode() not in box.ask("/api/backup")[1]
    for who in (OGRE, 99):
        give = {"type": "give", "table": box.table.id, "who": who}
        assert box.ask("/api/seats", give)[1]["error"] == "Only a character can have a seat"


def test_a_player_builds_a_pool_and_throws_it_on_a_slow_phone(serve, visit, relay):
    box = serve(six("beat-the-odds"))
    network = relay(box)
    bran = visit(link_for(box, 2).replace(box.address, network.address), **PHONE)
    ayla = visit(link_for(box, 1), **PHONE)
    expect(bran.locator("#hero")).to_contain_text("Bran")
    assert "#" not in bran.url
    press(bran, "Pick up the dice")
    expect(ayla.locator("#whose")).to_have_text("Bran has the dice")
    press(bran, "Action…")
    press(bran, "Attack Ogre")
    expect(bran.locator("#whose")).to_contain_text("Bran attacks Ogre")

    box.runner.post(Script((1, 3, 4, 6)))
    network.to_box.clear()
    for button in ("Bonus dice: more", "Bonus dice: more", "Action points: more", "ROLL"):
        press(bran, button)
    expect(bran.locator("#dials output")).to_have_text(["2", "0", "1"])
    network.to_box.set()
    for page in (bran, ayla):
        expect(page.locator("#stage .headline")).to_contain_text("hit")
    assert [(e["bonus"], e["action_points"]) for e in box.events if e["type"] == "roll"] == [(2, 1)]
    expect(bran.locator("#hero dd")).to_have_text("0")
    assert overflow(bran)[0] == 0
    stage, dock = (bran.locator(part).bounding_box() for part in ("#stage", "#dock"))
    assert stage["y"] + stage["height"] <= dock["y"]
    assert dock["y"] + dock["height"] <= 640.5

    bran.reload()
    press(bran, "Edit your words")
    bran.get_by_label("Edge").fill(MARKUP)
    press(bran, "Save")
    expect(bran.locator("#traits")).to_contain_text(MARKUP)


@pytest.mark.parametrize(("choice", "edge"), [("Keep mine", "Quick"), ("Keep the box's", "Sly")])
def test_a_word_that_two_seats_change_is_a_clash(serve, visit, choice, edge):
    box = serve(six("beat-the-odds"))
    first, second = (visit(link_for(box, 1), **PHONE) for _ in range(2))
    for page, word in ((first, "Sly"), (second, "Quick")):
        press(page, "Edit your words")
        page.get_by_label("Edge").fill(word)
    second.get_by_label("Flaw").fill("Vain")
    press(second, "Close")
    press(first, "Save")
    expect(second.locator("#traits")).to_contain_text("Sly")
    press(second, "Edit your words")
    for _ in range(2):
        press(second, "Save")
        expect(second.locator(".clash")).to_contain_text("is now Sly")
    assert box.table.sheets[1].edge == "Sly"
    press(second, choice)
    press(second, "Save")
    expect(first.locator("#traits")).to_contain_text("Vain")
    assert box.table.sheets[1].edge == edge


def test_a_newcomer_joins_parries_and_is_revoked(serve, visit):
    box = serve(six("reverse-roll"))
    referee = visit(box.link("/referee"), **PHONE)
    press(referee, "Seats")
    press(referee, "QR code: Join code")
    code = referee.locator("#seat-code a").inner_text()
    press(referee, "Close")
    mira = visit(code, **PHONE)
    press(mira, "Make a character")
    mira.get_by_label("Name", exact=True).first.fill("Mira")
    mira.get_by_label("Aim", exact=True).first.fill("70")
    press(mira, "Ask the referee")
    expect(mira.locator("#fields")).to_contain_text("Aim is 70")
    mira.get_by_label("Aim", exact=True).first.fill("7")
    press(mira, "Ask the referee")
    expect(mira.locator("#whose")).to_have_text("Waiting for the referee to accept Mira")
    expect(referee.locator("#proposals")).to_contain_text("Aim: 7")
    press(referee, "Accept")
    expect(mira.locator("#hero h2")).to_have_text("Mira")
    mira.goto(code)
    expect(mira.locator("#hero")).to_be_hidden()
    mira.reload()
    expect(mira.locator("#hero h2")).to_have_text("Mira")

    who = box.table.named("Mira").id
    order(box, type="declare", who=OGRE, intent={"action": "strike", "targets": [who]})
    box.roll(7, 2)
    box.runner.post(Script((9, 4)))
    press(mira, "Parry")
    expect(mira.locator("#stage .headline")).to_contain_text("parried")

    press(referee, "Seats")
    press(referee, "Revoke: Mira")
    expect(mira.locator("#whose")).to_contain_text("revoked")
    expect(mira.locator("#hero")).to_be_hidden()
