"""Beat the Odds, as the shared screens see it."""

from oddsbox.core.game import AnyCommand
from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import counted
from oddsbox.core.turns import GiveTurn
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.table import Sheet, Table
from oddsbox.games.beat_the_odds.screens import choosing
from oddsbox.games.beat_the_odds.screens.fixing import fix_item
from oddsbox.games.beat_the_odds.screens.next_roll import (
    Context,
    Taps,
    declared,
    dials,
    preview,
    tapped,
)
from oddsbox.games.beat_the_odds.screens.play import Play, Result
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import sheet_list, show
from oddsbox.ui.moves import HOME, Do, Moves, Say, SetHand
from oddsbox.ui.offer_lists import menu, telling
from oddsbox.ui.offers import Choices, Dial, Offer
from oddsbox.ui.screen import GameScreens, Screen
from oddsbox.values import replace

_HELP = """\
Even wins. Worst to best, a die reads 1 3 5 2 4 6.
Tap +die for each thing that helps and -die for each that hinders, then ROLL.
Tap AP to spend a point.
Hold +die: who rolls.
Hold -die: attack, defend, contest or start a fight.
A full track means that the next injury kills."""


class Screens(GameScreens[Table, Sheet, Taps]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return Play()

    def preview(self, ctx: Context) -> Preview | None:
        declaration = declared(ctx)
        return preview(ctx.table, *declaration) if declaration else None

    def fix(self, ctx: Context) -> Item:
        return fix_item(ctx)

    def menu(self, ctx: Context) -> list[Item]:
        table, roller = ctx.table, ctx.table.roller
        if table.fight and table.last and not table.turn:  # the turn has moved on
            roller = table.in_play(table.last.who) or roller
        if roller is None or roller.kind == "creature":
            return [Item("Earn AP", (Say("Choose a character first"),))]
        return [Item("Earn AP", (show(_earn, who=roller.id),), f"For {roller.name}")]

    def care(self, ctx: Context, sheet: Sheet) -> list[Offer]:
        earns = sheet.kind == "character" and sheet.in_play
        return [Offer("Earn AP", _reasons(sheet), goes_home=True)] if earns else []

    def actions(self, ctx: Context) -> list[Offer]:
        declaration = declared(ctx)
        return choosing.turn_offers(ctx.table, *declaration) if declaration else []

    def dials(self, ctx: Context) -> list[Dial]:
        declaration = declared(ctx)
        return dials(ctx.table, *declaration) if declaration else []

    def after(self, ctx: Context, command: AnyCommand, change: Change) -> Moves:
        match command:
            case commands.Declare(who, intent):
                return tapped(who, intent), HOME
            case GiveTurn() if ctx.hand:
                return SetHand(replace(ctx.hand, points=0)), HOME
            case commands.Pass():
                return SetHand(), HOME, Say(change.text)
        return Result.after(change) if change.rolls else ()

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        last, before = undone.last, ctx.table.last
        was_a_roll = last and last.number > (before.number if before else 0)
        if not (last and was_a_roll and ctx.table.in_play(last.who)):
            return ()
        return (Do(commands.Declare(last.who, last.intent)),)

    def facts(self, ctx: Context, sheet: Sheet) -> list[str]:
        table = ctx.table
        dice = counted(table.injury_dice(sheet), "penalty die", "penalty dice")
        return [f"Injuries: {table.crossed(sheet)} of {table.boxes(sheet)}, {dice}"]


def _reasons(sheet: Sheet) -> Choices:
    def offers() -> list[Offer]:
        return [
            Offer(words, commands.Earn(sheet.id, why)) for why, words in commands.REASONS.items()
        ]

    return Choices("Earn AP", offers, f"For {sheet.name}")


def _earn(ctx: Context, *, who: int) -> Menu:
    reasons = menu(_reasons(ctx.table.sheets[who]), telling(HOME))
    if ctx.table.fight:  # where choosing them under Who would give them the turn too
        reasons.items.append(Item("Someone else", (show(_whose_point, who=who),)))
    return reasons


def _whose_point(ctx: Context, *, who: int) -> Menu:
    earners = ctx.table.characters
    return sheet_list(ctx, "Earn AP", earners, lambda other: (show(_earn, who=other),), who)
