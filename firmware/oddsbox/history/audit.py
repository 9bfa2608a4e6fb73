"""Checking a log against the revealed keys, from its records alone. See docs/fairness.md."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct

from oddsbox.core.dice import Dice, fingerprint, seal
from oddsbox.core.events import Roll
from oddsbox.core.game import Games
from oddsbox.errors import WrongFace
from oddsbox.history.records import MALFORMED, Gap, KeyRevealed, NightOpened, Record, read_record
from oddsbox.values import Values, replace

Lines = Iterable[Values | None]  # None stands for a torn line

_MALFORMED = (*MALFORMED, WrongFace)


class Findings(Struct):
    events: int = 0
    proven: int = 0
    unproven: Counter[str] = msgspec.field(default_factory=Counter)
    """How many rolls, for each reason."""
    notes: Counter[str] = msgspec.field(default_factory=Counter)
    fault: str = ""  # the first thing that an honest log cannot contain


class _Night(Struct):
    opened: bool = False
    hash: str = ""
    seeded: bool = False
    key: bytes | None = None
    next_die: int | None = None
    """Where the next roll must begin, when nothing before it can have been left out."""


class _Skipped(Struct):
    """A line that the serial log adds, to name events that it passed over."""

    first: int
    last: int


class _Fault(Exception):
    pass


def audit(games: Games, read: Callable[[], Lines]) -> Findings:
    """`read` is called twice, since a key and a declared gap come after what they explain."""
    auditor = _Auditor(games)
    for fields in filter(None, read()):
        auditor.survey(fields)
    try:
        for line in read():
            auditor.check(line)
    except _Fault as fault:
        auditor.findings.fault = str(fault)
    return auditor.findings


class _Auditor:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.findings = Findings()
        self._nights: dict[int, _Night] = {}
        self._declared: list[range] = []
        self._seqs, self._digests = array("q"), array("q")  # 16 bytes an event
        self._last_roll: dict[str, int] = {}
        self._torn = False
        self._first: Values | None = None
        self._first_repeats = False
        self._open_night: int | None = None

    def survey(self, fields: Values) -> None:
        self._first_repeats |= fields == self._first
        if self._first is None and "seq" in fields:
            self._first = fields
        with suppress(*_MALFORMED):  # the second reading names it, in its turn
            if fields["type"] == "skipped":
                skipped = msgspec.convert(fields, _Skipped)
                self._declared.append(range(skipped.first, skipped.last + 1))
            elif fields["type"] in ("gap", "reveal"):
                record = read_record(self._games, fields)
                if isinstance(event := record.event, Gap):
                    self._declared += (range(first, last + 1) for first, last in event.lost)
                elif isinstance(event, KeyRevealed) and self._night(record).key is None:
                    self._night(record).key = bytes.fromhex(event.key)

    def check(self, fields: Values | None) -> None:
        if fields is None:
            self._torn = True
            self.findings.notes["torn or foreign lines skipped"] += 1
        elif fields["type"] != "skipped":
            try:
                self._check(read_record(self._games, fields))
            except _MALFORMED as error:
                raise _Fault(f"{_name(fields)} was changed: it is malformed ({error})") from None

    def _check(self, record: Record) -> None:
        if self._first_repeats and self._seqs and record.seq < self._seqs[0]:
            # After a restart, the serial log can go back to before a late capture began.
            self.findings.notes["unproven, as sent again from before this log began"] += 1
            return
        if self._repeats(record):
            self.findings.notes["exact repeats skipped"] += 1
            return
        self.findings.events += 1
        if record.type != "night" and self._open_night not in (None, record.night):
            raise _Fault(
                f"{_name(record.fields)} was inserted or changed: it is not of the night around it"
            )
        night, event = self._night(record), record.event
        if isinstance(event, NightOpened):
            night.opened, night.hash, night.next_die = True, event.hash, 0
            night.seeded, self._open_night = event.seeded, record.night
            if night.key is not None and fingerprint(night.key) != night.hash:
                raise _Fault(f"night {record.night}'s revealed key does not match its hash")
        elif isinstance(event, Roll) and event.type == "roll":
            self._check_roll(record, event, night)
        elif (
            isinstance(event, KeyRevealed)
            and night.next_die is not None
            and night.next_die < event.counter
        ):
            raise _Fault(self._missing(record, f"the end of night {record.night}"))
        if night.key is not None and record.fields.get("seal") != seal(night.key, record.fields):
            raise _Fault(f"{_name(record.fields)} was changed or inserted: its seal does not match")

    def _repeats(self, record: Record) -> bool:
        """Whether this was seen before; and if it is new, that it comes in its turn."""
        seq, digest = record.seq, hash(msgspec.json.encode(record.fields, order="sorted"))
        last = self._seqs[-1] if self._seqs else None
        if last is not None and seq <= last:
            place = bisect_left(self._seqs, seq)
            if self._seqs[place] != seq:
                raise _Fault(f"{_name(record.fields)} was moved: it comes after event {last}")
            if self._digests[place] != digest:
                raise _Fault(f"{_name(record.fields)} was inserted: another event has its number")
            return True
        if last is not None and seq > last + 1:
            self._open_night = None
            if self._torn or self._is_declared(last + 1, seq):
                self._night(record).next_die = None
                self.findings.notes["unproven, as lost in a declared gap or a torn line"] += (
                    seq - last - 1
                )
            else:
                self.findings.notes["unproven, as left out of this log"] += seq - last - 1
        self._seqs.append(seq)
        self._digests.append(digest)
        self._torn = False
        return False

    def _is_declared(self, first: int, end: int) -> bool:
        for gap in sorted(self._declared, key=lambda gap: gap.start):
            if first in gap:
                first = gap.stop
        return first >= end

    def _check_roll(self, record: Record, roll: Roll, night: _Night) -> None:
        if not (roll.counter and record.game):
            raise ValueError("it has no counter")
        first, end = roll.counter
        if night.next_die is not None and first < night.next_die:
            raise _Fault(
                f"{_name(record.fields)} was inserted or changed: its dice were already dealt"
            )
        if night.next_die is not None and first > night.next_die:
            raise _Fault(self._missing(record, _name(record.fields)))
        # Without the key, or with scripted faces, the recorded dice must still give the outcome.
        dealt = night.key is not None and not roll.scripted
        dice = Dice(night.key or b"", first, scripted=() if dealt else roll.dice)
        replayed = replace(record.game.replay(roll, dice), counter=(first, dice.counter))
        for fact, value in msgspec.json.decode(msgspec.json.encode(replayed)).items():
            if (given := record.fields.get(fact)) != value:
                raise _Fault(
                    f"{_name(record.fields)} was changed: {fact} should be {value}, not {given}"
                )
        # An export that is filtered by table or name has neither a night's opening nor its key.
        night.next_die = end if night.opened or night.key is not None else None
        self._last_roll[record.table] = roll.number
        if reason := _unproven(roll, night):
            self.findings.unproven[reason] += 1
        else:
            self.findings.proven += 1

    def _missing(self, record: Record, place: str) -> str:
        number = self._last_roll.get(record.table, 0) + 1
        if isinstance(following := record.event, Roll):
            number = following.number - 1 if number == 1 else number
            if not 0 < number < following.number:
                return f"a roll was dropped or moved: dice are missing before {place}"
        return f"roll #{number} was dropped or moved: dice are missing before {place}"

    def _night(self, record: Record) -> _Night:
        return self._nights.setdefault(record.night, _Night())


def _unproven(roll: Roll, night: _Night) -> str:
    if roll.scripted:
        return "the dice were scripted"
    if night.seeded:
        return "the dice were seeded"
    if night.key is None:
        return "the night's key is not revealed in this log"
    return "" if night.opened else "the log starts after the night's hash was given"


def _name(fields: Values) -> str:
    if fields["type"] == "roll":
        return f"roll #{fields.get('roll')} (event {fields.get('seq')}, {fields.get('table')})"
    return f"event {fields.get('seq')} ({fields['type']})"
