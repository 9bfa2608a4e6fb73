"""The editor's requests, as any client would make them."""

import pytest

from tests.support import eventually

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
