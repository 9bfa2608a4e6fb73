"""What a POST is told. As with `shapes.py`, the scripts are checked against these."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from oddsbox.errors import Mistake
from oddsbox.tablefile import questions
from oddsbox.values import Values


class Question(TypedDict):
    key: str
    text: str
    detail: str
    options: list[tuple[str, str]]


class Done(TypedDict):
    done: str
    saved: NotRequired[Literal[False]]
    question: NotRequired[str]
    key: NotRequired[str]  # a newcomer's own


class Checked(TypedDict, total=False):
    """An edit that is still being typed."""

    fallbacks: dict[str, int | None]


class Previewed(TypedDict, total=False):
    """An upload: the `tables` that it could go to, and a `question` or else the `changes`."""

    tables: list[tuple[str, str]]
    table: str
    question: Question
    name: str
    new: bool
    changes: list[str]
    seen: str


class Refusal(Checked, Previewed):
    error: str
    mistakes: NotRequired[Sequence[Mistake]]
    now: NotRequired[Values]


Posted = Done | Checked | Previewed | Refusal


def described(question: questions.Question) -> Question:
    options = list(question.options.items())
    return Question(key=question.key, text=question.text, detail=question.detail, options=options)
