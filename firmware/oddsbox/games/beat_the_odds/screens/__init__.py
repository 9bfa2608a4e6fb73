"""Beat the Odds, as the shared screens see it."""

from functools import partial

from oddsbox.core.summary import Preview
from oddsbox.core.table import Change as Change
from oddsbox.core.text import counted
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds
from oddsbox.games.beat_the_odds.rules.rolls import action_words
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.games.beat_the_odds.screens.choosing import Context, declared
from oddsbox.games.beat_the_odds.screens.fixing import fix_item
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.ui.lists import pick as pick
from oddsbox.ui.lists import show
from oddsbox.ui.menus.care import care_items
from oddsbox.ui.moves import BACK as BACK
from oddsbox.ui.moves import HOME, Do, Say
from oddsbox.ui.screen import GameScreens, Item, Menu, Screen
from oddsbox.ui.screen import Key as Key

_HELP = """\
Even wins. Worst to best, a die reads 1 3 5 2 4 6.
Tap +die for each thing that helps and -die for each that hinders, then ROLL.
Tap AP to spend a point.
Hold +die: who rolls.
Hold -die: attack or defend.
A full track means that the next injury kills."""


class Screens(GameScreens[Table, Sheet, Intent]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return Play()

    def preview(self, ctx: Context) -> Preview | None:
        table = ctx.table
        if (roller := table.roller) is None:
            return None
        intent = declared(ctx)
        net, target = table.pool(roller, intent).net, table.in_play(intent.target)
        return Preview(
            title=f"{roller.name} {action_words(intent.action, target.name if target else None)}",
            pool=ladder.describe(net),
            sides=(6,) * ladder.size(net),
            chance=odds.success(net),
        )

    def fix(self, ctx: Context) -> Item:
        return fix_item(ctx)

    def menu(self, ctx: Context) -> list[Item]:
        roller = ctx.table.roller
        if roller is None or roller.kind == "creature":
            return [Item("Earn AP", (Say("Choose a character first"),))]
        return [Item("Earn AP", (show(_earn, who=roller.id),), f"For {roller.name}")]

    def care(self, ctx: Context, sheet: Sheet) -> list[Item]:
        earn = [Item("Earn AP", (show(_earn, who=sheet.id),))]
        return care_items(ctx, sheet) + (earn if sheet in ctx.table.characters else [])

    def opponent(self, ctx: Context) -> Sheet | None:
        table = ctx.table
        last_foe = table.roller.last_foe if table.roller else None
        return table.in_play(declared(ctx).target) or table.in_play(last_foe)

    def facts(self, ctx: Context, sheet: Sheet) -> list[str]:
        table = ctx.table
        dice = counted(table.injury_dice(sheet), "penalty die", "penalty dice")
        return [f"Injuries: {table.crossed(sheet)} of {table.boxes(sheet)}, {dice}"]


def _earn(ctx: Context, *, who: int) -> Menu:
    sheet = ctx.table.sheets[who]
    done = (HOME, Say(f"{sheet.name} has {sheet.action_points + 1} AP"))
    items = [
        Item(label, (Do(partial(commands.earn, who=who, reason=reason)), *done))
        for reason, label in commands.REASONS.items()
    ]
    return Menu("Earn AP", items, f"For {sheet.name}")
