"""A file belongs to the table in its export line, or at its path. Otherwise it is new, or asked."""

import pytest

from oddsbox.core import party
from oddsbox.daemon.messages import Request
from oddsbox.games.registry import GAMES
from oddsbox.tablefile.which_table import WHICH
from tests.tablefile.tables import AYLA, BRAN, hurt, question, wounds

FRIDAY = 'name = "Friday night"\n' + AYLA + BRAN


def tables(box):
    box.run("wait 1")
    return {t.id: [sheet.name for sheet in t.party] for t in box.runner.box.ledger.own_tables()}


@pytest.mark.parametrize("name", ["friday 2", "friday - Copy", "Copy of friday", "friday (1)"])
def test_a_name_like_a_copys_says_nothing(begin, start, folder, save, name):
    hurt(begin(FRIDAY), "Ayla")
    save('name = "Another"\n' + AYLA, f"{name}.toml")
    box = start(folder / f"{name}.toml")
    assert tables(box) == {name: ["Ayla"], "friday": ["Ayla", "Bran"]}
    assert wounds(box) == {"Ayla": 0}


@pytest.mark.parametrize("name", ["friday (1).toml", "anything.toml"])
def test_an_export_goes_to_its_table_under_any_name(begin, save, name):
    text = (box := begin(FRIDAY)).download().replace("Friday night", "Now Saturday")
    box.upload(text.replace("Bran", "Brin"), name)
    save(text.replace("Ayla", "Isla"), name)
    assert (tables(box), box.table.name) == ({"friday": ["Isla", "Brin"]}, "Now Saturday")


@pytest.mark.parametrize(("file", "heading"), [("sunday", ""), ("other", 'name = "Sunday"\n')])
def test_a_table_made_on_the_page_gets_no_twin_unasked(start, file, heading):
    box, made = start(), GAMES["beat-the-odds"].new_table("box/1", "Sunday")
    box.runner.post(Request(lambda _: party.begin_history(made), lambda _: None))
    assert box.upload(heading + AYLA, f"{file}.toml").status == "asking"
    assert question(box) == ["Which table is this?", "Sunday", "A new table"]
    box.choose("Sunday")
    assert box.upload(heading + AYLA + BRAN, f"{file}.toml").text == "Uploaded: Bran joins"
    assert tables(box).keys() == {"box/1", "sample/beat-the-odds"}


def test_a_copy_with_the_tables_name_is_asked_about_once(begin, start, save):
    box = begin(FRIDAY)
    for name in ("friday.toml.save", "#friday.toml#", "friday - Copy.toml"):
        save(FRIDAY, name)
    assert question(box) == ["Which table is this?", "Friday night", "A new table"]
    box.choose("A new table")
    box = start(settings="")
    assert (question(box), list(tables(box))) == (None, ["friday", "friday - Copy"])


def test_the_same_file_in_another_folder_is_asked_about(begin, start):
    hurt(begin(FRIDAY), "Ayla")
    start(FRIDAY).run("expect Which table is this?; choose Friday night")
    assert wounds(start(FRIDAY.replace("Barbarian", "Queen"))) == {"Ayla": 1, "Bran": 0}


def test_a_file_that_has_gone_is_asked_about_only_for_those_that_came_as_it_went(
    begin, start, save, folder
):
    begin(FRIDAY)
    (folder / "friday.toml").rename(folder / "quest.toml")
    save(AYLA + BRAN, "quest.toml")
    save(BRAN, "new.toml")
    start(settings="").run("tap ap; expect new.toml; choose A new table")
    save(BRAN, "later.toml")
    box = start(settings="")
    assert [each.arrival.name for each in box.runner.box.waiting] == ["quest.toml"]
    assert tables(box).keys() == {"friday", "new", "later"}


def test_another_boxs_export_over_a_played_file_is_asked_about(begin, save, start, tmp_path):
    foreign = start(BRAN, seed="another box").download()
    start.stop()
    (tmp_path / "state").rename(tmp_path / "another box")
    box = begin(FRIDAY)
    save(foreign)
    assert question(box)[0] == "Which table is this?"
    box.choose("A new table")
    save(foreign + AYLA)
    assert tables(box) == {"friday": ["Ayla", "Bran"], "friday (2)": ["Bran", "Ayla"]}


def test_each_file_made_of_a_samples_export_is_a_campaign_of_its_own(start, save):
    text = start().download()
    for name in ("friday.toml", "saturday.toml"):
        save(text.replace("Beat the Odds sample", name), name)
    assert tables(start(settings="")).keys() == {"sample/beat-the-odds", "friday", "saturday"}


def test_the_referee_may_send_an_upload_to_any_table_or_a_new_one(begin):
    box = begin(FRIDAY)
    box.upload(box.download(), answers={WHICH: ""})
    assert box.upload(BRAN, "x.toml", {WHICH: "friday (2)"}).status == "done"
    assert "not on this box" in box.upload(BRAN, "x.toml", {WHICH: "nope"}).text
    assert tables(box).keys() == {"friday", "friday (2)"}


CLEO = '[[character]]\nname = "Cleo"\n'


@pytest.mark.parametrize("other", ['name = "Space"\n' + BRAN + CLEO, CLEO])
def test_another_campaign_saved_over_a_played_file_is_asked_about(
    begin, start, save, oddsbox, folder, tmp_path, other
):
    box = begin(FRIDAY)
    box.run("tap roll")
    save(other)
    assert question(box) == ["Which table is this?", "Friday night", "A new table"]
    box.choose("A new table")
    box = start(settings="")
    assert question(box) is None
    found = oddsbox("party", "--state", tmp_path / "state", "--table", folder / "friday.toml")
    assert "Cleo" in found.stdout
    save(other + '[[character]]\nname = "Dov"\n')
    assert (question(box), tables(box)["friday (2)"][-2:]) == (None, ["Cleo", "Dov"])
    save(FRIDAY.replace("Bran", "Brin"))
    assert (question(box), tables(box)["friday"]) == (None, ["Ayla", "Brin"])
    assert tables(box)["friday (2)"][-2:] == ["Cleo", "Dov"]


def test_so_is_one_saved_over_a_played_export(begin, save):
    box = begin(FRIDAY)
    save(box.download())
    box.run("wait 1; tap roll")
    save(CLEO)
    assert question(box) == ["Which table is this?", "Friday night", "A new table"]


@pytest.mark.parametrize("edited", [FRIDAY.replace("Friday", "Sunday"), FRIDAY.replace(BRAN, "")])
def test_a_played_file_may_change_its_name_or_its_cast_unasked(begin, save, edited):
    box = begin(FRIDAY)
    box.run("tap roll")
    save(edited)
    assert (question(box), box.events[-1]["type"]) == (None, "load")
