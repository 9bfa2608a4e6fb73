import re
import sqlite3
from contextlib import closing
from datetime import datetime
from html import unescape

import pytest

from oddsbox.core import care, party
from oddsbox.daemon.messages import Request, Sent, TimeTold
from oddsbox.games.registry import GAMES
from oddsbox.games.tray.rules.commands import Cross
from oddsbox.sim import script
from oddsbox.storage import snapshots
from tests.support import ROOT

TABLE = """
name = "Friday"
[[character]]
name = "Ayla"
props = [{ name = "great axe", role = "deadly" }]
notes = "SECRET plot"
[[character]]
name = "Bran"
[[creature]]
name = "Ogre"
boxes = 4
flaw = "SECRET weakness"
[[creature]]
name = "SECRET dragon"
offstage = true
"""
AYLA, BRAN, OGRE, DRAGON = 1, 2, 3, 4
FIGHT = "hold penalty; choose Start fight; choose Characters"
ATTACK = "hold bonus; choose Ayla; choose Attack Ogre"


@pytest.fixture
def html(oddsbox, tmp_path):
    def html(*options):
        result = oddsbox("recap", "--state", tmp_path / "state", *options)
        assert result.exit_code == 0, result.output
        return result.stdout

    return html


@pytest.fixture
def recap(html):
    """Its words alone."""

    def recap(*options):
        body = html(*options).partition("<body>")[2]
        return unescape(" ".join(re.sub(r"<[^>]*>", " ", body).split()))

    return recap


def send(box, *commands):
    for command in commands:
        replies = []
        box.runner.post(Request(Sent(command, box.table.id), replies.append))
        box.wait(0)
        assert replies[0].status == "done", replies


def rolls_in(words):
    return int(re.search(r"(\d+) rolls? ", words)[1])


def test_it_tells_the_fights_the_deaths_and_the_luck(start, recap):
    box = start(TABLE)
    box.run(f"hold bonus; choose Bran; tap ap; dice 1; tap roll; {FIGHT}")
    box.run(f"dice 6; tap roll; hold penalty; choose End fight; {FIGHT}")
    send(box, care.Hurt(BRAN, 6), care.Hurt(BRAN, 1), care.Hurt(OGRE, 1))
    box.run("dice 6 6; tap bonus; tap roll")
    words = recap()
    for told in (
        "Friday Saturday 1 January 2000, 00:00 3 rolls 2 fights 1 foe slain 1 hero fallen",
        "Ayla was the luckiest Who played A Ayla 2 rolls B Bran 1 roll",
        "Broken off in round 1 Against Ogre. The party dealt 3 wounds, and took 0.",
        "Victory in round 1 Against Ogre †. Bran fell. The party dealt 1 wound, and took 6.",
        "Ayla unhurt Bran † at worst 6 of 6",
        "† Bran By the referee's word † Ogre Roll 3: Ayla attacks Ogre",
        "Best rolls Ayla attacks Ogre fantastic success, double 6",
        "Worst rolls Bran acts critical failure",
        "Bran 0 of 1; expected 0.5",
        "Props great axe (deadly)",
    ):
        assert told in words


def test_what_was_undone_or_fixed_away_never_happened(start, recap):
    box = start(TABLE)
    send(box, care.Hurt(OGRE, 4))
    box.run(f"{ATTACK}; dice 6; tap roll; expect dead; hold ap; choose Undo")
    box.run(f"{ATTACK}; dice 6; tap roll; expect dead")
    assert "1 foe slain" in recap()
    fix = next(each for each in GAMES["beat-the-odds"].commands if each.__name__ == "Fix")
    send(box, fix(BRAN, "act", None))
    words = recap()
    assert ("slain" in words, "†" in words, "attacks" in words) == (False, False, False)
    assert (rolls_in(words), "Who played B Bran 1 roll Wounds" in words) == (1, True)
    box.run("hold ap; choose Undo")
    assert "† Ogre Roll 2: Ayla attacks Ogre" in recap()


def test_it_gives_no_secret_away(start, html):
    box = start(TABLE)
    send(box, party.Add("creature", {"name": "SECRET lich"}), party.SetOffstage(5, True))
    box.run(f"{FIGHT}; dice 6; tap roll")
    send(box, care.Hurt(DRAGON, 30), party.SetOffstage(OGRE, True))
    send(box, party.Edit(OGRE, {"name": "SECRET king"}), party.Edit(BRAN, {"notes": "SECRET"}))
    box.run("tap roll")
    page = html()
    assert ("SECRET" in page, "Ogre" in page) == (False, True)
    assert box.runner.box.ledger.night.key.hex() not in page


