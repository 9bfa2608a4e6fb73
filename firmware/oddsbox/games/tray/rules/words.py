"""Dice notation a word at a time, and the place of a mistake in it."""

import re
from functools import cache

from oddsbox.core.text import printable
from oddsbox.errors import BadInput

LARGEST_NUMBER = 9999
MINUS = "[-−–]"
_PROSE = r"\[[^\]]*\]?|[^\W\d_]{3,}"  # a label is passed over whole
_RULES = r"([kd][hl]?|ro?|[fxw]|s[ad]?|c[sf]|min|max)+"
_ADVANTAGE = r"dis|(dis)?adv(antage)?"  # as a label, it would be taken and do nothing
_FOR_ADVANTAGE = "write 2d20kh1 for advantage and 2d20kl1 for disadvantage, or tap BONUS or PENALTY"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


class Words:
    def __init__(self, text: str) -> None:
        self.text = text
        self.ended = 0  # where the last word did
        self.began = 0  # where the last thing that was looked for begins
        self._next = len(text) - len(text.lstrip())

    def take(self, pattern: str) -> str | None:
        """The next word, in lower case, if it is this."""
        self.began = self._next
        found = _compiled(pattern).match(self.text, self._next)
        if found is None:
            return None
        self.ended = found.end()
        self._next = len(self.text) - len(self.text[self.ended :].lstrip())
        return "".join(found[0].lower().split())

    def number(self) -> int | None:
        if (digits := self.take(r"\d+")) is None:
            return None
        if int(digits) > LARGEST_NUMBER:
            raise self.mistake(f"the largest number is {LARGEST_NUMBER}")
        return int(digits)

    def mistake(self, what: str, at: int | None = None) -> BadInput:
        """Within a word such as "fire", whose letters were taken for rules, that is the mistake."""
        at = self.began if at is None else at
        for prose in re.finditer(_PROSE, self.text):
            is_here = prose.start() <= at <= prose.end() and prose[0][0] != "["
            follows_a_term = re.search(r"[\w)}!%]\s*$", self.text[: prose.start()])
            if is_here and follows_a_term and not _compiled(_RULES).fullmatch(prose[0]):
                label = f"a label goes in square brackets; write [{prose[0]}]"
                is_advantage = _compiled(_ADVANTAGE).fullmatch(prose[0])
                at, what = prose.start(), _FOR_ADVANTAGE if is_advantage else label
        rest = printable(self.text[at : at + 8])
        place = f'character {at + 1} ("{rest}")' if rest else "the end"
        return BadInput(f"has a mistake at {place}: {what}")
