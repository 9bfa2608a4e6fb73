"""What the box asks when it cannot know what a file means, and the file that waits meanwhile."""

from collections.abc import Mapping

from msgspec import Struct

from oddsbox.tablefile.contents import Source, TableFile

Answers = Mapping[str, str]  # by each question's key
NEW = "new"  # the answer that it is nobody, or nothing, that the box knows


class Question(Exception):
    """Nothing changes until the referee has chosen."""

    def __init__(
        self,
        key: str,
        text: str,
        options: dict[str, str],
        table: str = "",
        detail: str = "",
        *,
        private: bool = False,
    ) -> None:
        super().__init__(text)
        self.key, self.text = key, text
        self.options = options  # each answer, with its label
        self.table = table  # the id of the one that it is about, if that is known
        self.detail = detail  # what the labels have no room for
        self.private = private  # it names someone who is off stage


class Arrival(Struct, frozen=True):
    """A table file on its way in, with any answers that the referee has given about it."""

    name: str
    file: TableFile
    source: Source
    answers: Answers = {}


class Waiting(Struct, frozen=True):
    """A file that is not merged until its question is answered."""

    arrival: Arrival
    question: Question
