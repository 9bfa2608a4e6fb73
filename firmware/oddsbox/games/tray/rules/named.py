"""A named roll, as a file gives it; and the dice and the goal that it comes to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from oddsbox.core import fields
from oddsbox.core.fields import Choice, Flag, Many, Number, Text
from oddsbox.core.table import LONGEST_NAME
from oddsbox.core.text import fold
from oddsbox.errors import BadInput, Mistake, Refused
from oddsbox.games.tray.rules.bonus import Bonus, Plan, first_dice, kept_whole, within_limits
from oddsbox.games.tray.rules.expression import LikeDice, Pool, Sum, doubled, just
from oddsbox.games.tray.rules.goal import TOTAL, Band, Goal, Meaning
from oddsbox.games.tray.rules.notation import LONGEST, MOST_SIDES, parse
from oddsbox.values import Value, replace

INITIATIVE = "Initiative"
SHORT_NAME = Text(longest=20)
MOST_BANDS = 8
MOST_REPEATS = 12
_FACES = Many(each=Number(key="face", low=-1, high=MOST_SIDES), most=5)


class _Notation(Text, frozen=True, kw_only=True, tag="text"):
    def clean(self, value: object) -> str:
        text = super().clean(value)
        if text:
            parse(text)
        return text


class NamedRoll(Value, frozen=True, kw_only=True):
    name: Annotated[str, Text(longest=LONGEST_NAME, suggestions=("Attack", "Check", INITIATIVE))]
    dice: Annotated[
        str, _Notation(hint="As in 1d20+7, 4d6kh3 or 12d6>=5.", required=True, longest=LONGEST)
    ] = ""
    target: Annotated[
        int | None, replace(TOTAL, hint="The total that succeeds, if there is one.")
    ] = None
    bonus: Annotated[
        Bonus | None, Choice(hint="What BONUS does. If empty, whatever suits the dice.")
    ] = None
    under: Annotated[bool, Flag(label="Lower is better")] = False
    bands: Annotated[
        tuple[Band, ...],
        Many(
            hint="In place of a target: names for the totals, lowest first. The last has no limit.",
            each=fields.Group(key="band"),
            most=MOST_BANDS,
        ),
    ] = ()
    critical: Annotated[
        tuple[int, ...], replace(_FACES, hint="The face from which it is one, or one for each die.")
    ] = ()
    fumble: Annotated[tuple[int, ...], replace(_FACES, hint="Likewise, at the bad end.")] = ()
    repeat: Annotated[
        int | None,
        Number(
            hint="Separate throws at one press; or attacks in a turn.", low=1, high=MOST_REPEATS
        ),
    ] = None
    against: Annotated[
        str,
        replace(
            SHORT_NAME,
            hint="For an attack: which of the target's numbers it needs.",
            suggestions=("AC",),
        ),
    ] = ""
    damage: Annotated[str, _Notation(hint="What a hit throws.", longest=LONGEST)] = ""

    @property
    def is_attack(self) -> bool:
        return bool(self.against or self.damage)

    @property
    def is_initiative(self) -> bool:
        return fold(self.name) == fold(INITIATIVE)

    def damage_dice(self, hit: Meaning | None) -> Sum:
        """Raises `Refused` if there are too many for a critical to double."""
        plain = parse(self.damage)
        return within_limits(just(doubled(plain))) if hit == "critical" else plain

    @property
    def fault(self) -> str:
        """What is wrong with its dice. A table may hold some that were once let through."""
        try:
            parse(self.dice)
        except BadInput as error:
            return f"{self.dice} {error}"
        return ""

    @property
    def plan(self) -> Plan:
        """Raises `Refused` if it has a fault."""
        if self.fault:
            raise Refused("Its dice need mending")
        return _plan(self)

    def mistakes(self) -> Iterator[Mistake]:
        if self.fault:
            return
        written, plan = parse(self.dice), self.plan
        yield from plan.goal.mistakes(plan.expression)
        if self.bonus in ("advantage", "die") and not first_dice(plan.expression):
            yield Mistake(("bonus",), 'can only be "+1", as the dice are in a group or multiplied')
        yield from self._attack_mistakes(plan.goal)
        yield from self._unclear_faces(written)
        first, *others = written.dice
        if any(dice.critical or dice.fumble for dice in others):
            yield Mistake(("dice",), "has cs or cf on other dice than the first; move them there")
        best, worst = first.faces[0], first.faces[-1]
        best, worst = (best, worst) if plan.goal.under else (worst, best)
        for word, marked, end in (("cs", first.critical, best), ("cf", first.fumble, worst)):
            if marked and not marked.holds(end):
                yield Mistake(("dice",), f"has a {word} that leaves out {end}; is under right?")

    def _unclear_faces(self, written: Sum) -> Iterator[Mistake]:
        """They are read on the first die, but in 1d4+1d20 the d20 may well have been meant."""
        first, *later = (term for _, term in written.terms if not isinstance(term, int))
        lone = [dice.sides for dice in later if isinstance(dice, LikeDice) and dice.counts_one]
        if isinstance(first, LikeDice) and (largest := max(lone, default=0)) > first.sides:
            keys = (("critical", "cs", self.critical), ("fumble", "cf", self.fumble))
            for key, mark, faces in keys:
                if len(faces) == 1:
                    yield Mistake(
                        (key,),
                        f"could mean the d{first.sides} or the d{largest}; "
                        f"put the d{largest} first, or else give the d{first.sides} a {mark}",
                    )

    def _attack_mistakes(self, goal: Goal) -> Iterator[Mistake]:
        if self.is_initiative and self.is_attack:
            yield Mistake(("name",), "is kept for the order of a fight; rename this attack")
        if self.against and goal.by_total:
            yield Mistake(("against",), "is given, but so is a target or bands; take one out")
        if self.damage and not (self.against or goal.has_a_chance):
            yield Mistake(
                ("damage",), "is given, but nothing says what hits; add against or target"
            )
        if self.damage and any(band.means == "critical" for band in goal.outcomes):
            try:
                self.damage_dice("critical")
            except Refused:
                yield Mistake(("damage",), "has too many dice for a critical to double")


@lru_cache(maxsize=256)
def _plan(named: NamedRoll) -> Plan:
    expression, wanted = parse(named.dice), named.bonus
    goal = Goal(target=named.target, bands=named.bands, under=named.under)
    has_a_goal = goal.by_total or named.against
    if not has_a_goal and (check := _as_a_check(expression, counts=wanted == "die")):
        expression, goal, wanted = check.expression, check.goal, wanted or check.bonus
    first = expression.dice[0]
    marked = (each.among(first.faces) if each else () for each in (first.critical, first.fumble))
    critical, fumble = (faces[::-1] if goal.under else faces for faces in marked)
    goal = replace(
        goal, critical=named.critical or (*critical[:1],), fumble=named.fumble or (*fumble[-1:],)
    )
    if goal.faces_asked:
        plain = kept_whole(replace(first, critical=None, fumble=None))  # the goal has them
        terms = ((s, plain if t is first else t) for s, t in expression.terms)
        expression = Sum(tuple(terms))
    return Plan.suited(expression, goal, wanted)


def _as_a_check(expression: Sum, *, counts: bool) -> Plan | None:
    """A condition on one value succeeds or fails: 1d20>=15 is 1d20, needing 15."""
    pool = expression.alone
    if not (isinstance(pool, Pool) and pool.success and pool.counts_one) or pool.failure:
        return None
    if counts or not pool.success.slope:
        return Plan(expression, Goal(target=1), "die")
    goal = Goal(target=pool.success.number, under=pool.success.slope < 0)
    if isinstance(pool, LikeDice):
        return Plan(just(replace(pool, success=None)), goal, "advantage")
    total = pool.members[0] if pool.size == 1 else just(replace(pool, success=None))
    return Plan.suited(total, goal, None)
