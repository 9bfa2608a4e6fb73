"""Beat the Odds, as the shared screens see it."""

from collections.abc import Callable
from functools import partial

from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import counted
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds
from oddsbox.games.beat_the_odds.rules.game import deed
from oddsbox.games.beat_the_odds.rules.table import Sheet, Table
from oddsbox.games.beat_the_odds.screens.choosing import declared
from oddsbox.games.beat_the_odds.screens.fixing import fix_item
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.ui.lists import pick, show
from oddsbox.ui.moves import BACK, HOME, Do, Push, Say
from oddsbox.ui.screen import Context, GameScreens, Item, Menu, Screen

_HELP = """\
Even wins. Worst to best, a die reads 1 3 5 2 4 6.
Tap +die for each thing that helps and -die for each that hinders, then ROLL.
Tap AP to spend a point.
Hold +die: who rolls.
Hold -die: attack or defend.
A full track means that the next injury kills."""


class BeatTheOddsScreens(GameScreens):
    def home(self) -> Screen:
        return Play()

    def preview(self, ctx: Context) -> Preview | None:
        table: Table = ctx.table
        if (roller := table.roller) is None:
            return None
        intent = declared(ctx)
        net, target = table.pool(roller, intent).net, table.in_play(intent.target)
        return Preview(
            title=f"{roller.name} {deed(intent.action, target.name if target else None)}",
            pool=ladder.describe(net),
            sides=(6,) * ladder.size(net),
            chance=odds.success(net),
        )

    def fix(self, ctx: Context) -> Item:
        return fix_item(ctx)

    def menu(self, ctx: Context) -> list[Item]:
        roller: Sheet | None = ctx.table.roller
        if roller is None or roller.kind == "creature":
            return [Item("Earn AP", (Say("Choose a character first"),))]
        return [Item("Earn AP", (show(_earn, who=roller.id),), f"For {roller.name}")]

    def care(self, ctx: Context, sheet: Sheet) -> list[Item]:
        table: Table = ctx.table
        if sheet.dead:
            return [Item("Revive", (Do(partial(commands.revive, who=sheet.id)),))]
        crossed, room = table.crossed(sheet), table.boxes(sheet) - table.crossed(sheet)
        heal = _how_many("Heal", commands.heal, sheet, crossed)
        hurt = _how_many("Hurt", commands.hurt, sheet, room or 1, "" if room else "This will kill")
        items = [
            Item("Heal", (heal if crossed else Say("Nothing to heal"),)),
            Item("Hurt", (hurt,)),
        ]
        if sheet.kind == "character" and sheet.in_play:
            items.append(Item("Earn AP", (show(_earn, who=sheet.id),)))
        return items

    def opponent(self, ctx: Context) -> Sheet | None:
        table: Table = ctx.table
        last_foe = table.roller.last_foe if table.roller else None
        return table.in_play(declared(ctx).target) or table.in_play(last_foe)

    def facts(self, ctx: Context, sheet: Sheet) -> list[str]:
        table: Table = ctx.table
        dice = counted(table.injury_dice(sheet), "penalty die", "penalty dice")
        return [f"Injuries: {table.crossed(sheet)} of {table.boxes(sheet)}, {dice}"]

    def help(self) -> str:
        return _HELP


def _how_many(
    verb: str, command: Callable[..., Change], sheet: Sheet, most: int, note: str = ""
) -> Push:
    return pick(
        f"{verb} {sheet.name}",
        range(1, most + 1),
        lambda boxes: (Do(partial(command, who=sheet.id, boxes=boxes)), BACK),
        label=lambda boxes: counted(boxes, "box", "boxes"),
        note=note,
    )


def _earn(ctx: Context, *, who: int) -> Menu:
    sheet: Sheet = ctx.table.sheets[who]
    done = (HOME, Say(f"{sheet.name} has {sheet.action_points + 1} AP"))
    items = [
        Item(label, (Do(partial(commands.earn, who=who, reason=reason)), *done))
        for reason, label in commands.REASONS.items()
    ]
    return Menu("Earn AP", items, f"For {sheet.name}")
