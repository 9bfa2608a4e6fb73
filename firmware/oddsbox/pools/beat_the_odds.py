"""A pool of Beat the Odds."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from oddsbox.core.fields import Choice, Many, Number, clean
from oddsbox.errors import BadInput
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.ladder import LADDER, OUTCOMES, Action, House
from oddsbox.pools.calls import as_call
from oddsbox.pools.house import HouseRules, read_house
from oddsbox.pools.seeds import Seed, source

_ARGUMENTS = (
    Number(key="bonus", high=ladder.MOST_POINTS),
    Number(key="penalty", high=ladder.MOST_POINTS),
    Choice(key="action", options=("act", "attack", "defend")),
)
_DICE = Many(key="dice", each=Number(low=1, high=6), most=ladder.MOST_DICE)
_FACES = range(1, 7)


class BeatTheOddsResult(Struct, frozen=True, kw_only=True):
    """Its fields are named as those of the box's records."""

    dice: tuple[int, ...]
    kept: int
    multiple: int  # how many sixes or ones, where one of those is kept
    outcome: str
    outcome_name: str  # the house's own name for it, if it has one
    success: bool
    damage: int  # to the target on a success, and to the roller on a failure


class BeatTheOddsPool:
    """Action points count as `bonus` dice, and the roller's injury dice as `penalty` dice."""

    def __init__(
        self, *, bonus: int = 0, penalty: int = 0, action: Action = "act", house: HouseRules = None
    ) -> None:
        given = {"bonus": bonus, "penalty": penalty, "action": action}
        terms: dict[str, Any] = clean(_ARGUMENTS, given)
        self._action: Action = terms.pop("action")
        self._net = ladder.Pool(**terms).net
        self._house = read_house("beat-the-odds", House, house)
        self._given = given | {"house": house}

    def __repr__(self) -> str:
        return as_call(self, self._given)

    @property
    def size(self) -> int:
        """How many dice are thrown."""
        return ladder.size(self._net)

    @property
    def chance(self) -> Fraction:
        """Of success."""
        return odds.success(self._net)

    def odds(self) -> dict[str, Fraction]:
        """The chance of each outcome, worst first."""
        return {OUTCOMES[face]: chance for face, chance in odds.faces(self._net).items()}

    def roll(self, *, seed: Seed = None) -> BeatTheOddsResult:
        deal = source(seed).choice
        return self._result(tuple(deal(_FACES) for _ in range(self.size)))

    def read(self, *dice: int) -> BeatTheOddsResult:
        """What these faces come to."""
        if len(dice) != self.size:
            pool = ladder.describe(self._net)
            example = ", ".join("6" * self.size)
            raise BadInput(f"this pool is {pool}; give one face for each die: read({example})")
        faces: Any = clean([_DICE], {"dice": dice})["dice"]
        return self._result(tuple(faces))

    def _result(self, dice: tuple[int, ...]) -> BeatTheOddsResult:
        face, multiple = ladder.keep(dice, self._net)
        names = self._house.outcomes
        return BeatTheOddsResult(
            dice=dice,
            kept=face,
            multiple=multiple,
            outcome=OUTCOMES[face],
            outcome_name=names[LADDER.index(face)] if names else "",
            success=ladder.beats_the_odds(face),
            damage=ladder.damage(self._action, face, multiple, self._house),
        )
