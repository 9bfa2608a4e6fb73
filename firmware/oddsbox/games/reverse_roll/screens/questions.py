"""The choices in the middle of a blow: whether to parry, and what becomes of the dying."""

from collections.abc import Callable
from functools import partial

from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import percent
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules import commands, words
from oddsbox.games.reverse_roll.rules.sheet import Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.verdicts import level_words, open_question
from oddsbox.games.reverse_roll.screens import results, upcoming
from oddsbox.games.reverse_roll.screens.more import for_answer
from oddsbox.games.reverse_roll.screens.staging import Context, conditions
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import name_line, rows, show
from oddsbox.ui.moves import Do, Moves, Say
from oddsbox.ui.screen import Item, Keys, Later, Menu, PublicScreen, Push
from oddsbox.values import replace

_LEFT = 52  # the width reserved for the dice and their level


class Death(PublicScreen[Context], frozen=True):
    """It has the play screen's keys, as a result has."""

    who: int

    def preview(self, ctx: Context, usual: Preview | None) -> Preview | None:
        sheet = ctx.table.sheets[self.who]
        if not sheet.dead:
            return usual
        title = f"{sheet.name} dies"
        if usual is None:
            return Preview(title=title)
        return replace(
            usual, title=title, pool="", sides=(), chance=None, note=f"Next: {usual.title}"
        )

    def draw(self, ctx: Context) -> Picture:
        sheet = ctx.table.sheets[self.who]
        if not sheet.dead:  # revived from the page
            return ctx.screens.home().draw(ctx)
        return (
            *layout.line(0, f"{sheet.name} dies"),
            layout.large_words("DEAD", WIDTH, is_bad=True),
            *results.next_turn(ctx),
        )

    def keys(self, ctx: Context) -> Keys:
        return ctx.screens.home().keys(ctx)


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


def choices(ctx: Context, shown: Callable[[Change], Moves], home: Moves) -> Menu:
    """`shown` follows the end of a blow, and `home` a choice that has no result to show."""
    table = ctx.table
    if not (question := asked(ctx)):
        return Menu("", [Item("Nothing to choose")])
    sheet, test = question
    chance, modifiers = percent(upcoming.chance(table, sheet, test)), test.modifiers
    spent = ctx.stage(replace(conditions(ctx), answer=Modifiers()))
    more = Item("More", (show(for_answer),))
    if table.blow:
        parry = partial(commands.parry, modifiers=modifiers)
        items = [
            Item("Parry", (Do(parry, shown, from_play=True), spent), value=chance),
            Item("Take it", (spent, Do(commands.take, shown))),
            Item(
                "Dodge",
                (Do(partial(parry, dodge=True), shown, from_play=True), spent),
                value=chance,
            ),
        ]
        return Menu(sheet.name, [*items, more])

    def died(after: Context) -> Moves:
        return (Say(f"{sheet.name} dies") if asked(after) else Push(Death(sheet.id)),)

    rulings = [
        Item(
            "Lives",
            (spent, Do(partial(commands.rule, dead=False)), *home, Say(f"{sheet.name} lives")),
        ),
        Item(
            "Dies", (spent, Do(partial(commands.rule, dead=True)), *home, Later(died)), confirm=True
        ),
    ]
    if table.ruling and (throw := table.ruling.throw):
        return Menu(sheet.name, rulings, start=0 if table.read(throw).success else 1)
    luck = (spent, Do(partial(commands.try_luck, modifiers=modifiers)), *home)
    return Menu(sheet.name, [Item("Luck test", luck, value=chance), *rulings, more])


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