def test_names_stay_text_and_the_page_needs_nothing_else(start, html, recap):
    name = "<img src=x>&\"{{ 7*7 }}'\x1b[2J"
    box = start(TABLE.replace("Friday", "</title><script>"))
    send(box, party.Edit(AYLA, {"name": name, "goal": "</dd><script>"}))
    box.run(f"{FIGHT}; dice 6; tap roll")
    page = html()
    assert not re.search(r"<img|<script|\x1b|href=|https?:|url\((?!data:)", page)
    assert name.replace("\x1b", "\ufffd") in recap()


def test_a_restart_does_not_end_an_evening_but_shut_down_and_end_night_do(start, recap):
    start(TABLE).run("tap roll")
    start(TABLE).run("tap roll; hold ap; choose Shut down")
    start(TABLE).run("tap roll 3; hold ap; choose End night; tap roll 4")
    start(TABLE).run("hold ap; choose Shut down")
    start(TABLE).run("tap roll; hold ap; choose Undo")
    assert [rolls_in(recap("--night", night)) for night in range(1, 6)] == [2, 2, 3, 4, 4]
    assert recap() == recap("--night", 4)


def test_a_box_that_is_only_ever_unplugged_has_evenings_once_it_knows_the_date(start, recap):
    for day, hour in ((6, 20), (6, 23), (13, 20)):
        box = start(TABLE, clock_is_set=lambda: False)
        box.run("tap roll")
        if (day, hour) == (6, 20):
            assert "Friday Night 1 1 roll" in recap()
        box.runner.post(TimeTold(datetime.fromisoformat(f"2031-05-{day:02}T{hour}:30Z"), "+0000"))
        box.wait(0)
    assert "Tuesday 6 May 2031, 20:29 to 23:29 2 rolls" in recap("--night", 1)
    assert "Tuesday 13 May 2031, 20:29 1 roll" in recap()


@pytest.mark.parametrize("every", [3, 500])
def test_an_earlier_evening_stays_as_it_was(start, html, monkeypatch, every):
    monkeypatch.setattr(snapshots, "EVERY", every)
    box = start(TABLE)
    box.run(f"{FIGHT}; dice 6; tap roll; hold ap; choose End night")
    then = html()
    send(box, care.Hurt(AYLA, 2), party.Edit(AYLA, {"name": "Aya"}), party.Retire(BRAN))
    box.run("tap roll 5; hold ap; choose Undo")
    assert html("--night", 1) == then != html()


@pytest.mark.parametrize("ending", ["Shut down", "End night"])
def test_it_ends_with_whether_the_dice_have_been_checked(start, recap, tmp_path, ending):
    box = start(TABLE, seed=None)
    box.run("tap roll 2")
    box.run(f"hold ap; choose {ending}")
    told = recap()
    assert "The dice have been checked 2 rolls" in told
    assert ("The key is still secret" in told) == (ending == "Shut down")
    assert box.runner.box.ledger.night.key.hex() not in told
    start.stop()
    with closing(sqlite3.connect(tmp_path / "state" / "journal.db")) as db, db:
        db.execute("UPDATE events SET record = json_set(record, '$.who', 'Bran') WHERE seq = 3")
    assert "The dice failed their check" in recap()


def test_a_victory_is_in_the_round_of_the_last_foes_fall(start, recap):
    box = start(TABLE.replace("boxes = 4", "boxes = 1"))
    box.run(f"{FIGHT}; dice 6; tap roll")
    send(box, care.Hurt(OGRE, 1))
    assert box.sheet("Ogre")["dead"]
    box.run("tap roll 6")
    assert "Victory in round 1 " in recap()


def test_seeded_dice_are_not_called_checked(start, recap):
    start(TABLE).run("tap roll 2")
    assert "The dice have not been checked 2 rolls cannot be proven" in recap()


