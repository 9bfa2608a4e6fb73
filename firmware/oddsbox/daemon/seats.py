"""What the box does with a command from a seat.

A command that is not on offer is never run, so no rule's refusal can name what a seat may not see.
"""

from functools import cached_property

from oddsbox.core import party
from oddsbox.core.fields import clean, refuse
from oddsbox.core.game import NAME, AnyCommand
from oddsbox.core.table import AnyTable, Sheet
from oddsbox.core.text import fold
from oddsbox.core.turns import NextResult
from oddsbox.daemon.box import Box
from oddsbox.daemon.messages import FromSeat, Reply, Requested, Sent
from oddsbox.daemon.tick import Tick
from oddsbox.errors import BadInput, Mistake, Refused
from oddsbox.games.registry import GAMES
from oddsbox.history.seats import Seat, with_key
from oddsbox.tablefile.forms import edits_of
from oddsbox.ui import players
from oddsbox.ui.lists import ListScreen
from oddsbox.ui.menus import seats
from oddsbox.ui.moves import Say
from oddsbox.ui.offers import Offer
from oddsbox.ui.screen import Later
from oddsbox.values import Values, replace, without_blanks

NO_SEAT = "This seat has been revoked; ask the referee for a new QR code"
ELSEWHERE = "Another table is in play"
NOT_ON_OFFER = "That is not open to you now; look again"
IN_USE = "Someone is using the box; try again in a moment"
MOST_NEWCOMERS = 8  # who are waiting to be accepted

_IN_USE_MS = 10_000  # for so long after a press in the box's menus, no seat takes the panel away


class Scene:
    """The table in play at one moment, worked out once for all of its seats."""

    def __init__(self, box: Box) -> None:
        box = box.at_the_table
        self.ctx, self.awaited, self._untold = box.revealed, box.awaited, box.untold

    @cached_property
    def _reason_to_wait(self) -> str:
        return players.reason_to_wait(self.ctx, self.awaited)

    def options(self, sheet: Sheet) -> players.Options:
        awaited = self.awaited
        has_the_dice = awaited and awaited.roller == sheet.id
        if self._untold and has_the_dice:
            return players.Options(main=Offer("Next target", NextResult()))
        if self._untold:
            return players.Options(waiting="There is more to this roll")
        if not sheet.in_play:
            state = "dead" if sheet.dead else "off stage"
            return players.Options(waiting=f"{sheet.name} is {state}")
        if awaited and has_the_dice:
            return players.with_the_dice(self.ctx, awaited, sheet.id)
        if self._reason_to_wait:
            return players.Options(waiting=self._reason_to_wait)
        return players.with_dice_free(self.ctx, sheet.id)


def take(tick: Tick, asked: FromSeat) -> Requested | Reply:
    """What is typed is done here. A move in the game becomes the request that a page would make."""
    ledger = tick.box.ledger
    if not (seat := with_key(ledger.box_state.seats, asked.key)):
        raise Refused(NO_SEAT)
    if seat.table != ledger.box_state.table:
        raise Refused(ELSEWHERE)
    table = ledger.campaigns[seat.table].table
    sheet = seat.character(table)
    match asked.command:
        case party.Add("character", values, "") if seat.is_join_code:
            return _join(tick, table, values)
        case party.Edit(who, values, ()) if sheet and who == sheet.id:
            return _edit(tick, table, seat, asked.base, values)
    if not sheet:
        raise Refused(NOT_ON_OFFER)
    return _play(tick.box, sheet, asked.command, asked.seq)


def _play(box: Box, sheet: Sheet, command: AnyCommand, seq: int | None) -> Requested:
    # First, as every other answer would give their result away.
    if box.ui.tumble:
        raise Refused("The dice are already rolling")
    open_to_them = Scene(box).options(sheet)
    if open_to_them.waiting:
        raise Refused(open_to_them.waiting)
    if seq != box.ledger.seq:
        raise Refused("The game has moved on; look again")
    if not open_to_them.allow(command):
        raise Refused(NOT_ON_OFFER)
    ctx, screen, table = box.context, box.ui.screen, box.ledger.box_state.table
    is_aside = box.table != table or isinstance(screen, ListScreen) or not screen.is_public(ctx)
    if box.ui.pressing or (is_aside and ctx.idle < _IN_USE_MS):
        raise Refused(IN_USE)
    if isinstance(command, NextResult):
        *_, roll = box.ui.screen.keys(ctx)
        return Later(lambda _: roll.tap)
    return Sent(command, table)


def _join(tick: Tick, table: AnyTable, typed: Values) -> Reply:
    game, others = GAMES[table.game], seats.proposals(tick.box.ledger, table)
    if sum(seat.who is None for seat in others) >= MOST_NEWCOMERS:
        raise Refused(f"{MOST_NEWCOMERS} are waiting for the referee already")
    values = clean(players.form(game), without_blanks(typed))
    refuse(game.sheet_mistakes(table, party.new_sheet(game, table, "character", values)))
    seat = Seat(key=tick.new_seat_key(), table=table.id, proposal=values)
    _propose(tick, table, seat)
    return Reply("The referee has been asked", key=seat.key)


def _edit(tick: Tick, table: AnyTable, seat: Seat, base: Values | None, typed: Values) -> Reply:
    """A name goes to the referee: that it was taken would tell of someone off stage."""
    game, sheet = GAMES[table.game], table.sheet(seat.who or 0)
    fields = players.words(game)
    if tick.box.ui.pressing:  # a change would end the hold
        raise Refused(IN_USE)
    if typed.keys() - {field.key for field in fields}:
        raise Refused("A seat can change only its sheet's words")
    if base is not None:
        typed = edits_of(sheet, fields, base, typed)
    edited = party.with_typed(sheet, fields, typed)
    refuse(game.sheet_mistakes(table, edited))
    words = {key: value for key, value in typed.items() if key != NAME.key}
    try:
        change = party.Edit(sheet.id, words).run(game, table, tick.box.context.casual_dice())
    except (BadInput, Refused):  # so it is about another sheet
        raise Refused("The referee must mend the table first") from None
    tick.enter(change)
    tick.tell(change)
    if edited.name == sheet.name:
        return Reply("Saved")
    _propose(tick, table, replace(seat, proposal={NAME.key: edited.name}))
    return Reply("The referee has been asked about the name")


def _propose(tick: Tick, table: AnyTable, seat: Seat) -> None:
    waiting = (s.proposal for s in seats.proposals(tick.box.ledger, table) if s.key != seat.key)
    known = [sheet.name for sheet in table.party if not sheet.offstage and sheet.id != seat.who]
    known += (str(proposal[NAME.key]) for proposal in waiting)
    if fold(str(seat.proposal[NAME.key])) in map(fold, known):
        refuse([Mistake((NAME.key,), "is taken; choose another")])
    tick.make(seats.replacing(seat, seat), Say(seats.request(table, seat)))
