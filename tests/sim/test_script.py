import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from oddsbox.errors import BadInput
from oddsbox.sim import script


def play(oddsbox, tmp_path, text, *options):
    (tmp_path / "script.txt").write_bytes(text.encode())
    return oddsbox("sim", "--script", tmp_path / "script.txt", *options)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tpa roll", "did you mean tap?"),
        ("tap", "needs a button"),
        ("tap rol", 'one of "bonus", "penalty", "ap", "roll"'),
        ("tap roll twice", "whole number"),
        ("hold ap 2", "remove the rest"),
        ("wait -1", "whole number from 0"),
        ("dice 6 x", "whole number"),
        ("expect", "needs a text"),
    ],
)
def test_a_wrong_line_is_named_and_nothing_is_stored(oddsbox, tmp_path, line, message):
    result = play(oddsbox, tmp_path, f"tap roll\n\n{line}\n", "--state", tmp_path / "kept")
    assert result.exit_code == 2
    assert "script.txt, line 3: " in result.output
    assert message in result.output
    assert not (tmp_path / "kept").exists()


def test_a_failed_expectation_gives_the_line_and_the_screen(oddsbox, tmp_path):
    result = play(
        oddsbox, tmp_path, "\ufeffTap Bonus # one\r\nexpect BEST of 2 # two\r\nexpect #9\r\n"
    )
    assert result.exit_code == 1
    assert 'line 3: the screen does not show "#9"' in result.output
    assert "best of 2" in result.output


def test_a_face_that_the_die_lacks_is_bad_input(oddsbox, tmp_path):
    result = play(oddsbox, tmp_path, "dice 7\ntap roll")
    assert (result.exit_code, "line 2: `dice` fixed a 7" in result.output) == (2, True)


def test_snap_saves_the_pixels(oddsbox, tmp_path):
    assert play(oddsbox, tmp_path, f"snap {tmp_path / 'a b.png'}").exit_code == 0
    assert Image.open(tmp_path / "a b.png").size == (128, 64)
    assert play(oddsbox, tmp_path, f"snap {tmp_path / 'no' / 'a.png'}").exit_code == 2


def test_a_seed_repeats_a_whole_run_and_without_one_nothing_does(oddsbox, tmp_path):
    text = "tap bonus 19\ntap roll\nhold ap\nchoose Party\nchoose New char\nchoose Random"
    a, b, c, d, e = (
        play(oddsbox, tmp_path, text, *options).output
        for options in (["--seed", "x"], ["--seed", "x"], ["--seed", "y"], [], [])
    )
    assert a == b
    assert len({str(json.loads(run.split("\n")[2])["dice"]) for run in (a, c, d, e)}) == 4
    assert not (tmp_path / "home").exists()


def test_lines_from_standard_input_are_played_as_they_come():
    command = [sys.executable, "-m", "oddsbox", "sim", "--script", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        print("tap roll", file=box.stdin, flush=True)
        assert [json.loads(box.stdout.readline())["type"] for _ in range(3)][-1] == "roll"
        box.stdin.close()
        assert box.wait(20) == 0


WORDS = st.sampled_from(
    ["tap", "hold", "wait", "dice", "expect", "roll", "ap", "#", "#1", "6", "-1", "٣"]
)


@given(st.lists(st.lists(WORDS | st.text(max_size=8), max_size=4).map(" ".join), max_size=3))
def test_any_text_is_a_script_or_a_message_with_a_line_number(lines):
    try:
        parsed = list(script.parse(io.StringIO("\n".join(lines)), "s"))
    except BadInput as error:
        parsed = str(error)
        assert parsed.startswith("s, line ")
    else:
        assert all(line.verb.isalpha() and line.verb.islower() for line in parsed)