def test_a_blow_is_told_with_its_parry_and_its_armour(start, recap):
    box = start(ROOT / "firmware/oddsbox/games/reverse_roll/sample.toml")
    lines = (ROOT / "tests/games/reverse_roll/three-a-side.txt").read_text().splitlines()
    script.play(box, script.parse(lines, "fight"), "fight", None)
    words = recap()
    assert "Victory in round 2 Against Enforcer †, Gunman † and Thug †." in words
    assert "† Thug Roll 18: Iñez fires a burst at 2 targets" in words


@pytest.mark.parametrize("sample", sorted(ROOT.glob("firmware/oddsbox/games/*/sample.toml")))
def test_every_game_has_one(start, recap, sample):
    box = start(sample)
    box.run("tap roll 12")
    words = recap()
    assert 0 < rolls_in(words) <= box.table.permanent.rolls
    assert all(part in words for part in ("Best rolls", "Worst rolls", "Luck"))


@pytest.mark.parametrize("dump", sorted(ROOT.glob("tests/*/released/*.sql")), ids=lambda p: p.stem)
def test_the_journals_of_earlier_releases_have_them(oddsbox, recap, tmp_path, dump):
    (tmp_path / "state").mkdir()
    with closing(sqlite3.connect(tmp_path / "state" / "journal.db")) as db:
        db.executescript(dump.read_text())
        query = "SELECT DISTINCT tbl FROM events WHERE type = 'roll' AND status < 2"
        tables = [table for (table,) in db.execute(query)]
    assert all(rolls_in(recap("--table", table)) for table in tables)


def test_an_evening_that_never_was_is_bad_input(start, oddsbox, tmp_path):
    box = start(TABLE)
    state = ("--state", tmp_path / "state")
    assert "Friday has no rolls yet" in oddsbox("recap", *state).output
    box.run("tap roll")
    for options in (("--night", 9), ("--night", 10**30), ("--table", "nowhere")):
        result = oddsbox("recap", *state, *options)
        assert result.exit_code == 2
        assert str(options[1]) in result.output
        assert "<html" not in result.output, "no part of a page is printed"


def test_a_contest_counts_toward_luck_only_by_who_won(start, recap):
    box = start(TABLE)
    box.run("hold penalty; choose Contest Bran; dice 4; tap roll; dice 3; tap roll")
    assert "Bran 0 of 1" in recap()
    assert "Ayla 0 of 1" not in recap()


def test_an_opposed_test_that_succeeds_but_loses_is_no_good_luck(start, recap):
    box = start('game = "reverse-roll"\n[[character]]\nname = "Vera"\n[[creature]]\nname = "Thug"')
    box.run("hold penalty; choose Opposed test; choose Oppose Thug; dice 2 3 9 1; tap roll")
    assert "Vera 0 of 1" in recap()


def test_a_heros_death_is_not_laid_to_a_blow_that_has_healed(start, recap):
    box = start(TABLE.replace('"Ayla"', '"Ayla"\nboxes = 3'))
    box.run("hold penalty; choose Defend vs Ogre; dice 1; tap roll")
    send(box, care.Heal(AYLA, 3), care.Hurt(AYLA, 3), care.Hurt(AYLA, 1))
    assert "† Ayla By the referee's word" in recap()


def test_a_tray_fight_is_told_by_its_wounds_and_not_its_spell_slots(start, recap):
    box = start("""
        game = "tray"
        [[character]]
        name = "Lyra"
        tracks = [
          { name = "HP", boxes = 9 },
          { name = "Slots", boxes = 4 },
          { name = "Stress", boxes = 6, fills = true },
        ]
        rolls = [{ name = "Fireball", dice = "2d6" }]
        [[creature]]
        name = "Imp"
        count = 2
        tracks = [{ name = "HP", boxes = 7 }]
    """)
    box.run("hold ap; choose Start fight; dice 6 6; tap roll")
    send(box, Cross(1, "Slots", 2), Cross(1, "Stress", 1))
    box.run("hold ap; choose Deal or heal; choose Deal 12; choose Imp 1; choose Lyra")
    box.run("choose Deal 12 to; hold ap; choose End fight")
    words = recap()
    for told in (
        "Defeat in round 1",
        "The party dealt 7 wounds, and took 9.",
        "Lyra at worst 9 of 9",
        "† Imp 1 Roll 1: Lyra rolls Fireball",
        "Slots 2 of 4 left Stress 1 of 6 Tracks",
    ):
        assert told in words
