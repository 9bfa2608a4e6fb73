"""A running count of how the dice have fallen, and for whom."""

from collections.abc import Mapping

from msgspec import Struct

from oddsbox.core.summary import Face, Summary
from oddsbox.values import replace


class PlayerLuck(Struct, frozen=True, array_like=True):
    """One player's successes, against what their pools were worth."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "PlayerLuck | None") -> "PlayerLuck":
        if other is None:
            return self
        expected, variance = self.expected + other.expected, self.variance + other.variance
        rolls, successes = self.rolls + other.rolls, self.successes + other.successes
        return PlayerLuck(rolls, successes, round(expected, 6), round(variance, 6))


class Luck(Struct, frozen=True, omit_defaults=True):
    faces: dict[int, tuple[int, ...]] = {}
    """For each number of sides, how often each face came up, from 1. A d10's 0 counts as 10."""
    sheets: dict[int, PlayerLuck] = {}  # by id, so that it follows a sheet through a rename
    players: dict[str, PlayerLuck] = {}  # by name, for those who have no sheet
    fate: tuple[int, ...] = ()  # how often Fate dice showed -1, 0 and 1

    def add(self, roll: Summary, sheet: int | None = None) -> "Luck":
        faces, fate = dict(self.faces), self.fate
        for face in roll.faces:
            if face.is_fate:
                fate = _with_face(fate, face)
            else:
                faces[face.sides] = _with_face(faces.get(face.sides, ()), face)
        luck = replace(self, faces=faces, fate=fate)
        if roll.chance is None or not roll.who:
            return luck
        chance = float(roll.chance)
        one = PlayerLuck(1, int(bool(roll.success)), chance, chance * (1 - chance))
        if sheet is None:
            so_far = self.players.get(roll.who)
            return replace(luck, players=self.players | {roll.who: one + so_far})
        return replace(luck, sheets=self.sheets | {sheet: one + self.sheets.get(sheet)})

    def by_name(self, names: Mapping[int, str]) -> dict[str, PlayerLuck]:
        """Everyone's luck, given what the sheets are called now."""
        players = dict(self.players)
        for sheet, luck in self.sheets.items():
            if name := names.get(sheet):
                players[name] = luck + players.get(name)
        return players


def _with_face(counts: tuple[int, ...], face: Face) -> tuple[int, ...]:
    place = face.value - face.lowest if face.is_fate else (face.value or face.sides) - 1
    more = list(counts or [0] * face.sides)
    more[place] += 1
    return tuple(more)
