"""The play screen. The hand, which is not saved, is the modifier."""

from oddsbox.gamekit import (
    HOME,
    NOTHING_TO_FIX,
    Dial,
    Do,
    GameContext,
    GameScreens,
    Item,
    Key,
    Keys,
    Menu,
    Moves,
    Picture,
    Preview,
    PublicScreen,
    Push,
    Screen,
    layout,
    name_line,
    sheet_list,
    show,
    who_rolls,
)

from . import rules
from .rules import Sheet, Table

Context = GameContext[Table, int]


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        if (roller := ctx.table.roller) is None:
            return layout.message(ctx.table.name, "Nobody is left. Hold AP for the menu.")
        bonus = roller.grit + (ctx.hand or 0)
        pool = layout.line(layout.LINE, f"2d6{bonus:+}")
        return *name_line(ctx, roller), *pool, layout.chance(rules.chance(bonus))

    def keys(self, ctx: Context) -> Keys:
        modifier, who = ctx.hand or 0, ctx.table.roller.id if ctx.table.roller else 0
        roll = Do(rules.Throw(who, modifier))
        return (
            Key("+1", (HOME, ctx.with_hand(min(modifier + 1, 3))), "Who", (HOME, show(who_rolls))),
            Key("-1", (HOME, ctx.with_hand(max(modifier - 1, -3)))),
            Key("Menu", (), "Menu", (HOME, Push(ctx.menu))),
            Key("ROLL", (roll,)),
        )


class Screens(GameScreens[Table, Sheet, int]):
    help = "Throw 2d6 and add grit. 7 succeeds, and a miss wounds.\nHold +1: who rolls."

    def home(self) -> Screen[Context]:
        return Play()

    def preview(self, ctx: Context) -> Preview | None:
        if (roller := ctx.table.roller) is None:
            return None
        bonus = roller.grit + (ctx.hand or 0)
        title, pool = f"{roller.name} acts", f"2d6{bonus:+}"
        chance = rules.chance(bonus)
        return Preview(title=title, pool=pool, sides=(6, 6), chance=chance, roller=roller.id)

    def dials(self, ctx: Context) -> list[Dial]:
        return [Dial("Modifier", ctx.hand or 0, range(-3, 4), ctx.with_hand)]

    def fix(self, ctx: Context) -> Item:
        return Item("Fix roll", (show(_whose),)) if ctx.table.last else NOTHING_TO_FIX


def _whose(ctx: Context) -> Menu:
    def chosen(who: int) -> Moves:
        return (Do(rules.Fix(who)),)

    start = ctx.table.last.roller.id if ctx.table.last else 0
    return sheet_list(ctx, "Whose was it?", ctx.table.characters, chosen, start)
