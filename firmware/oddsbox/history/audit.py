"""Checking a log against the revealed keys, from its records alone. See docs/fairness.md."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from oddsbox.core.dice import Dice, fingerprint, seal
from oddsbox.errors import WrongFace
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Record
from oddsbox.history.records import MALFORMED

Lines = Iterable[Record | None]
"""None stands for a torn line."""

_MALFORMED = (*MALFORMED, WrongFace)


class Findings(Struct):
    events: int = 0
    proven: int = 0
    unproven: Counter[str] = msgspec.field(default_factory=Counter)
    """How many rolls, for each reason."""
    notes: Counter[str] = msgspec.field(default_factory=Counter)
    fault: str = ""
    """The first thing that an honest log cannot contain."""


class _Night(Struct):
    opened: bool = False
    hash: str = ""
    seeded: bool = False
    key: bytes | None = None
    next_die: int | None = None
    """Where the next roll must begin, when nothing before it can have been left out."""


class _Fault(Exception):
    pass


def audit(read: Callable[[], Lines]) -> Findings:
    """`read` is called twice, since a key and a declared gap come after what they explain."""
    auditor = _Auditor()
    for record in filter(None, read()):
        auditor.survey(record)
    try:
        for line in read():
            auditor.check(line)
    except _Fault as fault:
        auditor.findings.fault = str(fault)
    return auditor.findings


class _Auditor:
    def __init__(self) -> None:
        self.findings = Findings()
        self._nights: dict[int, _Night] = {}
        self._declared: list[range] = []
        self._seqs, self._digests = array("q"), array("q")  # 16 bytes an event
        self._last_roll: dict[str, int] = {}
        self._torn = False
        self._first: Record | None = None
        self._first_repeats = False
        self._open_night: int | None = None

    def survey(self, record: Record) -> None:
        self._first_repeats |= record == self._first
        if self._first is None and "seq" in record:
            self._first = record
        try:
            if record["type"] == "skipped":
                self._declared.append(range(record["first"], record["last"] + 1))
            elif record["type"] == "gap":
                self._declared += (range(first, last + 1) for first, last in record["lost"])
            elif record["type"] == "reveal" and self._night(record).key is None:
                self._night(record).key = bytes.fromhex(record["key"])
        except _MALFORMED:
            pass  # the second reading names it, in its turn

    def check(self, record: Record | None) -> None:
        if record is None:
            self._torn = True
            self.findings.notes["torn or foreign lines skipped"] += 1
        elif record["type"] != "skipped":
            try:
                self._check(record)
            except _MALFORMED as error:
                raise _Fault(f"{_name(record)} was changed: it is malformed ({error})") from None

    def _check(self, record: Record) -> None:
        if self._first_repeats and self._seqs and record["seq"] < self._seqs[0]:
            # After a restart, the serial log can go back to before a late capture began.
            self.findings.notes["unproven, as sent again from before this log began"] += 1
            return
        if self._repeats(record):
            self.findings.notes["exact repeats skipped"] += 1
            return
        self.findings.events += 1
        if record["type"] != "night" and self._open_night not in (None, record["night"]):
            raise _Fault(
                f"{_name(record)} was inserted or changed: it is not of the night around it"
            )
        night = self._night(record)
        if record["type"] == "night":
            night.opened, night.hash, night.next_die = True, record["hash"], 0
            night.seeded, self._open_night = bool(record.get("seeded")), record["night"]
            if night.key is not None and fingerprint(night.key) != night.hash:
                raise _Fault(f"night {record['night']}'s revealed key does not match its hash")
        elif record["type"] == "roll":
            self._check_roll(record, night)
        elif (
            record["type"] == "reveal"
            and night.next_die is not None
            and night.next_die < record["counter"]
        ):
            raise _Fault(self._missing(record, f"the end of night {record['night']}"))
        if night.key is not None and record.get("seal") != seal(night.key, record):
            raise _Fault(f"{_name(record)} was changed or inserted: its seal does not match")

    def _repeats(self, record: Record) -> bool:
        """Whether this was seen before; and if it is new, that it comes in its turn."""
        seq, digest = record["seq"], hash(msgspec.json.encode(record, order="sorted"))
        last = self._seqs[-1] if self._seqs else None
        if last is not None and seq <= last:
            place = bisect_left(self._seqs, seq)
            if self._seqs[place] != seq:
                raise _Fault(f"{_name(record)} was moved: it comes after event {last}")
            if self._digests[place] != digest:
                raise _Fault(f"{_name(record)} was inserted: another event has its number")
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

    def _check_roll(self, record: Record, night: _Night) -> None:
        first, end = record["counter"]
        if night.next_die is not None and first < night.next_die:
            raise _Fault(f"{_name(record)} was inserted or changed: its dice were already dealt")
        if night.next_die is not None and first > night.next_die:
            raise _Fault(self._missing(record, _name(record)))
        # Without the key, or with scripted faces, the recorded dice must still give the outcome.
        dealt = night.key is not None and not record.get("scripted")
        dice = Dice(night.key or b"", first, scripted=() if dealt else tuple(record["dice"]))
        facts = GAMES[record["game"]].replay(record, dice) | {"counter": [first, dice.counter]}
        for fact, value in facts.items():
            if record.get(fact) != value:
                raise _Fault(
                    f"{_name(record)} was changed: {fact} should be {value}, not {record.get(fact)}"
                )
        # An export that is filtered by table or name has neither a night's opening nor its key.
        night.next_die = end if night.opened or night.key is not None else None
        self._last_roll[record["table"]] = record["roll"]
        if reason := _unproven(record, night):
            self.findings.unproven[reason] += 1
        else:
            self.findings.proven += 1

    def _missing(self, record: Record, place: str) -> str:
        number = self._last_roll.get(record["table"], 0) + 1
        if number == 1 and record["type"] == "roll":
            number = record["roll"] - 1
        named = record["type"] == "reveal" or 0 < number < record["roll"]
        roll = f"roll #{number}" if named else "a roll"
        return f"{roll} was dropped or moved: dice are missing before {place}"

    def _night(self, record: Record) -> _Night:
        return self._nights.setdefault(record["night"], _Night())


def _unproven(record: Record, night: _Night) -> str:
    if record.get("scripted"):
        return "the dice were scripted"
    if night.seeded:
        return "the dice were seeded"
    if night.key is None:
        return "the night's key is not revealed in this log"
    return "" if night.opened else "the log starts after the night's hash was given"


def _name(record: Record) -> str:
    if record["type"] == "roll":
        return f"roll #{record.get('roll')} (event {record.get('seq')}, {record.get('table')})"
    return f"event {record.get('seq')} ({record['type']})"
