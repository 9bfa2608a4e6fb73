"""Between visitors: the hand-over, and the organiser's way out."""

import pytest

from oddsbox.boards import Button
from oddsbox.daemon.messages import Notice
from oddsbox.kiosk.attract import Attract
from oddsbox.web import audience
from tests.kiosk.visitors import CHORD, CODE, ENTER, SETTINGS, play_adventure, shown

WRONG = f"{CHORD}; tap ap {len(CODE)}"


def test_the_organiser_gets_out_with_the_chord_and_the_code(box):
    box.run("down bonus; down penalty; wait 4900; up bonus; up penalty; wait 200")
    assert "code" not in box.text
    box.run(f"{CHORD}; expect code; {ENTER}; choose Leave; expect Ayla; hold ap; choose Kiosk")
    assert isinstance(box.runner.box.ui.screen, Attract)


def test_wrong_codes_lock_the_door_even_across_a_restart(box, start):
    box.run(f"{WRONG}; expect Wrong code; {WRONG}; {WRONG}; {CHORD}; expect Locked for 1 min")
    box = start(settings=SETTINGS)
    box.run(f"{CHORD}; expect Locked; wait 60000; {WRONG}; {CHORD}; expect Locked for 2 min")
    box.run(f"wait 120000; {CHORD}; {ENTER}; expect Organiser")


@pytest.mark.parametrize("slip", [1, 2, len(CODE) - 1, -1, -3])
def test_taps_too_many_or_too_few_cost_one_try_at_most(box, slip):
    look = 1000 if slip > 0 else 5000
    box.run(f"{CHORD}; tap ap {len(CODE) + slip}; wait {look}")
    assert "*" not in box.text
    assert box.runner.box.ledger.box_state.wrong_codes == (slip > 0)
    box.run(f"{ENTER}; expect Leave the kiosk")


@pytest.mark.parametrize(("first", "between"), [(0, 0), (1000, 4000)], ids=["at once", "slowly"])
def test_the_right_code_follows_a_wrong_one_at_any_pace(box, first, between):
    taps = ENTER.replace(";", f"; wait {between};")
    box.run(f"{WRONG}; wait {first}; {taps}; expect Leave the kiosk")


def test_the_codes_screen_outlasts_each_lock_and_then_gives_way(box):
    box.run(f"{WRONG}; {WRONG}")
    for minutes in (1, 2, 4):
        box.run(
            f"tap ap {len(CODE)}; expect Locked for {minutes}; wait {minutes * 60_000 + 30_000}"
        )
        assert audience.public_panel(shown(box)) == audience.HIDDEN
        assert "Locked" not in box.text
    box.run("wait 6000; expect Reset in; wait 10000")
    assert isinstance(box.runner.box.ui.screen, Attract)


def invites(box):
    """As `audience.js` has it: whether the big screen says to press any button."""
    view = audience.view(shown(box))
    return view["stage"] == "idle" and not view["story"]


@pytest.mark.parametrize("link", ["", 'link = "https://example.org"'], ids=["plain", "link"])
@pytest.mark.parametrize("button", list(Button))
def test_at_a_hand_over_any_button_begins_the_next_adventure(start, button, link):
    box = start(settings=f"{SETTINGS}\n{link}")
    play_adventure(box)
    for _ in range(2 if link else 1):
        assert not invites(box)
        box.tap(button)
    assert invites(box)
    box.run(f"expect NEXT PLAYER; expect Press any button; tap {button}; expect Marit the diver")


def test_the_big_screen_invites_a_press_only_where_one_begins_an_adventure(box):
    play_adventure(box)
    free_play = "choose Free play; hold penalty; choose Defend" + "; dice 1 1 1 1; tap roll" * 4
    for steps in ("hold ap", free_play, "tap roll", "hold ap", CHORD, ENTER, "choose Tally"):
        box.run(steps)
        assert not invites(box), box.text
    box.run("tap ap; choose Back")
    assert invites(box)
    box.runner.post(Notice("friday.toml", "has a mistake"))
    box.wait(0)
    assert not invites(box)


def test_with_no_code_the_box_makes_one_that_no_visitor_or_crowd_sees(start):
    box = start(kiosk=True)
    code = box.runner.box.ledger.box_state.kiosk_code
    assert " ".join(code).upper() in " ".join(box.text.split())
    assert audience.public_panel(shown(box)) == audience.HIDDEN
    play_adventure(box)
    box = start(kiosk=True)
    assert "Organiser" not in box.text
    enter = f"{CHORD}; {';'.join(f'tap {button}' for button in code)}"
    box.run(f"{enter}; choose Reset")
    box = start(kiosk=True)
    assert "Organiser" not in box.text
    box.run(f"{CHORD}; tap roll; hold ap; {enter}; choose Leave; hold ap; choose Kiosk")
    assert " ".join(code).upper() in " ".join(box.text.split())


def test_no_try_at_the_code_shows_on_the_big_screen_even_when_locked_out(box):
    box.run(CHORD)
    before = audience.view(shown(box))
    for button in CODE[::-1] * 5:
        box.tap(Button(button))
        assert audience.public_panel(shown(box)) == audience.HIDDEN
        assert audience.view(shown(box)) == before
    box.run("expect Locked; hold ap")
    assert isinstance(box.runner.box.ui.screen, Attract)
