"""A running count of how the dice have fallen, and for whom."""

from msgspec import Struct

from oddsbox.core.summary import Summary
from oddsbox.values import replace


class PlayerLuck(Struct, frozen=True, array_like=True):
    """One player's successes, against what their pools were worth."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0


class Luck(Struct, frozen=True, omit_defaults=True):
    faces: dict[int, tuple[int, ...]] = {}
    """For each number of sides, how often each face came up, from 1. A d10's 0 counts as 10."""
    players: dict[str, PlayerLuck] = {}

    def add(self, roll: Summary) -> "Luck":
        faces = dict(self.faces)
        for face in roll.faces:
            counts = list(faces.get(face.sides) or [0] * face.sides)
            counts[(face.value or face.sides) - 1] += 1
            faces[face.sides] = tuple(counts)
        if roll.chance is None or not roll.who:
            return replace(self, faces=faces)
        so_far, chance = self.players.get(roll.who, PlayerLuck()), float(roll.chance)
        player = PlayerLuck(
            so_far.rolls + 1,
            so_far.successes + bool(roll.success),
            so_far.expected + chance,
            so_far.variance + chance * (1 - chance),
        )
        return Luck(faces, self.players | {roll.who: player})
