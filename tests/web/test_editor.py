"""The editor's requests, as any client would make them."""

import pytest

from tests.support import eventually
from tests.web.sheets import ARMED, rounds

FRIDAY = '[[character]]\nname = "Ayla"\nconcept = "Barbarian"\n[[creature]]\nname = "Ogre"'


def edit(box, values, who=1, table="friday"):
    return box.ask("/api/party", {"type": "edit", "table": table, "who": who, "values": values})[:2]


def test_nothing_is_read_or_changed_without_the_token(serve):
    box = serve(FRIDAY)
    retire = {"type": "retire", "table": "friday", "who": 1, "retired": True}
    asked = [("party", None), ("party", retire), ("invent", None), ("file", None)]
    for path, body in (*asked, ("file?name=new.toml", FRIDAY)):
        for token in (False, "wrong", "é"):
            assert box.ask(f"/api/{path}", body, token=token)[0] == 401
    assert box.ask(f"/api/file?token={box.token}", token=False)[0] == 401
    assert list(box.runner.box.ledger.campaigns) == ["friday"]
    assert box.table.sheets[1].in_play


def test_an_edit_is_logged_and_undone_like_any_other(serve):
    box = serve(FRIDAY, settings="[play]\nhold_ms = 200")
    done = {"done": "Ayla edited: concept cleared, flaw vain"}
    assert edit(box, {"concept": None, "flaw": "vain"}) == (200, done)
    eventually(lambda: box.events and box.events[-1]["type"] == "edit")
    box.hold("ap", until="Undo edit Ayla")
    box.hold("roll", until="Undone")
    assert box.sheet("Ayla")["concept"] == "Barbarian"


