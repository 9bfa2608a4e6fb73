"""What the box asks the referee when it cannot know what a table file means."""

from oddsbox.tablefile.questions import Waiting
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import TextPages, show
from oddsbox.ui.moves import BACK, TakeIn
from oddsbox.ui.screen import Context, Push
from oddsbox.values import replace


def ask(waiting: Waiting) -> Push:
    return show(_question, waiting.arrival.name)


def question_items(ctx: Context) -> list[Item]:
    return [
        Item(f"Answer: {each.arrival.name}", (ask(each),), each.question.text)
        for each in ctx.waiting
    ]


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
