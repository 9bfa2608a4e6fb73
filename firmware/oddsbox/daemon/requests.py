"""What the loop does with a request from the page."""

from oddsbox.daemon import seats
from oddsbox.daemon.messages import Answer, FromSeat, Reply, Request, Requested, Sent
from oddsbox.daemon.tick import Tick
from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.questions import Arrival, Waiting
from oddsbox.ui.screen import Later
from oddsbox.values import replace

_NOTHING = "Nothing changed"


def take(tick: Tick, request: Request) -> None:
    before, effects = tick.box, len(tick.effects)
    try:
        reply = _grant(tick, request.what)
        tick.keep_secrets(before)
    except (BadInput, Refused) as refusal:
        tick.box, tick.effects = before, tick.effects[:effects]
        reply = Reply(str(refusal), "refused", refusal=refusal)
    answer = Answer(request, reply)
    if reply.status == "done":
        tick.box = replace(tick.box, replies=(*tick.box.replies, (tick.box.commits, answer)))
    else:
        tick.effects.append(answer)


def _grant(tick: Tick, what: Requested) -> Reply:
    if tick.box.locked:
        raise Refused("The kiosk is running")
    if isinstance(what, FromSeat):
        granted = seats.take(tick, what)
        return granted if isinstance(granted, Reply) else _grant(tick, granted)
    if isinstance(what, Sent):
        return Reply(_run(tick, what))
    if isinstance(what, Later):
        _refuse_while_rolling(tick)
        tick.box = replace(tick.box, ui=replace(tick.box.ui, press=None))
        tick.make(what)
        return Reply("")
    if isinstance(what, Arrival):
        if isinstance(outcome := tick.take_in_and_tell(what), Waiting):
            return Reply(outcome.question.text, "asking")
    else:
        outcome = what(tick.box.ledger)
        tick.enter(outcome)
        if outcome.table.id == tick.box.table:  # next week's plans are not for tonight's players
            tick.tell(outcome)
    return Reply(outcome.text or _NOTHING)


def _refuse_while_rolling(tick: Tick) -> None:
    if tick.box.ui.tumble:
        raise Refused("The dice are rolling; try again")


def _run(tick: Tick, sent: Sent) -> str:
    """The panel stays where it is, unless the command gives it something to show."""
    _refuse_while_rolling(tick)
    ledger = tick.box.ledger
    if sent.table != ledger.box_state.table or sent.seq not in (None, ledger.seq):
        raise Refused("The game has moved on; look again")
    change, shown = tick.run(tick.box.at_the_table, sent.command)
    # A hold in progress would confirm what the screen named before this command.
    tick.box = replace(tick.box, ui=replace(tick.box.ui, press=None, touched=tick.box.now))
    if shown:
        tick.box = tick.box.at_the_table
        tick.make(*shown)
    else:
        tick.tell(change)
    if change.rolls:
        return "Done"  # and no more, as the dice may not have landed
    awaited = tick.box.awaited if shown else None
    return change.text or (awaited.title if awaited else _NOTHING)
