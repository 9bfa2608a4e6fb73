"""The players are at the panel, so a file's mistakes must not quote what the referee hides."""

import pytest

from tests.tablefile.tables import AYLA, LICH, PARTY

BROKEN = {
    "a hidden foe's value": LICH.replace("boxes = 3", "boxes = 31"),
    "a hidden foe's name": LICH.replace('"Lich"', '"Lich'),
    "a note": 'notes = "She is the Lich\n',
}


def check_is_closed(box):
    box.expect("A mistake, for the referee")
    assert "Lich" not in box.screen
    box.run("choose Show it; expect Lich")


@pytest.mark.parametrize("broken", BROKEN.values(), ids=BROKEN)
def test_a_mistake_in_a_file_with_secrets_comes_up_closed(begin, save, broken):
    box = begin(AYLA)
    save(AYLA + broken)
    check_is_closed(box)


def test_so_does_one_about_a_foe_that_was_hidden_on_the_box(begin, save):
    box = begin(text := AYLA + '[[creature]]\nname = "Lich"\n')
    box.run(f"{PARTY}; choose Lich; choose Send off stage; hold ap")
    save(f"{text}boxes = 31")
    check_is_closed(box)


def test_a_stray_roll_does_not_open_it(begin, save):
    box = begin(AYLA)
    save(AYLA + BROKEN["a note"])
    box.run("expect A mistake; tap roll; expect ROLL")
    assert "Lich" not in box.screen


def test_a_mistake_with_nothing_to_hide_is_shown_at_once(begin, save):
    box = begin(AYLA)
    save(f"{AYLA}boxes = 31")
    box.expect("boxes is 31")
