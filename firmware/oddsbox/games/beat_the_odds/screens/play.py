"""The play screen, where the pool is built, and the result that follows it."""

from collections.abc import Sequence
from functools import partial

from oddsbox.core.summary import Face
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.fixes import AddToPool
from oddsbox.games.beat_the_odds.rules.ladder import MOST_DICE
from oddsbox.games.beat_the_odds.rules.table import MOST_TAPS, Intent, Sheet
from oddsbox.games.beat_the_odds.screens import pictures
from oddsbox.games.beat_the_odds.screens.choosing import fight, who
from oddsbox.games.beat_the_odds.screens.next_roll import Context, declared, tapped
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import show
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import PublicScreen, Push
from oddsbox.values import replace


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        if declaration := declared(ctx):
            return pictures.pool(ctx, *declaration)
        return layout.message(ctx.table.name, "Nobody is left to roll. Hold AP for the menu.")

    def redraw_at(self, ctx: Context) -> int | None:
        return pictures.traits_change_at(ctx)

    def has_room_for_dice(self, ctx: Context) -> bool:
        return True

    def keys(self, ctx: Context) -> Keys:
        menu = (HOME, Push(ctx.menu))
        if (declaration := declared(ctx)) is None:
            return Key(), Key(), Key("Menu", (), "Menu", menu), Key()
        roller, intent = declaration
        more = replace(intent, bonus=intent.bonus + 1)
        fewer = replace(intent, penalty=intent.penalty + 1)
        return (
            Key("+die", _tapping(ctx, roller, intent, more), "Who", (HOME, show(who))),
            Key("-die", _tapping(ctx, roller, intent, fewer), "Fight", (HOME, show(fight))),
            Key("AP", _next_point(ctx, roller, intent), "Menu", menu),
            Key("ROLL", (Do(commands.Throw(roller.id, intent)),)),
        )


class LatePoint(Play, frozen=True):
    """AP was tapped on a result. That is for the next roll, unless it is now held for the last."""

    number: int

    def draw(self, ctx: Context) -> Picture:
        shapes, y = super().draw(ctx), layout.FOOTER - layout.LINE
        if not (spender := _spender(ctx, self.number)):
            return shapes
        above = (shape for shape in shapes if shape.y + shape.size[1] <= y)
        return *above, *layout.line(y, spender.name, f"Hold AP: add to #{self.number}")

    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = super().keys(ctx)
        if _spender(ctx, self.number):
            ap = replace(ap, hold_label="add", hold=(Do(AddToPool("point")),))
        return bonus, penalty, ap, roll


class Result(ResultScreen[Context], frozen=True):
    def keys(self, ctx: Context) -> Keys:
        bonus, penalty, ap, roll = super().keys(ctx)
        if _spender(ctx, number := self.pages[0].roll.number):
            quietly = (move for move in ap.tap if not isinstance(move, Say))
            ap = replace(ap, tap=(*quietly, Push(LatePoint(number))))
        return bonus, penalty, ap, roll

    def dice(self, faces: Sequence[Face]) -> Picture:
        return pictures.thrown(faces)

    def draw(self, ctx: Context) -> Picture:
        return pictures.result(ctx, self.pages[0], partial(self.sheet, ctx.table))

    def redraw_at(self, ctx: Context) -> int | None:
        return pictures.traits_change_at(ctx)


def _spender(ctx: Context, number: int) -> Sheet | None:
    """Whoever made that roll, while it can be fixed and they have a point left."""
    last = ctx.table.last
    roller = ctx.table.in_play(last.who) if last and last.number == number else None
    return roller if roller and roller.action_points else None


def _tapping(ctx: Context, roller: Sheet, intent: Intent, more: Intent) -> Moves:
    # A change of roller can leave a pool past the limit, and the way back must stay open.
    before, after = (abs(ctx.table.pool(roller, either).asked) for either in (intent, more))
    if after >= MOST_DICE and after > before:
        return HOME, Say(f"{MOST_DICE} dice is the limit")
    if max(more.bonus, more.penalty) > MOST_TAPS:
        return HOME, Say(f"{MOST_TAPS} of a kind is the limit")
    return HOME, tapped(roller.id, more)


def _next_point(ctx: Context, roller: Sheet, intent: Intent) -> Moves:
    none = tapped(roller.id, replace(intent, points=0))
    if not roller.action_points:
        return HOME, Say("No action points")
    if intent.points == roller.action_points:
        return HOME, none
    if ctx.table.pool(roller, intent).asked >= MOST_DICE - 1:
        return HOME, none, Say(f"{MOST_DICE} dice is the limit")
    return HOME, tapped(roller.id, replace(intent, points=intent.points + 1))
