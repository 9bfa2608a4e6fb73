"""Like dice that are set up with the buttons: one way to build an expression."""

from typing import Literal

from oddsbox.games.tray.rules import expression
from oddsbox.games.tray.rules.expression import Condition, LikeDice, Sum, just
from oddsbox.values import Value

COIN, HEADS = 2, 1
SIDES = (COIN, 4, 6, 8, 10, 12, 20, 100)
MOST_DICE = 20
MOST_MODIFIER = 99

Keep = Literal["all", "highest", "lowest"]


class Handful(Value, frozen=True, kw_only=True):
    count: int = 1
    sides: int = 20
    modifier: int = 0
    keep: Keep = "all"
    keep_count: int = 1

    @property
    def counting(self) -> int:
        return self.count if self.keep == "all" else min(self.keep_count, self.count)

    @property
    def expression(self) -> Sum:
        """Coins count their heads, which is their lower face."""
        is_coin = self.sides == COIN
        keeps_high_faces = self.keep == ("lowest" if is_coin else "highest")
        keep = expression.Keep(keeps_high_faces, self.counting)
        dice = LikeDice(
            count=self.count,
            sides=self.sides,
            keeps=(keep,) if self.keeping else (),
            success=Condition("=", HEADS) if is_coin else None,
        )
        return just(dice).plus(self.modifier)

    @property
    def dice(self) -> str:
        coins = "coin" if self.count == 1 else f"{self.count} coins"
        dice = coins if self.sides == COIN else f"{self.count}d{self.sides}"
        return dice + (f"{self.modifier:+}" if self.modifier else "")

    @property
    def keeping(self) -> str:
        return f"{self.keep} {self.counting}" if self.counting < self.count else ""

    @property
    def is_toss(self) -> bool:
        """One coin, which lands on a side rather than giving a total."""
        return self.sides == COIN and self.count == 1 and not self.modifier

    def __str__(self) -> str:
        return f"{self.dice} keep {self.keeping}" if self.keeping else self.dice
