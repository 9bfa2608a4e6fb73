"""The dice tray, as the shared screens see it."""

from oddsbox.core.game import AnyCommand
from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.turns import GiveTurn
from oddsbox.games.tray.rules.game import Table
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.throwing import picked_up
from oddsbox.games.tray.screens import handful, named, next_roll
from oddsbox.games.tray.screens.next_roll import Context, Hand
from oddsbox.games.tray.screens.several import Several
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moves import HOME, Do, Moves, SetHand
from oddsbox.ui.screen import GameScreens, PublicScreen, Screen

_HELP = """\
With named rolls, tap AP for the next, or hold BONUS to pick one. Tap BONUS or PENALTY to help or \
hinder it.
With a handful, tap +die and -die for how many, and sides for the next kind of die.
Hold +die: a modifier.
Hold -die: many dice at once, or keep the highest or the lowest.
Coins count their heads."""


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        return named.draw(ctx) if ctx.table.party else handful.draw(ctx)

    def keys(self, ctx: Context) -> Keys:
        return named.keys(ctx) if ctx.table.party else handful.keys(ctx)


class Screens(GameScreens[Table, NamedRoll, Hand]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return Play()

    def calculations(self, ctx: Context) -> tuple[Calculation, ...]:
        return next_roll.wanted(ctx)

    def after(self, ctx: Context, command: AnyCommand, change: Change) -> Moves:
        if isinstance(command, GiveTurn):
            return SetHand(), HOME
        return Several.after(change) if len(change.rolls) > 1 else ()

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        which, bonuses = undone.last or (0, 0)
        again = ctx.with_hand(Hand(handful=undone.handful, which=which, bonuses=bonuses))
        return (Do(GiveTurn(which)), again) if ctx.table.in_play(which) else (again,)

    def preview(self, ctx: Context) -> Preview:
        plan, odds = next_roll.declared(ctx), next_roll.forecast_of(ctx)
        title, pool = "Dice tray", str(next_roll.handful(ctx))
        if ctx.table.party:
            title = next_roll.chosen(ctx)[0].name
            pool = plan.goal.with_dice(str(plan.expression)) if plan else ""
        return Preview(
            title=title,
            pool=pool,
            sides=tuple(face.sides for face in picked_up(plan.expression)) if plan else (),
            chance=odds.exact_chance if odds else None,
            roller=ctx.table.roller.id if ctx.table.roller else None,
            note=" · ".join(filter(None, next_roll.outlook(ctx))),
        )
