"""Checking a log against the revealed keys, from its records alone. See docs/fairness.md."""

from array import array
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from oddsbox.core.dice import Dice, fingerprint
from oddsbox.core.events import Roll
from oddsbox.core.game import Games
from oddsbox.errors import WrongFace
from oddsbox.history.dates import ClockSet, as_sealed
from oddsbox.history.records import (
    MALFORMED,
    Gap,
    KeyRevealed,
    NightOpened,
    Record,
    Unread,
    read_leniently,
    read_record,
)
from oddsbox.history.unreadable import what_is_needed
from oddsbox.values import Values, replace

Lines = Iterable[Values | None]  # None stands for a torn line
READ_AHEAD = ("skipped", "gap", "reveal", "fix", "clock")
"""The types of event that explain earlier ones, and so are read first."""

_MALFORMED = (*MALFORMED, WrongFace)
_OTHER_FIELDS = ("Object missing required field", "Object contains unknown field")  # from msgspec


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


class _Numbered(Struct):
    seq: int
    table: str
    roll: int


class _Fault(Exception):
    pass


def audit(
    games: Games,
    read: Callable[[], Lines],
    *,
    upgraded: Callable[[Values], Values] = lambda fields: fields,
    ahead: Lines | None = None,
    is_damaged: Callable[[Record], bool] = lambda _: False,
    open_key: tuple[int, bytes] | None = None,
) -> Findings:
    """`read` gives the whole log, each time that it is called. A record is `upgraded` to replay it.

    A journal can do more: pick out the events to read `ahead`, judge an unread record before
    its key is revealed, and lend the `open_key`, after its night's number.
    """
    auditor = _Auditor(games, read, is_damaged, upgraded)
    if open_key:
        auditor.nights[open_key[0]].key = open_key[1]
    for fields in filter(None, read() if ahead is None else ahead):
        auditor.survey(fields)
    try:
        for line in read():
            auditor.check(line)
    except _Fault as fault:
        auditor.findings.fault = str(fault)
    return auditor.findings


