"""Setting up a handful of dice, and its total."""

from functools import partial

from oddsbox.core.summary import Face, Preview
from oddsbox.core.table import Change as Change
from oddsbox.core.table import Sheet
from oddsbox.frames import WIDTH
from oddsbox.games.tray.rules import game as tray
from oddsbox.games.tray.rules.game import (
    COIN,
    MOST_DICE,
    MOST_MODIFIER,
    SIDES,
    Handful,
    Keep,
    Table,
)
from oddsbox.history import records as records
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, SMALL
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.ui.lists import pick
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.moves import Stage as Stage
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import GameContext, GameScreens, Key, Keys, PublicScreen, Push, Screen
from oddsbox.values import replace

_HELP = """\
Tap +die and -die for how many, and sides for the next kind of die.
Hold +die: a modifier.
Hold -die: keep the highest or the lowest.
Coins count their heads."""

_TOTAL = 44  # the width reserved for the total


Context = GameContext[Table, Handful]


def _handful(ctx: Context) -> Handful:
    return ctx.staged or ctx.table.handful


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        handful = _handful(ctx)
        low, high = (0, 1) if handful.sides == COIN else (1, handful.sides)
        least, most = (face * handful.counting + handful.modifier for face in (low, high))
        return (
            *layout.line(0, "Dice tray"),
            *layout.line(LINE, f"Totals {least} to {most}"),
            layout.centred(TOP + LINE, handful.dice, BOLD),
            layout.centred(TOP + 3 * LINE, handful.keeping and f"keep {handful.keeping}", BODY),
        )

    def keys(self, ctx: Context) -> Keys:
        handful = _handful(ctx)

        def stage(changed: Handful) -> Moves:
            return HOME, ctx.stage(changed)

        more, fewer = (stage(replace(handful, count=handful.count + by)) for by in (1, -1))
        if handful.count == MOST_DICE:
            more = HOME, Say(f"{MOST_DICE} dice is the limit")
        elif handful.count == 1:
            fewer = HOME, Say("One die is the fewest")
        modifier = pick(
            "Modifier",
            range(MOST_MODIFIER, -MOST_MODIFIER - 1, -1),
            lambda by: stage(replace(handful, modifier=by)),
            current=handful.modifier,
            label=lambda by: f"{by:+}" if by else "None",
        )
        counts = range(1, max(2, handful.count))
        ends: tuple[Keep, ...] = ("highest", "lowest")
        ways: list[tuple[Keep, int]] = [("all", 1), *((end, n) for n in counts for end in ends)]
        keep = pick(
            "Keep",
            ways,
            lambda way: stage(replace(handful, keep=way[0], keep_count=way[1])),
            current=(handful.keep, handful.keep_count),
            label=lambda way: "All" if way[0] == "all" else f"{way[0].capitalize()} {way[1]}",
        )
        sides = SIDES[(SIDES.index(handful.sides) + 1) % len(SIDES)]
        return (
            Key("+die", more, "Mod", (HOME, modifier)),
            Key("-die", fewer, "Keep", (HOME, keep)),
            Key("sides", stage(replace(handful, sides=sides)), "Menu", (HOME, Push(ctx.menu))),
            Key("ROLL", (Do(partial(tray.roll, handful=handful), then=Result.after),)),
        )


class Result(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        verdict, handful = self.pages[0], ctx.table.handful
        total = verdict.headline.upper()
        if handful.is_toss:
            return *self.header(ctx), Die(12, TOP + 2, 35, total, solid=True, wider=69)
        return (
            *self.header(ctx),
            Die(0, TOP + 2, 35, total, solid=True, wider=_TOTAL - 35),
            *(_dice(verdict.roll.faces) if handful.count > 1 or handful.modifier else ()),
        )


def _dice(faces: tuple[Face, ...]) -> Picture:
    """Each die beside the total. Those that count are light, unless all of them do."""
    left, mark = _TOTAL + 3, not all(face.kept for face in faces)
    if len(faces) <= 8:
        wider = 0 if faces[0].sides == 6 else 2
        places = ((left + n % 4 * 20, TOP + 2 + n // 4 * 18) for n in range(len(faces)))
        return tuple(
            Die(x, y, 17, layout.label(face), face.kept and mark, wider)
            for (x, y), face in zip(places, faces, strict=True)
        )
    width = (WIDTH - left) // 5
    labels = [layout.label(face) if face.sides == COIN else face.value for face in faces]
    return tuple(
        Label(
            left + n % 5 * width,
            TOP + 2 + n // 5 * 9,
            width,
            str(labels[n]),
            SMALL,
            "centre",
            width * (face.kept and mark),
        )
        for n, face in enumerate(faces)
    )


class Screens(GameScreens[Table, Sheet, Handful]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return Play()

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        return (ctx.stage(undone.handful),)

    def preview(self, ctx: Context) -> Preview:
        handful = _handful(ctx)
        return Preview(title="Dice tray", pool=str(handful), sides=(handful.sides,) * handful.count)
