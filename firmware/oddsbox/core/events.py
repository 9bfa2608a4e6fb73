"""What a command reports. The ledger stamps each event, and so makes it a record."""

from typing import Literal

import msgspec

from oddsbox.values import Value, Values


class Note(Value, frozen=True):
    """An event other than a roll. `text` is the sentence that logs show for it."""

    type: str
    text: str
    facts: Values = {}  # for programs that read the log; an event that we read back is a subclass


class Roll(Value, frozen=True, kw_only=True):
    """What the rolls of every game record. docs/records.md describes the fields."""

    type: Literal["roll", "fix"] = "roll"
    number: int = msgspec.field(name="roll")
    who: str | None
    target: str | None
    dice: tuple[int, ...]
    outcome: str
    success: bool | None
    damage: int
    counter: tuple[int, int] | None = None  # None where no dice were dealt for it, as in a fix
    scripted: bool = False
    adds_to: int | None = None  # the number of the roll that it gives a forgotten die
    added: tuple[int, ...] = ()  # in a fix, the numbers of such rolls, whose dice follow its own


Event = Note | Roll


def note(kind: str, text: str, /, **facts: object) -> Note:
    return Note(kind, text, facts)
