"""The referee's screen, and the tables."""

import pytest
from playwright.sync_api import expect

from tests.games.reverse_roll.tables import SAMPLE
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


def send(box, kind, seq=None, **values):
    asked = {"table": "friday", "seq": seq, "command": {"type": kind, **values}}
    answer = box.ask("/api/referee", asked)[1]
    return answer.get("done") or answer["error"]


def undo(box):
    screen = box.ask("/api/referee")[1]
    step = screen["steps"][0]["step"]
    box.ask("/api/tables", {"type": "undo", "table": screen["table"], "step": step})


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


def test_a_command_from_an_old_picture_is_refused(serve):
    box = serve(FRIDAY)
    seq = box.ask("/api/referee")[1]["seq"]
    assert send(box, "hurt", seq, who=1, boxes=1) == "Ayla takes 1 box"
    assert "moved on" in send(box, "hurt", seq, who=1, boxes=1)
    assert box.sheet("Ayla")["injuries"] == 1


@pytest.mark.parametrize(
    ("kind", "values", "why"),
    [
        ("hurt", {"who": 1, "boxes": -1}, "$.boxes"),
        ("hurt", {"who": 1, "wounds": 1}, "unknown field `wounds`"),
        ("hurt", {"who": 9, "boxes": 1}, "That sheet is gone"),
        ("parry", {"who": 1}, "Invalid value 'parry'"),
        ("set turn", {"turn": None}, "Invalid value 'set turn'"),
    ],
)
def test_a_wrong_command_is_refused_with_its_cause(serve, kind, values, why):
    assert why in send(serve(FRIDAY), kind, **values)


def test_care_leaves_the_players_where_they_are_even_in_the_tray(serve):
    box = serve(FRIDAY, settings="[play]\nhold_ms = 200")
    for back in (lambda: send(box, "give turn", who=2), lambda: undo(box)):
        box.hold("ap", until="Undo")
        box.tap(*["penalty"] * 5, "roll")
        eventually(lambda: box.table.game == "tray")
        send(box, "hurt", who=1, boxes=1)
        assert box.table.game == "tray"
        back()
        assert (box.table.roller.name, box.sheet("Ayla")["injuries"]) == ("Bran", 1)


def test_a_pass_in_a_list_left_open_never_passes_someone_else(serve, visit):
    box = serve(FRIDAY)
    send(box, "start fight", first="character")
    page = visit(box.link("/referee"), **PHONE)
    press(page, "Action and target")
    expect(page.locator(".choices")).to_contain_text("Ayla's turn")
    box.hold("bonus", until="who acts")
    box.tap("roll")
    box.shows("Bran attacks")
    press(page.locator(".choices"), "Pass")
    says(page, "It is Bran's turn")
    assert box.table.fight.acted == ()


def test_a_new_foe_is_typed_while_play_goes_on(serve, visit):
    box = serve(FRIDAY)
    page = visit(box.link("/referee"), **PHONE)
    press(page, "Add foe")
    press(page.locator(".choices"), "New foe")
    for label, typed in (("Name", "Mire hag"), ("Boxes", "99"), ("How many", "2")):
        page.locator("#choices").get_by_label(label).fill(typed)
    press(page.locator("#choices"), "Add")
    expect(page.locator("#choices .wrong")).to_contain_text("from 1 to 30")
    box.roll(4)
    page.locator("#choices").get_by_label("Boxes").fill("5")
    press(page.locator("#choices"), "Add")
    says(page, "2 × Mire hag come on")
    assert [box.sheet(f"Mire hag {n}")["boxes"] for n in (1, 2)] == [5, 5]


def test_an_area_burst_and_a_death_are_asked_for_in_the_pages_own_way(serve, visit):
    box = serve(SAMPLE)
    page = visit(box.link("/referee"), **PHONE)
    press(page, "Acts: Iñez")
    says(page, "Iñez acts")
    press(page, "Action and target")
    press(page.locator(".choices"), "Area burst")
    page.get_by_role("checkbox", name="Moss").check()
    press(page, "Fire at 3")
    says(page, "Iñez fires a burst at Enforcer, Gunman, Moss")
    press(page, "Hurt: Vera")
    press(page.locator(".choices"), "11 wounds")
    expect(page.locator("#next")).to_contain_text("Vera may test Luck to live")
    press(page, "Dies")
    expect(page.locator("#choices")).to_contain_text("Vera dies?")
    assert not box.sheet("Vera")["dead"]
    press(page.locator(".choices"), "Dies")
    says(page, "Vera dies")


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


