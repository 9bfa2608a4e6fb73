"""A sheet is known by its id or a name that it has had. Otherwise the box asks."""

import pytest

from tests.tablefile.tables import AYLA, BRAN, GOBLINS, LICH, PARTY, hurt, kill, question, wounds


@pytest.mark.parametrize(("answer", "injuries"), [("Ayla, renamed", 2), ("Someone new", 0)])
@pytest.mark.parametrize("name", ["Mordecai", "Aylah", "Ayla the Bold"])
def test_a_new_name_over_a_played_sheet_is_asked_about(begin, save, name, answer, injuries):
    hurt(box := begin(AYLA + BRAN), "Ayla", 2)
    save(AYLA.replace("Ayla", name) + BRAN)
    assert question(box) == [f"Who is {name}?", "Ayla, renamed", "Someone new"]
    assert wounds(box) == {"Ayla": 2, "Bran": 0}
    box.choose(answer)
    assert wounds(box) == {name: injuries, "Bran": 0}


@pytest.mark.parametrize(
    "play", ["tap roll", f"{PARTY}; choose Ayla; choose Edit; choose Body; choose wiry; hold ap"]
)
def test_a_roll_or_an_edit_on_the_box_counts_as_play(begin, save, play):
    (box := begin(AYLA)).run(play)
    save(BRAN)
    assert question(box)[0] == "Who is Bran?"


def test_wounds_that_an_export_states_count_as_play(begin, save):
    hurt(box := begin(AYLA + LICH), "Lich")
    head, _, lich = box.download().rpartition("[[creature]]")
    save(head + '[[creature]]\nname = "Ghoul"')
    assert "injuries = 1" in lich
    assert question(box)[0] == "Who is Ghoul?"


def test_nothing_is_asked_of_the_unplayed_the_dead_or_another_kind(begin, save):
    box = begin(AYLA + BRAN + LICH)
    kill(box, "Ayla")
    hurt(box, "Lich")
    save((AYLA + BRAN).replace("Ayla", "Aylah").replace("Bran", "Brann"))
    assert (question(box), wounds(box)) == (None, {"Aylah": 0, "Brann": 0})


@pytest.mark.parametrize(("answer", "injuries"), [("Goblin, renamed", 2), ("Someone new", 0)])
def test_a_counted_group_is_one_question(begin, save, answer, injuries):
    hurt(box := begin(AYLA + GOBLINS), "Goblin 2", 2)
    save(AYLA + GOBLINS.replace("Goblin", "Skeleton"))
    assert question(box) == ["Who is Skeleton?", "Goblin, renamed", "Someone new"]
    box.choose(answer)
    assert wounds(box) == {"Ayla": 0, "Skeleton 1": 0, "Skeleton 2": injuries, "Skeleton 3": 0}


def test_they_are_all_new_is_one_answer(begin, save):
    box = begin(AYLA + BRAN + GOBLINS)
    for name in ("Ayla", "Bran", "Goblin 1"):
        hurt(box, name)
    save('[[character]]\nname = "C"\n[[character]]\nname = "D"\n[[creature]]\nname = "E"')
    box.run("expect Who is C?")
    box.looks_like("question-who")
    box.choose("They are all new")
    assert (question(box), wounds(box)) == (None, {"C": 0, "D": 0, "E": 0})


def test_one_sheet_is_not_offered_twice(begin, save):
    hurt(box := begin(AYLA), "Ayla")
    save(BRAN + BRAN.replace("Bran", "Cleo"))
    box.run("choose Someone new; expect Who is Cleo?; choose Ayla, renamed")
    assert wounds(box) == {"Bran": 0, "Cleo": 1}


@pytest.mark.parametrize("first", ["", 'id = "a"\n'])
def test_a_dead_namesake_is_not_the_one_with_a_new_id(begin, save, first):
    kill(box := begin(BRAN + AYLA + first), "Ayla")
    save(BRAN)
    assert wounds(box) == {"Bran": 0}
    save(BRAN + AYLA + 'id = "b"')
    assert wounds(box) == {"Bran": 0, "Ayla": 0}


def test_a_sheet_can_be_given_an_id_and_is_then_known_by_it_alone(begin, save):
    hurt(box := begin(AYLA), "Ayla")
    for name, uid, injuries in (("Ayla", "a", 1), ("Zed", "a", 1), ("Zed", "b", 0)):
        save(f'[[character]]\nname = "{name}"\nid = "{uid}"')
        assert (question(box), wounds(box)) == (None, {name: injuries})


