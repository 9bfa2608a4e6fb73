"""Reading dice notation, which is Roll20's. docs/tray.md describes it."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any, Literal

from oddsbox.core.text import printable
from oddsbox.errors import BadInput
from oddsbox.games.tray.rules.expression import Condition, Group, Keep, LikeDice, Sum, Term
from oddsbox.values import replace

LONGEST = 100
LONGEST_IN_FULL = 400  # as the box writes it, with 1d6 for d6
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 9999
MOST_MEMBERS = 10
_MOST_REROLLED = 0.9  # of a die's faces, so that rerolling soon ends

# What a phone's keyboard or a rulebook puts in place of the plain signs.
_SIGNS: dict[str, Literal["=", ">=", "<="]] = {
    ">=": ">=",
    "≥": ">=",
    "<=": "<=",
    "≤": "<=",
    "=": "=",
}
_MINUS = "[-−–]"
_RULE = r"[kd](\s*[hl])?|r(\s*o)?|!(\s*[!p])?|f"


@lru_cache(maxsize=256)
def parse(text: str, longest: int = LONGEST) -> Sum:
    """A complaint reads on from the name of the field: "has a mistake at …"."""
    if len(text) > longest:
        raise BadInput(f"has {len(text)} characters; the limit is {longest}")
    reader = _Reader(text)
    expression = reader.sum()
    if reader.take(r"(?=\S)") is not None:
        raise reader.mistake(reader.what_is_wrong_here())
    if not expression.dice:
        raise BadInput("has no dice; write some, as in 2d6+1")
    return expression


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0  # the end of the last word
        self._next = len(text) - len(text.lstrip())  # the start of the next
        self._began = 0  # where the last thing that was looked for begins
        self._dice = 0

    def take(self, pattern: str) -> str | None:
        """The next word, in lower case, if it is this."""
        self._began = self._next
        found = _compiled(pattern).match(self._text, self._next)
        if found is None:
            return None
        self._at = found.end()
        self._next = len(self._text) - len(self._text[self._at :].lstrip())
        return "".join(found[0].lower().split())

    def mistake(self, what: str, at: int | None = None) -> BadInput:
        at = self._began if at is None else at
        rest = printable(self._text[at : at + 8])
        place = f'character {at + 1} ("{rest}")' if rest else "the end"
        return BadInput(f"has a mistake at {place}: {what}")

    def what_is_wrong_here(self) -> str:
        if self._text[self._began] in "<>=≤≥":
            return "only dice or a {group} can count successes, as in 6d6>=5 or {1d20+5}>=15"
        if self._text[self._began] in "*/×÷()":
            return "there is only adding and taking away, with no brackets, multiplying or dividing"
        return "expected + or -, or one of kh, kl, dh, dl, !, r, ro, >=, <= and f"

    def sum(self) -> Sum:
        terms = [(self._sign() or 1, self._term())]
        while sign := self._sign():
            terms.append((sign, self._term()))
        return Sum(tuple(terms))

    def _sign(self) -> int:
        """A macro can make 1d20+-1."""
        sign = 0
        while word := self.take(rf"\+|{_MINUS}"):
            sign = (sign or 1) * (1 if word == "+" else -1)
        return sign

    def _number(self) -> int | None:
        if (digits := self.take(r"\d+")) is None:
            return None
        if int(digits) > LARGEST_NUMBER:
            raise self.mistake(f"the largest number is {LARGEST_NUMBER}")
        return int(digits)

    def _term(self) -> Term:
        if self.take(r"\{"):
            return self._group()
        count = self._number()
        began = self._began
        if self.take("d"):
            return self._like_dice(1 if count is None else count, began)
        if count is None:
            raise self.mistake("expected dice or a number, as in 2d6 or 3")
        return count

    def _sides(self) -> int | None:
        return 100 if self.take("%") else self._number()

    def _like_dice(self, count: int, began: int) -> LikeDice:
        self._dice += count
        if not count or self._dice > MOST_DICE:
            raise self.mistake(f"a roll has from 1 to {MOST_DICE} dice", began)
        fate = bool(self.take("f"))
        sides = 3 if fate else self._sides()
        if sides is None or not 2 <= sides <= MOST_SIDES:
            raise self.mistake(f"after d come the sides: 2 to {MOST_SIDES}, % or F")
        plain = LikeDice(count=count, sides=sides, fate=fate)
        dice = replace(plain, **self._rules(count, plain.faces))
        self._check_that_it_ends(dice, began)
        return dice

    def _check_that_it_ends(self, dice: LikeDice, began: int) -> None:
        standing: Collection[int] = dice.faces
        if dice.rerolls and not dice.once:
            standing = set(standing).difference(*(each.among(dice.faces) for each in dice.rerolls))
        if not standing:
            raise self.mistake("every face is rerolled, so it would never end", began)
        if all(map(dice.does_explode, standing)):
            raise self.mistake("every face explodes, so it would never end", began)
        if dice.sides - len(standing) > dice.sides * _MOST_REROLLED:
            raise self.mistake("at most nine faces in ten can be rerolled", began)

    def _group(self) -> Group:
        began, members = self._began, [self.sum()]
        while self.take(","):
            members.append(self.sum())
        if not self.take(r"\}"):
            raise self.mistake("expected a comma, or } to end the group")
        if len(members) > MOST_MEMBERS:
            raise self.mistake(f"a group has at most {MOST_MEMBERS} parts", began)
        rules = self._rules(len(members), None)
        inside = members[0].dice
        is_one_die = len(inside) == 1 and inside[0].count == 1 and not inside[0].explodes
        if rules and len(members) == 1 and not is_one_die:
            raise self.mistake(
                "with no comma, this could mean each die or their total; "
                "for each die, leave out the braces, and for the total, give the roll a target",
                began,
            )
        return Group(members=tuple(members), **rules)

    def _rules(self, size: int, faces: range | None) -> dict[str, Any]:
        """What follows dice, or with no faces a group, in any order."""
        rules: dict[str, Any] = {}
        while word := self.take(_RULE) or self._bare_condition():
            began = self._began
            key, found = self._rule(word, size, faces, rules)
            if key in rules and key != "rerolls":
                raise self.mistake("that has been said already for these dice", began)
            rules |= found
        if "failure" in rules and "success" not in rules:
            raise self.mistake("f counts against successes, so give those too: 7d10>=6f1", self._at)
        return rules

    def _bare_condition(self) -> str:
        """A condition on its own counts successes."""
        return "success" if self.take("(?=[<>=≤≥])") is not None else ""

    def _rule(
        self, word: str, size: int, faces: range | None, rules: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        began = self._began
        if word[0] in "kd":
            return "keep", {"keep": self._keep(word, size)}
        if word in ("success", "f"):
            key = "success" if word == "success" else "failure"
            return key, {key: self._condition(None)}
        if faces is None:
            raise self.mistake("only dice can explode or be rerolled; put that inside the braces")
        if word == "!p":
            raise self.mistake("penetrating dice are not supported; use ! or !!")
        if word[0] == "!":
            return "explodes", {"explodes": self._condition(faces[-1]), "compounds": word == "!!"}
        once = word == "ro"
        if "rerolls" in rules and rules["once"] != once:
            raise self.mistake("use r or ro on these dice, but not both", began)
        rerolls = (*rules.get("rerolls", ()), self._condition(faces[0]))
        return "rerolls", {"rerolls": rerolls, "once": once}

    def _keep(self, word: str, size: int) -> Keep:
        began, count, dropping = self._began, self._number(), word[0] == "d"
        keep = Keep(word in ("k", "kh", "d", "dl"), 1 if count is None else count, dropping)
        if keep.how_many(size) < 1:
            raise self.mistake("that would leave nothing to count", began)
        return keep

    def _condition(self, usual: int | None) -> Condition:
        sign = self.take(r"[<>]\s*=|[<>=≤≥]")
        began = self._began
        is_negative = bool(sign and self.take(_MINUS))
        number = self._number()
        if number is None:
            if sign or usual is None:
                raise self.mistake("expected a number")
            return Condition("=", usual)
        number = -number if is_negative else number
        if sign in ("<", ">"):
            more, beyond = ("more", number + 1) if sign == ">" else ("less", number - 1)
            raise self.mistake(
                f"some read {sign}{number} as {number} or {more}, and some do not; "
                f"write {sign}={number} for {number} or {more}, "
                f"or {sign}={beyond} for {more} than {number}",
                began,
            )
        return Condition(_SIGNS[sign or "="], number)
