"""A table of named rolls, through the pins."""

import subprocess
import sys

import pytest

from oddsbox.errors import BadInput
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.web import audience
from oddsbox.web.mirror import Mirror

PARTY = sample_text(GAMES["tray"]).decode()
SAMPLE = 'game = "tray"\n' + PARTY[PARTY.index("[[roll]]") :]  # its rolls alone


def table(*rolls):
    sections = (f'[[roll]]\nname = "Roll {n}"\n{roll}\n' for n, roll in enumerate(rolls, 1))
    return 'game = "tray"\n' + "".join(sections)


def test_play_starts_on_the_first_and_stays_on_the_one_thrown(start, oddsbox, tmp_path):
    box = start(SAMPLE)
    box.run("expect Check; expect 55%; dice 10; tap roll; expect [10]  SUCCESS 15")
    box.run("hold bonus; choose Fate; expect 23%")
    box.run("dice -1 0 1 0; tap roll; expect TIE; tap roll")
    fate = box.events[-2]
    assert (fate["who"], fate["dice"], fate["total"], fate["outcome"]) == (
        "Fate skill",
        [-1, 0, 1, 0],
        2,
        "tie",
    )
    assert box.last_roll["who"] == "Fate skill"
    box.run("tap ap; tap bonus; tap roll; hold ap; choose Undo; expect {1d8!,1d6!}kh1+1")
    box.run("hold ap; choose Luck; expect dF faces")
    start(SAMPLE).run("expect Savage trait")
    assert oddsbox("verify", "--state", tmp_path / "state").exit_code == 0
    assert "4dF+2" in oddsbox("log", "--name", "Fate skill", "--state", tmp_path / "state").output


@pytest.mark.parametrize(
    ("roll", "taps", "dice"),
    [
        ('dice = "1d20+7"', "bonus", "2d20kh1+7"),
        ('dice = "1d20+7"', "penalty", "2d20kl1+7"),
        ('dice = "2d20kh1+7"', "penalty", "1d20+7"),
        ('dice = "d%"\nunder = true', "bonus", "2d100kl1"),
        ('dice = "2d6kh1"', "penalty 2", "2d6kl1"),
        ('dice = "4d6dl1"', "bonus", "5d6kh3"),
        ('dice = "12d6>=5"', "bonus", "13d6>=5"),
        ('dice = "2d6+1"', "penalty", "2d6"),
        ('dice = "3d6"\nunder = true', "bonus", "3d6-1"),
        ('dice = "8d6"\nbonus = "die"', "bonus", "9d6"),
        ('dice = "2d6"\nbonus = "Advantage"', "bonus", "3d6kh2"),
        ('dice = "{1d20+5}>=15"', "bonus", "2d20kh1+5"),
        ('dice = "{1d20+5,1d20}<=15"', "bonus", "{1d20+4,1d20-1}<=15"),
        ('dice = "2d20kl1>=15"', "bonus", "1d20"),
        ('dice = "7d10>=6f1"\ntarget = 1', "bonus", "8d10>=6f1"),
        ('dice = "1d20[to hit]+1"', "bonus", "2d20kh1[to hit]+1"),
        ('dice = "6d6>=5"\nunder = true', "bonus", "5d6>=5"),
        ('dice = "4dF>=1f=-1"', "ap", "4dF>=1f=-1"),
        ('dice = "4dFro"', "bonus", "4dFro=-1+1"),
        (f'dice = "{"+".join(["d6"] * 33)}"', "ap", "+".join(["1d6"] * 33)),
        ('dice = "1d6>=6"\ntarget = 1', "penalty", "1d6>=6"),
        ('dice = "100d6>=6"', "bonus", "100d6>=6"),
    ],
)
def test_bonus_and_penalty_do_what_that_rolls_players_expect(start, roll, taps, dice):
    box = start(table(roll))
    box.run(f"tap {taps}; tap roll")
    assert box.last_roll["notation"] == dice


def test_any_of_a_dozen_is_three_gestures_away(start):
    box = start(table(*['dice = "1d6"'] * 12))
    for number in range(1, 13):
        assert box.run(f"hold bonus; choose Roll {number}; expect {number}/12") <= 3


def test_a_handful_of_any_size_takes_six_gestures(start):
    box = start()
    box.run("hold ap; choose Dice tray; tap bonus 5; hold penalty; choose Highest 3")
    for count in range(20, 0, -1):
        assert box.run(f"hold penalty; choose How many; choose {count}; expect {count}d20") <= 6


