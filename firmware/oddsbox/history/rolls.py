"""The list of past rolls, for History and for the page: each as it stands after any fix."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from oddsbox.core.events import Roll
from oddsbox.core.summary import Summary
from oddsbox.core.verdict import Verdict
from oddsbox.history.records import Record, UndoOrRedo
from oddsbox.values import replace

LATEST = 40
HISTORY_TYPES = ("roll", "fix", "hurt", "ruling")
LatestRolls = dict[str, tuple[Record, ...]]


class PastRoll(Struct, frozen=True):
    summary: Summary  # the roll that began a step carries that step's verdict
    record: Record  # the one that it is listed for; a fix's, where it was fixed
    dead: tuple[str, ...] = ()  # whom that step killed


Past = PastRoll | Record  # the record is of a death by a ruling, or by damage that was dealt


def history(newest_first: Iterable[Record], skip: int, count: int) -> list[Past]:
    """Given the records of `HISTORY_TYPES`, of which it reads no more than it needs."""
    deaths: list[Past] = []

    def noting_deaths() -> Iterator[Record]:
        for record in newest_first:
            if not record.game and record.fields.get("dead"):
                deaths.append(record)
            yield record

    rolls = list(islice(past_rolls(noting_deaths()), skip + count))
    entries = sorted([*rolls, *deaths], key=_seq, reverse=True)
    return entries[skip : skip + count]


def _seq(past: Past) -> int:
    return (past.record if isinstance(past, PastRoll) else past).seq


def past_rolls(newest_first: Iterable[Record]) -> Iterator[PastRoll]:
    for step, verdicts in as_they_stand(newest_first):
        # Against several targets, no one verdict speaks for the roll.
        rolls = [verdicts[0].summary if len(verdicts) == 1 else verdicts[0].roll]
        rolls += (answer for verdict in verdicts for answer in verdict.answers)
        dead = tuple(v.harm.victim for v in verdicts if v.harm and v.harm.state == "dead")
        yield from (PastRoll(roll, step[0]) for roll in reversed(rolls[1:]))
        yield PastRoll(rolls[0], step[0], dead)


def as_they_stand(
    newest_first: Iterable[Record],
) -> Iterator[tuple[list[Record], tuple[Verdict, ...]]]:
    """Each step. A fix takes the place of the rolls that it corrected, unless it was undone."""
    fixed: set[int] = set()
    for step in steps(record for record in newest_first if record.game):
        first = step[0]
        assert first.game
        verdicts = first.game.verdicts([r.event for r in step if isinstance(r.event, Roll)])
        numbers = {roll.number for each in verdicts for roll in (each.roll, *each.answers)}
        replaced = not first.undone and not numbers.isdisjoint(fixed)
        if replaced or (first.type == "fix" and not first.undone):
            fixed |= numbers
        if not replaced:
            yield step, verdicts


def steps(newest_first: Iterable[Record]) -> Iterator[list[Record]]:
    """Each roll or fix, followed by the rolls that answered it."""
    answers: list[Record] = []
    for record in newest_first:
        assert record.game
        assert isinstance(record.event, Roll)
        if record.event.adds_to is not None:
            continue
        if record.type == "roll" and record.game.is_answer(record.event):
            answers.append(record)
            continue
        own = [answer for answer in reversed(answers) if answer.undone == record.undone]
        answers = [answer for answer in answers if answer.undone != record.undone]
        if not record.undone:  # what is left are answers that were undone on their own
            yield from ([answer] for answer in answers)
            answers = []
        yield [record, *own]
    yield from ([answer] for answer in answers)


def mark_undone(records: Sequence[Record]) -> list[Record]:
    """The records, with those marked that an undo among them has taken back."""
    undone: dict[int, bool] = {}
    for record in records:
        if isinstance(record.event, UndoOrRedo):
            undone |= dict.fromkeys(record.event.events, record.type == "undo")
    return [replace(r, undone=undone[r.seq]) if r.seq in undone else r for r in records]


def with_latest(rolls: LatestRolls, records: Sequence[Record]) -> LatestRolls:
    """Each table's last few rolls and fixes, which nothing else that happens can push out."""
    for table in {r.table for r in records if r.game or isinstance(r.event, UndoOrRedo)}:
        new = (record for record in records if record.table == table)
        marked = mark_undone([*rolls.get(table, ()), *new])
        rolls = rolls | {table: tuple(record for record in marked if record.game)[-LATEST:]}
    return rolls
