"""Offers, as the rows of the panel's lists. Each value is asked for with one more list."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from oddsbox.core.game import AnyCommand, Command
from oddsbox.core.text import counted
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import ListScreen, later, pick, show
from oddsbox.ui.moves import HOME, Do, Move, Moves, Say, done
from oddsbox.ui.offers import Amount, Choices, Offer, Several
from oddsbox.ui.screen import Context, Swap
from oddsbox.values import V

Send = Callable[[AnyCommand], Moves]
"""Gives the moves for a command that has all of its values."""


def plainly(command: AnyCommand) -> Moves:
    return (Do(command),)


def telling(*after: Move) -> Send:
    return lambda command: done(command, *after)


def items(offers: Iterable[Offer], send: Send = plainly) -> list[Item]:
    return [item(offer, send) for offer in offers]


def item(offer: Offer, send: Send = plainly) -> Item:
    moves: Moves
    if offer.goes_home:
        send = telling(HOME)
    match offer.does:
        case Command() as command:
            moves = send(command)
        case Choices() as choices:
            moves = (show(lambda _: menu(choices, send)),)
        case Amount() as amount:
            moves = (_how_many(amount, send),)
        case Several() as several:
            moves = (show(_which, several, send),)
        case _:
            moves = (Say(offer.note),)
    return Item(offer.label, moves, offer.note, offer.value, confirm=offer.confirm)


def menu(choices: Choices, send: Send = plainly) -> Menu:
    rows = items(choices.offers(), send)
    return Menu(choices.title, rows, choices.note, choices.start, public=choices.public)


def _how_many(amount: Amount, send: Send) -> Move:
    return pick(
        amount.title,
        amount.values,
        lambda number: send(filled(amount.command, (amount.key,), number)),
        current=amount.usual,
        label=lambda number: counted(number, *amount.unit),
        note=amount.note,
    )


def _which(ctx: Context, several: Several, send: Send) -> Menu:
    chosen = several.chosen
    command = filled(several.command, several.path, chosen)
    rows = [Item(f"{several.verb} {len(chosen)}", later(send, command))]
    for sheet in filter(None, map(ctx.table.in_play, several.among)):
        is_in = sheet.id in chosen
        toggled = (
            tuple(each for each in chosen if each != sheet.id) if is_in else (*chosen, sheet.id)
        )
        build = partial(_which, several=replace(several, chosen=toggled), send=send)
        again = Swap(ListScreen(build, cursor=len(rows)))
        rows.append(Item(sheet.name, (again,), value=several.labels[not is_in]))
    return Menu(several.title, rows, several.note)


def filled(holder: V, path: tuple[str, ...], value: object) -> V:
    key, rest = path[0], path[1:]
    return replace(holder, **{key: filled(getattr(holder, key), rest, value) if rest else value})
