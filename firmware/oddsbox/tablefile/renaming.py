"""Who is who, for the entries of a sheet's lists: a renamed weapon must keep its rounds."""

from collections.abc import Iterator

from oddsbox.core.table import Renamed, Sheet
from oddsbox.core.text import fold
from oddsbox.tablefile.questions import NEW, Answers, Question


def renamed_entries(
    table_id: str, before: Sheet, after: Sheet, answers: Answers
) -> Iterator[Renamed]:
    """Raises `Question` if a list has lost an entry that was in play, and has gained another."""
    for key, played in before.entries_in_play().items():
        was, now = ({fold(e.name): e.name for e in getattr(s, key)} for s in (before, after))
        lost = [name for name in played if fold(name) not in now]
        for new in (name for folded, name in now.items() if folded not in was):
            options = {f"was {old}": old for old in lost}
            answer = answers.get(asked := f"what is {new} of {before.id}")
            if answer in options:
                lost.remove(options[answer])
                yield Renamed(key, options[answer], new)
            elif options and answer != NEW:
                labels = {option: f"{old}, renamed" for option, old in options.items()}
                text = f"What is {after.name}'s {new}?"
                labels[NEW] = "Something new"
                raise Question(asked, text, labels, table_id, private=after.offstage)