def test_history_keeps_up_doubles_nothing_and_reopens_at_the_top(serve, visit):
    box = serve(FRIDAY)
    for number in range(70):
        edit = {"type": "edit", "table": "friday", "who": 1, "values": {"goal": number}}
        box.ask("/api/party", edit)
    page = visit(box.link("/referee"), **PHONE)
    lines = page.locator("#past li")
    press(page, "History")
    expect(lines).to_have_count(30)
    page.locator("#older").evaluate("older => { older.click(); older.click(); }")
    expect(lines).to_have_count(60)

    reading = page.get_by_text("goal 30", exact=False)
    reading.scroll_into_view_if_needed()
    place = reading.bounding_box()["y"]
    box.roll(4)
    expect(lines.first).to_contain_text("Ayla acts")
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)
    undo(box)
    expect(page.locator("#past .undone")).to_contain_text("Ayla acts")
    assert len(set(texts := lines.all_inner_texts())) == len(texts)

    press(page, "Close")
    press(page, "History")
    expect(lines).to_have_count(30)
    expect(lines.first).to_be_in_viewport()


@pytest.mark.parametrize("size", [(740, 360), (360, 560)])
def test_the_turn_its_question_and_the_result_stay_in_view_on_a_low_screen(serve, visit, size):
    box = serve('game = "reverse-roll"\n' + FRIDAY)
    page = visit(box.link("/referee"), size=size)
    send(box, "start fight", first="character")
    box.roll(7, 2)
    expect(page.locator("#replies")).to_contain_text("Take it")
    page.locator("#foes").scroll_into_view_if_needed()
    for part in ("#next", "#last", "#replies"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#turn").bounding_box()["height"] < size[1] * 0.4

    press(page, "Take it")
    expect(page.locator("#last")).to_contain_text("takes")
    expect(page.locator("#replies")).to_be_hidden()
    expect(page.get_by_text("rolling")).to_be_hidden()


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
    with page.expect_download() as saving:
        press(page, "Download: Sunday")
    assert saving.value.suggested_filename == "Sunday.toml"
    again = box.ask("/api/file?name=Sunday.toml&preview", saving.value.path().read_bytes())[1]
    assert (again["table"], again["changes"]) == ("box/1", [])
    press(page, "Put away: Sunday")
    page.locator("#attic summary").click()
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
    press(page, "They are all new")
    expect(page.locator("#preview")).to_contain_text("Brand retires")
    page.get_by_role("button", name="Apply", exact=True).press("Enter")
    says(page, "Uploaded")
    assert box.table.named("Wolfe")


def test_a_question_of_the_rules_is_all_that_is_offered_until_it_is_answered(serve):
    box = serve('game = "reverse-roll"\n' + FRIDAY)

    def offered():
        return [offer["label"] for offer in box.ask("/api/referee")[1]["play"]]

    send(box, "declare", who=1, intent={"action": "strike", "targets": [3]})
    box.roll(7, 2)
    assert offered()[:2] == ["Parry", "Take it"]
    send(box, "take it", who=3)
    eventually(lambda: "Start fight" in offered())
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


def test_reverse_rolls_actions_fit_a_phone_however_many_foes_there_are(serve, visit):
    gun = '{ name = "smg", capacity = 30, burst = true }'
    cast = f'[[character]]\nname = "Moss"\nweapons = [{gun}]\n[[creature]]\nname = "Rat"\ncount = 9'
    page = visit(serve(f'game = "reverse-roll"\n{cast}').link("/referee"), **PHONE)
    press(page, "Action and target")
    expect(page.get_by_role("button", name="More…")).to_be_in_viewport(ratio=1)
    for words in ("Other target", "Burst at Rat 9"):
        press(page, words)
    expect(page.locator("#next")).to_contain_text("Rat 9")
