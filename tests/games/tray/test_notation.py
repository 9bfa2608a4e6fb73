import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.notation import parse, read_back
from oddsbox.games.tray.rules.throwing import throw


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        (" D20 + 5 ", [7], 12),
        ("1d20+-1", [7], 6),
        ("d% − 2d4", [50, 1, 2], 47),
        ("4DF+2", [-1, 0, 1, 1], 3),
        ("4d6 K H 3", [1, 6, 3, 3], 12),
        ("4d6d1", [1, 6, 3, 3], 12),
        ("3d6dh1", [1, 6, 3], 4),
        ("2d20kl", [9, 4], 4),
        ("2d6!", [6, 6, 1, 2], 15),
        ("2d6!kh1", [6, 5, 4], 6),
        ("2d6!!kh1", [6, 5, 4], 11),
        ("1d6!>=5", [5, 6, 2], 13),
        ("2d10>=8!", [10, 9, 3], 2),
        ("1d2!", [2] * 11, 22),
        ("2d6r<=2", [1, 2, 3, 4], 7),
        ("2d6ro<=2", [1, 2, 4], 6),
        ("1d8r1r3", [3, 1, 2], 2),
        ("4d10≥6f1", [1, 6, 10, 5], 1),
        ("{1d8!,1d6!}kh1", [7, 6, 2], 8),
        ("{1d20+5}>=15", [10], 1),
        ("{2d6,1d8+1,3}>=5", [2, 2, 4], 1),
        ("{2d6+1d8}kh2", [2, 5, 7], 12),
        ("d66", [3, 5], 35),
        ("2d66kh1+1", [3, 5, 4, 1], 42),
        ("1d6/2*3", [3], 3),
        ("10-(1d4-1d6)", [3, 5], 12),
        ("(1d4-4)/2", [1], -2),
        ("2d6!!>=6>=8", [6, 2, 5], 1),
        ("4d6sdl1", [1, 6, 3, 3], 12),
        ("1d20cs>19cf<2+5", [19], 24),
    ],
)
def test_a_throw(dice, faces, total):
    left = faces[::-1]
    thrown = throw(parse(dice), lambda _: left.pop())
    assert (thrown.total, [face.value for face in thrown.faces], left) == (total, faces, [])


@pytest.mark.parametrize(
    ("dice", "faces", "marked"),
    [
        ("3d6kh2", [4, 4, 4], "4 4 (4)"),
        ("3d6kl1", [5, 2, 2], "(5) 2 (2)"),
        ("2d6r1!!kh1", [1, 6, 1, 2, 5], "(1) 6! (1) 2 (5)"),
        ("2d6!kl2", [6, 3, 4], "(6!) 3 4"),
        ("3d6>=5f1ro2", [2, 5, 1, 3], "(2) 5+1 1-1 3"),
        ("{2d6>=4,1d6}kh1", [4, 5, 3], "(4) (5) 3"),
    ],
)
def test_each_die_is_marked_with_what_became_of_it(dice, faces, marked):
    def mark(face):
        words = face.words + (f"{face.successes:+}" if face.successes else "")
        return words if face.kept else f"({words})"

    left = faces[::-1]
    assert " ".join(map(mark, throw(parse(dice), lambda _: left.pop()).faces)) == marked


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("5d6>5", "write >=5 for 5 or more, or >=6 for more than 5"),
        ("1d100 < 60", "write <=60 for 60 or less, or <=59 for less than 60"),
        ("2d6r<2", "write <=2"),
        ("2d6+x", 'character 5 ("x"): expected dice or a number'),
        ("1d2 0", "character 5"),
        ("1d8 fire", "write [fire]"),
        ("d20 adv", "2d20kh1 for advantage"),
        ("1d20+5 dis", "2d20kl1 for disadvantage"),
        ("1d20+5 # attack", "leave a comment out"),
        ("1d8+3 slashing", "write [slashing]"),
        ("2d6 damage", "write [damage]"),
        ("1d20 + Str", "expected dice or a number"),
        ("3d6<=12", "every face meets it; to compare the total"),
        ("2d6>=7", "give the roll a target"),
        ("2d6r1>=2", "every face meets it"),
        ("2d6ro<=6", "every face would be rerolled"),
        ("2d6!7", "no face is 7"),
        ("2d6k1!", "write 2d6!!kh1"),
        ("6x4d6kh3", "repeat = 6"),
        ("6#4d6kh3", "a repeat"),
        ("6d6/1d4", "divide by a number"),
        ("1d6/0", "divide by a number"),
        ("(1d6+1", "expected )"),
        ("1d6*9999*9999", "multiply by less"),
        ("2d6min5max2", "min is more than max"),
        ("10d20cs>10", "one counted die"),
        ("1d20+5>=15", "{1d20+5}>=15"),
        ("{1d6,1d8", "at the end: expected a comma"),
        ("{3d6}>=12", "each die or their total"),
        ("1d6!>=1", "never end"),
        ("1d6r<=6", "never end"),
        ("1d6r<=5!", "never end"),
        ("1d6r>=4r<=2r3", "never end"),
        ("1dFr>=-5", "never end"),
        ("1d100r<=99", "nine faces in ten"),
        ("2d6dl2", "nothing to count"),
        ("2d6!!!", "said already"),
        ("7d10f1", "give those too"),
        ("60d6+41d6", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("1d1001", "2 to 1000"),
        ("1d6+10000", "largest number"),
        ("7", "no dice"),
        ("{" * 101, "the limit is 100"),
    ],
)
def test_a_mistake_is_named(dice, words):
    with pytest.raises(BadInput) as refusal:
        parse(dice)
    assert words in str(refusal.value)


@given(st.text("0126dDFkhlro!f%<>=+-{}, ٣\n()[]*/xcs", max_size=14))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        expression = parse(text)
    except BadInput:
        return
    assert read_back(str(expression)) == expression