class _Auditor:
    def __init__(
        self,
        games: Games,
        read: Callable[[], Lines],
        is_damaged: Callable[[Record], bool],
        upgraded: Callable[[Values], Values],
    ) -> None:
        self._games, self._read_again, self._is_damaged = games, read, is_damaged
        self._upgraded = upgraded
        self.findings = Findings()
        self.nights = defaultdict[int, _Night](_Night)
        self._declared: list[range] = []
        self._clocks: list[tuple[int, ClockSet]] = []  # each after its seq
        self._seqs, self._digests = array("q"), array("q")  # 16 bytes an event
        self._previous: Record | None = None
        self._fixed: set[tuple[str, int]] = set()  # the rolls that fixes name, by table and number
        self._thrown: dict[tuple[str, int], tuple[int, ...]] = {}  # and their dice
        self._added: dict[tuple[str, int, int], tuple[int, ...]] = {}  # by the roll added to, too
        self._seen_from: dict[str, int] = {}  # each table's first roll since events were missing
        self._game_at: dict[str, object] = {}
        self._next_roll: dict[str, int] = {}  # these two are by table, and also since then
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
            elif fields["type"] in READ_AHEAD:
                record = read_record(self._games, fields)
                if isinstance(event := record.event, Gap):
                    self._declared += (range(first, last + 1) for first, last in event.lost)
                elif isinstance(event, KeyRevealed) and self.nights[record.night].key is None:
                    self.nights[record.night].key = bytes.fromhex(event.key)
                elif isinstance(event, ClockSet):
                    insort(self._clocks, (record.seq, event), key=lambda clock: clock[0])
                elif isinstance(event, Roll) and record.game:
                    self._fixed |= {
                        (record.table, r.number) for r in (event, *record.game.restated(event))
                    }

    def check(self, fields: Values | None) -> None:
        if fields is None:
            self.findings.notes["torn or foreign lines skipped"] += 1
        elif fields["type"] != "skipped":
            try:
                self._check(self._read(fields))
            except _MALFORMED as error:
                raise _Fault(f"{_name(fields)} was changed: it is malformed ({error})") from None

    def _read(self, fields: Values) -> Record:
        try:
            record = read_record(self._games, self._upgraded(fields))
            return record if record.fields is fields else replace(record, fields=fields)
        except MALFORMED as error:
            if not _may_be_honest(self._games, fields, error):
                raise
            if self._is_damaged(record := read_leniently(self._games, fields)):
                raise
            return record

    def _check(self, record: Record) -> None:
        if self._first_repeats and self._seqs and record.seq < self._seqs[0]:
            # After a restart, the serial log can go back to before a late capture began.
            self.findings.notes["unproven, as sent again from before this log began"] += 1
            return
        if self._repeats(record):
            self.findings.notes["exact repeats skipped"] += 1
            return
        self.findings.events += 1
        hole = self._hole_before(record)
        if record.type != "night" and self._open_night not in (None, record.night):
            raise _Fault(
                f"{_name(record.fields)} was inserted or changed: it is not of the night around it"
            )
        night, event = self.nights[record.night], record.event
        if isinstance(event, NightOpened):
            night.opened, night.hash, night.next_die = True, event.hash, 0
            night.seeded, self._open_night = event.seeded, record.night
            if night.key is not None and fingerprint(night.key) != night.hash:
                raise _Fault(f"night {record.night}'s revealed key does not match its hash")
        elif isinstance(event, Unread):
            self._check_unread(record, night)
        elif isinstance(event, Roll) and event.type == "roll":
            self._check_roll(record, event, night)
        elif isinstance(event, Roll):
            self._check_fix(record, event)
        elif record.type == "fix":
            self.findings.notes["unproven, as a fix that names no roll"] += 1
        elif isinstance(event, KeyRevealed) and night.key is None:
            raise ValueError("its key cannot be read")
        elif isinstance(event, KeyRevealed) and _is_short(night, event.counter):
            raise _Fault(self._missing(record, f"the end of night {record.night}"))
        if hole:
            raise _Fault(hole)
        self._check_against_its_table(record)
        if night.key is not None and not record.is_sealed_by(night.key):
            raise _Fault(f"{_name(record.fields)} was changed or inserted: its seal does not match")
        if record.time is not None and "uptime" in record.fields:
            self._check_time(record)

    def _check_time(self, record: Record) -> None:
        """One that was added afterwards is not under the seal, but the next `clock` event is."""
        following = bisect_left(self._clocks, record.seq, key=lambda clock: clock[0])
        if following == len(self._clocks):
            self.findings.notes["unproven times, as this log lacks their clock event"] += 1
        elif record.time != self._clocks[following][1].time_of(record.fields):
            raise _Fault(f"{_name(record.fields)} was changed: its time is not the clock's")

    def _repeats(self, record: Record) -> bool:
        """Whether this was seen before; and if it is new, that it comes in its turn."""
        seq = record.seq
        digest = hash(msgspec.json.encode(as_sealed(record.fields), order="sorted"))
        if self._seqs and seq <= (last := self._seqs[-1]):
            place = bisect_left(self._seqs, seq)
            if self._seqs[place] != seq:
                raise _Fault(f"{_name(record.fields)} was moved: it comes after event {last}")
            if self._digests[place] != digest:
                raise _Fault(f"{_name(record.fields)} was inserted: another event has its number")
            return True
        self._seqs.append(seq)
        self._digests.append(digest)
        return False

    def _hole_before(self, record: Record) -> str:
        """Count any events that are missing before this one. Gives the fault, if that is one."""
        previous, self._previous = self._previous, record
        if previous is None or not (missing := record.seq - previous.seq - 1):
            return ""
        self._open_night = None
        self._seen_from.clear()
        self._forget_tables()
        if self._is_declared(previous.seq + 1, record.seq):
            self.nights[record.night].next_die = None
            self.findings.notes["unproven, as lost in a declared gap"] += missing
            return ""
        self.findings.notes["unproven, as left out of this log"] += missing
        # A filter by table or name leaves out the nights' own events, and one by night leaves
        # nights whole, but for the gaps that later ones declare.
        night = self.nights[previous.night]
        last_whole_night = previous.night if record.type == "gap" else previous.night + 1
        if (night.opened or night.key) and record.night <= last_whole_night:
            lost = f"event {previous.seq + 1}" + (f" and {missing - 1} more" if missing > 1 else "")
            return f"{lost} was dropped or moved: it should come before {_name(record.fields)}"
        return ""

    def _is_declared(self, first: int, end: int) -> bool:
        for gap in sorted(self._declared, key=lambda gap: gap.start):
            if first in gap:
                first = gap.stop
        return first >= end

    def _check_against_its_table(self, record: Record) -> None:
        """A table has one game, and numbers its rolls in turn."""
        if record.type == "gap":  # a rescue may have rebuilt any table, or lost it
            self._forget_tables()
        elif record.type == "table":
            self._game_at[record.table] = record.fields.get("game")
            self._next_roll[record.table] = 1
        elif record.type in ("roll", "fix") and (game := record.fields.get("game")):
            _expect(record, "game", self._game_at.setdefault(record.table, game), game)
        if record.type == "roll":
            number = int(str(record.fields["roll"]))
            _expect(record, "roll", self._next_roll.get(record.table, number), number)
            self._next_roll[record.table] = number + 1

    def _forget_tables(self) -> None:
        self._game_at.clear()
        self._next_roll.clear()

    def _check_unread(self, record: Record, night: _Night) -> None:
        """Without its game's rules, there is only its seal, and its place among the dice."""
        reason = f"this box needs {what_is_needed(self._games, str(record.fields['game']))}"
        roll = msgspec.convert(record.fields, Roll)
        if roll.type == "roll":
            self._count_dice(record, roll, night)
            self.findings.unproven[reason] += 1
        else:
            self.findings.notes[f"unproven fixes, as {reason}"] += 1

    def _count_dice(self, record: Record, roll: Roll, night: _Night) -> int:
        """Check that it begins where the last roll ended, and give that place."""
        if not roll.counter:
            raise ValueError("it has no counter")
        first, end = roll.counter
        if night.next_die is not None and first < night.next_die:
            raise _Fault(
                f"{_name(record.fields)} was inserted or changed: its dice were already dealt"
            )
        if night.next_die is not None and first > night.next_die:
            raise _Fault(self._missing(record, _name(record.fields)))
        self._seen_from.setdefault(record.table, roll.number)
        if (record.table, roll.number) in self._fixed:
            self._thrown[record.table, roll.number] = roll.dice
        if roll.adds_to is not None:
            self._added[record.table, roll.adds_to, roll.number] = roll.dice
        # An export that is filtered by table or name has neither a night's opening nor its key.
        night.next_die = end if night.opened or night.key is not None else None
        return first

    def _check_roll(self, record: Record, roll: Roll, night: _Night) -> None:
        assert record.game
        first = self._count_dice(record, roll, night)
        # Without the key, or with scripted faces, the recorded dice must still give the outcome.
        dealt = night.key is not None and not roll.scripted
        dice = Dice(night.key or b"", first, scripted=() if dealt else roll.dice)
        replayed = replace(record.game.replay(roll, dice), counter=(first, dice.counter))
        _compare(record, roll, replayed)
        if reason := _unproven(roll, night):
            self.findings.unproven[reason] += 1
        else:
            self.findings.proven += 1

    def _check_fix(self, record: Record, fix: Roll) -> None:
        """Its dice must be those that were thrown, and must give its outcome."""
        assert record.game
        for roll in (fix, *record.game.restated(fix)):
            is_unseen = 0 < roll.number < self._seen_from.get(record.table, roll.number + 1)
            if roll.dice and not is_unseen and (record.table, roll.number) not in self._thrown:
                raise _Fault(f"{_name(record.fields)} was changed: no such roll comes before it")
            thrown = self._thrown.get((record.table, roll.number), roll.dice)
            for number in sorted(set(roll.added)):
                thrown += self._added.get((record.table, roll.number, number), ())
            # A pool that has shrunk keeps its first dice. One added in a declared gap is unknown.
            known = len(thrown) if self._declared else len(roll.dice)
            if roll.dice[:known] != thrown[: len(roll.dice)]:
                raise _Fault(
                    f"{_name(record.fields)} was changed: "
                    f"roll #{roll.number} threw {list(thrown)}, not {list(roll.dice)}"
                )
            _compare(record, roll, record.game.replay(roll, Dice(b"", scripted=roll.dice)))

    def _missing(self, record: Record, place: str) -> str:
        """The roll has a number only if its own table goes on without it."""
        seq = self._seqs[-2] + 1 if len(self._seqs) > 1 else record.seq
        numbers = [number for number, around in _skipped_rolls(self._read_again()) if seq in around]
        roll = f"roll #{numbers[0]}" if len(numbers) == 1 else f"a roll (event {seq})"
        return f"{roll} was dropped or moved: dice are missing before {place}"


