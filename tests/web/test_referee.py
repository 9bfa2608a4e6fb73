"""The referee's screen, and the tables."""

import pytest
from playwright.sync_api import expect

from oddsbox.games.registry import party_games
from oddsbox.storage import table_files
from tests.support import eventually
from tests.web.pages import PHONE, open_sheet, press, says

FRIDAY = """
[[character]]
name = "Ayla"
notes = "Owes the guild"
[[character]]
name = "Bran"
[[creature]]
name = "Ogre"
[[creature]]
name = "Goblin"
offstage = true
"""


def order(box, place, *path, **changed):
    screen = box.ask("/api/referee")[1]
    asked = {"table": screen["table"], "seq": screen["seq"], "place": place, "path": path}
    answer = box.ask("/api/referee", asked | changed)[1]
    return answer.get("done") or answer["error"]


def test_a_referee_runs_a_fight_with_two_touches_for_each_thing(serve, visit):
    box = serve(FRIDAY)
    page = visit(box.link("/referee"), **PHONE)
    expect(page.get_by_text("Owes the guild")).to_be_visible()
    for first, second, told in (
        ("Bring on stage: Goblin", None, "Goblin goes on stage"),
        ("Add foe", "Ogre 2", "Ogre 2 joins"),
        ("Start fight", "Characters", "Characters act first"),
        ("Acts: Bran", None, "Bran attacks"),
        ("Action and target", "Attack Ogre 2", "Bran attacks Ogre 2"),
        ("Hurt: Ayla", "2 boxes", "Ayla takes 2 boxes"),
        ("Heal: Ayla", "1 box", "Ayla heals 1 box"),
        ("Undo heal Ayla", None, "Undone"),
        ("Redo heal Ayla", None, "Redone"),
        ("Earn AP: Bran", "", "Bran has 2 AP"),
        ("End fight", None, "The fight is over"),
    ):
        press(page, first)
        if second is not None:
            press(page.locator(".choices"), second)
        says(page, told)
        if told == "Bran attacks Ogre 2":
            box.roll(6)
            expect(page.locator("#undo")).to_contain_text("Undo roll")
    assert box.sheet("Ayla")["injuries"] == 1
    assert box.sheet("Ogre 2")["injuries"] > 0
    press(page, "History")
    expect(page.locator("#past")).to_contain_text("Bran attacks Ogre 2")


@pytest.mark.parametrize("game", party_games(), ids=lambda game: game.id)
def test_every_entry_of_every_game_does_something_or_says_why_not(serve, game):
    box = serve(table_files.sample_text(game).decode())

    def orders(place, entries, path=()):
        for entry in entries[:4]:
            here = (*path, entry["label"])
            if entry["does"] == "order":
                yield here
            elif entry["does"] == "list" and len(here) < 3:
                listed = box.ask("/api/referee/list", {"place": place, "path": here})[1]
                yield from orders(place, listed["entries"], here)

    before, screen = box.table, box.ask("/api/referee")[1]
    places = screen["bars"] | {sheet["id"]: sheet["entries"] for sheet in screen["sheets"][-3:]}
    every = [(place, path) for place, entries in places.items() for path in orders(place, entries)]
    assert len(every) > (20 if game.id in ("beat-the-odds", "reverse-roll") else 10)
    for place, path in every:
        assert "could not do that" not in order(box, place, *path)
        while box.runner.box.context.campaign.done:
            order(box, "undo", box.ask("/api/referee")[1]["bars"]["undo"][0]["label"])
        assert box.table.sheets == before.sheets


def test_an_order_from_an_old_picture_is_refused(serve):
    box = serve(FRIDAY)
    seq = box.ask("/api/referee")[1]["seq"]
    assert order(box, 1, "Hurt", "1 box") == "Ayla takes 1 box"
    assert "moved on" in order(box, 1, "Hurt", "1 box", seq=seq)
    assert "no longer on offer" in order(box, 1, "Heal", "3 boxes")
    assert box.sheet("Ayla")["injuries"] == 1


def test_care_leaves_the_players_where_they_are_even_in_the_tray(serve):
    box = serve(FRIDAY, settings="[play]\nhold_ms = 200")
    box.hold("ap", until="Undo")
    box.tap(*["penalty"] * 5, "roll")
    eventually(lambda: box.table.game == "tray")
    order(box, 1, "Hurt", "1 box")
    assert box.table.game == "tray"
    order(box, 2, "Acts")
    assert (box.table.roller.name, box.sheet("Ayla")["injuries"]) == ("Bran", 1)


def test_the_history_comes_a_page_at_a_time_with_nothing_missed(serve):
    box = serve(FRIDAY)
    for number in range(70):
        box.ask(
            "/api/party", {"type": "edit", "table": "friday", "who": 1, "values": {"goal": number}}
        )
    events, page = [], {"more": True}
    while page["more"]:
        page = box.ask(f"/api/history?before={events[-1]['seq'] if events else 0}")[1]
        events += page["events"]
    assert [e["text"] for e in events[:70]] == [f"Ayla edited: goal {n}" for n in range(69, -1, -1)]
    assert len(events) == 71


