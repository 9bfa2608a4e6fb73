import csv
import io
import json
import subprocess
import sys

import pytest

TABLE = r"""
name = "Friday night"
[[character]]
name = "=Zoë\u001b[2J\u009b"
[[character]]
name = "Bran"
[[creature]]
name = "Ogre"
"""


@pytest.fixture
def read(start, oddsbox, tmp_path):
    """Runs a reader while the box is still playing its second night."""
    start(TABLE).run("hold penalty; choose Attack; tap ap; dice 6 3; tap roll")
    box = start()
    box.run("hold bonus; choose Bran; tap ap; tap roll 2; hold ap; choose Undo")
    box.run("hold ap; choose Dice tray; tap roll")

    def read(*words):
        result = oddsbox(*words, "--state", tmp_path / "state")
        assert result.exit_code == 0, result.output
        assert "".join(result.stdout.lstrip("\ufeff").splitlines()).isprintable()
        return result.stdout

    read.box = box
    return read


def test_party(read):
    zoe, _, ogre = json.loads(read("party", "--json"))
    assert (zoe["name"], zoe["action_points"], zoe["dead"]) == ("=Zoë\x1b[2J\x9b", 0, False)
    assert ogre["injuries"] == 2
    assert read("party").splitlines()[-1].split() == ["Ogre", "creature", "2", "2", "2", "0"]
    assert "injuries = 2" in read("party", "--toml")


def test_the_log_has_the_same_records_as_were_sent(read):
    logged = list(map(json.loads, read("log", "--format", "jsonl").splitlines()))
    assert logged[-len(read.box.events) :] == read.box.events
    assert all({"seq", "type", "time", "night", "table"} <= set(record) for record in logged)
    text = read("log")
    assert "attacks Ogre, best of 2: [6] 3 = fantastic success; Ogre takes 3 (2/2)" in text
    assert [line.split()[2] for line in text.splitlines() if line.endswith("(undone)")] == ["#3"]


@pytest.mark.parametrize(
    ("options", "types"),
    [
        (["--night", 1], ["night", "table", "roll", "reveal"]),
        (["--name", "ogre"], ["roll"]),
        (["--name", "x' OR 1 --"], []),
        (["--table", "dice tray"], ["table", "roll"]),
        (["--table", "friday.toml", "--night", 2, "--name", "Bran"], ["roll", "roll"]),
    ],
)
def test_the_log_is_filtered(read, options, types):
    lines = read("log", "--format", "jsonl", *options).splitlines()
    # Before 8.2, click's test runner mixes in standard error, which says that nothing matched.
    records = [json.loads(line) for line in lines if not line.startswith("oddsbox: no event")]
    assert [record["type"] for record in records] == types


def test_the_csv_is_safe_for_a_spreadsheet(read):
    text = read("log", "--format", "csv")
    assert text.startswith("\ufeffseq,")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (rows[2]["who"][:5], rows[2]["dice"], rows[2]["damage"]) == ("'=Zoë", "[6 3]", "3")
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())


def test_tonights_key_is_in_nothing_that_can_be_read(read, tmp_path):
    key = read.box.runner.box.ledger.night.key.hex()
    assert key not in read("log", "--format", "jsonl") + read("party", "--json") + str(
        read.box.events
    )
    assert not any(
        path.stat().st_mode & 0o007
        for path in (tmp_path / "state", *(tmp_path / "state").iterdir())
    )
    read.box.run("hold ap; choose Back; hold ap; choose End night")
    assert key in read("log")


def test_stats_count_undone_rolls_and_agree_with_the_panel(read):
    report = read("stats", "--table", "friday")
    bran = next(line for line in report.splitlines() if line.startswith("Bran"))
    assert (bran.split()[-3], bran.split()[-1]) == ("2", "1.0")
    assert "d6: 4 thrown" in report
    assert "Too few rolls" in report
    read.box.run(
        "hold ap; choose Back; hold ap; choose Luck; expect vs 1.0; choose d6; expect 4 thrown"
    )


def test_stats_catch_a_loaded_die(start, oddsbox, tmp_path):
    box = start()
    box.run(
        "tap bonus 19; dice 6 6 6 6 6 6; tap roll;" * 8 + "hold ap; choose Luck; expect Warning"
    )
    assert "Warning" in oddsbox("stats", "--state", tmp_path / "state").output


def test_odds(oddsbox, tmp_path):
    row = next(line for line in oddsbox("odds").output.splitlines() if line.startswith("best of 3"))
    assert row.split()[3:] == [
        "87.5%",
        "0.5%",
        "3.2%",
        "8.8%",
        "17.1%",
        "28.2%",
        "42.1%",
        "2.08",
        "0.17",
    ]
    (tmp_path / "t.toml").write_text('[house]\nextra_ones = "each"')
    usual, harsher = (
        next(iter(json.loads(oddsbox("odds", "--json", *options).output).values()))[17]
        for options in ([], ["--table", tmp_path / "t.toml"])
    )
    assert (usual["pool"], usual["defence-takes"], harsher["defence-takes"]) == (
        "worst of 3",
        "56/27",
        "449/216",
    )
    assert ["d20", "5.0%", "10.50", "13.82", "7.17"] in map(
        str.split, oddsbox("odds", "--game", "tray").output.splitlines()
    )


def test_before_any_play_the_readers_say_so_and_store_nothing(oddsbox, tmp_path):
    for command in ("party", "log", "stats", "verify", "tally"):
        result = oddsbox(command)
        assert (result.exit_code, "nothing has been saved" in result.output) == (0, True)
        assert oddsbox(command, "--state", tmp_path / "mistyped").exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_run_with_no_gpio_says_so_in_one_line(monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    result = subprocess.run(
        [sys.executable, "-m", "oddsbox", "run"],
        capture_output=True,
        text=True,
        check=False,
        timeout=20,
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "oddsbox sim" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_page_without_its_libraries_says_what_to_install(oddsbox, monkeypatch):
    monkeypatch.setattr("oddsbox.web.server.find_spec", lambda _: None)
    result = oddsbox("sim", "--web", 0)
    assert (result.exit_code, "make sim-web" in result.output) == (2, True)
