"""A reference picture of each screen, in the usual case and the worst."""

import pytest

from tests.kiosk.visitors import SETTINGS

LONG = "Wilhelmina Montgomery-Featherstonehaugh of Upper Mmmmmmmwwww"
WORST = f"""
name = "{LONG}"
[[character]]
name = "{LONG}"
boxes = 30
injuries = 29
action_points = 99
description = "{"A very long story indeed. " * 12}"
[[character]]
name = "Дмитрий"
boxes = 8
injuries = 8
[[character]]
name = "Ζωή 龍"
[[creature]]
name = "{LONG[:57]} 12"
boxes = 30
injuries = 16
"""
FIGHT = "hold penalty; choose Attack Ogre"
START = "hold penalty; choose Start fight; choose Characters"
MENU = "dice 6; tap roll; hold ap"
AYLA = "hold ap; choose Party; choose Ayla"
TRAY = "hold ap; choose Dice tray"
ROLLS = "tap bonus 5; tap roll; tap roll 30"

SAMPLE_SCREENS = {
    "play": f"{FIGHT}; tap bonus 2",
    "play-plain": "",
    "play-holds": "wait 5000",
    "play-holding": "down bonus; wait 350",
    "play-hurt": "hold penalty; choose Defend; dice 1; tap roll; tap penalty; tap ap",
    "tumble": "tap bonus 2; down roll; wait 100",
    "moment-sixes": "tap bonus; dice 6 6; down roll; wait 850",
    "moment-ones": "hold penalty; choose Defend; tap penalty; dice 1 1; down roll; wait 950",
    "moment-death": "hold penalty; choose Defend; tap penalty; dice 1 1; tap roll;" * 2
    + "hold penalty; choose Defend; dice 3 3 3 3; down roll; wait 2200",
    "result": f"{FIGHT}; tap bonus 2; dice 6 2 3; tap roll",
    "result-many": "tap bonus 5; dice 6 5 4 3 2 1; tap roll",
    "result-plain": "dice 3; tap roll",
    "result-warning": "hold penalty; choose Defend; dice 3; tap roll; hold penalty; choose Defend;"
    "tap penalty; dice 1 1; tap roll",
    "result-dead": f"{FIGHT}; tap bonus; dice 6 6; tap roll; {FIGHT}; dice 2; tap roll",
    "turn": f"{START}; tap bonus",
    "turn-traits": f"{START}; tap bonus; wait 2500",
    "turn-result": f"{START}; tap bonus; dice 4 3; tap roll",
    "turn-miss": f"{START}; dice 4 1; tap roll 2; dice 5 3; tap roll",
    "turn-fight": f"{START}; dice 5; tap roll; hold penalty",
    "prepare": "hold penalty; choose Add foe; choose Prepare",
    "fix-list": f"{MENU}; choose Fix",
    "who": "hold penalty; choose Defend; dice 3; tap roll; hold bonus",
    "fight": "hold penalty",
    "menu": MENU,
    "menu-confirm": f"{MENU}; down roll; wait 300",
    "fix": "hold penalty; choose Defend; dice 1; tap roll; hold bonus; choose Bran; tap ap;"
    "dice 6; tap roll; hold ap; choose Fix; choose Ayla; choose Attack",
    "earn": "hold ap; choose Earn",
    "party": "hold ap; choose Party; tap penalty 4",
    "party-one": AYLA,
    "add-foe": "hold penalty; choose Add foe",
    "sheet": "hold ap; choose Sheets",
    "edit": f"{AYLA}; choose Edit",
    "speller": f"{AYLA}; choose Rename; choose Spell; choose R",
    "history": "dice 6 3 2; tap roll 3; hold ap; choose Undo; hold ap; choose History",
    "history-roll": f"{FIGHT}; tap bonus; dice 6 2; tap roll; hold ap; choose History; tap roll",
    "tables": "hold ap; choose Tables; choose New table; choose Beat",
    "settings": "hold ap; choose Settings",
    "help": "hold ap; choose Help",
    "hash": "hold ap; choose Night",
    "luck": f"{ROLLS}; hold ap; choose Luck",
    "luck-faces": f"{ROLLS}; hold ap; choose Luck; choose d6",
    "tray": f"{TRAY}; tap bonus; hold bonus; choose +5; hold penalty; choose Highest 1",
    "tray-result": f"{TRAY}; tap ap 4; tap bonus 3; hold penalty; choose Highest 3; tap roll",
    "tray-coin": f"{TRAY}; tap ap 2; tap roll",
    "tray-worst": f"{TRAY}; tap ap; tap bonus 19; hold bonus; choose +99;"
    f"hold penalty; choose Highest 12; dice{' 100' * 11}; tap roll",
    "tray-luck": f"{TRAY}; tap bonus 19; tap roll 9; hold ap; choose Luck; choose d20",
}
WORST_SCREENS = {
    "worst-play": "hold penalty; choose Defend vs; tap penalty 12; tap ap 11; tap bonus 20",
    "worst-limit": "tap penalty 19",
    "worst-result": "hold penalty; choose Defend vs; tap penalty 19;"
    f"dice{' 1' * 11} 2 3 4 5 6 6 5 4 3; tap roll",
    "worst-pool": f"tap bonus 20; dice{' 5' * 11} 2 3 4 6 6 1 1 4 3; tap roll",
    "worst-who": "hold bonus",
    "worst-fight": "hold penalty",
    "worst-sheet": "hold ap; choose Sheets; tap penalty",
    "worst-door": "hold bonus; choose Дмитрий; choose Attack; tap bonus",
}
TO_FIGHT = (
    "dice 2 5 4 4 6 6; tap roll; tap bonus; tap bonus; tap roll 3; " + 2 * "tap bonus; tap roll 2;"
)
KIOSK_SCREENS = {
    "kiosk-attract": "wait 5800",
    "kiosk-demonstration": "wait 10500",
    "kiosk-invitation": "wait 17000",
    "kiosk-hero": "tap roll",
    "kiosk-reading": "tap roll; down bonus; wait 800",
    "kiosk-scene": "tap roll; tap bonus",
    "kiosk-bonus": "tap roll; tap bonus 2",
    "kiosk-outcome": "dice 2 5; tap roll; tap bonus 2; tap roll",
    "kiosk-ladder": "dice 2 5; tap roll; tap bonus 2; tap roll 2",
    "kiosk-foe": TO_FIGHT,
    "kiosk-attack": f"{TO_FIGHT} tap roll",
    "kiosk-defence": f"{TO_FIGHT} dice 4 4 4; tap roll 3",
    "kiosk-ending": f"{TO_FIGHT} dice{' 6' * 9}; tap roll 7",
    "kiosk-score": f"{TO_FIGHT} dice{' 6' * 9}; tap roll 8",
    "kiosk-link": f"{TO_FIGHT} dice{' 6' * 9}; tap roll 9",
    "kiosk-warning": "tap roll; tap bonus; wait 36000",
    "kiosk-code": "down bonus; down penalty; wait 5000; up bonus; up penalty; tap ap 8",
}


@pytest.mark.parametrize("name", [*SAMPLE_SCREENS, *WORST_SCREENS, *KIOSK_SCREENS])
def test_picture(start, name):
    settings = f'{SETTINGS}\nlink = "https://example.org/club"' if name in KIOSK_SCREENS else None
    box = start(WORST if name in WORST_SCREENS else None, settings)
    box.run((SAMPLE_SCREENS | WORST_SCREENS | KIOSK_SCREENS)[name])
    box.looks_like(name)