def test_next_weeks_table_is_prepared_while_tonights_plays(serve, visit):
    box = serve(FRIDAY)
    page = visit(box.link("/tables"), **PHONE)
    press(page, "New table")
    page.get_by_label("Name", exact=True).fill("Saturday")
    press(page, "Save")
    says(page, "New table: Saturday")
    press(page, "Rename: Saturday")
    page.get_by_label("Name", exact=True).fill("FRIDAY")
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("already a table called")
    page.get_by_label("Name", exact=True).fill("Sunday")
    press(page, "Save")
    press(page, "Put away: Sunday")
    page.get_by_text("Put away", exact=True).last.press("Enter")
    page.locator("#attic").evaluate("node => node.open = true")
    press(page, "Bring back: Sunday")
    page.get_by_role("link", name="Edit: Sunday").press("Enter")
    press(page, "New creature")
    page.locator("#fields [name=name]").first.fill("Dragon")
    press(page, "Save")
    open_sheet(page, "Dragon")
    assert (box.table.id, "Dragon" in box.text) == ("friday", False)
    page.goto(f"{box.address}/tables")
    press(page, "Play: Sunday")
    says(page, "turned to Sunday")
    assert (
        "in play"
        in box.ask("/api/tables", {"type": "put away", "table": box.table.id, "away": True})[1][
            "error"
        ]
    )


def test_an_upload_asks_its_questions_and_shows_its_changes_before_it_makes_them(serve, visit):
    box = serve(FRIDAY)
    page = visit(box.link("/tables"), **PHONE)
    text = FRIDAY.replace("Ayla", "Kit").replace("Bran", "Wolfe").replace("guild", "king").encode()
    expect(page.get_by_role("button", name="Upload")).to_be_visible()
    page.locator("#file").set_input_files(
        {"name": "friday.toml", "mimeType": "text/plain", "buffer": text}
    )
    expect(page.locator("#preview")).to_contain_text("Which table is this?")
    press(page.locator("#preview"), "friday")
    expect(page.locator(".changes")).to_contain_text("Bran retires")
    assert (box.runner.box.waiting, box.table.named("Wolfe")) == ((), None)

    edit = {"type": "edit", "table": "friday", "who": 2, "values": {"name": "Brand"}}
    box.ask("/api/party", edit)
    page.get_by_role("button", name="Apply", exact=True).press("Enter")
    expect(page.locator("#preview")).to_contain_text("has changed since the preview")
    press(page, "Someone new")
    expect(page.locator("#preview")).to_contain_text("Brand retires")
    page.get_by_role("button", name="Apply", exact=True).press("Enter")
    says(page, "Uploaded")
    assert box.table.named("Wolfe")


def test_a_question_of_the_rules_is_all_that_is_offered_until_it_is_answered(serve):
    box = serve('game = "reverse-roll"\n' + FRIDAY)

    def offered():
        return [entry["label"] for entry in box.ask("/api/referee")[1]["bars"]["play"]]

    order(box, "play", "Action and target", "Strike Ogre")
    box.roll(7, 2)
    assert offered()[:2] == ["Parry", "Take it"]
    order(box, "play", "Take it")
    eventually(lambda: offered() == ["Action and target", "Start fight"])
    assert box.table.sheets[3].sp_lost > 0


def test_a_list_that_was_opened_for_one_table_hurts_nobody_at_another(serve, visit):
    box = serve(FRIDAY)
    page = visit(box.link("/referee"), **PHONE)
    press(page, "Hurt: Ayla")
    expect(page.locator(".choices")).to_be_visible()
    box.ask("/api/file?name=saturday.toml", '[[character]]\nname = "Kit"')
    expect(page.locator("#characters")).to_contain_text("Kit")
    press(page.locator(".choices"), "2 boxes")
    says(page, "moved on")
    assert box.sheet("Kit")["injuries"] == 0


def test_the_page_says_that_a_file_waits_for_an_answer(serve, visit, tmp_path):
    box = serve('[[character]]\nname = "Ayla"')
    box.roll(4)
    page = visit(f"{box.address}/referee#{box.token}")
    expect(page.locator("#undo")).to_contain_text("Undo roll")
    expect(page.locator("#waiting")).to_be_hidden()
    (tmp_path / "friday.toml").write_text('[[character]]\nname = "Morwen"')
    box.runner.look_at_files()
    expect(page.get_by_text("question about friday.toml")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 600})
    notice, links = (page.locator(each).bounding_box() for each in ("#waiting", "nav"))
    assert notice["y"] >= links["y"] + links["height"]