def test_two_blocks_with_one_id_and_new_names_are_asked_about(begin, save):
    hurt(box := begin(AYLA + 'id = "a"\n'), "Ayla")
    save('[[character]]\nname = "C"\nid = "a"\n[[character]]\nname = "D"\nid = "a"')
    assert question(box)[:2] == ["Who is C?", "Ayla, renamed"]


@pytest.mark.parametrize("uid", ["", 'id = "l"\n'])
@pytest.mark.parametrize("between", ["wait 1", "tap roll"])
def test_a_foe_who_comes_back_to_the_file_off_stage_is_off_stage(begin, save, between, uid):
    box = begin(AYLA + LICH + uid)
    box.run(f"{PARTY}; choose Lich; choose Bring on stage; hold ap")
    save(AYLA)
    box.run(between)
    save(AYLA + LICH + uid)
    assert (list(wounds(box)), box.table.foes) == (["Ayla", "Lich"], [])


@pytest.mark.parametrize("uid", ["", 'id = "l"\n'])
def test_a_foe_typed_over_last_weeks_is_off_stage(begin, save, uid):
    box = begin(AYLA + LICH + uid)
    box.run(f"{PARTY}; choose Lich; choose Bring on stage; hold ap")
    save(AYLA + LICH.replace("Lich", "Dragon") + uid)
    assert (list(wounds(box)), box.table.foes) == (["Ayla", "Dragon"], [])


@pytest.mark.parametrize(("between", "lich"), [("wait 1", "dead"), ("tap roll", 0)])
def test_a_fallen_foes_name_is_free_once_play_has_gone_on_without_it(begin, save, between, lich):
    kill(box := begin(AYLA + LICH), "Lich")
    save(AYLA)
    box.run(between)
    save(AYLA + LICH)
    assert wounds(box) == {"Ayla": 0, "Lich": lich}


@pytest.mark.parametrize("exported", [False, True])
def test_a_count_makes_unhurt_copies_of_a_wounded_foe_and_can_go_again(begin, save, exported):
    hurt(box := begin(AYLA + LICH), "Lich", 2)
    text = box.download() if exported else AYLA + LICH + "injuries = 2\n"
    save(text + "count = 3")
    assert wounds(box) == {"Ayla": 0, "Lich 1": 2, "Lich 2": 0, "Lich 3": 0}
    save(text)
    assert wounds(box) == {"Ayla": 0, "Lich": 2}


def test_a_new_group_may_arrive_wounded(begin):
    assert list(wounds(begin(GOBLINS + "injuries = 1")).values()) == [1, 1, 1]


def test_a_copied_block_does_not_become_the_original_when_that_goes(begin, save):
    orc = '[[creature]]\nname = "Orc"\nid = "a"\n'
    troll = orc.replace("Orc", "Troll")
    box = begin(AYLA + orc)
    save(AYLA + orc + troll)
    kill(box, "Orc")
    hurt(box, "Troll")
    save(AYLA + troll)
    assert wounds(box) == {"Ayla": 0, "Troll": 1}


def test_an_id_that_is_given_later_is_exported_and_older_exports_still_fit(begin, save):
    hurt(box := begin(AYLA), "Ayla")
    older = box.download()
    save(AYLA + 'id = "ayla"')
    box.run("expect Ayla (id)")
    assert 'id = "ayla"' in box.download()
    assert box.upload(older.replace("Ayla", "Isla")).text == "Uploaded: Isla (name)"


def test_a_foe_that_was_hidden_on_the_box_is_not_shown_by_a_new_spelling(begin, save):
    box = begin(AYLA + '[[creature]]\nname = "Lihc"')
    box.run(f"{PARTY}; choose Lihc; choose Send off stage; hold ap")
    save(AYLA + '[[creature]]\nname = "Lich"')
    assert question(box)[0] == "Who is Lich?"


def test_a_new_group_does_not_take_a_foe_that_once_had_its_name(begin, save):
    box = begin(AYLA)
    box.run("hold penalty; choose Add foe; choose New foe; choose Goblin; choose 2; hold ap")
    box.run(f"{PARTY}; choose Goblin; choose Rename; choose Wolf; hold ap")
    save(AYLA + GOBLINS)
    assert list(wounds(box)) == ["Ayla", "Wolf", "Goblin 1", "Goblin 2", "Goblin 3"]


@pytest.mark.parametrize("edit", [("Lich", "Wraith"), ("boxes = 3", "boxes = 5")])
def test_a_question_about_someone_off_stage_comes_up_closed(begin, save, edit):
    box = begin(AYLA + LICH)
    box.upload(box.download().replace("boxes = 3", "boxes = 4"))
    save((AYLA + LICH).replace(*edit))
    box.run("expect A question for the referee")
    assert not any(name in box.screen for name in ("Lich", "Wraith"))
    box.run("choose Show it; expect Lich")
