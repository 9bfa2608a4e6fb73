"""What the loop does with a request from the page."""

from oddsbox.daemon.messages import Answer, Reply, Request, Wish
from oddsbox.daemon.tick import Tick
from oddsbox.errors import BadInput, Refused
from oddsbox.tablefile.questions import Arrival, Waiting
from oddsbox.ui import referee
from oddsbox.ui.lists import ListScreen
from oddsbox.ui.moves import BACK, Say
from oddsbox.ui.referee import Order
from oddsbox.ui.screen import Later
from oddsbox.values import replace

_NOTHING = "Nothing changed"


def take(tick: Tick, request: Request) -> None:
    before, effects = tick.box, len(tick.effects)
    try:
        reply = _grant(tick, request.what)
    except (BadInput, Refused) as refusal:
        tick.box, tick.effects = before, tick.effects[:effects]
        reply = Reply(str(refusal), "refused", refusal=refusal)
    answer = Answer(request, reply)
    if reply.status == "done":
        tick.box = replace(tick.box, replies=(*tick.box.replies, (tick.box.commits, answer)))
    else:
        tick.effects.append(answer)


def _grant(tick: Tick, wish: Wish) -> Reply:
    if tick.box.locked:
        raise Refused("The kiosk is running")
    if isinstance(wish, Order):
        return Reply(_obey(tick, wish))
    if isinstance(wish, Later):
        _refuse_while_rolling(tick)
        tick.box = replace(tick.box, ui=replace(tick.box.ui, press=None))
        tick.make(wish)
        return Reply("")
    if isinstance(wish, Arrival):
        if isinstance(outcome := tick.take_in_and_tell(wish), Waiting):
            return Reply(outcome.question.text, "asking")
    else:
        outcome = wish(tick.box.ledger)
        tick.enter(outcome)
        if outcome.table.id == tick.box.table:  # next week's plans are not for tonight's players
            tick.tell(outcome)
    return Reply(outcome.text or _NOTHING)


def _refuse_while_rolling(tick: Tick) -> None:
    if tick.box.ui.tumble:
        raise Refused("The dice are rolling; try again")


def _obey(tick: Tick, order: Order) -> str:
    """Go through the box's own lists, as the buttons would, and say what came of it."""
    _refuse_while_rolling(tick)
    before = tick.box
    if (order.table, order.seq) != (before.ledger.box_state.table, before.ledger.seq):
        raise Refused("The game has moved on; look again")
    tick.box = before.at_the_table
    tick.make(referee.opening(order.place))
    for label in order.path:
        tick.make(*referee.item_called(tick.box.context, tick.box.ui.screen, label).moves)
    while isinstance(tick.box.ui.screen, ListScreen):
        tick.make(BACK)

    box, ctx = tick.box, tick.box.context
    written = [record for record in box.recent if record.seq > before.ledger.seq]
    upcoming = ctx.screens.preview(ctx)
    said = ""
    if box.ui.toast:
        said = box.ui.toast.text
    elif written:
        said = written[0].sentence
        if not box.ui.tumble:
            tick.make(Say(said))
    if referee.is_aside(order) and not ctx.screens.question(ctx):
        ui = replace(tick.box.ui, stack=before.ui.stack, staged=before.ui.staged)
        tick.box = replace(tick.box, table=before.table, ui=replace(ui, shown=before.ui.shown))
    tick.box = replace(tick.box, ui=replace(tick.box.ui, touched=box.now))
    if box.ui.tumble:
        return "The dice are rolling"
    return said or (upcoming.title if upcoming else _NOTHING)
