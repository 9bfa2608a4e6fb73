"""The ladder, the pool, contests and damage."""

from collections.abc import Sequence
from typing import Annotated, Literal

from oddsbox.core.fields import Choice, Flag, Many, Number, Text
from oddsbox.values import Value

LADDER = (1, 3, 5, 2, 4, 6)  # the faces from worst to best

OUTCOMES = {
    1: "critical-failure",
    3: "failure",
    5: "minimal-failure",
    2: "minimal-success",
    4: "typical-success",
    6: "fantastic-success",
}

MOST_DICE = 20
MOST_BOXES = 30
MOST_POINTS = 99

Action = Literal["act", "attack", "defend", "contest", "resist"]
"""The last two are the first and second throws of a contest."""
Kept = tuple[int, int]  # the face that counts, and how many times
Contest = Literal["won", "lost", "stand-off"]

_BOXES = {2: 1, 4: 2, 6: 3, 5: 1, 3: 2, 1: 3}


class House(Value, frozen=True, kw_only=True):
    boxes: Annotated[
        int, Number(hint="The length of a character's injury track.", low=1, high=MOST_BOXES)
    ] = 6
    creature_boxes: Annotated[
        int, Number(hint="The length of a creature's.", low=1, high=MOST_BOXES)
    ] = 2
    missed_attack_hurts: Annotated[
        bool, Flag(hint="A miss injures the attacker, as a failed defence would.")
    ] = False
    extra_ones: Annotated[
        Literal["once", "each"],
        Choice(hint="Several ones cross one more box: once, or for each further one."),
    ] = "once"
    excess_kills: Annotated[
        bool, Flag(hint="A blow that runs past the end of the track kills at once.")
    ] = False
    outcomes: Annotated[
        tuple[str, ...],
        Many(
            hint="Your own names for all six results, worst first.",
            each=Text(key="outcome", required=True, longest=20),
            most=len(LADDER),
        ),
    ] = ()


class Pool(Value, frozen=True, kw_only=True, array_like=True):
    """Everything that adds a die, for the roller or against."""

    bonus: int = 0
    penalty: int = 0
    action_points: int = 0
    injury_dice: int = 0
    attacker_injury_dice: int = 0

    @property
    def asked(self) -> int:
        """Dice for, less dice against, before the limit."""
        helping = self.bonus + self.action_points + self.attacker_injury_dice
        return helping - self.penalty - self.injury_dice

    @property
    def net(self) -> int:
        return max(1 - MOST_DICE, min(MOST_DICE - 1, self.asked))


def size(net: int) -> int:
    return 1 + abs(net)


def describe(net: int) -> str:
    return f"{'best' if net > 0 else 'worst'} of {size(net)}" if net else "one die"


def keep(dice: Sequence[int], net: int) -> Kept:
    """Only sixes and ones come in multiples."""
    face = (max if net > 0 else min)(dice, key=LADDER.index)
    return face, dice.count(face) if face in (1, 6) else 1


def beats_the_odds(face: int) -> bool:
    return face % 2 == 0


def rank(kept: Kept) -> tuple[int, int]:
    """More sixes rank higher, and more ones lower."""
    face, multiple = kept
    return LADDER.index(face), multiple if face == 6 else -multiple


def contest(ours: Kept, theirs: Kept) -> Contest:
    """The higher rung wins, even if both have failed."""
    if ours == theirs:
        return "stand-off"
    return "won" if rank(ours) > rank(theirs) else "lost"


def damage(action: Action, face: int, multiple: int, house: House) -> int:
    """The boxes crossed: the target's on a hit, and the roller's own on a failure."""
    if beats_the_odds(face):
        return _BOXES[face] + multiple - 1 if action == "attack" else 0
    if action == "defend" or (action == "attack" and house.missed_attack_hurts):
        extra = multiple - 1
        return _BOXES[face] + (extra if house.extra_ones == "each" else min(extra, 1))
    return 0
