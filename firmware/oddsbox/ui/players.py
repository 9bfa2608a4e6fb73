"""What a player may do from their seat. The box runs a seat's command only if it is offered here.

Nothing in it knows a game. The throw is what ROLL does on the play screen, the dials and the
actions are the game's, and `Command.player` says which of those are a player's.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

from msgspec import Struct

from oddsbox.core.fields import Field, Group, Many, Text
from oddsbox.core.game import NAME, AnyCommand, AnyGame, Command
from oddsbox.core.summary import Preview
from oddsbox.core.table import AnyTable
from oddsbox.core.turns import ChooseRoller, PutDown, SetDial
from oddsbox.ui.moves import Do
from oddsbox.ui.offer_lists import filled
from oddsbox.ui.offers import Amount, Choices, Dial, Offer, Several
from oddsbox.ui.screen import Context
from oddsbox.values import replace


class Options(Struct, frozen=True, kw_only=True):
    """All that is open to one player, at one moment."""

    waiting: str = ""  # why the dice are not theirs, if they are not
    main: Offer | None = None  # the throw, or else picking up the dice
    dials: tuple[Dial, ...] = ()
    others: tuple[Offer, ...] = ()  # their actions, or the answers to a question
    put_down: Offer | None = None

    def allow(self, command: AnyCommand) -> bool:
        if isinstance(command, SetDial):
            dial = dict(enumerate(self.dials)).get(command.dial)
            return dial is not None and command.to in dial.values
        return _is_among(filter(None, (self.main, *self.others, self.put_down)), command)


def with_dice_free(ctx: Context, who: int) -> Options:
    pick_up = ChooseRoller(who)
    then = replace(ctx, table=pick_up.run(ctx.game, ctx.table, ctx.casual_dice()).table, hand=None)
    if not _theirs(ctx.table, _throw(then), who):
        return Options(waiting="Roll on the box")
    return Options(main=Offer("Pick up the dice", pick_up))


def with_the_dice(ctx: Context, awaited: Preview, who: int) -> Options:
    table = ctx.table
    throws = [] if awaited.is_question else _theirs(table, _throw(ctx), who)
    others = _theirs(table, ctx.screens.actions(ctx), who)
    if not (throws or others):
        return Options(waiting="The referee decides" if awaited.is_question else "Roll on the box")
    may_give_up = table.round is None and not _is_answering(awaited) and _is_building(ctx)
    return Options(
        main=next(iter(throws), None),
        dials=tuple(ctx.screens.dials(ctx)),
        others=tuple(others),
        put_down=Offer("Put down", PutDown(who)) if may_give_up else None,
    )


def reason_to_wait(ctx: Context, awaited: Preview | None) -> str:
    """Why nobody else may take the dice. It names only those whom a watcher sees."""
    table = ctx.table
    roller = table.in_play(awaited.roller) if awaited else None
    if not (awaited and roller):
        return "Waiting for the referee" if table.round or table.questions() else ""
    if roller.kind == "roll" and (table.round or _is_building(ctx)):
        return f"{roller.name} is being rolled on the box"
    if _is_answering(awaited):
        return f"Waiting for {roller.name}"
    if table.round is not None:
        return f"It is {roller.name}'s turn"
    return f"{roller.name} has the dice" if _is_building(ctx) else ""


def _is_answering(awaited: Preview) -> bool:
    """As with a parry, a defence or the second throw of a contest."""
    return awaited.is_question or awaited.whose_turn != awaited.roller


def _is_building(ctx: Context) -> bool:
    """Whether the dice have been picked up, an action chosen, or anything added to the pool."""
    turn = ctx.table.turn
    is_declared = turn is not None and ctx.table.in_play(turn.roller) is not None
    return is_declared or _throw(ctx) != _throw(replace(ctx, hand=None))


def _throw(ctx: Context) -> list[Offer]:
    *_, roll = ctx.screens.home().keys(ctx)
    return [Offer(roll.label, move.command) for move in roll.tap if isinstance(move, Do)]


def _theirs(table: AnyTable, offers: Iterable[Offer], who: int) -> list[Offer]:
    return [kept for offer in offers for kept in _if_theirs(table, offer, who)]


def _if_theirs(table: AnyTable, offer: Offer, who: int) -> Iterator[Offer]:
    match None if offer.private else offer.does:
        case Choices() as choices:
            if within := _theirs(table, choices.offers(), who):
                yield replace(offer, does=replace(choices, offers=lambda: within))
        case (Command() as command) | Amount(command=command) | Several(command=command):
            if command.player(table) == who:
                yield offer


def _is_among(offers: Iterable[Offer], command: AnyCommand) -> bool:
    return any(_can_become(offer, command) for offer in offers)


def _can_become(offer: Offer, command: AnyCommand) -> bool:
    """Whether the offer gives this very command, with some of the values that it allows."""
    match does := offer.does:
        case Choices():
            return _is_among(does.offers(), command)
        case Amount():
            return any(filled(does.command, (does.key,), n) == command for n in does.values)
        case Several() if type(command) is type(does.command):
            chosen: tuple[int, ...] = reduce(getattr, does.path, command)  # type: ignore[arg-type]
            is_within = set(chosen) <= set(does.among)
            return is_within and filled(does.command, does.path, chosen) == command
    return does == command


def form(game: AnyGame) -> list[Field]:
    """The fields that a newcomer fills in: those that are not the referee's, nor moved by play."""
    own = (field for field in game.fields("character") if field in (NAME, *game.sheet_fields))
    return [field for field in own if field.role == "fixed" and not field.private]


def words(game: AnyGame) -> list[Field]:
    """Those that a player may change afterwards, which hold nothing but text."""
    return list(filter(_is_words, form(game)))


def _is_words(field: Field) -> bool:
    if isinstance(field, Many):
        return _is_words(field.each)
    if isinstance(field, Group):
        return all(map(_is_words, field.parts))
    return type(field) is Text and not field.private  # a subclass, as for dice, is read by a rule
