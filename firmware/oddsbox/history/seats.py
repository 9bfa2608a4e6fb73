"""The seats: which phone may play which character. They belong to the box, and to no table.

So a key is never in a record, an undo patch or a table file.
"""

import hmac
from collections.abc import Iterable

from oddsbox.core.table import AnyTable, Sheet
from oddsbox.values import Value, Values


class Seat(Value, frozen=True, kw_only=True):
    """With neither a character nor a proposal, it is a table's join code."""

    key: str  # the secret in its link
    table: str
    who: int | None = None
    proposal: Values = {}  # a new character or a new name, for the referee to accept

    @property
    def is_join_code(self) -> bool:
        return self.who is None and not self.proposal

    def character(self, table: AnyTable) -> Sheet | None:
        """None once it has retired, or its arrival has been undone."""
        sheet = table.sheets.get(self.who or 0)
        return sheet if sheet and sheet.kind == "character" and not sheet.retired else None


def with_key(seats: Iterable[Seat], offered: str) -> Seat | None:
    key = offered.encode(errors="replace")
    return next((seat for seat in seats if hmac.compare_digest(key, seat.key.encode())), None)


def seat_for(seats: Iterable[Seat], table: str, who: int | None) -> Seat | None:
    """That character's or, for nobody, the join code."""
    here = (seat for seat in seats if (seat.table, seat.who) == (table, who))
    return next((seat for seat in here if who or seat.is_join_code), None)
