"""What dice notation means. The throw, its odds and its replay all start from one of these."""

from typing import Literal

from oddsbox.values import Value, replace

MOST_EXPLOSIONS = 10  # of one die. The die after that stands, whatever it shows
FATE = range(-1, 2)


class Condition(Value, frozen=True):
    sign: Literal["=", ">=", "<="]
    number: int

    def holds(self, value: int) -> bool:
        if self.sign == "=":
            return value == self.number
        return value >= self.number if self.sign == ">=" else value <= self.number

    def among(self, faces: range) -> range:
        """Those for which it holds."""
        low = faces[0] if self.sign == "<=" else max(faces[0], self.number)
        high = faces[-1] if self.sign == ">=" else min(faces[-1], self.number)
        return range(low, high + 1)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    @property
    def after_a_letter(self) -> str:
        return str(self) if self.number < 0 else str(self).removeprefix("=")


class Keep(Value, frozen=True):
    highest: bool  # which end stays
    count: int
    by_dropping: bool = False  # `count` is how many go. It matters once explosions add dice

    def how_many(self, among: int) -> int:
        return among - self.count if self.by_dropping else min(self.count, among)

    def __str__(self) -> str:
        if self.by_dropping:
            return f"d{'l' if self.highest else 'h'}{self.count}"
        return f"k{'h' if self.highest else 'l'}{self.count}"


class Pool(Value, frozen=True, kw_only=True):
    """Several values, of which some are kept, to be added up or counted."""

    keep: Keep | None = None
    success: Condition | None = None
    failure: Condition | None = None

    def worth(self, value: int) -> int:
        if not self.success:
            return value
        worth = 1 if self.success.holds(value) else 0
        return worth - 1 if self.failure and self.failure.holds(value) else worth

    @property
    def _ending(self) -> str:
        failure = f"f{self.failure.after_a_letter}" if self.failure else ""
        return f"{self.keep or ''}{self.success or ''}{failure}"


class LikeDice(Pool, frozen=True, kw_only=True):
    count: int
    sides: int
    fate: bool = False
    rerolls: tuple[Condition, ...] = ()
    once: bool = False  # a reroll stands, whatever it shows
    explodes: Condition | None = None
    compounds: bool = False  # an explosion adds to its die, rather than being another

    @property
    def faces(self) -> range:
        return FATE if self.fate else range(1, self.sides + 1)

    def is_rerolled(self, face: int) -> bool:
        return any(condition.holds(face) for condition in self.rerolls)

    def does_explode(self, face: int) -> bool:
        return bool(self.explodes and self.explodes.holds(face))

    def __str__(self) -> str:
        reroll = "ro" if self.once else "r"
        rerolls = "".join(reroll + each.after_a_letter for each in self.rerolls)
        explosion = ""
        if self.explodes:
            explosion = "!!" if self.compounds else "!"
            # Left out, its condition would take the one for success as its own.
            if self.explodes != Condition("=", self.faces[-1]) or (self.success and not self.keep):
                explosion += self.explodes.after_a_letter
        return f"{self.count}d{'F' if self.fate else self.sides}{rerolls}{explosion}{self._ending}"


class Group(Pool, frozen=True, kw_only=True):
    members: tuple["Sum", ...]

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self._ending}"


Term = int | LikeDice | Group


class Sum(Value, frozen=True):
    terms: tuple[tuple[int, Term], ...]  # each with its sign, 1 or -1

    @property
    def dice(self) -> list[LikeDice]:
        """In the order that they are thrown."""
        every: list[LikeDice] = []
        for _, term in self.terms:
            if isinstance(term, Group):
                every += (dice for member in term.members for dice in member.dice)
            elif isinstance(term, LikeDice):
                every.append(term)
        return every

    def plus(self, number: int) -> "Sum":
        """Where a group is compared with a number, this goes to each of its totals."""
        *others, (sign, last) = self.terms
        if isinstance(last, Group) and last.success and not others:
            members = tuple(member.plus(number) for member in last.members)
            return Sum(((sign, replace(last, members=members)),))
        if isinstance(last, int):
            number += sign * last
        else:
            others.append((sign, last))
        added = [(-1 if number < 0 else 1, abs(number))] if number or not others else []
        return Sum((*others, *added))

    def __str__(self) -> str:
        signed = (f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms)
        return "".join(signed).removeprefix("+")