def test_dice_in_the_air_do_not_tell_of_an_explosion(start):
    box = start(table('dice = "1d6!"'))
    mirror = Mirror(box.runner.box)
    box.run("dice 6 6 2; down roll; wait 100")
    mirror.watch(box.runner.shown, b"")
    assert audience.view(mirror.shown)["pool"]["sides"] == (6,)
    assert box.text.count("[") == 1


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ('dice = "2d6>7"', 'roll #1 ("Roll 1"): dice has a mistake at character 4'),
        ("target = 3", "dice is missing"),
        ('dice = "d6"\nbands = ["low", "high"]', "up_to is missing"),
        (
            'dice = "d6"\ntarget = 3\nbands = [{name = "a", up_to = 1}, "b"]',
            "both a target and bands",
        ),
        ('dice = "{d6,d8}kh1"\nbonus = "die"', "can only be"),
        ('dice = "2d6"\ncritical = 6', "a face for each of the 2 dice"),
        ('dice = "1d20+5"\ncritical = 25', "is 25, which the first dice do not show"),
        ('dice = "1d4+1d20"\nfumble = 1', "could mean the d4 or the d20; put the d20 first"),
        ('dice = "6d6>=5"\nfumble = 1', "must be added up plainly"),
        ('dice = "d%"\ncritical = 1\nfumble = 100', "say under = true"),
        ('dice = "1d20cs10"', "leaves out 20"),
        ('dice = "d6"\nbands = [{name = "a", up_to = 1, means = "success"}, "b"]', "change under"),
    ],
)
def test_a_wrong_roll_is_refused_in_words(roll, words):
    with pytest.raises(BadInput) as refusal:
        table_files.parse(table(roll).encode(), "ours")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "roll",
    [
        'dice = "1d20+1d4"\nfumble = 1',
        'dice = "1d4cf1+1d20"',
        'dice = "2d6+1d8"\nfumble = [1, 1]',
        'dice = "{1d6,1d8}kh1"\nfumble = 1',
    ],
)
def test_a_fumble_among_unlike_dice_is_taken_where_its_die_is_clear(roll):
    assert table_files.parse(table(roll).encode(), "ours").entries


def test_a_file_that_forgets_its_game_is_told_which():
    with pytest.raises(BadInput, match='put game = "tray"'):
        table_files.parse(b'[[roll]]\nname = "Axe"\ndice = "1d12"', "ours")


def test_fate_dice_are_charted_apart_from_d3s(start, oddsbox, tmp_path):
    rolls = table('dice = "4dF+2d3"')
    start(rolls).run("dice -1 -1 -1 1 2 3; tap roll")
    box = start(rolls)
    box.run("hold ap; choose Luck; choose d3 faces; expect 2 thrown; tap roll")
    box.run("choose dF faces; expect 4 thrown; expect -1")
    d3, fate = oddsbox("stats", "--state", tmp_path / "state").output.strip().split("\n\n")
    assert d3.startswith("d3: 2 thrown")
    assert [line.split()[:2] for line in fate.splitlines()[:4]] == [
        ["dF:", "4"],
        ["-1", "3"],
        ["0", "0"],
        ["1", "1"],
    ]


def test_deleting_the_last_roll_from_the_file_retires_it(start, tmp_path):
    box = start(table('dice = "1d6"'))
    (tmp_path / "friday.toml").write_text(table())
    box.run("wait 1")
    assert (box.table.party, box.events[-1]["text"]) == ([], "The file changed: Roll 1 retires")
    box.run("expect Dice tray; hold ap; choose Undo file edit; expect Roll 1")


@pytest.mark.parametrize("exported", [False, True])
def test_a_file_that_is_cut_short_anywhere_and_then_whole_loses_nothing(start, tmp_path, exported):
    file = tmp_path / "friday.toml"
    box = start('name = "Ours"\n' + table('dice = "1d6"\ntarget = 4', 'dice = "2d8"'))
    whole = box.download() if exported else file.read_text()
    before = box.table.sheets
    for length in range(len(whole)):
        for text in (whole[:length], whole):
            file.write_text(text)
            box.run("wait 1")
        assert (box.table.sheets, box.runner.box.waiting) == (before, ()), whole[:length]


def test_only_a_tray_loads_icepool():
    def loads(script):
        command = [sys.executable, "-X", "importtime", "-m", "oddsbox", "sim", "--script", "-"]
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
        return "icepool" in done.stderr

    assert not loads("tap roll\nhold ap\nchoose Tables")
    assert loads("hold ap\nchoose Dice tray")


PICTURES = {
    "tray-target": "tap bonus",
    "tray-bands": "hold bonus; choose PbtA",
    "tray-range": "hold bonus; choose Flaming",
    "tray-six-bands": "hold bonus; choose Cthulhu",
    "tray-repeat": "hold bonus; choose Ability; tap roll",
    "tray-pick": "hold bonus",
    "tray-band-result": "hold bonus; choose Savage; dice 5 6 3; tap roll",
    "tray-pool-result": "hold bonus; choose Ones; dice 1 6 10 4 7 2 9; tap roll",
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_the_sample(start, name):
    box = start(SAMPLE)
    box.run(PICTURES[name])
    box.looks_like(name)


@pytest.mark.parametrize(
    "roll",
    [
        'dice = "100d1000+9999"',
        'dice = "1d1000*9999"\nrepeat = 12\ntarget = 9999',
        'dice = "100d2!"\ntarget = -9999',
        'dice = "30d100r<=90f100>=92"\ntarget = 1',
        'dice = "20dF"\nbands = ['
        + "".join(f'{{name = "{"W" * 20}", up_to = {n}}},' for n in range(7))
        + '"a"]',
    ],
)
def test_the_largest_rolls_fit_the_panel(start, roll):
    """`Player` checks the layout of every picture."""
    box = start(table(*[roll] * 30))
    box.run("tap roll; expect #1; tap penalty; hold bonus; choose Roll 30; expect 30/30")


def test_a_name_that_is_wider_than_its_column_gets_a_hyphen(start):
    rolls = (f'[[roll]]\nname = "{name}"\ndice = "d6"\n' for name in ("Longsword", "Dodge"))
    start('game = "tray"\n' + "".join(rolls)).run("hold bonus; expect Longs-; expect word")
