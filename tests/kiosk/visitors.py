"""Visitors to the kiosk, patient and otherwise. `python -m tests.soak` uses them too."""

from oddsbox.boards import Button
from oddsbox.kiosk import story

CODE = ["roll", "ap", "ap", "bonus", "roll", "penalty", "ap", "roll"]
SETTINGS = f"[kiosk]\nenabled = true\ncode = {CODE}"

_PROMPTS = {"Tap +die": Button.BONUS, "Tap -die": Button.PENALTY, "Tap AP": Button.AP}


def play_adventure(box):
    """Do as the panel says, until it asks what comes next."""
    for _ in range(60):
        box.tap(
            next((button for hint, button in _PROMPTS.items() if hint in box.text), Button.ROLL)
        )
        if "What now?" in box.text:
            return
    raise AssertionError(f"the adventure did not end:\n{box.text}")


def crowd(box, rng, gestures):
    """Visitors who play, wander off, mash, and lean on several buttons at once."""
    goal = box.gestures + gestures
    while box.gestures < goal:
        habit = rng.random()
        if habit < 0.1:
            box.wait(50_000)
            play_adventure(box)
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
