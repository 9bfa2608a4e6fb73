"""The play screen, where the pool is built, and the result that follows it."""

from collections.abc import Sequence
from functools import partial

from oddsbox.core.summary import Face
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.fixes import AddToPool
from oddsbox.games.beat_the_odds.rules.ladder import MOST_DICE
from oddsbox.games.beat_the_odds.rules.table import MOST_TAPS, Sheet
from oddsbox.games.beat_the_odds.screens import pictures
from oddsbox.games.beat_the_odds.screens.choosing import fight, who
from oddsbox.games.beat_the_odds.screens.next_roll import Context, declared, dials
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import show
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.offers import Dial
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
        bonus, penalty, points = dials(ctx.table, roller, intent)
        return (
            Key("+die", _one_more(bonus), "Who", (HOME, show(who))),
            Key("-die", _one_more(penalty), "Fight", (HOME, show(fight))),
            Key("AP", _next_point(points, roller.action_points), "Menu", menu),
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


def _one_more(dice: Dial) -> Moves:
    if dice.value + 1 in dice.values:
        return HOME, dice.set_to(dice.value + 1)
    limit = f"{MOST_TAPS} of a kind" if dice.value == MOST_TAPS else f"{MOST_DICE} dice"
    return HOME, Say(f"{limit} is the limit")


def _next_point(points: Dial, held: int) -> Moves:
    """After the last that can be spent, it comes round to none."""
    if not held:
        return HOME, Say("No action points")
    if points.value + 1 in points.values:
        return _one_more(points)
    return points.set_to(0), *((HOME,) if points.value == held else _one_more(points))
