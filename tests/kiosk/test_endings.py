"""No ending contradicts the play that led to it."""

from itertools import product

import pytest

from oddsbox.kiosk.progress import Visit
from oddsbox.kiosk.story import FATES
from oddsbox.storage import adventure_files
from oddsbox.web import audience
from tests.kiosk.visitors import SETTINGS, roll, shown

# Words that are true only of a hero who has a prop, or only of one who lacks it.
HAS = {"both": "cat", "She": "cat", "ride it": "knife"}
LACKS = {"our cat": "cat", "bell strikes": "clapper", "keeps the cheese": "knife"}


def arrivals(visit):
    """The visit as it reaches the fight, by every path."""
    if visit.scene is None:
        yield visit
        return
    for approach, won in product(visit.scene.approach, (True, False)):
        yield from arrivals(visit.after_roll(approach, won=won, points=0))


@pytest.mark.parametrize("adventure", adventure_files.built_in(), ids=lambda each: each.title)
def test_an_ending_speaks_only_of_what_the_hero_has(adventure):
    gains = {approach.gains for scene in adventure.scene for approach in scene.approach} - {""}
    has, seen = {prop: prop for prop in gains} | HAS, set()
    for hero, fate in product(adventure.hero, FATES):
        for visit in arrivals(Visit(None, adventure, None, hero.traits)):
            words = f"{adventure.fight.text} {adventure.ending.words(fate, visit.traits)}"
            seen.add(words)
            for phrase, prop in LACKS.items():
                assert phrase not in words or prop not in visit.traits, words
                words = words.replace(phrase, "")
            assert {prop for phrase, prop in has.items() if phrase in words} <= {*visit.traits}
    assert len(seen) > len(FATES)


def test_the_last_blow_is_the_one_that_settles_a_fight_and_the_ending_says_why(start):
    box, seen = start(settings=SETTINGS), set()
    attack, defence = (5, 4), (2, 1)
    for faces in product(attack, defence, attack, defence, attack):
        box.run("tap roll; tap bonus")
        for _ in range(3):
            box.tap("bonus")
            roll(box, 3)
            box.tap("roll")
        box.run("expect A fight!; tap roll")
        for face in faces:
            if box.runner.box.awaited:
                roll(box, face)
                assert "…" not in box.text
                box.tap("roll")
        last, ending = box.last_roll, box.events[-1]["ending"]
        title = audience.view(shown(box))["story"].heading
        assert title in box.text
        assert "…" not in box.text
        seen.add((ending, title.split(" +")[0], last["action"], last["success"]))
        box.run("tap roll 2")
    assert seen == {
        ("victory", "Victory!", "attack", True),
        ("defeat", "Defeat: too badly wounded", "defend", False),
        ("escape", "Escape: out of attacks", "attack", False),
        ("escape", "Escape: out of attacks", "attack", True),
    }
