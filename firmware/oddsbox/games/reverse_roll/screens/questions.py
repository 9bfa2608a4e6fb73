"""The choices in the middle of a blow: whether to parry, and what becomes of the dying."""

from oddsbox.core.summary import Preview
from oddsbox.core.text import percent
from oddsbox.games.reverse_roll.rules import words
from oddsbox.games.reverse_roll.rules.commands import Parry, Rule, TakeIt, TryLuck
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.verdicts import level_words, open_question
from oddsbox.games.reverse_roll.screens import results, upcoming
from oddsbox.games.reverse_roll.screens.more import for_answer
from oddsbox.games.reverse_roll.screens.next_roll import Context, conditions
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import name_line, rows
from oddsbox.ui.offer_lists import items
from oddsbox.ui.offers import Offer
from oddsbox.values import replace

_LEFT = 52  # the width reserved for the dice and their level


def asked(ctx: Context) -> tuple[Sheet, Intent] | None:
    """Who must choose, and the test that they may make."""
    table = ctx.table
    modifiers = conditions(ctx).answer
    if blow := table.blow:
        return table.sheets[blow.intent.targets[0]], Intent(stat="strike", modifiers=modifiers)
    if ruling := table.ruling:
        return table.sheets[ruling.who], Intent(stat="luck", modifiers=modifiers)
    return None


def preview(ctx: Context, sheet: Sheet, test: Intent) -> Preview:
    """The turn is the striker's until the blow is over."""
    table, roll = ctx.table, open_question(ctx.table)
    asking = replace(upcoming.preview(table, sheet, test), is_question=True)
    if (last := table.last) and (
        table.blow or any(h.mortal and h.who == sheet.id for h in last.hits)
    ):
        asking = replace(asking, actor=last.throw.who, opponents=(last.throw.who,))
    if roll is None:
        return replace(asking, title=f"{sheet.name} may test Luck to live", note="No HP left")
    if roll.waiting:
        blow = f"Struck by {roll.who}: {level_words(roll)}"
        return replace(asking, title=f"{sheet.name} may parry", note=blow)
    luck = f"Luck test: {words.digits(roll.reading.rolled)}, {words.outcome(roll.outcome)}"
    return replace(asking, title=f"Does {sheet.name} live?", sides=(), chance=None, note=luck)


def answers(ctx: Context, sheet: Sheet, test: Intent) -> list[Offer]:
    table, who, modifiers = ctx.table, sheet.id, test.modifiers
    chance = percent(upcoming.chance(table, sheet, test))
    if table.blow:
        return [
            Offer("Parry", Parry(who, modifiers), value=chance),
            Offer("Take it", TakeIt(who)),
            Offer("Dodge", Parry(who, modifiers, dodge=True), value=chance),
            for_answer(modifiers),
        ]
    rulings = [
        Offer("Lives", Rule(who, dead=False)),
        Offer("Dies", Rule(who, dead=True), f"{sheet.name} dies", confirm=True),
    ]
    if table.ruling and table.ruling.throw:
        return rulings
    return [
        Offer("Luck test", TryLuck(who, modifiers), value=chance),
        *rulings,
        for_answer(modifiers),
    ]


def choices(ctx: Context) -> Menu:
    """After a Luck test, the cursor starts on the ruling that it points to."""
    if not (question := asked(ctx)):
        return Menu("", [Item("Nothing to choose")])
    luck = open_question(ctx.table)
    start = 1 if luck and not luck.success else 0
    return Menu(question[0].name, items(answers(ctx, *question)), start=start)


def draw(ctx: Context, sheet: Sheet, menu: Menu, at: int) -> Picture:
    if (roll := open_question(ctx.table)) is None:
        return (
            *name_line(ctx, sheet),
            *layout.line(LINE, "No HP left"),
            Label(0, TOP + 5, BESIDE, "LAST", BOLD),
            Label(0, TOP + 19, BESIDE, "BOX", BOLD),
            *rows(menu.items, at, x=BESIDE + 2),
        )
    (verdict,) = ctx.game.verdicts([roll])
    story = f"Struck by {roll.who}" if roll.waiting else verdict.caption
    level = level_words(roll) if roll.waiting else verdict.headline.capitalize()
    flip = f"from {words.digits(roll.reading.natural)}" if roll.flipped else ""
    return (
        *name_line(ctx, sheet),
        *layout.roll_line(story, roll.number, unsaved=ctx.unsaved),
        *results.dice(verdict, side=22, width=17),
        Label(0, TOP + 3 * LINE, _LEFT, level),
        Label(0, TOP + 4 * LINE, _LEFT, flip),
        *rows(menu.items, at, x=_LEFT + 2),
        *layout.line(TOP + 4 * LINE, "" if roll.waiting else "Referee's call", x=_LEFT + 9),
    )
