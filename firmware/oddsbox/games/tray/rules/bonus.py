"""What BONUS does to a roll's dice. PENALTY does the opposite, and neither ever backfires."""

from collections import Counter
from typing import Literal, Self

from oddsbox.errors import BadInput, Refused
from oddsbox.games.tray.rules.expression import Group, Keep, LikeDice, Sum, Term, just
from oddsbox.games.tray.rules.goal import Goal
from oddsbox.games.tray.rules.notation import read_back
from oddsbox.values import Value, replace

Bonus = Literal["advantage", "die", "+1"]
_LABELS: dict[Bonus, tuple[str, str]] = {
    "advantage": ("adv", "disadv"),
    "die": ("+die", "-die"),
    "+1": ("+1", "-1"),
}
_ROLLED_TWICE = ((1, 20), (1, 100))  # one d20 or one d100


class Plan(Value, frozen=True):
    """A throw that is ready to be made."""

    expression: Sum
    goal: Goal = Goal()
    bonus: Bonus = "+1"

    @classmethod
    def suited(cls, expression: Sum, goal: Goal, wanted: Bonus | None) -> Self:
        """With the bonus that is wanted, or else that its players would expect, if that is safe."""
        if not (first := first_dice(expression)):
            return cls(expression, goal)
        *_, dice = first
        if wanted == "die" or (dice.success and not wanted):
            return cls(expression, goal, "die" if _gain_of_a_die(expression, dice, goal) else "+1")
        is_kept = dice.keeps or (dice.count, dice.sides) in _ROLLED_TWICE
        return cls(expression, goal, wanted or ("advantage" if is_kept else "+1"))

    def needing(self, target: int | None) -> Self:
        """With this in place of its own target or bands, if it is given."""
        if target is None:
            return self
        return self.suited(self.expression, replace(self.goal, target=target, bands=()), self.bonus)

    def plus(self, by: int) -> Self:
        """Where a group is compared with a number, this goes to each of its totals."""
        if not by:
            return self
        changed = self.expression.plus(by)
        if group := _compared(self.expression):
            changed = just(replace(group, members=tuple(m.plus(by) for m in group.members)))
        return replace(self, expression=within_limits(changed))

    def helped(self, taps: int) -> Self:
        """After so many taps of BONUS, or below 0 of PENALTY. Raises `Refused`."""
        more = taps and taps * self._direction
        if not more or self.bonus == "+1" or not (first := first_dice(self.expression)):
            return self.plus(more)
        (place, sign, dice), terms = first, list(self.expression.terms)
        terms[place] = sign, (_with_dice if self.bonus == "die" else _with_advantage)(dice, more)
        return replace(self, expression=within_limits(Sum(tuple(terms))))

    @property
    def labels(self) -> tuple[str, str]:
        """For BONUS and for PENALTY."""
        more, less = _LABELS[self.bonus]
        return (more, less) if self._direction > 0 or self.bonus == "advantage" else (less, more)

    @property
    def _direction(self) -> int:
        """1 if BONUS adds a die or a point, or keeps the highest; and -1 if PENALTY does."""
        better = -1 if self.goal.under else 1
        if self.bonus == "+1" or not (first := first_dice(self.expression)):
            compared = _compared(self.expression)
            return better * (compared.success.slope if compared and compared.success else 1)
        _, sign, dice = first
        gain = _gain_of_a_die(self.expression, dice, self.goal) if self.bonus == "die" else 1
        return better * sign * gain


def within_limits(expression: Sum) -> Sum:
    try:
        return read_back(str(expression))
    except BadInput:
        raise Refused("That is the limit") from None


def kept_whole(dice: LikeDice) -> LikeDice:
    """With each explosion added to its die, where that changes no total."""
    is_summed = dice.grows and not (dice.keeps or dice.success)
    return replace(dice, compounds=True) if is_summed else dice


def first_dice(expression: Sum) -> tuple[int, int, LikeDice] | None:
    """The first that are not in a group, nor multiplied, after their place and their sign."""
    terms = enumerate(expression.terms)
    return next(((n, sign, t) for n, (sign, t) in terms if isinstance(t, LikeDice)), None)


def _compared(expression: Sum) -> Group | None:
    group = expression.alone
    if isinstance(group, Group) and group.success and group.success.slope and not group.failure:
        return group
    return None


def _gain_of_a_die(expression: Sum, dice: LikeDice, goal: Goal) -> int:
    """1 if one more die is sure to favour high totals, -1 if low ones, and otherwise 0."""
    if dice.failure:
        return int(expression.alone is dice and _outweighs_its_failures(dice, goal))
    if all(keep.by_dropping for keep in dice.keeps):
        is_harmless = dice.success or not dice.fate
        return int(bool(is_harmless) and not (goal.under and goal.faces_asked))
    keep, *others = dice.keeps
    if others or keep.count > dice.count:
        return 0
    return (1 if keep.highest else -1) * (dice.success.slope if dice.success else 1)


def _outweighs_its_failures(dice: LikeDice, goal: Goal) -> bool:
    """Where a success is needed, a die helps if it fails no oftener than it succeeds or blanks."""
    worths = Counter(map(dice.worth, dice.standing))
    is_plain = not (dice.keeps or dice.rerolls or dice.compounds or dice.least or dice.most)
    explodes_well = all(dice.worth(face) > 0 for face in filter(dice.does_explode, dice.faces))
    nothing = goal.band(0)
    needs_one = not (goal.under or (nothing and nothing.succeeds))
    return is_plain and explodes_well and needs_one and worths[-1] <= min(worths[0], worths[1])


def _with_dice(dice: LikeDice, more: int) -> LikeDice:
    if dice.count + more < max([1, *(keep.count for keep in dice.keeps)]):
        raise Refused("One die is the fewest" if dice.count + more < 1 else "That is the limit")
    return replace(dice, count=dice.count + more)


def _with_advantage(dice: LikeDice, more: int) -> Term:
    """Extra dice, to keep the best or the worst of. Advantage and disadvantage cancel."""
    dice = kept_whole(dice)
    if dice.grows or dice.success:  # one more die might not help these
        return Group(members=(just(dice),) * (abs(more) + 1), keeps=(Keep(more > 0, 1),))
    if len(dice.keeps) > 1:
        keeps = (Keep(more > 0, dice.count), *dice.keeps)
        return replace(dice, count=dice.count + abs(more), keeps=keeps)
    kept = dice.kept(dice.count)
    extra = more + kept.start - (dice.count - kept.stop)
    keeps = (Keep(extra > 0, len(kept)),) if extra else ()
    return replace(dice, count=len(kept) + abs(extra), keeps=keeps)
