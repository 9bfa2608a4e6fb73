from fractions import Fraction

import pytest

from oddsbox.games.reverse_roll.rules import d100, odds
from oddsbox.games.reverse_roll.rules.d100 import House, Terms


@pytest.mark.parametrize("blow", [11, 50, 84, 95, 110])
@pytest.mark.parametrize("terms", [Terms(tn=7, may_flip=True), Terms(tn=4, modifier=10)])
def test_the_chance_shown_for_a_parry_is_that_of_stopping_the_blow(terms, blow):
    parries = (d100.read(divmod(throw, 10), terms, House().bands) for throw in range(100))
    stopped = sum(d100.after_parry(5, blow, parry) == 0 for parry in parries)
    assert odds.stop(terms, blow) == Fraction(stopped, 100)
