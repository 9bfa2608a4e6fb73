"""Visitors to the kiosk, patient and otherwise. `python -m tests.soak` uses them too."""

import re

from oddsbox.boards import Button
from oddsbox.frames import BLANK
from oddsbox.kiosk import story
from oddsbox.web.mirror import Mirror

CODE = ["roll", "ap", "ap", "bonus", "roll", "penalty", "ap", "roll"]
SETTINGS = f"[kiosk]\nenabled = true\ncode = {CODE}"
CHORD = "down bonus; down penalty; wait 5000; up bonus; up penalty"
ENTER = ";".join(f"tap {button}" for button in CODE)

_PROMPTS = {"Tap +die": Button.BONUS, "Tap -die": Button.PENALTY, "Tap AP": Button.AP}


def thinking(box):
    """A visitor who reads the panel: the best odds, and the point where it counts for most."""
    if "Which way?" in box.text:
        found = re.findall(r"(×2 )?(\d+)%", box.text)
        first, second = (int(chance) * (2 if bold else 1) for bold, chance in found)
        return Button.BONUS if first >= second else Button.PENALTY
    if "Tap AP: one" in box.text:
        return Button.AP if "×2" in box.text or "ATTACK" in box.text else Button.ROLL
    return next((button for hint, button in _PROMPTS.items() if hint in box.text), Button.ROLL)


def play_adventure(box, visitor=thinking):
    """Until the panel shows the visitor's score, which it gives."""
    for _ in range(400):
        box.tap(visitor(box))
        if "Hold AP: free play" in box.text:
            scores = [each for each in box.runner.box.recent if each.type == "score"]
            return scores[-1].fields["score"]
    raise AssertionError(f"the adventure did not end:\n{box.text}")


def shown(box):
    """What the page is given."""
    mirror = Mirror(box.runner.box)
    mirror.watch(box.runner.shown, BLANK)
    return mirror.shown


def roll(box, face):
    """With every die showing the same."""
    box.dice(*[face] * len(box.runner.box.awaited.sides))
    box.tap("roll")


def crowd(box, rng, gestures):
    """Visitors who play, wander off, mash, and lean on several buttons at once."""
    goal = box.gestures + gestures
    while box.gestures < goal:
        habit = rng.random()
        if habit < 0.1:
            box.wait(50_000)
            play_adventure(box)
            box.hold("ap")
            box.choose(rng.choice(["Free play", "Next player"]))
        elif habit < 0.2:
            for _ in range(20):
                rng.choice([box.tap, box.tap, box.hold])(rng.choice(list(Button)))
        else:
            for _ in range(30):
                buttons = rng.sample(list(Button), rng.choice([1, 1, 1, 1, 2]))
                for down, pauses in (
                    (True, [5, *[40] * 150, *[700] * 10, 5100]),
                    (False, [3, 40, 90]),
                ):
                    for button in buttons:
                        box.edge(button, down=down)
                    box.wait(rng.choice(pauses))
                box.gestures += 1
                assert "Leave the kiosk" not in box.text
        state = box.runner.box
        assert (state.locked, state.table, box.runner.off) == (True, story.TABLE, False)
