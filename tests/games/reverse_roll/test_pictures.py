"""A reference picture of each screen, in the usual case and the worst."""

import pytest

from tests.games.reverse_roll.tables import DO, INEZ, MOSS, SAMPLE, START, VERA, WORST

DYING = f"{VERA}; choose Hurt; choose 11"
OPPOSE = f"tap ap 3; {DO} Opposed; choose Oppose Enforcer"
MORE = f"{DO} More; choose Percentile; choose +10; {DO} More; choose Steps; choose -1"
TASK = "hold ap; choose Long task; choose 10; dice 6 2; tap roll"

USUAL = {
    "play": "",
    "play-modifiers": f"tap ap 4; tap penalty 2; {MORE}",
    "play-shoot": f"{START}; tap penalty",
    "play-aimed": f"{DO} Aim at Gunman; {DO} Shoot Gunman",
    "play-area": f"{INEZ}; choose Area; choose Fire",
    "play-opposed": OPPOSE,
    "play-task": f"{TASK}; tap ap",
    "play-reload": f"{INEZ}; choose Burst; dice 0 9 0 9; tap roll; {DO} Burst; tap roll; {START};"
    f"{INEZ}",
    "play-reaction": f"{START}; {DO} React; choose Strike Vera",
    "tumble": "down roll; wait 100",
    "result": "dice 3 9; tap roll",
    "result-modifiers": f"{MORE}; dice 7 2; tap roll",
    "result-failure": "dice 9 0; tap roll",
    "result-catastrophe": "dice 0 4; tap roll",
    "result-task": TASK,
    "result-opposed": f"{OPPOSE}; dice 8 2 4 1; tap roll",
    "result-miss": f"{DO} Shoot Gunman; dice 9 8; tap roll",
    "result-shot": f"{START}; dice 2 6 3; tap roll",
    "result-blow": f"{MOSS}; dice 4 2 8; choose Parry",
    "working": f"{MOSS}; dice 4 2 8; choose Parry; tap ap",
    "result-area": f"{INEZ}; choose Area; choose Fire; dice 6 1 9; tap roll",
    "result-parried": f"{MOSS}; dice 9 1; choose Parry",
    "result-falls": f"{INEZ}; choose Burst at Gunman; dice 9 1 6 1; tap roll; {DO} Burst at Gunman;"
    "tap roll",
    "parry": MOSS,
    "last-box": DYING,
    "ruling": f"{DYING}; dice 3 9; choose Luck",
    "death": f"{DYING}; choose Dies",
    "who": f"{START}; dice 2 6 3; tap roll; hold bonus",
    "fight": "hold penalty",
    "start": f"{DO} Start",
    "area": f"{INEZ}; choose Area",
    "more": f"{OPPOSE}; {DO} More",
    "fix": "dice 3 9; tap roll; hold ap; choose Fix",
    "fix-differs": "dice 3 9; tap roll; hold ap; choose Fix; choose Moss; choose Plain; choose Aim",
    "care": VERA,
    "time": "hold ap; choose Time",
    "sheet": "hold ap; choose Sheets; tap penalty",
    "edit-weapon": f"{VERA}; choose Edit; choose Weapons; choose revolver",
    "history": f"{MOSS}; dice 4 2 8; choose Parry; hold ap; choose History",
}
EXTREME = {
    "worst-play": f"{START}; {DO} Aim; hold bonus; choose Wil; tap penalty 3; {MORE}",
    "worst-parry": f"{DO} Strike; dice 3 9; tap roll",
    "worst-blow": f"{DO} Strike; {MORE}; dice 3 9 1 4 0; tap roll; choose Parry",
    "worst-opposed": f"tap ap; {DO} Opposed; choose Oppose Wil; dice 3 9 1 4; tap roll",
    "worst-who": "hold bonus",
    "worst-fight": "hold penalty",
}


@pytest.mark.parametrize("name", [*USUAL, *EXTREME])
def test_picture(start, name):
    box = start(WORST if name in EXTREME else SAMPLE)
    box.run((USUAL | EXTREME)[name])
    box.looks_like(f"rr-{name}")