def test_bad_requests_are_refused_in_words_and_change_nothing(serve):
    box = serve(FRIDAY)
    before = box.table
    refusals = {
        "it must be a whole number from 1": edit(box, {"boxes": 0}),
        "Ogre is taken": edit(box, {"name": "ogre"}),
        'unknown key "injuries"': edit(box, {"injuries": 1}),
        "That sheet is gone": edit(box, {}, who=9),
        "not on this box": edit(box, {}, table="saturday"),
        "too long": edit(box, {"goal": "x" * 70_000}),
        "not understood": box.ask("/api/party", b"\xff{"),
        "Expected `int`": edit(box, {}, who="Ayla"),
        "friday.toml: line 1": box.ask("/api/file?name=friday.toml", "name = Ayla"),
        "needs a name": box.ask("/api/file", FRIDAY),
        "limit of 1 MB": box.ask("/api/file?name=big.toml", "#" * 1_100_000),
    }
    for words, (status, body, *_) in refusals.items():
        assert (status // 100, words in body["error"]) == (4, True), body
    assert box.table == before


def test_the_kiosk_refuses_every_change(serve):
    box = serve(FRIDAY, kiosk=True)
    assert edit(box, {"flaw": "vain"}) == (400, {"error": "The kiosk is running"})
    assert "kiosk is running" in box.ask("/api/file?name=new.toml", FRIDAY)[1]["error"]
    assert box.ask("/api/party")[1]["locked"]


@pytest.mark.parametrize("table", [None, FRIDAY], ids=["built in", "filed"])
def test_an_uploaded_download_outlasts_a_restart(serve, table):
    box = serve(table)
    name, table_id = box.ask("/api/party")[1]["file"], box.table.id
    _, text, headers = box.ask("/api/file")
    assert headers["Content-Disposition"].endswith(name)
    assert box.ask(f"/api/file?name={name}", text)[1] == {"done": "Nothing changed"}
    reply = box.ask(f"/api/file?name={name}", text.replace(b"Barbarian", b"Queen"))[1]
    assert reply == {"done": "Uploaded: Ayla (concept)"}
    box = serve(table)
    assert (box.table.id, box.sheet("Ayla")["concept"][:5]) == (table_id, "Queen")


def test_a_new_name_makes_a_new_table_and_an_open_form_keeps_its_own(serve):
    box = serve(FRIDAY)
    box.ask("/api/file?name=Saturday.toml", '[[character]]\nname = "Bran"')
    box.shows("Bran")
    assert edit(box, {"name": "Aylah"})[0] == 200
    campaigns = box.runner.box.ledger.campaigns
    names = {table_id: one.table.sheets[1].name for table_id, one in campaigns.items()}
    assert (box.table.id, names) == ("Saturday", {"friday": "Aylah", "Saturday": "Bran"})


def post(box, action, **request):
    return box.ask("/api/party", {"type": action, "table": "friday", **request})[:2]


WREN = {"name": "Wren", "concept": "Thief", "flaw": None, "action_points": 3, "injuries": 1}


def add(box, values=WREN, **request):
    return post(box, "add", **{"kind": "character", "id": "w1", "values": values} | request)


def test_an_add_that_is_sent_again_is_merged_with_what_has_happened_since(serve):
    box = serve(FRIDAY)
    add(box)
    edit(box, {"flaw": "Vain", "concept": None, "action_points": 1}, who=3)
    box = serve(FRIDAY)
    assert add(box) == (200, {"done": "Nothing changed"})
    assert add(box, WREN | {"edge": "Quick"}) == (200, {"done": "Wren edited: edge Quick"})
    status, reply = add(box, WREN | {"flaw": "Rash"})
    assert (status, reply["now"]) == (409, {"flaw": "Vain"})
    assert add(box, {"flaw": "Rash"}, base=reply["now"])[1] == {"done": "Wren edited: flaw Rash"}
    assert "That id is Wren's" in add(box, kind="creature")[1]["error"]


def test_an_add_that_is_sent_again_long_after_overwrites_nothing(serve, monkeypatch):
    monkeypatch.setattr("oddsbox.web.edits._RECENT_STEPS", 1)
    box = serve(FRIDAY)
    add(box)
    edit(box, {"action_points": 1}, who=3)
    status, reply = add(box)
    assert (status, reply["now"]) == (409, {"action_points": 1})


def test_a_base_is_read_as_values_are(serve):
    box = serve(FRIDAY)
    edit(box, {"props": ["axe"], "concept": "Queen"})
    assert post(box, "edit", who=1, values={"props": ["saw"]}, base={"props": ["axe"]})[0] == 200
    stale = post(box, "edit", who=1, values={"Concept": "Thief"}, base={"Concept": "Barbarian"})
    assert (stale[0], stale[1]["now"]) == (409, {"concept": "Queen"})


def test_a_mistake_has_a_path_and_a_text(serve):
    status, reply = edit(serve(FRIDAY), {"flaw": "Vain", "props": ["axe", {"role": "sharp"}]})
    mistake = {"path": ["props", 1, "name"], "text": "is missing; add it"}
    assert (status, reply["mistakes"]) == (400, [mistake])


@pytest.mark.parametrize(("label", "loaded"), [("pistol, renamed", 5), ("Something new", 8)])
def test_a_program_says_what_it_renamed_or_is_asked(serve, label, loaded):
    box = serve(ARMED)
    request = {"who": 1, "values": {"weapons": [{"name": "gun", "capacity": 8}]}}
    wrong = [{"key": "weapons", "old": "bow", "new": "gun"}]
    assert 'must have had "bow"' in post(box, "edit", **request, renamed=wrong)[1]["error"]
    status, reply = post(box, "edit", **request)
    assert (status, rounds(box), box.runner.box.waiting) == (409, {"pistol": 5}, ())
    answer = next(key for key, words in reply["question"]["options"] if words == label)
    assert post(box, "edit", **request, answers={reply["question"]["key"]: answer})[0] == 200
    assert rounds(box) == {"gun": loaded}
    again = [{"key": "weapons", "old": "pistol", "new": "gun"}]
    assert post(box, "edit", **request, renamed=again) == (200, {"done": "Nothing changed"})


def test_a_game_with_no_house_rules_has_no_form_for_them(serve):
    box = serve('game = "tray"\n[[roll]]\nname = "Axe"\ndice = "1d12"')
    assert box.ask("/api/party")[1]["house"] is None
    assert "no house rules" in post(box, "house", values={}, base={})[1]["error"]
