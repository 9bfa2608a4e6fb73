"""Reading dice notation, which is based on Roll20's. docs/tray.md describes it."""

from functools import lru_cache
from typing import TypeVar

from oddsbox.core.text import tidy
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules import modifiers
from oddsbox.games.tray.rules.expression import (
    Digits,
    Group,
    LikeDice,
    Pool,
    Product,
    Sum,
    Term,
    just,
    reach,
)
from oddsbox.games.tray.rules.words import MINUS, Words
from oddsbox.values import replace

P = TypeVar("P", bound=Pool)

LONGEST = 100
LONGEST_IN_FULL = 400  # as the box writes it, with 1d6 for d6
MOST_DICE = 100
MOST_SIDES = 1000
MOST_MEMBERS = 10
LARGEST_TOTAL = 9_999_999
_DEEPEST = LONGEST // 2
_DIGITS = {66: 2, 666: 3}


@lru_cache(maxsize=256)
def parse(text: str) -> Sum:
    """What someone has typed. A complaint reads on from its field's name: "has a mistake at …"."""
    return _Reader(text, is_typed=True).whole()


@lru_cache(maxsize=256)
def read_back(text: str) -> Sum:
    """What the box has written. Records hold this, so its meaning can never change.

    It is not asked whether it is sensible, and 1d66 is a die of 66 sides.
    """
    return _Reader(text, is_typed=False).whole()