def _skipped_rolls(log: Lines) -> Iterator[tuple[int, range]]:
    """Each number that a table passes over, and the seqs of the rolls on either side."""
    last: dict[str, tuple[int, int]] = {}
    for fields in log:
        if fields and fields["type"] == "roll":
            with suppress(*MALFORMED):
                roll = msgspec.convert(fields, _Numbered)
                number, seq = last.get(roll.table, (max(0, roll.roll - 2), 0))
                last[roll.table] = max((number, seq), (roll.roll, roll.seq))
                if roll.roll > number + 1:
                    yield number + 1, range(seq, roll.seq)


def _is_short(night: _Night, dealt: int) -> bool:
    """Whether dice are unaccounted for. After damage, a night can have more than it declares."""
    return night.next_die is not None and night.next_die < dealt


def _compare(record: Record, given: Roll, replayed: Roll) -> None:
    facts, right = msgspec.to_builtins(given), msgspec.to_builtins(replayed)
    if not right.items() <= facts.items():
        for fact, value in right.items():
            _expect(record, fact, value, facts.get(fact))


def _expect(record: Record, fact: str, right: object, given: object) -> None:
    if given != right:
        should, was = (msgspec.json.encode(value).decode() for value in (right, given))
        raise _Fault(f"{_name(record.fields)} was changed: {fact} should be {should}, not {was}")


def _may_be_honest(games: Games, fields: Values, error: Exception) -> bool:
    """Whether a roll is unreadable only as its game is missing, or names its fields differently."""
    if fields["type"] not in ("roll", "fix") or not isinstance(game := fields.get("game"), str):
        return False
    return not games.get(game) or str(error).startswith(_OTHER_FIELDS)


def _unproven(roll: Roll, night: _Night) -> str:
    if roll.scripted:
        return "the dice were scripted"
    if night.seeded:
        return "the dice were seeded"
    if night.key is None:
        return "the night's key is not revealed in this log"
    return "" if night.opened else "the log starts after the night's hash was given"


def _name(fields: Values) -> str:
    kind, seq = fields["type"], fields.get("seq")
    if kind in ("roll", "fix") and "roll" in fields:
        return f"{kind} #{fields['roll']} (event {seq}, {fields.get('table')})"
    return f"event {seq} ({kind})"
