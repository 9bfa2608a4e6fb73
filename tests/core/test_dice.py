import hashlib
import hmac

import pytest

from oddsbox.core import dice
from oddsbox.core.dice import Dice
from oddsbox.core.events import Roll
from oddsbox.core.text import percent
from oddsbox.errors import WrongFace
from oddsbox.values import replace


def test_the_dice_follow_the_documented_scheme():
    def by_the_book(counter):
        digest = hmac.new(b"key", b"dice" + counter.to_bytes(8, "big"), hashlib.sha256).hexdigest()
        return int(digest, 16) % 6 + 1

    assert Dice(b"key", 40).throw(6, 50) == tuple(map(by_the_book, range(40, 90)))


def test_a_draw_that_would_bias_the_die_is_passed_over(monkeypatch):
    draws = iter([b"\xff" * 32, (4).to_bytes(32, "big")])
    monkeypatch.setattr(dice, "derive", lambda *_: next(draws))
    cursor = Dice(b"key")
    assert (cursor.throw(6), cursor.counter) == ((5,), 2)


def test_another_label_is_another_stream():
    assert Dice(b"key").throw(100, 8) != Dice(b"key", label="whim").throw(100, 8)


def test_scripted_faces_come_first_and_mark_only_their_own_roll():
    cursor = Dice(b"key", scripted=(6,))
    assert cursor.throw(6, 2) == (6, Dice(b"key", 1).throw(6)[0])
    roll = Roll(number=1, who=None, target=None, dice=(), outcome="", success=None, damage=0)
    assert cursor.account_for(roll) == replace(roll, counter=(0, 2), scripted=True)
    cursor.throw(6)
    assert cursor.account_for(roll) == replace(roll, counter=(2, 3))
    with pytest.raises(WrongFace, match="1 to 6"):
        Dice(b"key", scripted=(7,)).throw(6)


def test_a_chance_is_never_rounded_to_certainty():
    assert [percent(p) for p in (0, 1e-6, 0.125, 0.875, 0.9999, 1)] == (
        ["0%", "<1%", "13%", "88%", ">99%", "100%"]
    )
