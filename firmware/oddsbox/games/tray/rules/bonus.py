"""What BONUS does to a roll's dice. PENALTY does the opposite, and neither ever backfires."""

from collections import Counter
from typing import Literal

from oddsbox.errors import BadInput, Refused
from oddsbox.games.tray.rules.expression import Group, Keep, LikeDice, Sum, Term, just
from oddsbox.games.tray.rules.goal import Goal
from oddsbox.games.tray.rules.notation import read_back
from oddsbox.values import replace

Bonus = Literal["advantage", "die", "+1"]
LABELS: dict[Bonus, tuple[str, str]] = {
    "advantage": ("adv", "disadv"),
    "die": ("+die", "-die"),
    "+1": ("+1", "-1"),
}
_ROLLED_TWICE = ((1, 20), (1, 100))  # one d20 or one d100


def suited(expression: Sum, goal: Goal, wanted: Bonus | None) -> Bonus:
    """What is wanted, or else what the players of such a roll would expect, if that is safe."""
    if (place := first_dice(expression)) is None:
        return "+1"
    _, dice = _dice_at(expression, place)
    if wanted == "die" or (dice.success and not wanted):
        return "die" if _gain_of_a_die(expression, place, goal) else "+1"
    return wanted or (
        "advantage" if dice.keeps or (dice.count, dice.sides) in _ROLLED_TWICE else "+1"
    )


def direction(expression: Sum, goal: Goal, bonus: Bonus) -> int:
    """1 if BONUS adds a die or a point, or keeps the highest; and -1 if PENALTY does."""
    better, place = -1 if goal.under else 1, first_dice(expression)
    if bonus == "+1" or place is None:
        compared = _compared(expression)
        return better * (compared.success.slope if compared and compared.success else 1)
    sign, _ = _dice_at(expression, place)
    return better * sign * (_gain_of_a_die(expression, place, goal) if bonus == "die" else 1)


def helped(expression: Sum, goal: Goal, bonus: Bonus, taps: int) -> Sum:
    """After so many taps of BONUS, or below 0 of PENALTY. Raises `Refused`."""
    more, place = taps * direction(expression, goal, bonus), first_dice(expression)
    if bonus == "+1" or place is None or not taps:
        return modified(expression, more)
    sign, dice = _dice_at(expression, place)
    changed = _with_more_dice(dice, more) if bonus == "die" else _with_advantage(dice, more)
    return within_limits(
        Sum((*expression.terms[:place], (sign, changed), *expression.terms[place + 1 :]))
    )


def modified(expression: Sum, by: int) -> Sum:
    """Where a group is compared with a number, this goes to each of its totals."""
    if not by:
        return expression
    if group := _compared(expression):
        members = tuple(member.plus(by) for member in group.members)
        return within_limits(just(replace(group, members=members)))
    return within_limits(expression.plus(by))


def within_limits(expression: Sum) -> Sum:
    try:
        return read_back(str(expression))
    except BadInput:
        raise Refused("That is the limit") from None


def kept_whole(dice: LikeDice) -> LikeDice:
    """With each explosion added to its die, where that changes no total."""
    return (
        replace(dice, compounds=True) if dice.grows and not (dice.keeps or dice.success) else dice
    )


def first_dice(expression: Sum) -> int | None:
    """The place of the first that are not in a group, nor multiplied."""
    places = (n for n, (_, term) in enumerate(expression.terms) if isinstance(term, LikeDice))
    return next(places, None)


def _dice_at(expression: Sum, place: int) -> tuple[int, LikeDice]:
    sign, dice = expression.terms[place]
    assert isinstance(dice, LikeDice)
    return sign, dice


def _compared(expression: Sum) -> Group | None:
    group = expression.alone
    is_compared = isinstance(group, Group) and group.success and group.success.slope
    return group if isinstance(group, Group) and is_compared and not group.failure else None


def _gain_of_a_die(expression: Sum, place: int, goal: Goal) -> int:
    """1 if one more die is sure to favour high totals, -1 if low ones, and otherwise 0."""
    _, dice = _dice_at(expression, place)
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


def _with_more_dice(dice: LikeDice, more: int) -> LikeDice:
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
