from oddsbox.conformance import witness
from tests.player import Player


class Witness(witness.Witness, Player):
    """The conformance test's witness, for a journey."""

    def __init__(self, state, **options):
        super().__init__([], {}, state=state, **options)
