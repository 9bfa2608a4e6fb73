from fractions import Fraction

import pytest

from oddsbox.core.reverse_roll import odds, rules
from oddsbox.core.reverse_roll.rules import House, Terms


@pytest.mark.parametrize("blow", [11, 50, 84, 95, 110])
@pytest.mark.parametrize("terms", [Terms(tn=7, may_flip=True), Terms(tn=4, modifier=10)])
def test_the_chance_shown_for_a_parry_is_that_of_stopping_the_blow(terms, blow):
    parries = (rules.read(divmod(throw, 10), terms, House().bands) for throw in range(100))
    stopped = sum(rules.after_parry(5, blow, parry) == 0 for parry in parries)
    assert odds.stop(terms, blow) == Fraction(stopped, 100)
