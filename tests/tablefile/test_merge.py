from textwrap import dedent

import pytest

from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.tablefile.contents import Source, file_stem
from oddsbox.tablefile.merge import merge, new_table, take_in
from oddsbox.values import replace, revised

FRIDAY = """
name = "Friday"
[[character]]
name = "Ayla"
concept = "Barbarian"
action_points = 3
[[creature]]
name = "Ogre"
boxes = 4
"""
CASUAL_DICE = Dice(b"whim")

SAMPLES = [read() for read in table_files.samples().values()]


def parsed(text, table="friday"):
    return table_files.parse(dedent(text).encode(), table)


def upload(games, table, file, **answers):
    return merge(games, table, file, Source(uploaded=True), answers)


def named(table, name):
    return next(sheet for sheet in table.every_sheet if sheet.name == name)


@pytest.fixture
def friday():
    return replace(new_table(GAMES, parsed(FRIDAY)), campaign="ours")


def played_tables():
    for sample in SAMPLES:
        yield new_table(GAMES, sample)
    for game in GAMES.values():
        table = party.with_players(game, game.new_table("box/1", "Table 1"), 2, CASUAL_DICE)
        table = party.Add("creature", {"name": "Rat"}).run(game, table, CASUAL_DICE).table
        table = party.with_players(game, table, 2, CASUAL_DICE)
        table = party.Retire(1).run(game, table, CASUAL_DICE).table
        yield table.put(replace(table.sheets[2], dead=True))


@pytest.mark.parametrize("table", [*played_tables()], ids=lambda table: f"{table.id} {table.game}")
def test_a_download_uploaded_again_changes_nothing(table):
    table = replace(table, campaign="ours")
    file = parsed(table_files.write(table), file_stem(table.id))
    change = take_in(GAMES, [table], file, Source(uploaded=True), {})
    assert (replace(change.table, permanent=table.permanent), change.events) == (table, ())


def test_a_stale_download_moves_neither_wounds_nor_points(friday):
    friday = friday.put(replace(named(friday, "Ayla"), injuries=1))
    stale = table_files.write(friday).replace("Barbarian", "Queen")
    friday = friday.put(
        replace(named(friday, "Ayla"), injuries=4, action_points=0),
        replace(named(friday, "Ogre"), dead=True),
    )
    change = upload(GAMES, friday, parsed(stale))
    ayla = named(change.table, "Ayla")
    assert (ayla.concept, ayla.injuries, ayla.action_points) == ("Queen", 4, 0)
    assert named(change.table, "Ogre").dead
    assert ([e.text for e in change.events], change.label) == (
        ["Uploaded: Ayla (concept)"],
        "upload",
    )


@pytest.mark.parametrize("sample", SAMPLES[:2], ids=lambda sample: sample.game)
def test_no_number_that_play_moves_is_taken_from_an_unedited_download(sample):
    table = new_table(GAMES, sample)
    hero, fields = table.characters[0], GAMES[table.game].fields("character")
    moved = {f.key: f.low + 1 for f in fields if f.role != "fixed" and hasattr(f, "low")}
    assert moved
    stale = table_files.write(replace(table, campaign="ours").put(revised(hero, moved)))
    after = upload(GAMES, replace(table, campaign="ours"), parsed(stale, table.id)).table
    assert after.sheets == table.sheets


def test_the_file_in_the_folder_does_not_take_an_upload_back(friday):
    text = FRIDAY.replace("Barbarian", "Queen") + '[[character]]\nname = "Bran"\ninjuries = 2'
    after = upload(GAMES, friday, parsed(text)).table
    assert after.permanent.files[0] == friday.permanent.files[0]
    assert named(after, "Bran").injuries == 2
    assert merge(GAMES, after, parsed(FRIDAY), Source(), {}).table.sheets == after.sheets


def test_an_upload_renames_retires_and_brings_back(friday):
    friday = friday.put(
        replace(named(friday, "Ayla"), injuries=2), replace(named(friday, "Ogre"), injuries=3)
    )
    file = parsed(FRIDAY.replace("Ayla", "Aylah").split("[[creature]]")[0])
    fewer = upload(GAMES, friday, file, **{"who is Aylah": "1"}).table
    assert [(sheet.name, sheet.injuries) for sheet in fewer.party] == [("Aylah", 2)]
    again = upload(GAMES, fewer, parsed(FRIDAY)).table
    assert [(sheet.name, sheet.injuries) for sheet in again.party] == [("Ayla", 2), ("Ogre", 3)]


def test_an_upload_sets_and_clears_house_rules(friday):
    ruled = upload(GAMES, friday, parsed(FRIDAY + "[house]\nboxes = 9")).table
    assert ruled.house.boxes == 9
    assert upload(GAMES, ruled, parsed(FRIDAY)).table.house == friday.house


def test_an_upload_cannot_change_a_tables_game(friday):
    with pytest.raises(BadInput, match="save the file under a new name"):
        upload(GAMES, replace(friday, game="tray"), parsed(FRIDAY))


@pytest.mark.parametrize(
    ("count", "words", "all_fit"), [(700, 0, True), (700, 2000, False), (1500, 0, False)]
)
def test_an_export_loads_again_however_many_have_retired(friday, count, words, all_fit):
    game = GAMES[friday.game]
    for number in range(count):
        foe = {"name": f"Foe {number}", "description": "é" * words, "retired": True}
        friday, _ = party.add_sheet(game, friday, "creature", foe)
    text = table_files.write(friday)
    names = [entry.name for entry in parsed(text).entries]
    assert (names[:2], names[-1]) == (["Ayla", "Ogre"], f"Foe {count - 1}")
    assert (len(names) == count + 2, "it lacks" not in text) == (all_fit, all_fit)
    after = upload(GAMES, friday, parsed(text.replace("Barbarian", "Queen"))).table
    assert after.sheets == friday.put(replace(named(friday, "Ayla"), concept="Queen")).sheets
