"""`Seats`: the referee gives them out, takes them back, and answers what is proposed from them.

The page's requests make the same moves.
"""

from collections.abc import Callable

from oddsbox.core import party
from oddsbox.core.table import AnyTable, Change
from oddsbox.history.ledger import Ledger
from oddsbox.history.seats import Seat, seat_for
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.drawing import layout, qr
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import ReadOnlyScreen, TextPages, show
from oddsbox.ui.moves import BACK, Do, GiveSeat, Moves, Remember, Say
from oddsbox.ui.players import form
from oddsbox.ui.screen import Context, Later, Push
from oddsbox.values import replace


def replacing(old: Seat, *new: Seat) -> Remember:
    """With nothing in its place, it is revoked."""
    return _changing(lambda seats: (*(seat for seat in seats if seat.key != old.key), *new))


def _changing(change: Callable[[tuple[Seat, ...]], tuple[Seat, ...]]) -> Remember:
    return Remember(lambda state: replace(state, seats=change(state.seats)))


REVOKE_ALL = _changing(lambda _: ())


def accept(ctx: Context, seat: Seat) -> Moves:
    """A newcomer's phone keeps its key, which becomes their character's."""

    def seat_them(change: Change) -> Moves:
        who = seat.who or change.table.permanent.last_id
        return (replacing(seat, replace(seat, who=who, proposal={})),)

    if seat.who:
        return (Do(party.Edit(seat.who, seat.proposal), seat_them, tells=True),)
    name = party.free_name(ctx.table, str(seat.proposal["name"]))
    return (Do(party.Add("character", seat.proposal | {"name": name}), seat_them, tells=True),)


def decline(seat: Seat) -> Moves:
    return (replacing(seat, replace(seat, proposal={})) if seat.who else replacing(seat),)


def places(table: AnyTable) -> list[tuple[str, int | None]]:
    """What can be given out: each character's seat, and the join code."""
    characters = (sheet for sheet in table.party if sheet.kind == "character")
    return [*((sheet.name, sheet.id) for sheet in characters), ("Join code", None)]


def proposals(ledger: Ledger, table: AnyTable) -> list[Seat]:
    here = (seat for seat in ledger.box_state.seats if seat.table == table.id)
    return [seat for seat in here if seat.proposal and (not seat.who or seat.character(table))]


def request(table: AnyTable, seat: Seat) -> str:
    name, sheet = seat.proposal["name"], seat.character(table)
    return f"{sheet.name} asks to be {name}" if sheet else f"{name} asks to join"


def details(ctx: Context, seat: Seat) -> list[str]:
    """All of a proposal but the name."""
    fields = (field for field in form(ctx.game)[1:] if field.key in seat.proposal)
    return [f"{field.title}: {field.show(seat.proposal[field.key])}" for field in fields]


def every_seat(ctx: Context) -> Menu:
    table, seats = ctx.table, ctx.ledger.box_state.seats

    def row(label: str, who: int | None) -> Item:
        note = "For their own phone" if who else "For a new character"
        if seat := seat_for(seats, table.id, who):
            return Item(label, (show(_given, label, seat),), note, "given")
        return Item(label, (GiveSeat(table.id, who), Push(SeatCode(label, who))), note)

    rows = [
        *(
            Item(request(table, seat), (show(_asking, seat.key),))
            for seat in proposals(ctx.ledger, table)
        ),
        *(row(*place) for place in places(table)),
    ]
    if seats:
        moves = (REVOKE_ALL, Say("Every seat is revoked"))
        rows.append(Item("Revoke all", moves, "At every table", confirm=True))
    return Menu("Seats", rows, table.name)


def _given(ctx: Context, label: str, seat: Seat) -> Menu:
    revoke = (replacing(seat), BACK, Say("Revoked"))
    rows = [
        Item("Show QR code", (Push(SeatCode(label, seat.who)),)),
        Item("Revoke", revoke, "Its link stops working", confirm=True),
    ]
    return Menu(label, rows)


def _asking(ctx: Context, key: str) -> Menu:
    """A phone can change its proposal, or the page answer it, while this is open."""
    if not (seat := next((s for s in proposals(ctx.ledger, ctx.table) if s.key == key), None)):
        return Menu("Seats", [Item("Nothing to answer", (BACK,))])
    name, lines = str(seat.proposal["name"]), details(ctx, seat)
    rows = [
        *([Item("Sheet", (Push(TextPages(name, "\n".join(lines))),))] if lines else []),
        Item("Accept", (Later(lambda now: accept(now, seat)), BACK)),
        Item("Turn down", (*decline(seat), BACK)),
    ]
    return Menu(name, rows, request(ctx.table, seat))


class SeatCode(ReadOnlyScreen[Context], frozen=True):
    title: str
    who: int | None

    def draw(self, ctx: Context) -> Picture:
        assert ctx.page
        if not (seat := seat_for(ctx.ledger.box_state.seats, ctx.table.id, self.who)):
            return layout.message(self.title, "It has been revoked.")
        advice = "Scan to take this seat." if self.who else "Scan to make a character."
        return qr.captioned(ctx.page.seat_link(seat.key), self.title, advice)
