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

    @property
    def slope(self) -> int:
        """1 if it holds for high values, -1 if for low ones, and otherwise 0."""
        return {">=": 1, "<=": -1, "=": 0}[self.sign]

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

    keeps: tuple[Keep, ...] = ()  # each acts on what the one before has left
    success: Condition | None = None
    failure: Condition | None = None
    label: str = ""

    @property
    def size(self) -> int:
        """How many values there are, before any explosion."""
        raise NotImplementedError

    @property
    def grows(self) -> bool:
        """Whether an explosion adds a value."""
        return False

    @property
    def counts_one(self) -> bool:
        return len(self.kept(self.size)) == len(self.kept(self.size + self.grows)) == 1

    def kept(self, among: int) -> range:
        """The places of those that count, with the values in order from the lowest."""
        places = range(among)
        for keep in self.keeps:
            count = max(0, keep.how_many(len(places)))
            places = places[len(places) - count :] if keep.highest else places[:count]
        return places

    def worth(self, value: int) -> int:
        if not self.success:
            return value
        worth = 1 if self.success.holds(value) else 0
        return worth - 1 if self.failure and self.failure.holds(value) else worth

    @property
    def _ending(self) -> str:
        failure = f"f{self.failure.after_a_letter}" if self.failure else ""
        label = f"[{self.label}]" if self.label else ""
        return f"{''.join(map(str, self.keeps))}{self.success or ''}{failure}{label}"


class LikeDice(Pool, frozen=True, kw_only=True):
    count: int
    sides: int
    fate: bool = False
    rerolls: tuple[Condition, ...] = ()
    once: bool = False  # a reroll stands, whatever it shows
    explodes: Condition | None = None
    compounds: bool = False  # an explosion adds to its die, rather than being another
    least: int | None = None
    most: int | None = None  # a face beyond these two counts as the nearer
    critical: Condition | None = None
    fumble: Condition | None = None  # these two change no total; a named roll reads them

    @property
    def size(self) -> int:
        return self.count

    @property
    def grows(self) -> bool:
        return bool(self.explodes and not self.compounds)

    @property
    def faces(self) -> range:
        return FATE if self.fate else range(1, self.sides + 1)

    @property
    def barred(self) -> set[int]:
        """The faces that are rerolled for as long as it takes."""
        return {face for each in self.rerolls if not self.once for face in each.among(self.faces)}

    @property
    def standing(self) -> list[int]:
        """And those that a die can be left showing."""
        return sorted(set(self.faces) - self.barred)

    def is_rerolled(self, face: int) -> bool:
        return any(condition.holds(face) for condition in self.rerolls)

    def does_explode(self, face: int) -> bool:
        return bool(self.explodes and self.explodes.holds(face))

    def value_of(self, face: int) -> int:
        if self.least is not None and face < self.least:
            return self.least
        return face if self.most is None else min(face, self.most)

    def __str__(self) -> str:
        reroll = "ro" if self.once else "r"
        words = [f"{self.count}d{'F' if self.fate else self.sides}"]
        words += (reroll + each.after_a_letter for each in self.rerolls)
        if self.explodes:
            words.append("!!" if self.compounds else "!")
            if self.explodes != Condition("=", self.faces[-1]):
                words.append(self.explodes.after_a_letter)
        others = {"min": self.least, "max": self.most, "cs": self.critical, "cf": self.fumble}
        words += (f"{word}{value}" for word, value in others.items() if value is not None)
        # Left out, the explosion's condition would take the one for success as its own.
        if self.explodes and words[-1][0] == "!" and self.success and not self.keeps:
            words.append(self.explodes.after_a_letter)
        return "".join(words) + self._ending


class Group(Pool, frozen=True, kw_only=True):
    members: tuple["Sum", ...]

    @property
    def size(self) -> int:
        return len(self.members)

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self._ending}"


class Product(Value, frozen=True):
    left: "Term"
    right: "Term"
    divides: bool = False  # and rounds down

    def of(self, left: int, right: int) -> int:
        return left // right if self.divides else left * right

    def __str__(self) -> str:
        right = f"({self.right})" if isinstance(self.right, Product) else _as_term(self.right)
        return f"{_as_term(self.left)}{'/' if self.divides else '*'}{right}"


class Sum(Value, frozen=True):
    """A whole roll, a member of a group, or what stands in brackets."""

    terms: tuple[tuple[int, "Term"], ...]  # each with its sign, 1 or -1

    @property
    def dice(self) -> list[LikeDice]:
        """In the order that they are thrown."""
        return [dice for _, term in self.terms for dice in dice_in(term)]

    @property
    def alone(self) -> "Term | None":
        """Its term, if it has just one and does not take that away."""
        return self.terms[0][1] if len(self.terms) == 1 and self.terms[0][0] > 0 else None

    def plus(self, number: int) -> "Sum":
        *others, (sign, last) = self.terms
        if isinstance(last, int):
            number += sign * last
        else:
            others.append((sign, last))
        added = [(-1 if number < 0 else 1, abs(number))] if number or not others else []
        return Sum((*others, *added))

    def __str__(self) -> str:
        signed = (f"{'+' if sign > 0 else '-'}{_as_term(term)}" for sign, term in self.terms)
        return "".join(signed).removeprefix("+")


class Digits(Sum, frozen=True):
    """A d66 or a d666: a d6 for each digit."""

    @classmethod
    def of(cls, count: int) -> "Digits":
        die = LikeDice(count=1, sides=6)
        return cls(tuple((1, Product(die, 10**place)) for place in reversed(range(count))))

    def __str__(self) -> str:
        return "d" + "6" * len(self.terms)


Term = int | LikeDice | Group | Product | Sum


def just(term: Term) -> Sum:
    return Sum(((1, term),))


def dice_in(term: Term) -> list[LikeDice]:
    if isinstance(term, LikeDice):
        return [term]
    if isinstance(term, int):
        return []
    if isinstance(term, Group):
        return [dice for member in term.members for dice in member.dice]
    return term.dice if isinstance(term, Sum) else dice_in(term.left) + dice_in(term.right)


def reach(term: Term) -> int:
    """No total of it is further from 0 than this."""
    if isinstance(term, LikeDice):
        return term.count * term.sides * (MOST_EXPLOSIONS + 1 if term.explodes else 1)
    if isinstance(term, int):
        return term
    if isinstance(term, Group):
        return sum(max(1, reach(member)) for member in term.members)
    if isinstance(term, Sum):
        return sum(reach(part) for _, part in term.terms)
    return reach(term.left) * (1 if term.divides else reach(term.right))


def doubled(term: Term) -> Term:
    """With twice the dice, and the same numbers."""
    if isinstance(term, int):
        return term
    if isinstance(term, LikeDice) and not term.keeps:
        return replace(term, count=2 * term.count)
    if isinstance(term, Product):
        return replace(term, left=doubled(term.left), right=doubled(term.right))
    if type(term) is Sum:
        return Sum(tuple((sign, doubled(part)) for sign, part in term.terms))
    return Sum(((1, term), (1, term)))


def _as_term(term: Term) -> str:
    return f"({term})" if type(term) is Sum else str(term)