class _Reader(Words):
    def __init__(self, text: str, *, is_typed: bool) -> None:
        if len(text) > (longest := LONGEST if is_typed else LONGEST_IN_FULL):
            raise BadInput(f"has {len(text)} characters; the limit is {longest}")
        super().__init__(text)
        self._is_typed = is_typed
        self._dice = self._depth = 0

    def whole(self) -> Sum:
        self.take(r"[/!](gm)?r(oll)?(?![a-z])")  # a chat's command
        expression = self._sum()
        if self.take(r"(?=\S)") is not None:
            raise self.mistake(self._what_is_wrong_here())
        if not self._dice:
            raise BadInput("has no dice; write some, as in 2d6+1")
        if reach(expression) > LARGEST_TOTAL:
            raise BadInput(f"could come to over {LARGEST_TOTAL:,}; multiply by less")
        return expression

    def _what_is_wrong_here(self) -> str:
        if self.text[self.began] in "<>=≤≥":
            return "only dice or a {group} can count successes, as in 6d6>=5 or {1d20+5}>=15"
        if self.text[self.began] == "#":
            return "leave a comment out; or, to throw it several times, give the roll a repeat"
        return "expected one of + - * /, or after dice one of kh, kl, dh, dl, !, r, ro, >= and <="

    def _sum(self) -> Sum:
        if (depth := self._depth) > _DEEPEST:
            raise self.mistake("the brackets are too deep")
        self._depth += 1
        terms: list[tuple[int, Term]] = []
        sign = self._sign() or 1
        while sign:
            term = self._product()
            if type(term) is Sum:  # these brackets change nothing
                terms += ((sign * inner, part) for inner, part in term.terms)
            else:
                terms.append((sign, term))
            sign = self._sign()
        self._depth = depth
        return Sum(tuple(terms))

    def _sign(self) -> int:
        """A macro can make 1d20+-1."""
        sign = 0
        while word := self.take(rf"\+|{MINUS}"):
            sign = (sign or 1) * (1 if word == "+" else -1)
        return sign

    def _product(self) -> Term:
        term = self._factor()
        while word := self.take(r"[*×x/÷]"):
            began, right, divides = self.began, self._factor(), word in "/÷"
            if divides and not (isinstance(right, int) and right):
                raise self.mistake("divide by a number, of 1 or more", began)
            if word == "x" and isinstance(term, int) and not isinstance(right, int):
                raise self.mistake(
                    f"write {term}* to multiply, or give the roll repeat = {term} to throw it "
                    "that many times",
                    began,
                )
            term = Product(term, right, divides)
        return term

    def _factor(self) -> Term:
        term = self._unlabelled()
        if self.take(r"\[[^\[\]]*\]") and isinstance(term, Pool):
            return replace(term, label=tidy(self.text[self.began + 1 : self.ended - 1]))
        return term

    def _unlabelled(self) -> Term:
        count = self.number()
        began = self.began
        if self.take(r"[dw]"):
            return self._like_dice(count, began)
        if count is not None:
            return count
        if self.take(r"\{"):
            return self._group()
        if not self.take(r"\("):
            raise self.mistake("expected dice or a number, as in 2d6 or 3")
        inside = self._sum()
        if not self.take(r"\)"):
            raise self.mistake("expected ) to close the bracket")
        return inside.alone or inside

    def _like_dice(self, written: int | None, began: int) -> Term:
        count, kind = 1 if written is None else written, self.take("[f%]")
        sides = {"f": 3, "%": 100}[kind] if kind else self.number()
        if sides is None or not 2 <= sides <= MOST_SIDES:
            raise self.mistake(f"after d come the sides: 2 to {MOST_SIDES}, % or F")
        digits = _DIGITS.get(sides) if self._is_typed or written is None else None
        self._dice += count * (digits or 1)
        if not count or self._dice > MOST_DICE:
            raise self.mistake(f"a roll has from 1 to {MOST_DICE} dice", began)
        if digits:
            each = Digits.of(digits)
            group = Group(members=(just(each),) * count, **modifiers.read(self, None))
            return each if group == Group(members=(just(each),)) else self._checked(group, began)
        dice = LikeDice(count=count, sides=sides, fate=kind == "f")
        return self._modified(dice, modifiers.read(self, dice.faces), began)

    def _modified(self, dice: LikeDice, found: modifiers.Modifiers, began: int) -> LikeDice:
        if not found:
            return dice
        dice = replace(dice, **found)
        why = modifiers.why_impossible(dice)
        if why or (self._is_typed and (why := modifiers.why_unmeant(dice, list(found)))):
            raise self.mistake(why, began)
        return self._checked(dice, began)

    def _group(self) -> Term:
        began, members = self.began, [self._sum()]
        while self.take(","):
            members.append(self._sum())
        if not self.take(r"\}"):
            raise self.mistake("expected a comma, or } to end the group")
        found, inside = modifiers.read(self, None), members[0].dice
        is_one_die = len(inside) == 1 and inside[0].count == 1 and not inside[0].explodes
        if found and len(members) == 1 and not is_one_die:
            return self._among_its_dice(members[0], found, began)
        return self._checked(Group(members=tuple(members), **found), began)

    def _among_its_dice(self, part: Sum, found: modifiers.Modifiers, began: int) -> Term:
        """A group of one part keeps dice, rather than totals."""
        pools = [pool for sign, pool in part.terms if sign > 0 and isinstance(pool, LikeDice)]
        are_plain = len(pools) == len(part.terms) and not any(p.keeps or p.success for p in pools)
        if are_plain and "keeps" in found:
            if len(pools) == 1:
                return self._modified(pools[0], {"explodes": pools[0].explodes} | found, began)
            if not any(pool.grows for pool in pools):
                each = (just(replace(p, count=1)) for p in pools for _ in range(p.count))
                return self._checked(Group(members=tuple(each), **found), began)
        raise self.mistake(
            "with no comma, this could mean each die or their total; "
            "for each die, leave out the braces, and for the total, give the roll a target",
            began,
        )

    def _checked(self, pool: P, began: int) -> P:
        if not pool.kept(pool.size):
            raise self.mistake("that would leave nothing to count", began)
        if isinstance(pool, Group) and pool.size > MOST_MEMBERS:
            raise self.mistake(f"a group has at most {MOST_MEMBERS} parts", began)
        return pool
