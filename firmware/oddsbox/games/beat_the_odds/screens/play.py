"""The play screen, where the pool is built, and the result that follows it."""

from functools import partial

from oddsbox.core.text import percent
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds
from oddsbox.games.beat_the_odds.rules.ladder import MOST_DICE, Pool
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet
from oddsbox.games.beat_the_odds.screens.choosing import Context, declared, fight, title, who
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import CAPITALS
from oddsbox.ui.drawing.layout import BESIDE, FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Label, Picture
from oddsbox.ui.lists import name_line, show
from oddsbox.ui.moves import HOME, Do, Moves, Say
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import Key, Keys, PublicScreen, Push
from oddsbox.values import replace

_MOST_TAPS = 99
"""Bonus and penalty dice cancel, so the limit on the pool alone would not bound them."""
_NEXT_KILLS = "Next injury kills"
_SKULL = (".#####.", "#######", "#..#..#", "#######", ".##.##.", ".#####.", ".#.#.#.")


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        table = ctx.table
        if (roller := table.roller) is None:
            return layout.message(table.name, "Nobody is left to roll. Hold AP for the menu.")
        intent = declared(ctx)
        pool, target = table.pool(roller, intent), table.in_play(intent.target)
        reasons = layout.paragraph(TOP + 3 * LINE, _why(pool))
        last_line: Picture = ()
        if table.next_injury_kills(roller):
            last_line = (
                Art(0, TOP + 4 * LINE, _SKULL),
                *layout.line(TOP + 4 * LINE, _NEXT_KILLS.upper(), x=10),
            )
        elif target:
            last_line = name_line(ctx, target, TOP + 4 * LINE)
        return (
            *name_line(ctx, roller),
            *layout.line(LINE, title(table, intent), _points_held(roller, intent)),
            *layout.waiting_dice(ladder.size(pool.net), solid=pool.net > 0),
            layout.chance(odds.success(pool.net)),
            *layout.line(TOP + 2 * LINE, ladder.describe(pool.net), _offer(roller, pool)),
            *reasons,
            *(last_line if len(reasons) < 2 else ()),
        )

    def keys(self, ctx: Context) -> Keys:
        table = ctx.table
        menu = (HOME, Push(ctx.menu))
        if (roller := table.roller) is None:
            return Key(), Key(), Key("Menu", (), "Menu", menu), Key()
        intent = declared(ctx)
        more, fewer = (
            replace(intent, bonus=intent.bonus + 1),
            replace(intent, penalty=intent.penalty + 1),
        )
        roll = Do(partial(commands.roll, who=roller.id, intent=intent), then=Result.after)
        return (
            Key("+die", _staging(ctx, roller, intent, more), "Who", (HOME, show(who))),
            Key("-die", _staging(ctx, roller, intent, fewer), "Fight", (HOME, show(fight))),
            Key("AP", _next_point(ctx, roller, intent), "Menu", menu),
            Key("ROLL", (roll,)),
        )


class Result(ResultScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        verdict, (track,) = self.pages[0], self.tracks(ctx)
        warning = _NEXT_KILLS if track.crossed == track.boxes else ""
        if verdict.harm and verdict.harm.state == "dead":
            warning = "DEAD"
        kept, *others = sorted(
            verdict.roll.faces, key=lambda face: (not face.kept, -ladder.LADDER.index(face.value))
        )
        below = ", ".join(filter(None, (verdict.noun, verdict.remark)))
        return (
            *self.header(ctx),
            Label(BESIDE, TOP, WIDTH - BESIDE, verdict.headline.upper(), CAPITALS),
            Label(BESIDE, TOP + CAPITALS.height, WIDTH - BESIDE, below),
            layout.big_die(kept),
            *layout.small_dice(TOP + CAPITALS.height + LINE + 1, others, roomy=not warning),
            *((layout.banner(FOOTER - LINE - 1, warning, BESIDE),) if warning else ()),
        )


def _points_held(roller: Sheet, intent: Intent) -> str:
    if roller.kind == "creature":
        return ""
    held = roller.action_points
    return f"AP {held}→{held - intent.points}" if intent.points else f"AP {held}"


def _offer(roller: Sheet, pool: Pool) -> str:
    """What one more action point would buy."""
    if pool.action_points >= roller.action_points or pool.asked >= MOST_DICE - 1:
        return ""
    return f"+AP: {percent(odds.success(replace(pool, bonus=pool.bonus + 1).net))}"


def _why(pool: Pool) -> str:
    reasons = (
        (pool.bonus, "bonus"),
        (-pool.penalty, "penalty"),
        (pool.action_points, "AP"),
        (-pool.injury_dice, "hurt"),
        (pool.attacker_injury_dice, "foe\xa0hurt"),
    )
    return " ".join(f"{dice:+}\xa0{reason}" for dice, reason in reasons if dice)


def _staging(ctx: Context, roller: Sheet, intent: Intent, more: Intent) -> Moves:
    # A change of roller can leave a pool past the limit, and the way back must stay open.
    before, after = (abs(ctx.table.pool(roller, either).asked) for either in (intent, more))
    if after >= MOST_DICE and after > before:
        return HOME, Say(f"{MOST_DICE} dice is the limit")
    if max(more.bonus, more.penalty) > _MOST_TAPS:
        return HOME, Say(f"{_MOST_TAPS} of a kind is the limit")
    return HOME, ctx.stage(more)


def _next_point(ctx: Context, roller: Sheet, intent: Intent) -> Moves:
    none = ctx.stage(replace(intent, points=0))
    if not roller.action_points:
        return HOME, Say("No action points")
    if intent.points == roller.action_points:
        return HOME, none
    if ctx.table.pool(roller, intent).asked >= MOST_DICE - 1:
        return HOME, none, Say(f"{MOST_DICE} dice is the limit")
    return HOME, ctx.stage(replace(intent, points=intent.points + 1))
