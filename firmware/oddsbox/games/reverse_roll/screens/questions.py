"""The choices in the middle of a blow: whether to parry, and what becomes of the dying."""

from oddsbox.core.summary import Preview
from oddsbox.core.text import percent
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules import odds, words
from oddsbox.games.reverse_roll.rules.commands import Parry, Rule, TakeIt, TryLuck
from oddsbox.games.reverse_roll.rules.sheet import Intent, Sheet
from oddsbox.games.reverse_roll.rules.verdicts import level_words, open_question
from oddsbox.games.reverse_roll.screens import results, upcoming
from oddsbox.games.reverse_roll.screens.more import for_answer
from oddsbox.games.reverse_roll.screens.next_roll import Context, conditions
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD, fit, measure
from oddsbox.ui.drawing.layout import LINE, ROWS, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import name_line, rows
from oddsbox.ui.offer_lists import items
from oddsbox.ui.offers import Offer
from oddsbox.values import replace

_STORY = 64  # the width of the striker's name and level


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
    if blow := table.blow:
        lessens = odds.lessen(sheet.terms(test), table.read(blow.throw).percentile)
        note = f"{percent(lessens)} lessen, costs next action"
        return [
            Offer("Parry", Parry(who, modifiers), note, f"{chance} stop"),
            Offer("Take it", TakeIt(who)),
            Offer("Dodge", Parry(who, modifiers, dodge=True), note, f"{chance} stop"),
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
    """The cursor starts on `Take it` for a foe, who would else never have a turn to attack.

    After a Luck test, it starts on the ruling that the test points to.
    """
    if not (question := asked(ctx)):
        return Menu("", [Item("Nothing to choose")])
    sheet, roll = question[0], open_question(ctx.table)
    is_second = sheet.kind == "creature" if ctx.table.blow else bool(roll and not roll.success)
    return Menu(sheet.name, items(answers(ctx, *question)), start=int(is_second))


def draw(ctx: Context, sheet: Sheet, menu: Menu, at: int) -> Picture:
    if (roll := open_question(ctx.table)) is None:
        return (
            *name_line(ctx, sheet),
            *layout.line(LINE, "No HP left"),
            Label(0, TOP + 5, results.BESIDE, "LAST", BOLD),
            Label(0, TOP + 19, results.BESIDE, "BOX", BOLD),
            *rows(menu.items, at, x=results.BESIDE),
        )
    (verdict,) = ctx.game.verdicts([roll])
    flip = f"from {words.digits(roll.reading.natural)}" if roll.flipped else ""
    if roll.waiting:
        level = f": {level_words(roll)}"
        story = f"Struck by {fit(roll.who, max(16, _STORY - measure(level)))}{level}"
        choosing = _defences(menu.items, at)
    else:
        story = f"{verdict.caption}: {verdict.headline}"
        call = layout.line(ROWS[2], "", "Referee's call", x=results.BESIDE)
        choosing = *rows(menu.items, at, x=results.BESIDE), *call
    return (
        *name_line(ctx, sheet),
        *layout.roll_line(story, roll.number, unsaved=ctx.unsaved),
        *results.dice(verdict.roll.faces),
        *choosing,
        Label(0, ROWS[2], results.BESIDE - 2, flip),
    )


def _defences(choices: list[Item], at: int) -> Picture:
    """Two at a time, as the first of each two has its note under it."""
    first, x = at - at % 2, results.BESIDE - 1
    defence, other = choices[first : first + 2]
    notes = enumerate(defence.note.split(", "))
    place = f"{at + 1}/{len(choices)}"
    upper = rows([defence], at - first, x=x)
    lower = rows([replace(other, value=other.value or place)], 0, x=x)
    return (
        *upper,
        *(Label(x, TOP + 10 + n * LINE, WIDTH - x, note, align="right") for n, note in notes),
        *(replace(shape, y=shape.y + 29) for shape in lower[at == first :]),
    )
