import pytest

from oddsbox.core.crossed_edits import Crossed, combine
from oddsbox.games.registry import GAMES

FIELDS = [field for game in GAMES.values() for field in game.fields("character")]
GUN, KNIFE, AXE = {"name": "gun", "capacity": 6}, {"name": "knife"}, {"name": "axe"}


@pytest.mark.parametrize(
    ("key", "base", "edited", "now", "combined"),
    [
        ("primary", ["aim"], ["aim", "luck"], ["build"], ["build", "luck"]),
        ("weapons", [GUN, KNIFE], [KNIFE], [GUN, KNIFE, AXE], [KNIFE, AXE]),
        ("weapons", None, [GUN], [KNIFE], [KNIFE, GUN]),
        ("weapons", [GUN], [GUN, AXE], [GUN, AXE], [GUN, AXE]),
        ("weapons", [GUN], [{"name": "gun"}], [GUN | {"range": 9}], [{"name": "gun", "range": 9}]),
        ("weapons", [GUN], [GUN | AXE], [GUN | {"range": 9}], [GUN | AXE | {"range": 9}]),
        ("penalties", [0, 0, 1], [0, 1, 1], [0, 0, 2], [0, 1, 2]),
        ("action_points", 3, 1, 1, 1),
        ("flaw", "Vain", None, None, None),
    ],
)
def test_two_changes_to_different_things_both_stand(key, base, edited, now, combined):
    assert combine(FIELDS, {key: base}, {key: edited}, {key: now}) == {key: combined}


@pytest.mark.parametrize(
    ("key", "base", "edited", "now"),
    [
        ("action_points", 3, 4, 1),
        ("action_points", 1, None, 0),
        ("flaw", None, "Vain", "Slow"),
        ("weapons", [KNIFE], [KNIFE | {"range": 3}], [AXE]),
        ("weapons", [GUN], [GUN | {"capacity": 8}], None),
        ("weapons", [GUN], [GUN | {"capacity": 8}], [GUN | {"capacity": 9}]),
    ],
)
def test_two_changes_to_one_thing_are_asked_about(key, base, edited, now):
    with pytest.raises(Crossed) as crossed:
        combine(FIELDS, {key: base}, {key: edited}, {key: now})
    assert crossed.value.now == {key: now}
