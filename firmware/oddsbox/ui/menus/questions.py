"""What the box asks the referee when it cannot know what a table file means."""

from oddsbox.tablefile.questions import Waiting
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import TextPages, show
from oddsbox.ui.moves import BACK, TakeIn
from oddsbox.ui.screen import Context, Push
from oddsbox.values import replace

_FOR_THE_REFEREE = "A question for the referee"


def ask(waiting: Waiting) -> Push:
    """It comes up in front of the players, so a private one stays closed until it is asked for."""
    name = waiting.arrival.name
    if waiting.question.private and not waiting.arrival.answers:
        return closed(name, _FOR_THE_REFEREE, "Decide later", show(_question, name))
    return show(_question, name)


def closed(title: str, note: str, later: str, opening: Push) -> Push:
    """What the players must not read, behind an entry that a stray ROLL does not choose."""
    items = [Item(later, (BACK,)), Item("Show it", (BACK, opening))]
    return show(lambda _: Menu(title, items, note))


def question_items(ctx: Context) -> list[Item]:
    return [
        Item(f"Answer: {each.arrival.name}", (show(_question, each.arrival.name),), _note(each))
        for each in ctx.waiting
    ]


def _note(waiting: Waiting) -> str:
    return _FOR_THE_REFEREE if waiting.question.private else waiting.question.text


def _question(ctx: Context, name: str) -> Menu:
    """It can come up in mid-play, so the first entry is one that a stray ROLL may choose."""
    waiting = next((each for each in ctx.waiting if each.arrival.name == name), None)
    if waiting is None:
        return Menu(name, [Item("Nothing left to ask", (BACK,))])
    arrival, question = waiting.arrival, waiting.question
    items = [Item("Decide later", (BACK,))]
    for answer, label in question.options.items():
        answered = replace(arrival, answers={**arrival.answers, question.key: answer})
        items.append(Item(label, (BACK, TakeIn(answered))))
    if question.detail:
        items.append(Item("Read both", (Push(TextPages(question.text, question.detail)),)))
    return Menu(name, items, question.text)
